use std::fmt;

/// The total or the digits are not valid, or do not fit each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Field, pub(crate) Fault);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Total,
    Digits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    NotDigits,
    TooLong,
    TooFewVotes,
    TooFewDigits,
    LeadingZero,
    NoSplit,
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Field::Total { "total of votes" } else { "digit string" })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = match self.1 {
            Fault::NotDigits => "expected one or more of the digits 0 to 9, and nothing else",
            Fault::TooLong => "over the limit of 10000 digits",
            Fault::TooFewVotes => "five nominees need at least 5 votes",
            Fault::TooFewDigits => "five counts need at least five digits",
            Fault::LeadingZero => "a count cannot be zero or begin with a zero",
            Fault::NoSplit => "no split into five counts adds up to the total",
        };
        write!(f, "{}: {fault}", self.0)
    }
}

impl std::error::Error for Error {}
