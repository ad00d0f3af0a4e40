//! Finds what the wrong outputs share. This needs no knowledge of the problem.
//!
//! As with the patterns in inputs, a pattern is true of the tests that were run, and is reported
//! only if it would seldom arise by chance.

use std::cmp::Ordering;

use anyhow::Result;
use contest_run::printed::KEPT_BYTES;
use serde::{Deserialize, Serialize};

use crate::input_patterns::{SIGNIFICANCE_LEVEL, probability_all_among};
use crate::test_run::{TestAndOutcome, gave_an_answer};

/// With fewer failures, one wrong value or one difference may recur by chance.
const MIN_ALIKE_FAILURES: usize = 5;
/// Ten errors at random fall on one side of the answer once in 512 times.
const MIN_ONE_SIDED_FAILURES: usize = 10;
/// An answer is reported as shared only if this many tests share it.
const MIN_TESTS_WITH_ONE_ANSWER: usize = 3;
/// An output is reported as constant only if this many tests were run.
const MIN_TESTS_FOR_CONSTANT: usize = 10;
/// A longer output or answer is not quoted.
const MAX_QUOTED_BYTES: usize = 40;
/// Only the start of a long output is kept, so texts are compared only if they are shorter than
/// this.
const COMPARED_BYTES_LIMIT: usize = KEPT_BYTES / 2;

/// How a program's outputs relate to the answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OutputPattern {
    /// The output is the same on every test, and there were this many tests.
    Constant(usize),
    /// On every failing test, the output is the answer and then more.
    Surplus,
    /// Every failing test has this answer, and so do this many tests in all.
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
    fn has_surplus(&self) -> bool {
        self.output.starts_with(&format!("{} ", self.answer))
    }

    fn is_quotable(&self) -> bool {
        self.output.len().max(self.answer.len()) <= MAX_QUOTED_BYTES
    }
}

/// The most informative pattern in the outputs of `runs`, if they have one.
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

/// Whether the program printed the same text on enough tests, though their answers differ.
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
    let first_answer = first_test.answer.start()?;
    for (test, _) in &runs[1..] {
        if test.answer.start()? != first_answer {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Tries the patterns in order, from the most informative to the least.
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

/// The answer that a `subset` of `all_runs` shares, if it would seldom do so by chance.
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

/// The value of `relation(output, answer)`, if both are integers and it is the same in all `runs`.
fn common_relation<T: PartialEq>(
    runs: &[&ComparedOutput],
    min_runs: usize,
    relation: fn(i128, i128) -> Option<T>,
) -> Option<T> {
    common_value(runs, min_runs, |run| relation(run.output.parse().ok()?, run.answer.parse().ok()?))
}

/// The value that `value_of` gives for every run, if there are at least `min_runs` runs.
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

    /// The pattern on sixty tests, of which six have each answer from 0 to 9. The `program` is
    /// given the answer and the test's number, and returns its output.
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
