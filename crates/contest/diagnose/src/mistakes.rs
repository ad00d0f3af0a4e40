//! Names a problem's known mistake, but only one that accounts for everything the program did.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::Result;
use contest_judge::{Judge, Outcome, same_words};
use contest_problem::{Limits, Mistake, Probe, Setter, Sign, Test, TestKind, TestSource, Verdict};

use crate::test_run::TestAndOutcome;

/// Any language manages this many steps in time.
const SURELY_FAST_STEPS: u128 = 1_000_000;
/// No language manages this many steps in time.
const SURELY_SLOW_STEPS: u128 = 20_000_000_000;
/// Fewer outputs than this could match those of a mistake by chance.
const MIN_MATCHING_OUTPUTS: usize = 30;
/// A program has to go wrong exactly as the mistake does on this many fresh inputs.
const CONFIRMING_TESTS: usize = 6;
/// The fresh inputs are picked from this many random tests.
const FRESH_TESTS: u32 = 400;
const FRESH_TESTS_SEED: u64 = u64::MAX;
/// A run takes long if it needs twice the median time, and this margin on top.
const LONG_RUN_MARGIN: Duration = Duration::from_millis(20);

/// The text of a test's input, and the program's outcome on it.
#[derive(Clone)]
struct RunOnInput<'a> {
    input: Cow<'a, str>,
    outcome: &'a Outcome,
}

/// The known mistakes that fit all `runs`. There may be several, since different mistakes can give
/// the same output on every input.
pub(crate) fn likely_mistakes(
    setter: &Setter,
    judge: &Judge,
    runs: &[TestAndOutcome],
) -> Result<Vec<&'static Mistake>> {
    let mut all_runs = Vec::new();
    for &(test, outcome) in runs {
        all_runs.push(RunOnInput { input: test.input.text()?, outcome });
    }
    // A run that hit a limit says nothing about the answer, so a stray one must not rule out a
    // mistake.
    let finished: Vec<RunOnInput> =
        all_runs.iter().filter(|run| !run.outcome.hit_a_limit()).cloned().collect();
    let failed: Vec<&RunOnInput> = finished.iter().filter(|run| run.outcome.failed()).collect();
    let mut likely = Vec::new();
    for mistake in setter.mistakes {
        let fits = match mistake.sign {
            Sign::Slow { steps } => timeouts_fit(steps, &all_runs),
            _ if failed.is_empty() => false,
            Sign::SameOutput => {
                finished.iter().all(|run| behaves_like(mistake, &run.input, run.outcome))
                    && is_confirmed_on_fresh_tests(setter, judge, mistake, finished.len())?
            }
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

/// Whether the program printed what our copy of the mistake prints, or crashed where that crashes.
fn behaves_like(mistake: &Mistake, input: &str, outcome: &Outcome) -> bool {
    let crashed = outcome.verdict == Verdict::RuntimeError;
    match (mistake.solution.run)(input) {
        Some(output) => !crashed && same_words(outcome.output.as_bytes(), output.as_bytes()),
        None => crashed,
    }
}

/// Whether the program also behaves like the mistake on new random tests: a few that expose the
/// mistake, and as many others as it takes to reach [`MIN_MATCHING_OUTPUTS`].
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

/// Whether the program timed out, and on just those inputs where an algorithm that takes this many
/// `steps` plausibly would.
fn timeouts_fit(steps: fn(&str) -> u128, runs: &[RunOnInput]) -> bool {
    if !runs.iter().any(|run| is_plain_timeout(run.outcome)) {
        return false;
    }
    runs.iter().all(|run| {
        let steps = steps(&run.input);
        if is_plain_timeout(run.outcome) {
            steps > SURELY_FAST_STEPS
        } else {
            steps < SURELY_SLOW_STEPS
        }
    })
}

/// Whether a run timed out with no note to give another cause, such as waiting for input.
fn is_plain_timeout(outcome: &Outcome) -> bool {
    outcome.verdict == Verdict::TimeLimit && outcome.note.is_none()
}

/// Whether the program does what the mistake does on the inputs that tell it from similar mistakes.
fn all_probes_hold(
    setter: &Setter,
    judge: &Judge,
    mistake: &Mistake,
    finished: &[RunOnInput],
) -> Result<bool> {
    let valid_test = |input| setter.test(TestKind::Random, "probe", input);
    for probe in (mistake.probes)() {
        let holds = match probe {
            Probe::Passes(input) => !judge.test(&valid_test(input)?)?.failed(),
            Probe::Fails(input) => judge.test(&valid_test(input)?)?.failed(),
            Probe::Prints(input, output) => prints(judge, input, output)?,
            Probe::DoesNotPrint(input, output) => !prints(judge, input, output)?,
            Probe::TakesLong(input) => takes_long(judge, &valid_test(input)?, finished)?,
        };
        if !holds {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the program prints `output` on an input, which need not be valid.
fn prints(judge: &Judge, input: String, output: &str) -> Result<bool> {
    let test = Test::new(TestKind::Random, "probe", input, output);
    Ok(!judge.test(&test)?.failed())
}

/// Whether the program takes clearly longer on `test` than in its median run, which is about what
/// it needs to start.
fn takes_long(judge: &Judge, test: &Test, finished: &[RunOnInput]) -> Result<bool> {
    let mut times: Vec<Duration> = finished.iter().map(|run| run.outcome.cpu).collect();
    times.sort();
    let median = times.get(times.len() / 2).copied().unwrap_or_default();
    let limits = Limits { time: 2 * median + LONG_RUN_MARGIN, ..judge.limits };
    Ok(Judge { limits, ..*judge }.test(test)?.verdict == Verdict::TimeLimit)
}
