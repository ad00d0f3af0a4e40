//! Finds the faulty line: in tracebacks, in sure warnings, and by running a checked build.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Result;
use contest_judge::{Judge, Outcome, ReadyChecker};
use contest_problem::{Fault, Limits, Test, TestName, Verdict};
use contest_run::{Checks, Crash, Source};
use serde::{Deserialize, Serialize};

use crate::budget::cost;

const MAX_FINDINGS: usize = 5;
/// The CPU time for all runs of the checked build. The author of an accepted program is only
/// waiting to go on, so that gets less.
const BUDGET: Duration = Duration::from_secs(2);
const BUDGET_IF_ACCEPTED: Duration = Duration::from_millis(400);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Inspection {
    pub findings: Vec<Finding>,
    /// The language whose checks could not be run.
    pub checks_missing: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// Counted from 1.
    pub line: u32,
    /// That line of the source.
    pub code: String,
    pub fault: Fault,
    /// The first test that it was seen on. A compiler's warning has none.
    pub test: Option<TestName>,
    /// Whether that is the failure which the report shows.
    pub is_on_failure_shown: bool,
    /// Whether it also occurs on a test that passes, while other tests fail.
    pub is_side_remark: bool,
}

impl Finding {
    /// Whether it explains the failure that the report shows.
    pub fn is_cause(&self) -> bool {
        self.is_on_failure_shown && !self.is_side_remark && self.fault != Fault::TimeRanOut
    }
}

type Run<'a> = (&'a Test, &'a Outcome);

/// A fault on one test, and whether the normal build passes that test.
struct Sighting<'a> {
    crash: Crash,
    test: Option<&'a Test>,
    passes: bool,
}

fn sighting(crash: Option<Crash>, test: &Test, passes: bool) -> Option<Sighting<'_>> {
    crash.map(|crash| Sighting { crash, test: Some(test), passes })
}

/// If the program fails, the first run is the failure that the report shows.
pub fn find(
    judge: &Judge,
    source: &Source,
    runs: &[Run],
    extremes: &[Test],
    is_flaky: bool,
) -> Result<Inspection> {
    let checked = match source.language.checks {
        Checks::Always => Some(Checked::default()),
        _ => run_checked(judge, &likeliest_first(runs, source.language.checks), extremes)?,
    };
    let checks_missing = checked.is_none().then(|| source.language.name.into());
    let checked = checked.unwrap_or_default();

    let mut sightings = Vec::new();
    for (test, outcome) in runs {
        sightings.extend(sighting(outcome.crash, test, !outcome.failed()));
    }
    sightings.extend(checked.sightings);
    for warning in judge.program.warnings() {
        if warning.is_sure || is_flaky || checked.answered_otherwise {
            let crash = Crash { line: Some(warning.line), fault: warning.fault };
            sightings.push(Sighting { crash, test: None, passes: false });
        }
    }
    let shown = runs.first().filter(|(_, outcome)| outcome.failed()).map(|(test, _)| *test);
    let is_shown = |one: &Sighting| one.test.zip(shown).is_some_and(|(a, b)| std::ptr::eq(a, b));
    // A warning names the cause, where a crash on the same line names only what follows from it.
    let warned =
        |line| sightings.iter().find(|one| one.test.is_none() && one.crash.line == Some(line));

    let mut findings: Vec<Finding> = Vec::new();
    for one in sightings.iter().filter(|one| is_shown(one)).chain(&sightings) {
        let Some(line @ 1..) = one.crash.line else { continue };
        let Some(code) = source.text.lines().nth(line as usize - 1) else { continue };
        let fault = warned(line).unwrap_or(one).crash.fault;
        // Each run that is stopped may be on another line of the same loop.
        let repeats = |known: &Finding| {
            known.line == line || fault == Fault::TimeRanOut && known.fault == fault
        };
        if findings.len() < MAX_FINDINGS && !findings.iter().any(repeats) {
            // An overrun spoils other values by chance, so a test that passes does not clear it.
            let is_overrun = matches!(fault, Fault::Index | Fault::Range | Fault::BadAddress);
            let is_harmless = !(is_overrun && is_shown(one))
                && sightings.iter().any(|other| other.passes && other.crash == one.crash);
            findings.push(Finding {
                line,
                code: code.trim().to_string(),
                fault,
                test: one.test.map(Test::full_name),
                is_on_failure_shown: is_shown(one),
                is_side_remark: shown.is_some() && is_harmless,
            });
        }
    }
    findings.sort_by_key(|finding| finding.is_side_remark);
    Ok(Inspection { findings, checks_missing })
}

