//! The errors for an invalid input. An input is a total of votes, and a digit string made by
//! concatenating five vote counts.

use std::fmt;

/// The total or the digits are not valid, or do not fit each other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Error(pub(crate) Field, pub(crate) ErrorKind);

/// The part of the input that an error is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Field {
    Total,
    Digits,
}

/// What is wrong with the total or the digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The total or the digit string is empty, or holds something other than the digits 0 to 9.
    NotDigits,
    /// The total or the digit string has over 10 000 digits.
    TooLong,
    /// The total is under 5.
    TooFewVotes,
    /// There are under five digits.
    TooFewDigits,
    /// A count is 0, or begins with 0.
    LeadingZero,
    /// No five counts add up to the total.
    NoSplit,
}

impl Error {
    /// What is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.1
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Field::Total { "total of votes" } else { "digit string" })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = match self.1 {
            ErrorKind::NotDigits => "expected one or more of the digits 0 to 9, and nothing else",
            ErrorKind::TooLong => "over the limit of 10000 digits",
            ErrorKind::TooFewVotes => "five nominees need at least 5 votes",
            ErrorKind::TooFewDigits => "five counts need at least five digits",
            ErrorKind::LeadingZero => "a count cannot be zero or begin with a zero",
            ErrorKind::NoSplit => "no split into five counts adds up to the total",
        };
        write!(f, "{}: {fault}", self.0)
    }
}

impl std::error::Error for Error {}
