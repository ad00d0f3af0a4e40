//! The errors for a number of pens, or an amount of ink, that is out of range.

use std::fmt;

/// The pens are outside the range that [`first_empty`](crate::first_empty) accepts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Error(pub(crate) ErrorKind);

/// What is wrong with the pens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There are no pens.
    NoPens,
    /// There are more than 10^8 pens.
    TooManyPens,
    /// A pen has no ink, or more than 10^18 ml.
    Ink {
        /// The pen, counted from 1.
        pen_number: u64,
        /// The pen's ink, in millilitres.
        ink: u64,
    },
}

impl Error {
    /// What is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ErrorKind::NoPens => f.write_str("there are no pens"),
            ErrorKind::TooManyPens => f.write_str("there are more than 10^8 pens"),
            ErrorKind::Ink { pen_number, ink } => {
                write!(f, "ink of pen {pen_number}: expected a number from 1 to 10^18, found {ink}")
            }
        }
    }
}

impl std::error::Error for Error {}
