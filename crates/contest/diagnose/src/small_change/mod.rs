//! Looks for one small change with which a program passes every test.
//!
//! The search needs no knowledge of the problem, and reports only a change that it has run.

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
/// Different answers are looked for among this many tests.
const MAX_ANSWERS_READ: usize = 500;
/// About what it takes to list one change.
const LISTING_COST: Duration = Duration::from_micros(3);
/// A change that is more lines than this from every finding is tried one rank later.
const NEARBY_LINES: u32 = 4;

/// A small change with which the program passed every test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// The line on which the change starts, counted from 1.
    pub line: u32,
    /// The piece of code that is replaced.
    pub from: String,
    /// The code that takes its place, which may be empty.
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
    /// The tests are too few, or too much alike, to tell a right change from a lucky one.
    FewTests,
    /// The changed copies cannot be confined, and the source names a path outside its folder.
    OuterPath,
    /// A copy with no change does not fail as the program does.
    CopyDiffers,
    /// The time for the search ran out.
    OutOfBudget,
}

/// Searches for a change with which the program passes `shown_failure`, the failure that the report
/// shows, and all `tests`. Changes near the `findings` are tried sooner.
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
    let Some(source) = &confinement::safe_to_change(source) else {
        return Ok(FixSearchResult::Unfinished(Unfinished::OuterPath));
    };
    let budget = Budget::new(budget);
    let verifier = ChangeVerifier::new(judge, source, &budget, shown_failure, tests);
    // An error in building or running a copy is no reason to lose the verdict.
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
        // In an interactive problem, it is the input that says what the program has to find.
        let answer = if judge.interactor.is_some() { &test.input } else { &test.answer };
        answers.push(answer.start()?);
    }
    answers.sort();
    answers.dedup();
    let has_checker = !matches!(judge.checker, ReadyChecker::Absent);
    Ok(has_checker && tests.len() >= MIN_TESTS && answers.len() >= MIN_DISTINCT_ANSWERS)
}

fn list_changes(source: &Source, failed_outcome: &Outcome) -> Vec<Change> {
    let words = failed_outcome.difference.as_ref().map(|difference| difference.words.clone());
    let [expected, printed] = words.unwrap_or_default().map(safe_in_string_literal);
    let mismatch = WordMismatch { printed: &printed, expected: &expected };
    changes::candidates(source.language.syntax, &source.text, mismatch)
}

/// The word itself, or `""` if it might act as code once it is put into a string of the source.
fn safe_in_string_literal(word: Vec<u8>) -> String {
    let word = String::from_utf8(word).unwrap_or_default();
    let is_safe = word.chars().all(|c| c.is_alphanumeric() || "!?.,:-".contains(c));
    if is_safe { word } else { String::new() }
}

fn rank_given_findings(change: &Change, findings: &[Finding]) -> Rank {
    let is_near_finding =
        findings.iter().any(|finding| finding.line.abs_diff(change.line) <= NEARBY_LINES);
    if is_near_finding { change.rank } else { change.rank + 1 }
}

impl Fix {
    fn new(change: &Change, source: &str, tests: usize) -> Fix {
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
            tests,
        }
    }
}

/// `count` lines of a text without their indentation, from the line `first`, counted from 1.
fn trimmed_lines(text: &str, first: u32, count: usize) -> String {
    let lines: Vec<&str> =
        text.lines().skip(first as usize - 1).take(count).map(str::trim).collect();
    lines.join("\n")
}

#[test]
fn only_a_plain_word_of_an_answer_goes_into_a_source() {
    assert_eq!(safe_in_string_literal("Жоқ!".into()), "Жоқ!");
    for word in ["a'+exit()+'", "a\"b", "a\\", "a%n", "a{x}"] {
        assert_eq!(safe_in_string_literal(word.into()), "");
    }
}
