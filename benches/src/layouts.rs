//! The inputs of ordinary problems, each read as an ordinary program would: by us with every
//! check, and by `std` and `proconio` with none. Each reader returns a sum of what it read.

use std::hint::black_box;
use std::str::SplitAsciiWhitespace;

use contest_io::Reader;
use proconio::input;
use proconio::marker::Bytes;
use proconio::source::once::OnceSource;
use rand::RngExt;

use crate::inputs::rng;
use crate::readers::Contender;

const VALUES: usize = 200_000;
const ROW: usize = 20;
const SIDE: usize = 1000;
const BILLION: i64 = 1_000_000_000;

/// Each input's name and text, and its readers.
pub fn all() -> Vec<(&'static str, Vec<u8>, [Contender; 3])> {
    let mut rng = rng();
    let mut text = |rows: usize, row: usize, value: &mut dyn FnMut(&mut _) -> String| {
        let lines = (0..rows)
            .map(|_| (0..row).map(|_| value(&mut rng)).collect::<Vec<_>>().join(" ") + "\n");
        lines.collect::<String>().into_bytes()
    };
    type Rng = rand::rngs::Xoshiro256PlusPlus;
    let between =
        |low: i64, high: i64| move |rng: &mut Rng| rng.random_range(low..=high).to_string();
    let letters = |rng: &mut Rng, count, from: &[u8]| {
        (0..count).map(|_| char::from(from[rng.random_range(0..from.len())])).collect()
    };
    let mut word = |rng: &mut Rng| {
        let length = rng.random_range(1..=12);
        letters(rng, length, b"abcdefghijklmnopqrstuvwxyz")
    };
    let trio = |ours, plain, proconio| -> [Contender; 3] {
        [("ours", ours), ("std", plain), ("proconio", proconio)]
    };
    vec![
        (
            "pairs-to-200000",
            text(VALUES / 2, 2, &mut between(1, 200_000)),
            trio(our_pairs, std_pairs, proconio_pairs),
        ),
        (
            "pairs-to-10^9",
            text(VALUES / 2, 2, &mut between(1, BILLION)),
            trio(our_pairs, std_pairs, proconio_pairs),
        ),
        (
            "rows-of-20",
            text(VALUES / ROW, ROW, &mut between(1, BILLION)),
            trio(our_rows, std_rows, proconio_rows),
        ),
        (
            "signed",
            text(1, VALUES, &mut between(-BILLION, BILLION)),
            trio(our_signed, std_signed, proconio_signed),
        ),
        ("words", text(VALUES, 1, &mut word), trio(our_words, std_words, proconio_words)),
        (
            "grid",
            text(SIDE, 1, &mut |rng| letters(rng, SIDE, b".#")),
            trio(our_grid, std_grid, proconio_grid),
        ),
    ]
}

fn ours(text: &[u8], rounds: usize, read: impl Fn(&mut Reader<&[u8]>) -> u64) -> u64 {
    let mut input = Reader::new(text);
    let sum = (0..rounds).fold(0, |sum: u64, _| sum.wrapping_add(read(&mut input)));
    input.finish().unwrap();
    sum
}

fn with_std(text: &[u8], rounds: usize, read: impl Fn(&mut SplitAsciiWhitespace) -> u64) -> u64 {
    let mut words = str::from_utf8(text).unwrap().split_ascii_whitespace();
    (0..rounds).fold(0, |sum, _| sum.wrapping_add(read(&mut words)))
}

fn with_proconio(text: &[u8], rounds: usize, read: impl Fn(&mut OnceSource<&[u8]>) -> u64) -> u64 {
    let mut source = OnceSource::new(text);
    (0..rounds).fold(0, |sum, _| sum.wrapping_add(read(&mut source)))
}

fn our_pairs(text: &[u8]) -> u64 {
    let most = BILLION as u64;
    ours(text, VALUES / 2, |input| {
        input.value("from", 1..=most).unwrap() ^ input.value("to", 1..=most).unwrap()
    })
}

fn std_pairs(text: &[u8]) -> u64 {
    let next = |words: &mut SplitAsciiWhitespace| words.next().unwrap().parse::<u64>().unwrap();
    with_std(text, VALUES / 2, |words| next(words) ^ next(words))
}

fn proconio_pairs(text: &[u8]) -> u64 {
    with_proconio(text, VALUES / 2, |mut source| {
        input! { from &mut source, a: u64, b: u64 }
        a ^ b
    })
}

fn sum(row: Vec<u64>) -> u64 {
    black_box(row).iter().sum()
}

fn our_rows(text: &[u8]) -> u64 {
    ours(text, VALUES / ROW, |input| sum(input.values("cell", ROW, 1..=BILLION as u64).unwrap()))
}

fn std_rows(text: &[u8]) -> u64 {
    with_std(text, VALUES / ROW, |words| {
        sum((0..ROW).map(|_| words.next().unwrap().parse().unwrap()).collect())
    })
}

fn proconio_rows(text: &[u8]) -> u64 {
    with_proconio(text, VALUES / ROW, |mut source| {
        input! { from &mut source, row: [u64; ROW] }
        sum(row)
    })
}

fn our_signed(text: &[u8]) -> u64 {
    ours(text, VALUES, |input| input.value("height", -BILLION..=BILLION).unwrap() as u64)
}

fn std_signed(text: &[u8]) -> u64 {
    with_std(text, VALUES, |words| words.next().unwrap().parse::<i64>().unwrap() as u64)
}

fn proconio_signed(text: &[u8]) -> u64 {
    with_proconio(text, VALUES, |mut source| {
        input! { from &mut source, height: i64 }
        height as u64
    })
}

fn our_words(text: &[u8]) -> u64 {
    ours(text, VALUES, |input| black_box(input.word("name", 1..=20).unwrap()).len() as u64)
}

fn std_words(text: &[u8]) -> u64 {
    with_std(text, VALUES, |words| black_box(words.next().unwrap().to_string()).len() as u64)
}

fn proconio_words(text: &[u8]) -> u64 {
    with_proconio(text, VALUES, |mut source| {
        input! { from &mut source, name: String }
        black_box(name).len() as u64
    })
}

fn corners(grid: Vec<Vec<u8>>) -> u64 {
    black_box(grid).iter().map(|row| u64::from(row[0]) + u64::from(row[SIDE - 1])).sum()
}

fn our_grid(text: &[u8]) -> u64 {
    ours(text, 1, |input| corners(input.grid("map", SIDE, SIDE, ".#").unwrap()))
}

fn std_grid(text: &[u8]) -> u64 {
    with_std(text, 1, |words| corners(words.map(|row| row.as_bytes().to_vec()).collect()))
}

fn proconio_grid(text: &[u8]) -> u64 {
    with_proconio(text, 1, |mut source| {
        input! { from &mut source, grid: [Bytes; SIDE] }
        corners(grid)
    })
}
