//! What the wrong outputs share. It needs no knowledge of the problem.
//!
//! As with the traits of inputs, what is reported is a count, and chance would seldom give it.

use contest_problem::{Test, Verdict};
use serde::{Deserialize, Serialize};

use super::patterns::{CHANCE, chance_of_all_in};
use crate::run::process::KEPT_BYTES;
use crate::verdict::outcome::Outcome;

/// With fewer failures, one wrong value or one difference may come up by chance.
const LEAST_ALIKE: usize = 5;
/// Ten errors at random fall on one side once in 512 times.
const LEAST_ON_ONE_SIDE: usize = 10;
/// Only an output or an answer this short is quoted.
const SHORT_BYTES: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OutputPattern {
    /// It printed the same on every test, and there were this many.
    Constant(usize),
    /// Every failing test has this answer, and so do this many tests in all.
    OneAnswer(String, usize),
    /// It printed this on every failing test. It may be empty.
    OneOutput(String),
    /// On every failing test, its number is the answer plus this.
    OutBy(i128),
    TooLarge,
    TooSmall,
}

pub fn find(results: &[(&Test, &Outcome)]) -> Option<OutputPattern> {
    if is_constant(results) {
        return Some(OutputPattern::Constant(results.len()));
    }
    let answer = |test: &Test| {
        (test.answer.size() <= SHORT_BYTES as u64).then(|| test.answer_text().trim().to_string())
    };
    let wrong = results.iter().filter(|(_, outcome)| outcome.failed()).map(|(test, outcome)| {
        let is_quotable =
            outcome.verdict == Verdict::WrongAnswer && outcome.output.len() <= SHORT_BYTES;
        Some((outcome.output.trim(), answer(test).filter(|_| is_quotable)?))
    });
    let wrong: Vec<(&str, String)> = wrong.collect::<Option<_>>()?;
    let with_answer = |text: &str| {
        results.iter().filter(|(test, _)| answer(test).is_some_and(|own| own == text)).count()
    };
    shared(&wrong, with_answer, results.len())
}

/// `wrong` holds each wrong output with its answer.
fn shared(
    wrong: &[(&str, String)],
    with_answer: impl Fn(&str) -> usize,
    tests: usize,
) -> Option<OutputPattern> {
    let (output, answer) = wrong.first()?;
    if wrong.iter().all(|(_, other)| other == answer) {
        let alike = with_answer(answer);
        let is_telling = wrong.len() > 2 && chance_of_all_in(wrong.len(), alike, tests) < CHANCE;
        return is_telling.then(|| OutputPattern::OneAnswer(answer.clone(), alike));
    }
    if wrong.len() >= LEAST_ALIKE && wrong.iter().all(|(other, _)| other == output) {
        return Some(OutputPattern::OneOutput(output.to_string()));
    }
    let error = |(output, answer): &(&str, String)| {
        output.parse::<i128>().ok()?.checked_sub(answer.parse().ok()?).filter(|&error| error != 0)
    };
    let errors: Vec<i128> = wrong.iter().map(error).collect::<Option<_>>()?;
    let all = |least, holds: &dyn Fn(i128) -> bool| {
        errors.len() >= least && errors.iter().copied().all(holds)
    };
    (all(LEAST_ALIKE, &|error| error == errors[0]).then_some(OutputPattern::OutBy(errors[0])))
        .or(all(LEAST_ON_ONE_SIDE, &|error| error > 0).then_some(OutputPattern::TooLarge))
        .or(all(LEAST_ON_ONE_SIDE, &|error| error < 0).then_some(OutputPattern::TooSmall))
}

/// Whether the program printed one thing on all tests, and they are enough to tell.
fn is_constant(results: &[(&Test, &Outcome)]) -> bool {
    let Some(((first_test, first), others)) = results.split_first() else { return false };
    // Only the start of a long output is kept, so two of those cannot be compared.
    let is_whole = !first.output.trim().is_empty() && first.output.len() < KEPT_BYTES / 2;
    let is_same = others.iter().all(|(_, outcome)| outcome.output == first.output);
    let answers_differ = others.iter().any(|(test, _)| !test.answer.looks_like(&first_test.answer));
    results.len() >= 10 && is_whole && is_same && answers_differ
}

#[test]
fn only_what_every_failure_shares_is_reported() {
    // Of sixty tests, twelve have each answer from 0 to 4.
    let found = |printed: fn(i32) -> i32| {
        let pairs = (0..60).map(|test| (printed(test).to_string(), (test % 5).to_string()));
        let pairs: Vec<_> = pairs.filter(|(output, answer)| output != answer).collect();
        let wrong: Vec<_> =
            pairs.iter().map(|(output, answer)| (&**output, answer.clone())).collect();
        shared(&wrong, |_| 12, 60)
    };
    assert_eq!(found(|test| (test % 5).max(1)), Some(OutputPattern::OneAnswer("0".into(), 12)));
    assert_eq!(
        found(|test| if test > 9 { test % 5 } else { 7 }),
        Some(OutputPattern::OneOutput("7".into()))
    );
    assert_eq!(found(|test| test % 5 - 1), Some(OutputPattern::OutBy(-1)));
    assert_eq!(found(|test| test), Some(OutputPattern::TooLarge));
    assert_eq!(found(|test| test % 5 / 3), Some(OutputPattern::TooSmall));
    assert_eq!(found(|test| test % 4), None);
    assert_eq!(found(|test| test % 5 + i32::from(test < 2)), None);
}
