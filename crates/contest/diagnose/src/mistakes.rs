//! Finds which of a problem's known mistakes the program makes.
//!
//! A *known mistake* is a common error that the problem's [`Setter`] lists. It has a *model
//! solution* that makes the mistake, a [`Sign`] that says how to recognise it from a program's
//! results, and [`Probe`]s: extra inputs that tell it from similar mistakes. A mistake is reported
//! only if the program matches both the sign and every probe.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::Result;
use contest_judge::{Judge, Outcome, same_words};
use contest_problem::{Limits, Mistake, Probe, Setter, Sign, Test, TestKind, TestSource, Verdict};

use crate::test_run::TestAndOutcome;

/// A program in any language can do this many basic operations within a time limit.
const SURELY_FAST_STEPS: u128 = 1_000_000;
/// No program can do this many basic operations within a time limit.
const SURELY_SLOW_STEPS: u128 = 20_000_000_000;
/// The program should match the model solution on this many outputs, since fewer could match by
/// chance.
const MIN_MATCHING_OUTPUTS: usize = 30;
/// The program must also match the model solution on up to this many fresh (newly generated) tests
/// on which that solution is wrong.
const CONFIRMING_TESTS: usize = 6;
/// The fresh tests are picked from this many random tests.
const FRESH_TESTS: u32 = 400;
const FRESH_TESTS_SEED: u64 = u64::MAX;
/// A run counts as long if it exceeds twice the median CPU time plus this margin.
const LONG_RUN_MARGIN: Duration = Duration::from_millis(20);

/// The text of a test's input, and the program's outcome on it.
#[derive(Clone)]
struct RunOnInput<'a> {
    input: Cow<'a, str>,
    outcome: &'a Outcome,
}

/// Returns the known mistakes that match all `runs` of the program. There may be several, since
/// different mistakes can give the same output on every input.
pub(crate) fn likely_mistakes(
    setter: &Setter,
    judge: &Judge,
    runs: &[TestAndOutcome],
) -> Result<Vec<&'static Mistake>> {
    let mut all_runs = Vec::new();
    for &(test, outcome) in runs {
        all_runs.push(RunOnInput { input: test.input.text()?, outcome });
    }
    // A run that hit a resource limit says nothing about the answer, so such a run must not rule
    // out a mistake.
    let finished: Vec<RunOnInput> =
        all_runs.iter().filter(|run| !run.outcome.hit_a_limit()).cloned().collect();
    let failed: Vec<&RunOnInput> = finished.iter().filter(|run| run.outcome.failed()).collect();
    let mut likely = Vec::new();
    for mistake in setter.mistakes {
        let fits = match mistake.sign {
            Sign::Slow { steps } => timeouts_fit(steps, &all_runs),
            // The other signs need at least one wrong answer or crash.
            _ if failed.is_empty() => false,
            Sign::SameOutput => {
                finished.iter().all(|run| behaves_like(mistake, &run.input, run.outcome))
                    && is_confirmed_on_fresh_tests(setter, judge, mistake, finished.len())?
            }
            // `exposed` tells whether the mistake can show on an input. `crash` is the fault that
            // the mistake causes, if it implies one.
            Sign::FailsOnlyWhen { exposed, crash } => failed.iter().all(|run| {
                exposed(&run.input) && crash.is_none_or(|fault| run.outcome.fault() == Some(fault))
            }),
        };
        if fits && all_probes_hold(setter, judge, mistake, &finished)? {
            likely.push(mistake);
        }
    }
    Ok(likely)
}

/// Whether the program printed the same words on `input` as the model solution of `mistake`, or
/// both crashed.
fn behaves_like(mistake: &Mistake, input: &str, outcome: &Outcome) -> bool {
    let crashed = outcome.verdict == Verdict::RuntimeError;
    match (mistake.solution.run)(input) {
        Some(output) => !crashed && same_words(outcome.output.as_bytes(), output.as_bytes()),
        None => crashed,
    }
}

