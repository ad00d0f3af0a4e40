//! `Tally`, the problem's input, and its `Outcome`. A split is a way to cut the tally's digits into
//! five vote counts that add up to its total.

use std::fmt;

use crate::error::{Error, ErrorKind, Field};
use crate::limits::ACCEPTED_LENGTH;
use crate::search::{search, Flow};
use crate::split::{Nominee, Split};

/// A total of votes, and the five counts run together. It displays as an
/// input does: the total, and on the next line the digits.
///
/// ```
/// let tally = oscar_votes::Tally::new("300", "12385710102")?;
/// assert_eq!((tally.total(), tally.digits()), ("300", "12385710102"));
/// assert_eq!(tally.splits()[0].to_string(), "123 8 57 10 102");
/// assert_eq!(tally.winner()?.to_string(), "1");
/// # Ok::<(), oscar_votes::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tally {
    /// The digits and then the total, in one allocation.
    text: String,
    /// The length of the digits, after which the total starts.
    length: usize,
}

impl Tally {
    /// Takes the total and the digits in decimal, and does not search yet.
    ///
    /// # Errors
    ///
    /// Unless the total is 5 or more in up to 10 000 digits, and there are 5 to
    /// 10 000 digits, the first of them not 0.
    pub fn new(total: &str, digits: &str) -> Result<Tally, Error> {
        for &(field, text) in &[(Field::Total, total), (Field::Digits, digits)] {
            // A fold has no early exit, so it compiles to vector instructions.
            if !text.bytes().fold(!text.is_empty(), |all, b| all & b.is_ascii_digit()) {
                return Err(Error(field, ErrorKind::NotDigits));
            } else if text.len() > ACCEPTED_LENGTH {
                return Err(Error(field, ErrorKind::TooLong));
            }
        }
        let total = total.trim_start_matches('0');
        if total.len() < 2 && total < "5" {
            Err(Error(Field::Total, ErrorKind::TooFewVotes))
        } else if digits.starts_with('0') {
            Err(Error(Field::Digits, ErrorKind::LeadingZero))
        } else if digits.len() < 5 {
            Err(Error(Field::Digits, ErrorKind::TooFewDigits))
        } else {
            Ok(Tally { text: [digits, total].concat(), length: digits.len() })
        }
    }

    /// The total in decimal.
    pub fn total(&self) -> &str {
        &self.text[self.length..]
    }

    /// The five counts run together.
    pub fn digits(&self) -> &str {
        &self.text[..self.length]
    }

    /// Every split, once each, in no promised order. There may be none. For `L`
    /// digits it takes O(L^2) time, and O(L) more for each split.
    pub fn splits(&self) -> Vec<Split<'_>> {
        let mut splits = Vec::new();
        self.visit(|split| {
            splits.push(split);
            Flow::Continue(())
        });
        splits
    }

    /// The winner, or why there is none. It costs as much as `splits`, but stops
    /// at the first disagreement.
    ///
    /// # Errors
    ///
    /// If there is no split at all.
    pub fn winner(&self) -> Result<Outcome, Error> {
        let mut first: Option<Split<'_>> = None;
        let mut agree = true;
        self.visit(|split| {
            match first {
                Some(first) => agree &= first.leader_bits() == split.leader_bits(),
                None => first = Some(split),
            }
            if agree {
                Flow::Continue(())
            } else {
                Flow::Break(())
            }
        });
        match first {
            None => Err(Error(Field::Digits, ErrorKind::NoSplit)),
            Some(split) if agree => Ok(split.leader().map_or(Outcome::Tie, Outcome::Winner)),
            Some(_) => Ok(Outcome::Disagreement),
        }
    }

    /// Calls `found` with each split, until it returns `Break`.
    fn visit<'a>(&'a self, mut found: impl FnMut(Split<'a>) -> Flow) {
        let digits = self.digits();
        search(self.text.as_bytes(), self.length, &mut |cuts| found(Split { cuts, digits }));
    }
}

impl fmt::Debug for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tally")
            .field("total", &self.total())
            .field("digits", &self.digits())
            .finish()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.total(), self.digits())
    }
}

/// Who wins, judging by all the splits. It displays as the judge expects: 1 to 5, or -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// This nominee has strictly the most votes in every split.
    Winner(Nominee),
    /// The same nominees share first place in every split.
    Tie,
    /// Two splits differ on who has the most votes.
    Disagreement,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Winner(nominee) => nominee.fmt(f),
            _ => f.pad("-1"),
        }
    }
}
