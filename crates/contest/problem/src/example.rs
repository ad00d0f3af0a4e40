//! The solutions that come with a problem, and what their author expects of them.

use crate::jury_program::JuryProgram;
use crate::verdict::Verdict;

#[derive(Clone, Debug)]
pub struct Example {
    /// Its path within the problem.
    pub name: String,
    pub program: JuryProgram,
    pub expected: Expected,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    /// The whole program, or one of its groups of tests, gets one of these.
    Verdicts(Vec<Verdict>),
    Points(f64),
    /// More than nothing, and less than the most.
    SomePoints,
}

impl Expected {
    pub fn verdict(verdict: Verdict) -> Expected {
        Expected::Verdicts(vec![verdict])
    }
}

impl Example {
    pub fn is_right(&self) -> bool {
        self.expected == Expected::verdict(Verdict::Accepted)
    }
}
