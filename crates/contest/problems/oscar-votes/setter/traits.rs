//! The properties ("traits") by which a report describes the inputs of "Oscar Votes" that a program
//! fails on.
//!
//! An input is a total and a string of digits, which a [`Tally`] holds in parsed form. A *split*
//! cuts the digits into five vote counts that add up to the total.

use contest_problem::inputs::numbers;
use contest_problem::Trait;

use oscar_votes::{Outcome, Tally};

pub const TRAITS: &[Trait] = &[
    Trait::Holds("has-a-zero", |input| digits(input).contains('0')),
    Trait::Holds("has-a-tie", |input| {
        with_tally(input, |tally| tally.splits().iter().any(|split| split.leader().is_none()))
    }),
    Trait::Holds("several-splits", |input| with_tally(input, |tally| tally.splits().len() > 1)),
    Trait::Holds("splits-disagree", |input| {
        with_tally(input, |tally| tally.winner() == Ok(Outcome::Disagreement))
    }),
    Trait::Holds("no-winner", |input| winner(input).is_none()),
    Trait::Holds("has-a-winner", |input| winner(input).is_some()),
    Trait::Holds("first-wins", |input| winner(input) == Some(1)),
    Trait::Holds("last-wins", |input| winner(input) == Some(5)),
    Trait::Size("digits", |input| digits(input).len() as u128),
    Trait::Size("total", |input| numbers(input)[0].into()),
    Trait::Size("longest-count", |input| with_tally(input, longest_count) as u128),
];

/// The second line of an input.
pub fn digits(input: &str) -> &str {
    input.lines().nth(1).unwrap_or_default()
}

/// Parses `input`, and calls `inspect` on the result. Returns the default if the input is not
/// valid.
fn with_tally<T: Default>(input: &str, inspect: impl Fn(&Tally) -> T) -> T {
    let total = input.lines().next().unwrap_or_default();
    Tally::new(total, digits(input)).map(|tally| inspect(&tally)).unwrap_or_default()
}

/// The number of digits in the longest count of any split.
fn longest_count(tally: &Tally) -> usize {
    tally.splits().iter().flat_map(|split| split.counts()).map(str::len).max().unwrap_or(0)
}

/// The nominee, from 1, who leads outright in every split.
fn winner(input: &str) -> Option<usize> {
    with_tally(input, |tally| match tally.winner() {
        Ok(Outcome::Winner(nominee)) => Some(nominee.number()),
        _ => None,
    })
}

/// Whether 32-bit overflow creates a false split: five pieces whose sum equals the total only
/// modulo 2^32. This covers 64-bit overflow too, since numbers that are equal modulo 2^64 are also
/// equal modulo 2^32.
pub fn has_a_wrapped_split(input: &str) -> bool {
    with_tally(input, |tally| {
        let total = numbers(input)[0] as u32;
        count_wrapping_splits(tally.digits().as_bytes(), 5, total) > tally.splits().len()
    })
}

/// Counts the ways to cut `digits` into `piece_count` numbers whose sum is `total` modulo 2^32.
fn count_wrapping_splits(digits: &[u8], piece_count: usize, total: u32) -> usize {
    if piece_count == 0 {
        return usize::from(digits.is_empty() && total == 0);
    }
    if digits.starts_with(b"0") {
        return 0;
    }
    let mut piece = 0u32;
    let mut splits = 0;
    for (last, digit) in digits.iter().enumerate() {
        piece = piece.wrapping_mul(10).wrapping_add(u32::from(digit - b'0'));
        splits +=
            count_wrapping_splits(&digits[last + 1..], piece_count - 1, total.wrapping_sub(piece));
    }
    splits
}
