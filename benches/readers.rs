//! Ways to read a count and then that many numbers. Each returns their sum.
//!
//! Ours copies the bytes in chunks and checks ranges, layout and the end of the
//! input. The two parsing crates get the whole input in place and check none.

use lexical_core::{ParseIntegerOptions, format::STANDARD};
use proconio::source::once::OnceSource;

/// A name, and a function that reads a text and returns the sum of what it read.
pub type Contender = (&'static str, fn(&[u8]) -> u64);

/// Our reader, and then its rivals.
pub const CONTENDERS: [Contender; 5] = [
    ("ours", ours),
    ("std", split_and_parse),
    ("proconio", with_proconio),
    ("lexical-core", with_lexical),
    ("atoi_simd", with_atoi_simd),
];

fn ours(text: &[u8]) -> u64 {
    let mut input = contest_io::Reader::new(text);
    let mut sum = 0;
    let count = input.number("count", 1..=100_000_000).unwrap();
    input.numbers("number", count, 1..=1_000_000_000, |number| sum += number).unwrap();
    input.finish().unwrap();
    sum
}

fn split_and_parse(text: &[u8]) -> u64 {
    let words = str::from_utf8(text).unwrap().split_ascii_whitespace();
    let mut numbers = words.map(|word| word.parse::<u64>().unwrap());
    let count = numbers.next().unwrap();
    numbers.take(count as usize).sum()
}

fn with_proconio(text: &[u8]) -> u64 {
    let mut source = OnceSource::new(text);
    sum_counted(|| {
        proconio::input! { from &mut source, number: u64 }
        number
    })
}

fn with_lexical(text: &[u8]) -> u64 {
    const OPTIONS: ParseIntegerOptions =
        ParseIntegerOptions::builder().no_multi_digit(false).build_strict();
    sum_prefixes(text, |text| {
        lexical_core::parse_partial_with_options::<u64, STANDARD>(text, &OPTIONS).unwrap()
    })
}

fn with_atoi_simd(text: &[u8]) -> u64 {
    sum_prefixes(text, |text| atoi_simd::parse_prefix_pos::<u64, false>(text).unwrap())
}

/// Reads with a parser that returns the number at the start of a text, and its length in bytes.
fn sum_prefixes(mut text: &[u8], parse: impl Fn(&[u8]) -> (u64, usize)) -> u64 {
    sum_counted(|| {
        let (number, used) = parse(text);
        text = &text[used..];
        while let [0..=b' ', rest @ ..] = text {
            text = rest;
        }
        number
    })
}

/// Takes a count from `next`, and sums that many more numbers.
fn sum_counted(mut next: impl FnMut() -> u64) -> u64 {
    (0..next()).map(|_| next()).sum()
}

/// Looks at every byte and parses nothing, which gives a lower bound on any reader's time.
pub fn byte_sum(text: &[u8]) -> u64 {
    text.iter().fold(0u8, |sum, &byte| sum.wrapping_add(byte)).into()
}
