//! Sanity checks that test a problem's checker program on outputs known to be right or wrong.
//!
//! Each struct is one check, and its comment says what it verifies. A *probe* runs the checker on
//! such outputs. A *credit* is the checker's decision on one output, with the points. A *doubt* is
//! a warning to the user, which does not stop the judging.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use contest_files::Data;
use contest_problem::{Doubt, PartialPoints, Protocol, Test};
use contest_run::{MAX_FILE_BYTES, Program, printed};

use super::check::SanityCheck;
use crate::checked::{CheckDepth, CheckedProblem};
use crate::checker_probe::{CheckerEvidence, with_other_values};
use crate::jury_program;

/// How many of the smallest tests a quick check uses.
const FEW_TESTS: usize = 3;

/// Verifies that the checker accepts the jury's answers, or else a reference solution's outputs.
/// This check runs before the others in this file, because some of them use the `right_credits`
/// that it stores.
pub struct AcceptsAnswers;

impl SanityCheck for AcceptsAnswers {
    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let Some(probe) = checked.checker_probe() else { return Ok(()) };
        let solution = OnceLock::new();
        let solve = |test: &Test| match solution.get_or_init(|| checked.build_any_reference()) {
            Some(solution) => output_of(solution, test).map(Some),
            None => Ok(None),
        };
        let tests = checked.tests_by_size();
        let count = match checked.depth {
            CheckDepth::FewTests => FEW_TESTS.min(tests.len()),
            CheckDepth::EveryTest => tests.len(),
        };
        let mut evidence = probe.check_accepts_right_outputs(&tests[..count], solve)?;
        if count < tests.len() && checker_sets_max_score(checked, probe.protocol, &evidence) {
            evidence = probe.check_accepts_right_outputs(&tests, solve)?;
        }
        match evidence {
            CheckerEvidence::Sound(credits) => checked.right_credits = credits,
            // The checker rejected an answer file, and there is no solution to show which of the
            // two is wrong.
            CheckerEvidence::Unproven { reads_outputs } => {
                (checked.context.tell)(&tr!("checker-is-untried"));
                checked.set_checker_proven(reads_outputs);
            }
        }
        Ok(())
    }
}

/// Whether the maximum score is whatever the checker awards for the jury's answers. The checker then
/// has to be run on every test.
fn checker_sets_max_score(
    checked: &CheckedProblem,
    protocol: Protocol,
    evidence: &CheckerEvidence,
) -> bool {
    let CheckerEvidence::Sound(credits) = evidence else { return false };
    let gives_points = match protocol {
        Protocol::Kattis { gives_score } => gives_score,
        Protocol::Testlib(PartialPoints::Points) => {
            credits.iter().any(|credit| credit.points() > 0.0)
        }
        _ => false,
    };
    gives_points && !checked.problem.states_max_score
}

fn output_of(solution: &Program, test: &Test) -> Result<Data> {
    let failed = || tr!("solution-failed", test = test.full_name());
    let execution = jury_program::run(solution, Some(&test.input), &[]).with_context(failed)?;
    let output = execution.output.with_context(failed)?;
    Ok(printed::bytes(&output, MAX_FILE_BYTES)?.into())
}

/// Verifies that the checker rejects an obviously wrong output, such as an empty file or a nonsense
/// word.
pub struct RejectsCorruptedOutputs;

impl SanityCheck for RejectsCorruptedOutputs {
    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let Some(probe) = checked.checker_probe() else { return Ok(()) };
        let tests = checked.tests_by_size();
        let has_crashed = probe.check_rejects_corrupted_outputs(&tests, &checked.right_credits)?;
        checked.checker_crashes_on_corrupted_output = has_crashed;
        Ok(())
    }
}

/// Verifies that the checker rejects some output with the answer's format but different values.
/// This catches a checker that reads the values from the answer file by mistake. Such a checker may
/// pass [`RejectsCorruptedOutputs`], since those outputs also have the wrong length.
pub struct ReadsValues;

impl SanityCheck for ReadsValues {
    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let Some(probe) = checked.checker_probe() else { return Ok(()) };
        let mut last_fooled_test = None;
        let tests = checked.tests_by_size();
        for (test, &right_credit) in tests.iter().zip(&checked.right_credits).take(FEW_TESTS) {
            for output in with_other_values(&test.answer.start()?) {
                if !probe.awards(test, &output.into(), right_credit)? {
                    return Ok(());
                }
                last_fooled_test = Some(test);
            }
        }
        if let Some(test) = last_fooled_test {
            checked.add_doubt(Doubt::CheckerTakesOtherValues(test.full_name().to_string()));
        }
        Ok(())
    }
}

/// Verifies that the checker reads past the first word: it should reject an output that holds only
/// the first word of a longer answer.
pub struct ReadsPastFirstWord;

impl SanityCheck for ReadsPastFirstWord {
    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let Some(probe) = checked.checker_probe() else { return Ok(()) };
        let mut fooled_tests = Vec::new();
        for test in checked.tests_by_size() {
            let answer = test.answer.start()?;
            let Some((first_word, _)) = answer.trim().split_once(char::is_whitespace) else {
                continue;
            };
            if !probe.accepts(test, &first_word.into())? {
                return Ok(());
            }
            fooled_tests.push(test);
            if fooled_tests.len() == FEW_TESTS {
                break;
            }
        }
        if let Some(test) = fooled_tests.last() {
            checked.add_doubt(Doubt::CheckerTakesAPart(test.full_name().to_string()));
        }
        Ok(())
    }
}
