//! The trait that every sanity check implements.

use anyhow::Result;
use contest_problem::Test;
use contest_run::Program;

use crate::checked::CheckedProblem;
use crate::outcome::Outcome;

/// A check has two moments at which it may act, and does nothing at either by default.
pub trait SanityCheck: Sync {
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
