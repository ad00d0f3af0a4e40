//! Sanity checks that run the programs which come with a problem.

use anyhow::Result;
use contest_problem::{Doubt, Test, Verdict};
use contest_run::Program;

use super::check::SanityCheck;
use crate::checked::{CheckDepth, CheckedProblem};
use crate::outcome::Outcome;

/// Some reference solution passes each test that a program fails.
pub struct SomeReferencePasses;

impl SanityCheck for SomeReferencePasses {
    /// The solution that generated the answers has to pass the samples. Otherwise a right program
    /// would fail only on generated answers, which that solution would then confirm.
    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        if checked.has_generated_answers() && checked.depth == CheckDepth::FewTests {
            for sample in checked.problem.samples() {
                checked.run_references(sample)?;
            }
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
pub struct UnusedSourcesPass;

impl SanityCheck for UnusedSourcesPass {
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
            // A student may keep the very program that is being judged in the folder of tests.
            if !unused.is_the_source_of(program) && !unused.is_a_solution(checked) {
                checked.add_doubt(Doubt::UnusedSource(unused.name.clone()));
            }
        }
        Ok(())
    }
}
