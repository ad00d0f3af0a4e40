use std::fmt;

/// A team, known by its place in the row. It displays as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Team(pub(crate) usize);

impl Team {
    /// Its place counted from 1, as the statement does.
    ///
    /// ```
    /// let bracket = runner_up::Bracket::new(&[30, 40, 20, 10])?;
    /// assert_eq!(bracket.runner_up().number(), 3);
    /// # Ok::<(), runner_up::Error>(())
    /// ```
    pub fn number(self) -> usize {
        self.0 + 1
    }

    /// Its place counted from 0, to index the strengths with.
    ///
    /// ```
    /// let bracket = runner_up::Bracket::new(&[30, 40, 20, 10])?;
    /// assert_eq!(bracket.runner_up().index(), 2);
    /// # Ok::<(), runner_up::Error>(())
    /// ```
    pub fn index(self) -> usize {
        self.0
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
