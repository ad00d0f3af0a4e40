//! Finds a pattern in a program's wrong outputs, such as "always one less than the answer". This
//! needs no knowledge of the problem.
//!
//! The *output* is what the program printed, and the *answer* is what it should have printed. A
//! pattern is reported only if it holds on the tests that were run and would seldom arise by
//! chance.

use std::cmp::Ordering;

use anyhow::Result;
use contest_run::printed::KEPT_BYTES;
use serde::{Deserialize, Serialize};

use crate::input_patterns::{SIGNIFICANCE_LEVEL, probability_all_among};
use crate::test_run::{TestAndOutcome, gave_an_answer};

/// A repeated wrong output, difference or sum is reported only with this many failures. With fewer,
/// it may recur by chance.
const MIN_ALIKE_FAILURES: usize = 5;
/// "Always too large" or "always too small" is reported only with this many failures. Ten random
/// errors all fall on the same side of the answer once in 512 times.
const MIN_ONE_SIDED_FAILURES: usize = 10;
/// An answer is reported as shared only if this many tests share it.
const MIN_TESTS_WITH_ONE_ANSWER: usize = 3;
/// An output is reported as constant only if this many tests were run.
const MIN_TESTS_FOR_CONSTANT: usize = 10;
/// Most patterns quote an output or an answer in the report, so they need texts of at most this
/// size.
const MAX_QUOTED_BYTES: usize = 40;
/// Only the start of a long output is kept, so texts are compared only if they are shorter than
/// this.
const COMPARED_BYTES_LIMIT: usize = KEPT_BYTES / 2;

/// How a program's outputs relate to the answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OutputPattern {
    /// The output is the same on every test. The field is the number of tests.
    Constant(usize),
    /// On every failing test, the output is the answer followed by extra words.
    Surplus,
    /// Every failing test has the same answer. The fields are that answer and the number of tests,
    /// passed or failed, that have it.
    OneAnswer(String, usize),
    /// On every failing test, the output is this text, which may be empty.
    OneOutput(String),
    /// On every failing test, the output is the answer plus this number.
    OutBy(i128),
    /// On every failing test, the output and the answer add up to this number.
    Mirrored(i128),
    /// Every test that the program passes has this answer.
    PassesOnly(String),
    /// On every failing test, the output is a larger number than the answer.
    TooLarge,
    /// On every failing test, the output is a smaller number than the answer.
    TooSmall,
}

/// The output and the answer of one run, each with single spaces between its words.
struct ComparedOutput {
    output: String,
    answer: String,
    failed: bool,
}

impl ComparedOutput {
    /// Whether the output is the answer followed by extra words.
    fn has_surplus(&self) -> bool {
        self.output.starts_with(&format!("{} ", self.answer))
    }

    fn is_quotable(&self) -> bool {
        self.output.len().max(self.answer.len()) <= MAX_QUOTED_BYTES
    }
}

/// Returns the most informative pattern in the outputs of `runs`, if there is any.
pub(crate) fn find(runs: &[TestAndOutcome]) -> Result<Option<OutputPattern>> {
    if has_constant_output(runs)? {
        return Ok(Some(OutputPattern::Constant(runs.len())));
    }
    let mut compared = Vec::new();
    for (test, outcome) in runs {
        // A claim about every failing test cannot be made if one run cannot be compared.
        if !gave_an_answer(outcome) || test.answer.size() >= COMPARED_BYTES_LIMIT as u64 {
            return Ok(None);
        }
        compared.push(ComparedOutput {
            output: with_single_spaces(&outcome.output),
            answer: with_single_spaces(&test.answer.text()?),
            failed: outcome.failed(),
        });
    }
    let failed: Vec<&ComparedOutput> = compared.iter().filter(|run| run.failed).collect();
    if failed.len() >= MIN_ALIKE_FAILURES && failed.iter().all(|run| run.has_surplus()) {
        return Ok(Some(OutputPattern::Surplus));
    }
    if !compared.iter().all(ComparedOutput::is_quotable) {
        return Ok(None);
    }
    Ok(pattern_in_short_outputs(&compared))
}

