//! Defines the pair of a test and its outcome, which the steps of a diagnosis pass around.

use contest_judge::Outcome;
use contest_problem::{Test, Verdict};

/// A test, and the outcome of the program on it.
pub(crate) type TestAndOutcome<'a> = (&'a Test, &'a Outcome);

/// Whether a run ended normally, so that its output is the program's answer, right or wrong.
pub(crate) fn gave_an_answer(outcome: &Outcome) -> bool {
    matches!(outcome.verdict, Verdict::Accepted | Verdict::WrongAnswer)
}
