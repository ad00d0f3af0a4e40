//! Searches for a *fix*: one small change to the source, such as `<` to `<=`, with which a failing
//! program passes every test.
//!
//! The search lists candidate changes, then builds and runs a copy of the program for each. It
//! needs no knowledge of the problem, and reports only a change that it has tested.

mod confinement;
mod drafts;
mod runner;
mod verifier;

use std::time::Duration;

use anyhow::Result;
use contest_judge::{Judge, Outcome, ReadyChecker};
use contest_run::{Source, interrupt};
use serde::{Deserialize, Serialize};

use self::verifier::ChangeVerifier;
pub(crate) use self::verifier::RequiredTest;
use crate::budget::Budget;
use crate::changes::{self, Change, Rank, WordMismatch};
use crate::findings::Finding;
use crate::test_run::TestAndOutcome;

/// With fewer tests, or fewer different answers, a wrong change could pass by luck.
const MIN_TESTS: usize = 10;
const MIN_DISTINCT_ANSWERS: usize = 2;
/// Only this many tests are read when counting the different answers.
const MAX_ANSWERS_READ: usize = 500;
/// The estimated cost of listing one candidate change.
const LISTING_COST: Duration = Duration::from_micros(3);
/// A change within this many lines of a suspect line is tried sooner.
const NEARBY_LINES: u32 = 4;

/// A small change with which the program passed every test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// The line on which the change starts, counted from 1.
    pub line: u32,
    /// The piece of code that is replaced.
    pub from: String,
    /// The code that replaces `from`. It is empty for a deletion.
    pub to: String,
    /// The whole line before the change, without indentation.
    pub code: String,
    /// The whole line or lines after the change, without indentation.
    pub changed_code: String,
    /// How many tests the changed program passed.
    pub tests: usize,
}

/// How the search for a small change ended.
pub(crate) enum FixSearchResult {
    Found(Fix),
    /// Every change was tried, and none passed.
    Exhausted,
    Unfinished(Unfinished),
}

/// Why the search for a small change did not run, or did not try every change.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Unfinished {
    /// The tests are too few, or too much alike, to tell a real fix from a change that passes by
    /// luck.
    FewTests,
    /// The system has no sandbox and the source mentions a path outside its folder, so a changed
    /// copy could damage the user's files.
    OuterPath,
    /// An unchanged copy does not reproduce the program's failure, so a changed copy that passes
    /// would prove nothing.
    CopyDiffers,
    /// The time for the search ran out.
    OutOfBudget,
}

/// Searches for a change with which the program passes all `tests` and also `shown_failure`, the
/// failure that the report shows. Changes near the `findings` (lines that are already suspect) are
/// tried sooner. `budget` limits the estimated cost of the search.
pub(crate) fn find(
    judge: &Judge,
    source: &Source,
    shown_failure: TestAndOutcome,
    tests: &[RequiredTest],
    findings: &[Finding],
    budget: Duration,
) -> Result<FixSearchResult> {
    if !can_verify_a_change(judge, tests)? {
        return Ok(FixSearchResult::Unfinished(Unfinished::FewTests));
    }
    let Some(source) = &confinement::confined_source(source) else {
        return Ok(FixSearchResult::Unfinished(Unfinished::OuterPath));
    };
    let budget = Budget::new(budget);
    let verifier = ChangeVerifier::new(judge, source, &budget, shown_failure, tests);
    // An error in building or running the copy only ends the search, so that the user still gets
    // the verdict. An interruption by the user is passed on, though.
    if !verifier.unchanged_copy_fails_alike().unwrap_or(false) {
        interrupt::check()?;
        return Ok(FixSearchResult::Unfinished(Unfinished::CopyDiffers));
    }

    let (_, failed_outcome) = shown_failure;
    let mut changes = list_changes(source, failed_outcome);
    budget.spend(LISTING_COST * changes.len() as u32);
    changes.sort_by_key(|change| rank_given_findings(change, findings));
    Ok(match runner::first_passing_change(&verifier, source, &changes, &budget, judge.jobs)? {
        Some(change) => FixSearchResult::Found(Fix::new(change, &source.text, tests.len())),
        None if budget.has_time_left() => FixSearchResult::Exhausted,
        None => FixSearchResult::Unfinished(Unfinished::OutOfBudget),
    })
}

/// Whether passing all `tests` would be good evidence that a change is right.
fn can_verify_a_change(judge: &Judge, tests: &[RequiredTest]) -> Result<bool> {
    let mut answers = Vec::new();
    for RequiredTest { test, .. } in tests.iter().take(MAX_ANSWERS_READ) {
        // In an interactive problem, the secret that the program has to find is in the test's
        // input.
        let answer = if judge.interactor.is_some() { &test.input } else { &test.answer };
        answers.push(answer.start()?);
    }
    answers.sort();
    answers.dedup();
    let has_checker = !matches!(judge.checker, ReadyChecker::Absent);
    Ok(has_checker && tests.len() >= MIN_TESTS && answers.len() >= MIN_DISTINCT_ANSWERS)
}

/// Lists the candidate changes to `source`. The first wrong word in `failed_outcome` and the word
/// expected there suggest changes to string literals.
fn list_changes(source: &Source, failed_outcome: &Outcome) -> Vec<Change> {
    let words = failed_outcome.difference.as_ref().map(|difference| difference.words.clone());
    let [expected, printed] = words.unwrap_or_default().map(sanitize_for_string_literal);
    let mismatch = WordMismatch { printed: &printed, expected: &expected };
    changes::candidates(source.language.syntax, &source.text, mismatch)
}

/// Returns `word`, or `""` if pasting `word` into a string literal could inject code.
fn sanitize_for_string_literal(word: Vec<u8>) -> String {
    let word = String::from_utf8(word).unwrap_or_default();
    let is_safe = word.chars().all(|c| c.is_alphanumeric() || "!?.,:-".contains(c));
    if is_safe { word } else { String::new() }
}

/// Returns the rank of `change`, plus 1 if the change is far from all `findings`. Changes with a
/// lower rank are tried sooner.
fn rank_given_findings(change: &Change, findings: &[Finding]) -> Rank {
    let is_near_finding =
        findings.iter().any(|finding| finding.line.abs_diff(change.line) <= NEARBY_LINES);
    if is_near_finding { change.rank } else { change.rank + 1 }
}

impl Fix {
    fn new(change: &Change, source: &str, passed_tests: usize) -> Fix {
        let changed_line_count = change.replacement.split('\n').count();
        Fix {
            line: change.line,
            from: source[change.span.clone()].into(),
            to: change.replacement.clone(),
            code: trimmed_lines(source, change.line, 1),
            changed_code: trimmed_lines(
                &change.applied_to(source),
                change.line,
                changed_line_count,
            ),
            tests: passed_tests,
        }
    }
}

/// Returns `count` lines of `text` without their indentation, starting at `first_line`, which is
/// counted from 1.
fn trimmed_lines(text: &str, first_line: u32, count: usize) -> String {
    let lines: Vec<&str> =
        text.lines().skip(first_line as usize - 1).take(count).map(str::trim).collect();
    lines.join("\n")
}

#[test]
fn only_a_plain_word_of_an_answer_goes_into_a_source() {
    assert_eq!(sanitize_for_string_literal("Жоқ!".into()), "Жоқ!");
    for word in ["a'+exit()+'", "a\"b", "a\\", "a%n", "a{x}"] {
        assert_eq!(sanitize_for_string_literal(word.into()), "");
    }
}
