//! Defines a sighting: one crash or compiler warning that points at a line of the source.

use contest_problem::Test;
use contest_run::Crash;

/// A fault that crashed one run, or that the compiler warned about.
pub(super) struct Sighting<'a> {
    /// The fault and its line. A compiler warning is stored in this form too.
    pub crash: Crash,
    /// The test that was run, or `None` for a compiler's warning.
    pub test: Option<&'a Test>,
    /// Whether the program, built without run-time checks, is known to pass `test`.
    pub is_on_passed_test: bool,
}
