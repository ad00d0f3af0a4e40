//! Checks an output: by comparing words, or by running the problem's own checker.

use std::fs::File;
use std::io::Seek;

use anyhow::{Context, Result};
use contest_problem::{Checker, Comparison, ProblemAsRead, Protocol, Test, rounded};
use contest_run::{Program, RunContext, Source, printed, scratch};

use crate::compare::{Difference, first_difference};
use crate::outcome::{CheckerResult, Credit, Note};
use crate::{jury_program, near_miss, protocol};

/// A wrong output is searched for a prompt or invisible characters only if both the output and the
/// answer are shorter than this.
const SHORT_BYTES: u64 = 16 << 10;
/// The output limit is at least this if the output is compared with the answer.
const MIN_COMPARED_OUTPUT_LIMIT: u64 = 8 << 20;
/// The output limit is at least this in all other cases. It is generous, because a right output may
/// then be much longer than the answer.
const MIN_UNCOMPARED_OUTPUT_LIMIT: u64 = 128 << 20;

/// What decides whether an output is right.
pub enum ReadyChecker {
    /// The output is compared with the answer, word by word.
    Words(Comparison),
    /// The problem's own checker, which has been built, and the way to call it.
    Program(Box<Program>, Protocol),
    /// There is no answer to compare with, so any output passes.
    Absent,
}

impl ReadyChecker {
    pub(crate) fn build(problem: &ProblemAsRead, context: &RunContext) -> Result<ReadyChecker> {
        match &problem.checker {
            Checker::Words(comparison) => Ok(ReadyChecker::Words(*comparison)),
            Checker::Program(source, protocol) => {
                let built = jury_program::build_checker(source, problem.is_folder, context)?;
                Ok(ReadyChecker::Program(Box::new(built), *protocol))
            }
        }
    }

    /// The limit in bytes on a program's output, for a problem that states none.
    pub(crate) fn output_limit(&self, test: &Test) -> u64 {
        let min_limit = match self {
            ReadyChecker::Words(_) => MIN_COMPARED_OUTPUT_LIMIT,
            ReadyChecker::Program(..) | ReadyChecker::Absent => MIN_UNCOMPARED_OUTPUT_LIMIT,
        };
        (2 * test.answer.size()).max(min_limit)
    }

    /// Checks `output` against `test`. `source` is the judged program's source, which some checkers
    /// read. Returns an error if the checker itself fails, so that the program is not blamed.
    pub(crate) fn check(
        &self,
        test: &Test,
        output: &File,
        source: Option<&Source>,
    ) -> Result<CheckerResult> {
        match self {
            ReadyChecker::Words(comparison) => {
                check_words(&test.comparison.unwrap_or(*comparison), test, output)
            }
            ReadyChecker::Program(checker, protocol) => {
                check_with_program(checker, *protocol, test, output, source)
            }
            ReadyChecker::Absent => Ok(full_credit(test)),
        }
    }
}

/// The result for a right output, which earns all the test's points.
fn full_credit(test: &Test) -> CheckerResult {
    CheckerResult { credit: Credit::Right(test.points), ..CheckerResult::default() }
}

fn check_with_program(
    checker: &Program,
    protocol: Protocol,
    test: &Test,
    output: &File,
    source: Option<&Source>,
) -> Result<CheckerResult> {
    let run = |output: &File| protocol::run_checker(checker, protocol, test, output, source);
    let mut result = run(output).with_context(|| tr!("checker-failed", test = test.full_name()))?;
    if is_credit_ambiguous(result.credit, protocol, test)
        && let Ok(jury_result) = run(&scratch::file_with(&test.answer)?)
    {
        result.credit = relative_to_jury(result.credit, jury_result.credit.points());
    }
    Ok(result)
}

/// Whether `credit` (the checker's decision and points) leaves it unclear if the output is fully or
/// partly right. The checker must then be run on the jury's answer too, for comparison.
fn is_credit_ambiguous(credit: Credit, protocol: Protocol, test: &Test) -> bool {
    match credit {
        // The test states no maximum, so these points may be all that it can give.
        Credit::Part(_) => test.points == 0.0,
        // The checker accepted the output, but with fewer points than the test states, or with a
        // score that has no stated maximum.
        Credit::Right(points) => {
            let is_unbounded =
                protocol == Protocol::Kattis { gives_score: true } && test.allowed_points.is_none();
            let is_scored = test.points > 0.0 || !test.is_sample();
            points < test.points || (is_unbounded && is_scored)
        }
        Credit::Wrong | Credit::PassingPart(_) => false,
    }
}

/// Reclassifies `credit` by comparing it with `jury_points`, which the jury's answer earns. An
/// output is fully right only if it earns at least as much.
fn relative_to_jury(credit: Credit, jury_points: f64) -> Credit {
    let points = credit.points();
    if jury_points <= 0.0 {
        credit
    } else if rounded(points) >= rounded(jury_points) {
        Credit::Right(points)
    } else if credit.is_right() {
        Credit::PassingPart(points)
    } else {
        credit
    }
}

fn check_words(comparison: &Comparison, test: &Test, output: &File) -> Result<CheckerResult> {
    let Some(difference) = compare(comparison, test, output)? else { return Ok(full_credit(test)) };
    // The output is wrong. Look for a note that explains a near miss, such as a stray prompt, the
    // wrong letter case or rounding.
    let stray_text_note = stray_text_note(test, output)?;
    let is_right_with = |lenient: &Comparison| Ok(compare(lenient, test, output)?.is_none());
    let lenient_note = near_miss::by_lenient_comparison(&difference, comparison, is_right_with)?;
    // With `any_order` both texts were sorted, so the position of the difference would mislead.
    let difference = if comparison.any_order { None } else { Some(difference) };
    Ok(CheckerResult { note: lenient_note.or(stray_text_note), difference, ..Default::default() })
}

fn compare(comparison: &Comparison, test: &Test, mut output: &File) -> Result<Option<Difference>> {
    output.rewind()?;
    test.answer.read_with(|answer| Ok(first_difference(&mut output, answer, comparison)?))
}

/// Returns a note if the output is right except for a prompt or invisible characters.
fn stray_text_note(test: &Test, output: &File) -> Result<Option<Note>> {
    if output.metadata()?.len().max(test.answer.size()) >= SHORT_BYTES {
        return Ok(None);
    }
    let bytes = printed::bytes(output, SHORT_BYTES)?;
    Ok(near_miss::by_stray_text(&String::from_utf8_lossy(&bytes), &test.answer.text()?))
}