fn with_single_spaces(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether the program printed the same text in all `runs`, though their answers differ. Needs at
/// least [`MIN_TESTS_FOR_CONSTANT`] runs.
fn has_constant_output(runs: &[TestAndOutcome]) -> Result<bool> {
    if runs.len() < MIN_TESTS_FOR_CONSTANT {
        return Ok(false);
    }
    let (first_test, first_outcome) = runs[0];
    let output = &first_outcome.output;
    let is_comparable = !output.trim().is_empty() && output.len() < COMPARED_BYTES_LIMIT;
    if !is_comparable || runs.iter().any(|(_, outcome)| outcome.output != *output) {
        return Ok(false);
    }
    // `start` reads only the beginning of an answer, which may be a large file.
    let first_answer = first_test.answer.start()?;
    for (test, _) in &runs[1..] {
        if test.answer.start()? != first_answer {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Returns the first pattern that holds for `runs`, trying the most informative patterns first.
fn pattern_in_short_outputs(runs: &[ComparedOutput]) -> Option<OutputPattern> {
    let (failed, passed): (Vec<&ComparedOutput>, Vec<_>) = runs.iter().partition(|run| run.failed);
    // If all failures have one answer, whatever else they share may just follow from that.
    if common_value(&failed, 1, |run| Some(&run.answer)).is_some() {
        let answer = significant_common_answer(&failed, runs)?;
        return Some(OutputPattern::OneAnswer(answer.into(), count_with_answer(runs, answer)));
    }
    if let Some(output) = common_value(&failed, MIN_ALIKE_FAILURES, |run| Some(&run.output)) {
        return Some(OutputPattern::OneOutput(output.clone()));
    }
    if let Some(difference) = common_relation(&failed, MIN_ALIKE_FAILURES, i128::checked_sub)
        && difference != 0
    {
        return Some(OutputPattern::OutBy(difference));
    }
    if let Some(sum) = common_relation(&failed, MIN_ALIKE_FAILURES, i128::checked_add) {
        return Some(OutputPattern::Mirrored(sum));
    }
    if let Some(answer) = significant_common_answer(&passed, runs) {
        return Some(OutputPattern::PassesOnly(answer.into()));
    }
    match common_relation(&failed, MIN_ONE_SIDED_FAILURES, |output, answer| {
        Some(output.cmp(&answer))
    })? {
        Ordering::Greater => Some(OutputPattern::TooLarge),
        Ordering::Less => Some(OutputPattern::TooSmall),
        Ordering::Equal => None,
    }
}

/// Returns the answer that all runs in `subset` have, unless a random subset of `all_runs` could
/// easily share that answer too.
fn significant_common_answer<'a>(
    subset: &[&'a ComparedOutput],
    all_runs: &[ComparedOutput],
) -> Option<&'a str> {
    let answer = common_value(subset, MIN_TESTS_WITH_ONE_ANSWER, |run| Some(run.answer.as_str()))?;
    let probability =
        probability_all_among(subset.len(), count_with_answer(all_runs, answer), all_runs.len());
    if !answer.is_empty() && probability < SIGNIFICANCE_LEVEL { Some(answer) } else { None }
}

fn count_with_answer(runs: &[ComparedOutput], answer: &str) -> usize {
    runs.iter().filter(|run| run.answer == answer).count()
}

/// Returns `relation(output, answer)` if that value is the same in all `runs`. Returns `None` if
/// there are fewer than `min_runs` runs, or if an output or an answer is not an integer.
fn common_relation<T: PartialEq>(
    runs: &[&ComparedOutput],
    min_runs: usize,
    relation: fn(i128, i128) -> Option<T>,
) -> Option<T> {
    common_value(runs, min_runs, |run| relation(run.output.parse().ok()?, run.answer.parse().ok()?))
}

/// Returns `value_of(run)` if that value is the same in all `runs`, and there are at least
/// `min_runs` runs.
fn common_value<'a, T: PartialEq>(
    runs: &[&'a ComparedOutput],
    min_runs: usize,
    value_of: impl Fn(&'a ComparedOutput) -> Option<T>,
) -> Option<T> {
    let (first, rest) = runs.split_first()?;
    let value = value_of(first);
    if runs.len() >= min_runs && rest.iter().all(|run| value_of(run) == value) {
        value
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::OutputPattern::*;
    use super::*;

    /// Returns the pattern on sixty tests, in which each answer from 0 to 9 occurs six times.
    /// `program` takes the answer and the test's index, and returns the output.
    fn pattern_of(program: fn(i32, i32) -> i32) -> Option<OutputPattern> {
        let mut runs = Vec::new();
        for test in 0..60 {
            let answer = test % 10;
            let output = program(answer, test);
            let failed = output != answer;
            runs.push(ComparedOutput {
                output: output.to_string(),
                answer: answer.to_string(),
                failed,
            });
        }
        pattern_in_short_outputs(&runs)
    }

    #[test]
    fn failing_on_one_answer_is_found() {
        assert_eq!(pattern_of(|answer, _| answer.max(1)), Some(OneAnswer("0".into(), 6)));
    }

    #[test]
    fn one_wrong_output_is_found() {
        let pattern = pattern_of(|answer, test| if test > 9 { answer } else { 70 });
        assert_eq!(pattern, Some(OneOutput("70".into())));
    }

    #[test]
    fn a_constant_difference_is_found() {
        assert_eq!(pattern_of(|answer, _| answer - 1), Some(OutBy(-1)));
    }

    #[test]
    fn a_constant_sum_is_found() {
        assert_eq!(pattern_of(|answer, _| 9 - answer), Some(Mirrored(9)));
    }

    #[test]
    fn passing_on_one_answer_is_found() {
        assert_eq!(pattern_of(|answer, _| answer * 2), Some(PassesOnly("0".into())));
    }

    #[test]
    fn errors_on_one_side_are_found() {
        assert_eq!(pattern_of(|_, test| test), Some(TooLarge));
        assert_eq!(pattern_of(|answer, _| answer % 4), Some(TooSmall));
    }

    #[test]
    fn unrelated_errors_give_no_pattern() {
        assert_eq!(pattern_of(|_, test| test % 7), None);
    }

    #[test]
    fn two_failures_are_too_few_for_a_pattern() {
        assert_eq!(pattern_of(|answer, test| answer + i32::from(test < 2)), None);
    }
}
