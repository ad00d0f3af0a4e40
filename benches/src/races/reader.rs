//! `contest-io` beside other ways to read.

use std::hint::black_box;

use crate::race::{Race, Timer};
use crate::readers::{CONTENDERS, Contender, byte_sum};
use crate::{inputs, layouts};

fn reading<'a>(group: &str, input: &str, text: &'a [u8], contenders: &[Contender]) -> Race<'a> {
    let sums: Vec<u64> = contenders.iter().map(|(_, read)| read(text)).collect();
    assert!(sums.iter().all(|&sum| sum == sums[0]), "{input}: {sums:?}");
    contenders.iter().fold(Race::new(group, input), |race, &(name, read)| {
        race.with(name, move || read(black_box(text)))
    })
}

/// All of them.
pub fn races(time: Timer) {
    for (input, text, contenders) in layouts::all() {
        time(reading("reader-layouts", input, &text, &contenders));
    }
    for count in [50_000, 5_000_000] {
        for (lengths, shortest) in [("nine-digit", 9), ("mixed", 1)] {
            for (layout, separator) in [("spaces", " "), ("crlf", "\r\n")] {
                let (input, text) = (
                    format!("{count}-{lengths}-{layout}"),
                    inputs::pens(count, shortest, separator),
                );
                time(
                    reading("reader", &input, &text, &CONTENDERS)
                        .with("byte-sum", || byte_sum(black_box(&text))),
                );
            }
        }
    }
}
