//! One piece of evidence that a line of the source is faulty.

use contest_problem::Test;
use contest_run::Crash;

/// A fault that one run stopped at, or that the compiler warned of.
pub(super) struct Sighting<'a> {
    pub crash: Crash,
    /// The test that was run, or `None` for a compiler's warning.
    pub test: Option<&'a Test>,
    /// Whether the normal build is known to pass that test.
    pub is_on_passed_test: bool,
}
