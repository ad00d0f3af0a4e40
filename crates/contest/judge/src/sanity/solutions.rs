//! Sanity checks that run the solutions that come with a problem, to verify a test before a judged
//! program is blamed for failing it. Each struct is one check.

use anyhow::Result;
use contest_problem::{Doubt, Test, Verdict};
use contest_run::Program;

use super::check::SanityCheck;
use crate::checked::{CheckDepth, CheckedProblem};
use crate::outcome::Outcome;

/// Whenever a program fails a test, verifies that some reference solution passes that test.
pub struct SomeReferencePasses;

impl SanityCheck for SomeReferencePasses {
    /// If a solution generated some of the answers, runs the reference solutions on the samples
    /// now. A wrong solution always agrees with its own answers, so checking only the tests that a
    /// program fails would never expose it.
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

/// After a wrong answer, runs each source file in the problem's folder that has no known role. A
/// file that passes the tests is just a solution. Any other file raises a doubt (a warning),
/// because it may be an unrecognised checker that would have accepted the output.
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
            // A pupil may keep the judged program itself in the folder of tests, so skip that file.
            if !unused.is_the_source_of(program) && !unused.is_a_solution(checked) {
                checked.add_doubt(Doubt::UnusedSource(unused.name.clone()));
            }
        }
        Ok(())
    }
}
