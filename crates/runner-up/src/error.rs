//! The errors for a list of team strengths that does not make a knockout bracket.

use std::fmt;

use crate::team::Team;

/// The strengths do not make a [`Bracket`](crate::Bracket).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Error(pub(crate) ErrorKind);

/// What is wrong with the strengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There are this many teams, which is not a power of two from 2 to 2^20.
    Size(usize),
    /// These two teams are equally strong.
    Equal(Team, Team),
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
            ErrorKind::Size(teams) => {
                write!(f, "number of teams: expected a power of two from 2 to 2^20, found {teams}")
            }
            ErrorKind::Equal(first, second) => {
                write!(f, "team {first} and team {second} have the same strength")
            }
        }
    }
}

impl std::error::Error for Error {}
