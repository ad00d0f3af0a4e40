//! Describes which tests to run on a program, and which of them may be skipped after it fails.

use contest_problem::{Test, TestGroup};

/// The tests that [`judge_all`](crate::judge_all) should run, and when it may skip some.
pub struct Plan<'a> {
    /// The problem's tests, or some of them.
    pub tests: &'a TestGroup,
    /// More tests, which are run last and carry no points.
    pub random_tests: &'a [Test],
    /// Which tests are still run once the program has failed.
    pub effort: Effort,
    /// Whether to run `random_tests` even after the program has failed a test.
    pub always_stress: bool,
    /// Whether to draw a progress bar on the terminal.
    pub shows_progress: bool,
    /// Whether the program is one of the jury's own solutions. When any other program fails a test,
    /// the reference solutions are run on that test to verify it. This flag turns such checks off.
    pub is_for_jury: bool,
}

impl<'a> Plan<'a> {
    /// A plan that finds the exact score: it runs every test that could add a point, and no random
    /// tests.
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

/// Which tests are still run once a program has exceeded a limit (such as the time limit) on three
/// tests. Such runs are slow, so skipping them saves the most time.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Runs the tests that could add a point, but skips the rest of a group once the program has
    /// exceeded a limit on three of that group's tests.
    Quick,
    /// Runs all the tests that could add a point.
    EveryPoint,
    /// Like `EveryPoint`, but skips more. Once the program has passed one test and failed another,
    /// even within the limits, a test that we generated is run only if it could add a point.
    ForGrading,
    /// Runs all the tests, even those that cannot add a point.
    EveryTest,
}
