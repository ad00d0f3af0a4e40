//! Finds out whether a program is flaky: whether repeated runs on one test give different results.

use anyhow::Result;
use contest_judge::{Judge, Outcome};
use contest_problem::Test;

use crate::budget::run_cost;

/// A test whose input and answer exceed this size is not repeated, since even one more run would
/// double the user's wait.
const MAX_TEST_BYTES: u64 = 16 << 20;
/// The repeats take about this long in all, so a quick program is repeated more often.
const BUDGET_MILLIS: u128 = 300;
const MAX_REPEATS: u128 = 24;

/// Reruns the program on `test`, and returns whether any verdict or output differs from the `first`
/// outcome.
pub(crate) fn is_flaky(judge: &Judge, test: &Test, first: &Outcome) -> Result<bool> {
    if test.input.size() + test.answer.size() > MAX_TEST_BYTES {
        return Ok(false);
    }
    let repeats = (BUDGET_MILLIS / run_cost(first).as_millis()).clamp(1, MAX_REPEATS) as usize;
    let outcomes = judge.until(&vec![test; repeats], |_, repeat| differs(first, repeat))?;
    Ok(outcomes.iter().any(|repeat| differs(first, repeat)))
}

/// A `repeat` that hit a resource limit does not count, since it says nothing about the answer.
fn differs(first: &Outcome, repeat: &Outcome) -> bool {
    !repeat.hit_a_limit() && (repeat.verdict != first.verdict || repeat.output != first.output)
}
