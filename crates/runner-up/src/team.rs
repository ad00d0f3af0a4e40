//! `Team`, which identifies a team by its position in the input.

use std::fmt;

/// A team, known by its place in the row. It displays as its number.
///
/// ```
/// let strengths = [30, 40, 20, 10];
/// let team = runner_up::Bracket::new(&strengths)?.runner_up();
/// assert_eq!((team.number(), strengths[team.index()]), (3, 20));
/// assert_eq!(format!("{team:?}"), "Team(3)");
/// # Ok::<(), runner_up::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Team(pub(crate) usize);

impl Team {
    /// The team's place counted from 1, as the statement does.
    pub fn number(self) -> usize {
        self.0 + 1
    }

    /// The team's place counted from 0, to index the strengths with.
    pub fn index(self) -> usize {
        self.0
    }
}

impl fmt::Debug for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Team").field(&self.number()).finish()
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
