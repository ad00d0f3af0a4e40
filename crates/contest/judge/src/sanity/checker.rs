//! Sanity checks of a checker that is a program.

use std::sync::OnceLock;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result};
use contest_files::Data;
use contest_problem::{Doubt, PartialPoints, Protocol, Test};
use contest_run::{MAX_FILE_BYTES, Program, printed};

use super::unit::{FEW_TESTS, SanityCheck};
use crate::checked::{CheckDepth, CheckedProblem};
use crate::checker_probe::{CheckerEvidence, with_other_values};
use crate::jury_program;

/// The checker accepts the jury's answers, or else the outputs of a reference solution.
pub struct AcceptsAnswers;

impl SanityCheck for AcceptsAnswers {
    fn name(&self) -> &'static str {
        "checker accepts"
    }

    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let Some(trial) = checked.checker_probe() else { return Ok(()) };
        let solution = OnceLock::new();
        let solve = |test: &Test| match solution.get_or_init(|| checked.right_solution()) {
            Some(solution) => output_of(solution, test).map(Some),
            None => Ok(None),
        };
        let tests = checked.tests_by_size();
        let count = if checked.reach == CheckDepth::EveryTest {
            tests.len()
        } else {
            FEW_TESTS.min(tests.len())
        };
        let mut tried = trial.on_right_outputs(&tests[..count], solve)?;
        if count < tests.len() && sets_max_score(checked, trial.protocol, &tried) {
            tried = trial.on_right_outputs(&tests, solve)?;
        }
        match tried {
            CheckerEvidence::Sound(credits) => checked.right_credits = credits,
            CheckerEvidence::Unproven { reads_outputs } => {
                (checked.context.tell)(&tr!("checker-is-untried"));
                checked.is_proven.store(reads_outputs, Ordering::Relaxed);
            }
        }
        Ok(())
    }
}

/// Whether the maximum score is what the checker awards for the jury's answers, on every test.
fn sets_max_score(checked: &CheckedProblem, protocol: Protocol, tried: &CheckerEvidence) -> bool {
    let CheckerEvidence::Sound(credits) = tried else { return false };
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
    let output = jury_program::run(solution, Some(&test.input), &[]).with_context(failed)?.output;
    Ok(printed::bytes(&output.with_context(failed)?, MAX_FILE_BYTES)?.into())
}

/// The checker rejects an empty or a corrupted output.
pub struct RejectsRubbish;

impl SanityCheck for RejectsRubbish {
    fn name(&self) -> &'static str {
        "checker rejects"
    }

    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let Some(trial) = checked.checker_probe() else { return Ok(()) };
        let crashes =
            trial.check_that_it_rejects(&checked.tests_by_size(), &checked.right_credits)?;
        checked.checker_crashes_on_rubbish = crashes;
        Ok(())
    }
}

/// The checker rejects some output that has the answer's shape and other values. One that reads the
/// jury's answer in place of the output may reject rubbish only by its length.
pub struct ReadsValues;

impl SanityCheck for ReadsValues {
    fn name(&self) -> &'static str {
        "checker reads values"
    }

    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let Some(trial) = checked.checker_probe() else { return Ok(()) };
        let mut fooled = None;
        for (test, &right) in
            checked.tests_by_size().into_iter().zip(&checked.right_credits).take(FEW_TESTS)
        {
            for output in with_other_values(&test.answer.start()?) {
                if !trial.awards(test, &output.into(), right)? {
                    return Ok(());
                }
                fooled = Some(test.full_name().to_string());
            }
        }
        if let Some(test) = fooled {
            checked.doubt(Doubt::CheckerTakesOtherValues(test));
        }
        Ok(())
    }
}

/// The checker does not take an answer's first word for all of it.
pub struct ReadsPastFirstWord;

impl SanityCheck for ReadsPastFirstWord {
    fn name(&self) -> &'static str {
        "checker reads on"
    }

    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let Some(trial) = checked.checker_probe() else { return Ok(()) };
        let mut fooled = Vec::new();
        for test in checked.tests_by_size() {
            let answer = test.answer.start()?;
            let Some((first, _)) = answer.trim().split_once(char::is_whitespace) else { continue };
            if !trial.accepts(test, &first.into())? {
                return Ok(());
            }
            fooled.push(test.full_name().to_string());
            if fooled.len() == FEW_TESTS {
                break;
            }
        }
        if let Some(test) = fooled.pop() {
            checked.doubt(Doubt::CheckerTakesAPart(test));
        }
        Ok(())
    }
}
