//! Races `contest-io` against other ways to read.

use crate::race::Races;
use crate::readers::{CONTENDERS, Contender, byte_sum};
use crate::{inputs, layouts};

/// Returns the text after checking that every contender gets the same sum from it.
fn assert_same_sums(text: Vec<u8>, contenders: &[Contender]) -> Vec<u8> {
    let sums: Vec<u64> = contenders.iter().map(|(_, read)| read(&text)).collect();
    assert!(sums.iter().all(|&sum| sum == sums[0]), "{sums:?}");
    text
}

pub fn races(races: &mut Races) {
    for layout in layouts::ALL {
        let set_up = || assert_same_sums((layout.make_text)(), layout.readers);
        let mut race = races.on("reader-layouts", layout.name, set_up);
        for (name, read) in layout.readers {
            race.run(name, |text| read(text));
        }
    }
    for count in [50_000, 5_000_000] {
        for (lengths_name, min_digits) in [("nine-digit", 9), ("mixed", 1)] {
            for (separator_name, separator) in [("spaces", " "), ("crlf", "\r\n")] {
                let name = format!("{count}-{lengths_name}-{separator_name}");
                race_on_numbers(races, &name, || inputs::pens(count, min_digits, separator));
            }
        }
    }
}

/// Races on a count and that many numbers.
fn race_on_numbers(races: &mut Races, input_name: &str, make_text: impl Fn() -> Vec<u8>) {
    let mut race = races.on("reader", input_name, || assert_same_sums(make_text(), &CONTENDERS));
    for (name, read) in CONTENDERS {
        race.run(name, |text| read(text));
    }
    race.run("byte-sum", |text| byte_sum(text));
}
