//! Defines [`SanityCheck`]. A sanity check looks for a fault in the problem itself, such as a
//! broken checker or a wrong answer file, so that a judged program is not blamed for it.

use anyhow::Result;
use contest_problem::Test;
use contest_run::Program;

use crate::checked::CheckedProblem;
use crate::outcome::Outcome;

/// A check implements one or both of these hooks, which do nothing by default. A hook returns an
/// error if the problem is certainly broken. For a mere suspicion, it records a warning with
/// [`CheckedProblem::add_doubt`].
pub trait SanityCheck: Sync {
    /// Runs once, before any program is judged.
    fn before_judging(&self, _checked: &mut CheckedProblem) -> Result<()> {
        Ok(())
    }

    /// Runs each time that a program finishes a test, except when the program is one of the jury's
    /// own solutions.
    fn after_run(
        &self,
        _checked: &CheckedProblem,
        _program: &Program,
        _test: &Test,
        _outcome: &Outcome,
    ) -> Result<()> {
        Ok(())
    }
}
