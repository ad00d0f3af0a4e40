//! The solutions that come with a problem, and what their author expects of them.

use crate::jury_program::JuryProgram;
use crate::verdict::Verdict;

/// A solution that comes with a problem. It may be wrong on purpose.
#[derive(Clone, Debug)]
pub struct Example {
    /// The solution's path within the problem.
    pub name: String,
    /// The solution's files.
    pub program: JuryProgram,
    /// The result that the problem's author expects this solution to get.
    pub expected: Expected,
}

/// The result that an [`Example`] should get.
#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    /// The whole program, or one of its groups of tests, gets one of these verdicts.
    Verdicts(Vec<Verdict>),
    /// Exactly this score.
    Points(f64),
    /// More than 0, and less than the maximum score.
    SomePoints,
}

impl Expected {
    /// Expects this verdict and no other.
    pub fn verdict(verdict: Verdict) -> Expected {
        Expected::Verdicts(vec![verdict])
    }
}

impl Example {
    /// Whether the solution is expected to be accepted.
    pub fn is_right(&self) -> bool {
        self.expected == Expected::verdict(Verdict::Accepted)
    }
}
