//! The editorial's method on `BigUint`: place the longest count, subtract it, and repeat.
//!
//! Run it with `cargo run -p oscar-votes --example plain -- 300 12385710102`.

use std::ops::Range;

use num_bigint::BigUint;

/// Digits that are still uncut, and the nominees who share them.
#[derive(Clone)]
struct Piece {
    digits: Range<usize>,
    nominees: Range<usize>,
}

/// One nominee's count, apart from its position.
#[derive(Clone, Copy)]
struct Count {
    length: usize,
    nominee: usize,
}

struct Search<'a> {
    digits: &'a str,
    lengths: [usize; 5],
    splits: Vec<[usize; 5]>,
}

/// The lengths of the five counts in each split, in order.
pub fn splits(total: &BigUint, digits: &str) -> Vec<[usize; 5]> {
    let mut search = Search { digits, lengths: [0; 5], splits: Vec::new() };
    let whole = Piece { digits: 0..digits.len(), nominees: 0..5 };
    search.place_longest(&[whole], total, Count { length: digits.len(), nominee: 0 });
    search.splits.sort();
    search.splits
}

impl Search<'_> {
    /// Tries each count that can be the longest one left. `last` was placed just before.
    fn place_longest(&mut self, pieces: &[Piece], votes: &BigUint, last: Count) {
        if pieces.is_empty() && *votes == BigUint::ZERO {
            self.splits.push(self.lengths);
        }
        // The longest count is at most the votes left, and at least a fifth of them.
        let max_length = votes.to_string().len();
        for length in (max_length - 1).max(1)..=max_length.min(last.length) {
            if pieces.iter().any(|piece| piece.digits.len() > piece.nominees.len() * length) {
                continue;
            }
            // Equal lengths go from left to right, so that each split is met once.
            let may_follow = |&nominee: &usize| length < last.length || nominee > last.nominee;
            for (index, piece) in pieces.iter().enumerate() {
                for nominee in piece.nominees.clone().filter(may_follow) {
                    self.place(pieces, index, Count { length, nominee }, votes);
                }
            }
        }
    }

    /// Tries `count` at each position in `pieces[index]`.
    fn place(&mut self, pieces: &[Piece], index: usize, count: Count, votes: &BigUint) {
        for start in starts(&pieces[index], count) {
            let text = &self.digits[start..start + count.length];
            let value: BigUint = text.parse().expect("they are decimal digits");
            if !text.starts_with('0') && value <= *votes {
                self.lengths[count.nominee] = count.length;
                let rest = without(pieces, index, count.nominee, start..start + count.length);
                self.place_longest(&rest, &(votes - value), count);
            }
        }
    }
}

/// Where a count may start, so that each other nominee of the piece gets 1 to `length` digits.
fn starts(piece: &Piece, Count { length, nominee }: Count) -> Range<usize> {
    let before = nominee - piece.nominees.start;
    let after = piece.nominees.end - nominee - 1;
    let Range { start, end } = piece.digits;
    let first = (start + before).max(end.saturating_sub((after + 1) * length));
    let past_last = (start + before * length + 1).min((end + 1).saturating_sub(after + length));
    first..past_last
}

/// The pieces that are left once a nominee's count is cut out of `pieces[index]`.
fn without(pieces: &[Piece], index: usize, nominee: usize, count: Range<usize>) -> Vec<Piece> {
    let mut rest = pieces.to_vec();
    let Piece { digits, nominees } = rest.remove(index);
    rest.push(Piece { digits: digits.start..count.start, nominees: nominees.start..nominee });
    rest.push(Piece { digits: count.end..digits.end, nominees: nominee + 1..nominees.end });
    rest.retain(|piece| !piece.nominees.is_empty());
    rest
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [total, digits] = &arguments[..] else {
        return Err("give the total and the digits".into());
    };
    let tally = oscar_votes::Tally::new(total, digits)?;
    for lengths in splits(&tally.total().parse()?, tally.digits()) {
        println!("counts of lengths {lengths:?}");
    }
    Ok(())
}
