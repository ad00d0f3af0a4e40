//! Which tests to run on a program.

use contest_problem::{Test, TestGroup};

/// The tests that [`judge_all`](crate::judge_all) is to run, and when it may leave some out.
pub struct Plan<'a> {
    /// The problem's tests, or some of them.
    pub tests: &'a TestGroup,
    /// More tests, which are run last and carry no points.
    pub random_tests: &'a [Test],
    /// Which tests are still run once the program has failed.
    pub effort: Effort,
    /// Whether to run the random tests even when the verdict is known.
    pub always_stress: bool,
    /// Whether to draw a progress bar on the terminal.
    pub shows_progress: bool,
    /// Whether the program is one of the problem's own. If so, its failures are not held against the
    /// reference solutions.
    pub is_for_jury: bool,
}

impl<'a> Plan<'a> {
    /// A plan for a score: every test that could add a point, and no random tests.
    pub fn for_points(tests: &'a TestGroup) -> Plan<'a> {
        Plan {
            tests,
            random_tests: &[],
            effort: Effort::EveryPoint,
            always_stress: false,
            shows_progress: false,
            is_for_jury: false,
        }
    }
}

/// Which tests are still run once a program has hit a limit three times.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// The tests that could add a point, until three tests of their own group have hit a limit.
    Quick,
    /// All the tests that could add a point.
    EveryPoint,
    /// Like `EveryPoint`. In addition, once the program has passed one test and failed another in any
    /// way, a generated test is run only if it could add a point.
    ForGrading,
    /// All the tests, whatever they could add.
    EveryTest,
}
