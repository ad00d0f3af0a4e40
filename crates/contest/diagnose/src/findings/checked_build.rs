//! Looks for faults by running a build with run-time checks, such as for bounds and overflow.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Result;
use contest_judge::{Judge, Outcome, ReadyChecker};
use contest_problem::{Fault, Limits, Test, Verdict};
use contest_run::{Checks, Crash};

use super::sighting::Sighting;
use crate::budget::run_cost;
use crate::test_run::{TestAndOutcome, gave_an_answer};

/// The CPU time for all runs of the checked build. The author of an accepted program is only
/// waiting to go on, so such a program gets less.
const BUDGET: Duration = Duration::from_secs(2);
const BUDGET_IF_ACCEPTED: Duration = Duration::from_millis(400);
/// No single run of the checked build gets more time than this.
const MAX_TIME_LIMIT: Duration = Duration::from_secs(2);
/// This many of the largest inputs, and of the smallest, are rerun early even if they passed.
const EXTREME_SIZES: usize = 2;

/// What the runs of the checked build showed.
#[derive(Default)]
pub(super) struct CheckedBuildResults<'a> {
    pub sightings: Vec<Sighting<'a>>,
    /// Whether the two builds print different answers, as they may if a variable is uninitialised.
    pub outputs_differ: bool,
}

/// Repeats the normal build's `runs` with the checked build, and then tries the `extremes`, which
/// have no answers. Returns `None` if the checks are not installed, or do not work here.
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
        // A checked build that cannot run here crashes on every test, and names no line.
        let looks_broken =
            gave_an_answer(normal) && crash.is_some_and(|crash| crash.line.is_none());
        checks_work |= !looks_broken;
    }
    results.sightings.extend(sightings_on_extremes(&judge, extremes)?);
    if checks_work { Ok(Some(results)) } else { Ok(None) }
}

/// The runs that are worth repeating, with the likeliest to show a fault first.
///
/// The first run keeps its place. Large and small inputs then alternate, since an index or a sum
/// goes too far at the two extremes. Passed runs come last, except those of the most extreme sizes.
fn runs_to_repeat<'a>(runs: &[TestAndOutcome<'a>], checks: Checks) -> Vec<TestAndOutcome<'a>> {
    let mut runs = runs.to_vec();
    if checks == Checks::RebuildToExplain {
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
            let comes_last = !outcome.failed() && distance_from_end >= EXTREME_SIZES;
            let priority = (comes_last, distance_from_end);
            prioritised.push((priority, (test, outcome)));
        }
    }
    prioritised.sort_by_key(|&(priority, _)| priority);
    runs.extend(prioritised.into_iter().map(|(_, run)| run));
    runs
}

/// The outcomes on as many of the first `runs` as the budget allows.
fn repeat_within_budget(judge: &Judge, runs: &[TestAndOutcome]) -> Result<Vec<Outcome>> {
    let program_fails = runs.first().is_some_and(|(_, outcome)| outcome.failed());
    let mut time_left = if program_fails { BUDGET } else { BUDGET_IF_ACCEPTED };
    let tests: Vec<&Test> = runs.iter().map(|&(test, _)| test).collect();
    judge.until(&tests, |_, outcome| {
        time_left = time_left.saturating_sub(run_cost(outcome).max(outcome.cpu));
        time_left.is_zero()
    })
}

/// Whether the checked build only ran out of the time, stack or memory that the checks use up.
fn is_caused_by_checks(normal: &Outcome, checked: &Outcome) -> bool {
    match checked.fault() {
        Some(Fault::StackOverflow | Fault::Memory) => !normal.failed(),
        Some(Fault::TimeRanOut) => normal.verdict != Verdict::TimeLimit,
        _ => false,
    }
}

/// Runs the extreme inputs until one fails a check.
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

/// A run's crash, unless it only ran out of time, stack or memory, which the checks themselves use
/// up.
fn failed_check(outcome: &Outcome) -> Option<Crash> {
    outcome.crash.filter(|crash| {
        !matches!(crash.fault, Fault::TimeRanOut | Fault::StackOverflow | Fault::Memory)
    })
}
