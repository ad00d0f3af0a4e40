//! What every sanity check is.

use anyhow::Result;
use contest_problem::Test;
use contest_run::Program;

use crate::checked::CheckedProblem;
use crate::outcome::Outcome;

/// How many of the smallest tests a quick check takes.
pub const FEW_TESTS: usize = 3;

pub trait SanityCheck: Sync {
    /// What the docs call it.
    #[cfg_attr(not(test), expect(dead_code, reason = "a test holds the docs to these names"))]
    fn name(&self) -> &'static str;

    /// Runs once, before any program is judged.
    fn before_judging(&self, _checked: &mut CheckedProblem) -> Result<()> {
        Ok(())
    }

    /// Runs after each test of a program that is not the jury's own.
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
