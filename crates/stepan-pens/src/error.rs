use std::fmt;

/// The pens are outside the range that [`first_empty`](crate::first_empty) accepts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    NoPens,
    TooManyPens,
    Ink { pen_number: u64, ink: u64 },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::NoPens => f.write_str("there are no pens"),
            Kind::TooManyPens => f.write_str("there are more than 10^8 pens"),
            Kind::Ink { pen_number, ink } => {
                write!(f, "ink of pen {pen_number}: expected a number from 1 to 10^18, found {ink}")
            }
        }
    }
}

impl std::error::Error for Error {}
