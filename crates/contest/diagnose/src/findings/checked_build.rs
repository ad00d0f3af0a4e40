//! Looks for faults by rerunning tests on the *checked build*: the program compiled with run-time
//! checks, such as for array bounds and overflow. The *normal build* is the one that was judged.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Result;
use contest_judge::{Judge, Outcome, ReadyChecker};
use contest_problem::{Fault, Limits, Test, Verdict};
use contest_run::{Checks, Crash};

use super::sighting::Sighting;
use crate::budget::run_cost;
use crate::test_run::{TestAndOutcome, gave_an_answer};

/// The CPU time for all reruns of a program that fails.
const BUDGET: Duration = Duration::from_secs(2);
/// An accepted program gets less time, since its author just wants to move on.
const BUDGET_IF_ACCEPTED: Duration = Duration::from_millis(400);
/// No single run of the checked build gets more time than this.
const MAX_TIME_LIMIT: Duration = Duration::from_secs(2);
/// This many of the largest inputs, and as many of the smallest, are rerun early even if the
/// program passed them.
const TESTS_AT_EACH_END: usize = 2;

/// What the runs of the checked build showed.
#[derive(Default)]
pub(super) struct CheckedBuildResults<'a> {
    /// The crashes of the checked build, each with its test.
    pub sightings: Vec<Sighting<'a>>,
    /// Whether the two builds print different answers, as they may if a variable is uninitialised.
    pub outputs_differ: bool,
}

/// Repeats the normal build's `runs` on the checked build, and then tries `extremes`: extra large
/// inputs that have no answers. `checks` says how the program's language gets its run-time checks.
/// Returns `None` if the checks are not installed, or do not work on this machine.
pub(super) fn run<'a>(
    judge: &Judge,
    checks: Checks,
    runs: &[TestAndOutcome<'a>],
    extremes: &'a [Test],
) -> Result<Option<CheckedBuildResults<'a>>> {
    let mut results = CheckedBuildResults::default();
    if checks == Checks::Always {
        // The normal build has the checks, so its runs have already shown everything.
        return Ok(Some(results));
    }
    let runs = runs_to_repeat(runs, checks);
    if runs.is_empty() && extremes.is_empty() {
        return Ok(Some(results));
    }
    let Some(program) = judge.program.with_checks()? else { return Ok(None) };
    let limits = Limits { time: judge.limits.time.min(MAX_TIME_LIMIT), ..judge.limits };
    // Only the outputs of the two builds are compared, so no checker is needed.
    let judge = Judge { program: &program, checker: &ReadyChecker::Absent, limits, ..*judge };

    // The checks are trusted if at least one rerun looks sound, or if there is nothing to rerun.
    let mut checks_work = runs.is_empty();
    for (&(test, normal), checked) in runs.iter().zip(repeat_within_budget(&judge, &runs)?) {
        let crash = if is_caused_by_checks(normal, &checked) { None } else { checked.crash };
        if let Some(crash) = crash {
            let is_on_passed_test = !normal.failed();
            results.sightings.push(Sighting { crash, test: Some(test), is_on_passed_test });
        }
        if gave_an_answer(normal) && gave_an_answer(&checked) && normal.output != checked.output {
            results.outputs_differ = true;
        }
        // A checked build that cannot run on this machine crashes on every test, and names no line.
        let looks_broken =
            gave_an_answer(normal) && crash.is_some_and(|crash| crash.line.is_none());
        checks_work |= !looks_broken;
    }
    results.sightings.extend(sightings_on_extremes(&judge, extremes)?);
    if checks_work { Ok(Some(results)) } else { Ok(None) }
}

/// Returns the `runs` that are worth repeating, with the likeliest to show a fault first.
///
/// The first run stays first, because it is the failure that the report shows, if there is one.
/// Large and small inputs then alternate, since an index or a sum usually goes out of range on the
/// largest or the smallest inputs. Passed runs come last, except for the very largest and smallest.
fn runs_to_repeat<'a>(runs: &[TestAndOutcome<'a>], checks: Checks) -> Vec<TestAndOutcome<'a>> {
    let mut runs = runs.to_vec();
    if checks == Checks::RebuildToExplain {
        // This language's checks also trip on valid code, so they may only explain failed tests.
        runs.retain(|(_, outcome)| outcome.failed());
    }
    if runs.is_empty() {
        return runs;
    }
    let mut by_size = runs.split_off(1);
    by_size.sort_by_key(|(test, _)| Reverse(test.input.size()));
    let mut prioritised = Vec::new();
    for (position, &(test, outcome)) in by_size.iter().enumerate() {
        if !outcome.hit_a_limit() {
            let distance_from_end = position.min(by_size.len() - 1 - position);
            let comes_last = !outcome.failed() && distance_from_end >= TESTS_AT_EACH_END;
            let priority = (comes_last, distance_from_end);
            prioritised.push((priority, (test, outcome)));
        }
    }
    prioritised.sort_by_key(|&(priority, _)| priority);
    runs.extend(prioritised.into_iter().map(|(_, run)| run));
    runs
}

/// Reruns the tests of `runs` in order until the time budget is spent. Returns the new outcomes,
/// indexed like `runs` but possibly fewer.
fn repeat_within_budget(judge: &Judge, runs: &[TestAndOutcome]) -> Result<Vec<Outcome>> {
    let program_fails = runs.first().is_some_and(|(_, outcome)| outcome.failed());
    let mut time_left = if program_fails { BUDGET } else { BUDGET_IF_ACCEPTED };
    let tests: Vec<&Test> = runs.iter().map(|&(test, _)| test).collect();
    judge.until(&tests, |_, outcome| {
        time_left = time_left.saturating_sub(run_cost(outcome).max(outcome.cpu));
        time_left.is_zero()
    })
}

/// Whether the `checked` run crashed only because the checks need extra time, stack or memory.
fn is_caused_by_checks(normal: &Outcome, checked: &Outcome) -> bool {
    match checked.fault() {
        Some(Fault::StackOverflow | Fault::Memory) => !normal.failed(),
        Some(Fault::TimeRanOut) => normal.verdict != Verdict::TimeLimit,
        _ => false,
    }
}

/// Runs the checked build on `extremes` until a run-time check fails, and returns that crash.
fn sightings_on_extremes<'a>(judge: &Judge, extremes: &'a [Test]) -> Result<Vec<Sighting<'a>>> {
    let tests: Vec<&Test> = extremes.iter().collect();
    let outcomes = judge.until(&tests, |_, outcome| failed_check(outcome).is_some())?;
    let mut sightings = Vec::new();
    for (test, outcome) in extremes.iter().zip(outcomes) {
        if let Some(crash) = failed_check(&outcome) {
            sightings.push(Sighting { crash, test: Some(test), is_on_passed_test: false });
        }
    }
    Ok(sightings)
}

/// Returns the crash of `outcome`, unless the run only ran out of time, stack or memory. The
/// overhead of the checks may have caused that.
fn failed_check(outcome: &Outcome) -> Option<Crash> {
    outcome.crash.filter(|crash| {
        !matches!(crash.fault, Fault::TimeRanOut | Fault::StackOverflow | Fault::Memory)
    })
}