/// The budget may run out, so the long and the short go in turn, since it is at the two ends that
/// an index or a sum goes too far. Of the runs that passed, all but those at the very ends go last.
fn likeliest_first<'a>(runs: &[Run<'a>], checks: Checks) -> Vec<Run<'a>> {
    let mut runs = runs.to_vec();
    if checks == Checks::RebuildToExplain {
        runs.retain(|(_, outcome)| outcome.failed());
    }
    let mut others = runs.split_off(runs.len().min(1));
    others.sort_by_key(|(test, _)| Reverse(test.input.size()));
    let last = others.len().saturating_sub(1);
    let mut ranked: Vec<_> = others.into_iter().enumerate().collect();
    ranked.retain(|(_, (_, outcome))| !outcome.hit_a_limit());
    ranked.sort_by_key(|&(at, (_, outcome))| {
        (!outcome.failed() && at.min(last - at) > 1, at.min(last - at))
    });
    runs.extend(ranked.into_iter().map(|(_, run)| run));
    runs
}

#[derive(Default)]
struct Checked<'a> {
    sightings: Vec<Sighting<'a>>,
    /// Whether the two builds differ on some test, as they do if a variable is unset.
    answered_otherwise: bool,
}

/// `None` if the checks are not installed, or do not work here.
fn run_checked<'a>(
    judge: &Judge,
    runs: &[Run<'a>],
    extremes: &'a [Test],
) -> Result<Option<Checked<'a>>> {
    if runs.is_empty() && extremes.is_empty() {
        return Ok(Some(Checked::default()));
    }
    let Some(program) = judge.program.with_checks()? else { return Ok(None) };
    let limits = Limits { time: judge.limits.time.min(Duration::from_secs(2)), ..judge.limits };
    // Only the outputs of the two builds are compared, so the checker is not troubled.
    let judge = Judge { program: &program, checker: &ReadyChecker::Absent, limits, ..*judge };
    let has_failed = runs.first().is_some_and(|(_, first)| first.failed());
    let mut left = if has_failed { BUDGET } else { BUDGET_IF_ACCEPTED };
    let tests: Vec<&Test> = runs.iter().map(|(test, _)| *test).collect();
    let outcomes = judge.until(&tests, |_, outcome| {
        left = left.saturating_sub(cost(outcome).max(outcome.cpu));
        left.is_zero()
    })?;

    let answered =
        |outcome: &Outcome| matches!(outcome.verdict, Verdict::Accepted | Verdict::WrongAnswer);
    let mut checked = Checked::default();
    let mut works = false;
    for (&(test, normal), outcome) in runs.iter().zip(outcomes) {
        // The checks use up time, stack and memory themselves, which is not the program's fault.
        let is_ours = match outcome.fault() {
            Some(Fault::StackOverflow | Fault::Memory) => !normal.failed(),
            Some(Fault::TimeRanOut) => normal.verdict != Verdict::TimeLimit,
            _ => false,
        };
        checked.sightings.extend(sighting(
            outcome.crash.filter(|_| !is_ours),
            test,
            !normal.failed(),
        ));
        checked.answered_otherwise |=
            answered(normal) && answered(&outcome) && normal.output != outcome.output;
        works |=
            !answered(normal) || outcome.crash.is_none_or(|crash| crash.line.is_some() || is_ours);
    }
    // The checks use up time and stack themselves, so only the faults that they stop at count.
    let is_sure = |crash: &Crash| {
        !matches!(crash.fault, Fault::TimeRanOut | Fault::StackOverflow | Fault::Memory)
    };
    let is_last = |_, outcome: &Outcome| outcome.crash.as_ref().is_some_and(is_sure);
    for (test, outcome) in extremes.iter().zip(judge.until(&Vec::from_iter(extremes), is_last)?) {
        checked.sightings.extend(sighting(outcome.crash.filter(is_sure), test, false));
    }
    Ok((works || runs.is_empty()).then_some(checked))
}
