//! The Oscar splitter and its baselines. Each starts from the same text.

#[allow(dead_code)] // Its `main` is not called here.
#[path = "../crates/oscar-votes/examples/plain.rs"]
mod example;

use num_bigint::BigUint;
use oscar_votes::Tally;

use crate::inputs::{Votes, number};

/// The lengths of a split's five counts.
pub type Lengths = [usize; 5];

/// Makes a `Tally` from the text. Every user of the crate pays for this check, so it is timed too.
pub fn tally(votes: &Votes) -> Tally {
    Tally::new(&votes.total, &votes.digits).expect("the inputs are valid")
}

/// Our own method, as the crate's example writes it on `BigUint`.
pub fn plain(votes: &Votes) -> Vec<Lengths> {
    example::splits(&number(&votes.total), &votes.digits)
}

/// Tries all four cuts. Every piece's value is made once, beforehand, and each
/// loop adds its piece to the sum of the loops around it.
pub fn four_loops(votes: &Votes) -> Vec<Lengths> {
    let (total, digits) = (number(&votes.total), votes.digits.as_bytes());
    let n = digits.len();
    let piece = piece_values(digits);
    let cuts_after = |cut: usize| (cut + 1..n).filter(|&next| digits[next] != b'0');
    let mut splits = Vec::new();
    let mut try_last_cut = |a: usize, b: usize, c: usize, sum_of_three: BigUint| {
        for d in cuts_after(c) {
            if &sum_of_three + &piece[c][d] + &piece[d][n] == total {
                splits.push([a, b - a, c - b, d - c, n - d]);
            }
        }
    };
    for a in cuts_after(0) {
        for b in cuts_after(a) {
            let sum_of_two = &piece[0][a] + &piece[a][b];
            for c in cuts_after(b) {
                try_last_cut(a, b, c, &sum_of_two + &piece[b][c]);
            }
        }
    }
    splits
}

/// A table in which `[start][end]` is the value of `digits[start..end]`.
fn piece_values(digits: &[u8]) -> Vec<Vec<BigUint>> {
    let n = digits.len();
    let mut values = vec![vec![BigUint::ZERO; n + 1]; n];
    for (start, row) in values.iter_mut().enumerate() {
        for end in start..n {
            row[end + 1] = &row[end] * 10u8 + (digits[end] - b'0');
        }
    }
    values
}

/// Cuts from left to right, and backs up once a count is over what is left of
/// the total, or the digits after it are too many or too few for the rest.
pub fn pruned(votes: &Votes) -> Vec<Lengths> {
    let mut splits = Vec::new();
    extend(votes.digits.as_bytes(), &number(&votes.total), 0, &mut [0; 5], &mut splits);
    splits
}

/// Tries each length for count number `index`. It and the later counts have to use up `digits`,
/// and add up to `rest`.
fn extend(
    digits: &[u8],
    rest: &BigUint,
    index: usize,
    lengths: &mut Lengths,
    splits: &mut Vec<Lengths>,
) {
    if digits[0] == b'0' {
        return;
    }
    let later_counts = 4 - index;
    let max_length = (rest.bits() as f64 * std::f64::consts::LOG10_2) as usize + 1;
    let mut count = BigUint::ZERO;
    for length in 1..=digits.len() - later_counts {
        count *= 10u8;
        count += digits[length - 1] - b'0';
        if count > *rest {
            return;
        }
        if digits.len() - length > later_counts * max_length {
            continue;
        }
        lengths[index] = length;
        if later_counts > 0 {
            extend(&digits[length..], &(rest - &count), index + 1, lengths, splits);
        } else if count == *rest {
            splits.push(*lengths);
        }
    }
}

/// Panics unless `baseline` finds exactly the splits that we do.
pub fn assert_agrees(votes: &Votes, baseline: fn(&Votes) -> Vec<Lengths>) {
    let tally = tally(votes);
    let mut ours: Vec<Lengths> =
        tally.splits().iter().map(|split| split.counts().map(str::len)).collect();
    ours.sort();
    assert!(!ours.is_empty());
    assert_eq!(ours, baseline(votes), "{} / {}", votes.total, votes.digits);
}
