//! Sanity checks that run the programs which come with a problem.

use anyhow::Result;
use contest_problem::{Doubt, Test, Verdict};
use contest_run::Program;

use super::unit::SanityCheck;
use crate::checked::{CheckDepth, CheckedProblem};
use crate::outcome::Outcome;

/// Some reference solution passes each test that a program fails.
pub struct ReferenceSolutions;

impl SanityCheck for ReferenceSolutions {
    fn name(&self) -> &'static str {
        "reference solution"
    }

    /// A program that agrees with the samples would fail only on the answers that the solution made.
    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        if checked.has_made_answers() && checked.reach == CheckDepth::FewTests {
            checked
                .problem
                .samples()
                .into_iter()
                .try_for_each(|test| checked.run_references(test))?;
        }
        Ok(())
    }

    fn after_run(
        &self,
        checked: &CheckedProblem,
        _: &Program,
        test: &Test,
        outcome: &Outcome,
    ) -> Result<()> {
        if outcome.failed() { checked.run_references(test) } else { Ok(()) }
    }
}

/// A source that nothing uses passes the tests, and so is a solution. Otherwise it may be a checker
/// that would have accepted a wrong answer.
pub struct UnusedSources;

impl SanityCheck for UnusedSources {
    fn name(&self) -> &'static str {
        "unused source"
    }

    fn after_run(
        &self,
        checked: &CheckedProblem,
        program: &Program,
        _: &Test,
        outcome: &Outcome,
    ) -> Result<()> {
        if outcome.verdict != Verdict::WrongAnswer || !checked.compares_words() {
            return Ok(());
        }
        for unused in &checked.unused_sources {
            // A student keeps their own program among their tests.
            if !unused.is_the_source_of(program) && !unused.is_a_solution(checked) {
                checked.doubt(Doubt::UnusedSource(unused.name.clone()));
            }
        }
        Ok(())
    }
}