/// Whether the program also behaves like the model solution of `mistake` on fresh random tests: a
/// few on which that solution is wrong, and enough others to bring `matches_so_far` up to
/// [`MIN_MATCHING_OUTPUTS`].
fn is_confirmed_on_fresh_tests(
    setter: &Setter,
    judge: &Judge,
    mistake: &Mistake,
    matches_so_far: usize,
) -> Result<bool> {
    let fresh_tests = setter.random_tests(FRESH_TESTS, FRESH_TESTS_SEED)?;
    let mut exposing = Vec::new();
    let mut not_exposing = Vec::new();
    for test in &fresh_tests {
        if mistake.solution.solves(test)? {
            not_exposing.push(test);
        } else {
            exposing.push(test);
        }
    }
    exposing.truncate(CONFIRMING_TESTS);
    not_exposing.truncate(MIN_MATCHING_OUTPUTS.saturating_sub(matches_so_far));
    let tests = [exposing, not_exposing].concat();
    let inputs = tests.iter().map(|test| test.input.text()).collect::<Result<Vec<_>>>()?;
    let mut is_refuted = false;
    judge.until(&tests, |index, outcome| {
        is_refuted = outcome.hit_a_limit() || !behaves_like(mistake, &inputs[index], outcome);
        is_refuted
    })?;
    Ok(!is_refuted)
}

/// Whether the program timed out at least once, and only where a slow algorithm plausibly would:
/// never on a surely fast input, and always on a surely slow one. `count_steps` estimates the
/// algorithm's number of operations on an input.
fn timeouts_fit(count_steps: fn(&str) -> u128, runs: &[RunOnInput]) -> bool {
    if !runs.iter().any(|run| is_plain_timeout(run.outcome)) {
        return false;
    }
    runs.iter().all(|run| {
        let steps = count_steps(&run.input);
        if is_plain_timeout(run.outcome) {
            steps > SURELY_FAST_STEPS
        } else {
            steps < SURELY_SLOW_STEPS
        }
    })
}

/// Whether a run timed out, and the judge noted no other cause, such as waiting for input.
fn is_plain_timeout(outcome: &Outcome) -> bool {
    outcome.verdict == Verdict::TimeLimit && outcome.note.is_none()
}

/// Runs the program on each probe of `mistake`, and returns whether it always behaves as the probe
/// predicts. The `finished` runs give the baseline for a probe that measures time.
fn all_probes_hold(
    setter: &Setter,
    judge: &Judge,
    mistake: &Mistake,
    finished: &[RunOnInput],
) -> Result<bool> {
    let test_with_answer = |input| setter.test(TestKind::Random, "probe", input);
    for probe in (mistake.probes)() {
        let holds = match probe {
            Probe::Passes(input) => !judge.test(&test_with_answer(input)?)?.failed(),
            Probe::Fails(input) => judge.test(&test_with_answer(input)?)?.failed(),
            Probe::Prints(input, output) => prints(judge, input, output)?,
            Probe::DoesNotPrint(input, output) => !prints(judge, input, output)?,
            Probe::TakesLong(input) => takes_long(judge, &test_with_answer(input)?, finished)?,
        };
        if !holds {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the program prints `output` on `input`. The input need not be valid.
fn prints(judge: &Judge, input: String, output: &str) -> Result<bool> {
    let test = Test::new(TestKind::Random, "probe", input, output);
    Ok(!judge.test(&test)?.failed())
}

/// Whether the program takes clearly longer on `test` than the median of the `finished` runs. That
/// median is roughly the program's startup time.
fn takes_long(judge: &Judge, test: &Test, finished: &[RunOnInput]) -> Result<bool> {
    let mut times: Vec<Duration> = finished.iter().map(|run| run.outcome.cpu).collect();
    times.sort();
    let median = times.get(times.len() / 2).copied().unwrap_or_default();
    let limits = Limits { time: 2 * median + LONG_RUN_MARGIN, ..judge.limits };
    Ok(Judge { limits, ..*judge }.test(test)?.verdict == Verdict::TimeLimit)
}
