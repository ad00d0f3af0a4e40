use std::fmt;

use crate::bracket::Team;

/// The strengths do not make a [`Bracket`](crate::Bracket).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Size(usize),
    Equal(Team, Team),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Size(teams) => {
                write!(f, "number of teams: expected a power of two from 2 to 2^20, found {teams}")
            }
            Kind::Equal(first, second) => {
                write!(f, "team {first} and team {second} have the same strength")
            }
        }
    }
}

impl std::error::Error for Error {}
