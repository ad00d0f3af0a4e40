//! Seeded inputs, the same on every machine.

use num_bigint::BigUint;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The benchmarks' source of random numbers.
pub fn rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(774)
}

/// The digits that the counts of an Oscar input are drawn from.
#[derive(Clone, Copy, PartialEq)]
pub struct Fill {
    /// The fill's part in the names of benchmarks.
    pub name: &'static str,
    /// The digits, in ASCII.
    pub digits: &'static [u8],
}

/// Any digits.
pub const RANDOM: Fill = Fill { name: "random", digits: b"0123456789" };
/// Every piece of one length is the same number, which makes the most splits.
pub const ONES: Fill = Fill { name: "ones", digits: b"1" };
/// Every sum carries.
pub const NINES: Fill = Fill { name: "nines", digits: b"9" };
/// Pieces of one length are close in value, and yet differ.
pub const ONES_AND_TWOS: Fill = Fill { name: "ones-twos", digits: b"12" };

/// The lengths of the five counts in the 50-digit benchmarks.
pub const SHAPES: [[usize; 5]; 8] = [
    [10, 10, 10, 10, 10],
    [46, 1, 1, 1, 1],
    [1, 1, 46, 1, 1],
    [5, 17, 6, 17, 5],
    [3, 21, 3, 21, 2],
    [8, 13, 8, 13, 8],
    [2, 14, 20, 9, 5],
    [4, 30, 5, 6, 5],
];

/// An Oscar input.
#[derive(Clone)]
pub struct Votes {
    /// The sum of the counts.
    pub total: String,
    /// The counts run together.
    pub digits: String,
}

impl Votes {
    /// Draws five counts of the given lengths.
    pub fn draw(lengths: [usize; 5], fill: Fill, rng: &mut Xoshiro256PlusPlus) -> Votes {
        Votes::from_counts(lengths.map(|length| draw_count(length, fill, rng)))
    }

    /// Joins five counts into one string, and adds them up.
    pub fn from_counts(counts: [String; 5]) -> Votes {
        let total: BigUint = counts.iter().map(|count| number(count)).sum();
        Votes { total: total.to_string(), digits: counts.concat() }
    }
}

/// Draws a number of `length` digits, with no leading zero.
fn draw_count(length: usize, fill: Fill, rng: &mut Xoshiro256PlusPlus) -> String {
    let digits = std::iter::repeat_with(|| fill.digits[rng.random_range(0..fill.digits.len())]);
    digits.skip_while(|&digit| digit == b'0').take(length).map(char::from).collect()
}

/// Parses decimal digits.
pub fn number(digits: &str) -> BigUint {
    digits.parse().expect("the inputs are decimal digits")
}

/// A pens input: `count`, then that many numbers of `min_digits` to 9 digits.
pub fn pens(count: usize, min_digits: u32, separator: &str) -> Vec<u8> {
    let mut rng = rng();
    let mut draw_number = || {
        let length = rng.random_range(min_digits..=9);
        rng.random_range(10u64.pow(length - 1)..10u64.pow(length)).to_string()
    };
    let line_end = if separator == " " { "\n" } else { separator };
    let mut text = format!("{count}{line_end}");
    for position in 1..=count {
        text += &draw_number();
        text += if position == count { line_end } else { separator };
    }
    text.into_bytes()
}
