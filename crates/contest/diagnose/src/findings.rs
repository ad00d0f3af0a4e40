//! Finds the faulty line: in tracebacks, in sure warnings, and by running a checked build.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Result;
use contest_judge::{Judge, Outcome, ReadyChecker};
use contest_problem::{Fault, Limits, Test, Verdict};
use contest_run::{Checks, Crash, Source};
use serde::{Deserialize, Serialize};

use crate::budget::cost;

const MOST_FINDINGS: usize = 5;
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
}

type Run<'a> = (&'a Test, &'a Outcome);

/// The first run is the one that matters most.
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

    let mut crashes = Vec::new();
    for warning in judge.program.warnings() {
        if warning.is_sure || is_flaky || checked.answered_otherwise {
            crashes.push(Crash { line: Some(warning.line), fault: warning.fault });
        }
    }
    crashes.extend(runs.iter().filter_map(|(_, outcome)| outcome.crash));
    crashes.extend(checked.crashes);

    let mut findings: Vec<Finding> = Vec::new();
    for Crash { line, fault } in crashes {
        let Some(line @ 1..) = line else { continue };
        let Some(code) = source.text.lines().nth(line as usize - 1) else { continue };
        // Each run that is stopped may be on another line of the same loop.
        let repeats = |known: &Finding| {
            known.line == line || fault == Fault::TimeRanOut && known.fault == fault
        };
        if findings.len() < MOST_FINDINGS && !findings.iter().any(repeats) {
            findings.push(Finding { line, code: code.trim().to_string(), fault });
        }
    }
    Ok(Inspection { findings, checks_missing })
}

/// The budget may run out, so the runs that failed go first, and then the long and the short in
/// turn, since it is at the two ends that an index or a sum goes too far.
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
    ranked.sort_by_key(|&(at, (_, outcome))| (!outcome.failed(), at.min(last - at)));
    runs.extend(ranked.into_iter().map(|(_, run)| run));
    runs
}

#[derive(Default)]
struct Checked {
    crashes: Vec<Crash>,
    /// Whether the two builds differ on some test, as they do if a variable is unset.
    answered_otherwise: bool,
}

/// `None` if the checks are not installed, or do not work here.
fn run_checked(judge: &Judge, runs: &[Run], extremes: &[Test]) -> Result<Option<Checked>> {
    if runs.is_empty() && extremes.is_empty() {
        return Ok(Some(Checked::default()));
    }
    let Some(program) = judge.program.with_checks()? else { return Ok(None) };
    let limits = Limits { time: judge.limits.time.min(Duration::from_secs(2)), ..judge.limits };
    // Only the outputs of the two builds are compared, so the checker is not troubled.
    let judge = Judge { program: &program, checker: &ReadyChecker::Absent, limits, ..*judge };
    let mut left = if runs.first().is_some_and(|(_, first)| first.failed()) {
        BUDGET
    } else {
        BUDGET_IF_ACCEPTED
    };
    let tests: Vec<&Test> = runs.iter().map(|(test, _)| *test).collect();
    let outcomes = judge.until(&tests, |_, outcome| {
        left = left.saturating_sub(cost(outcome).max(outcome.cpu));
        left.is_zero()
    })?;

    let answered =
        |outcome: &Outcome| matches!(outcome.verdict, Verdict::Accepted | Verdict::WrongAnswer);
    let mut checked = Checked::default();
    let mut works = false;
    for ((_, normal), outcome) in runs.iter().zip(outcomes) {
        // The checks use up time, stack and memory themselves, which is not the program's fault.
        let is_ours = match outcome.fault() {
            Some(Fault::StackOverflow | Fault::Memory) => !normal.failed(),
            Some(Fault::TimeRanOut) => normal.verdict != Verdict::TimeLimit,
            _ => false,
        };
        if !is_ours {
            checked.crashes.extend(outcome.crash);
        }
        checked.answered_otherwise |=
            answered(normal) && answered(&outcome) && normal.output != outcome.output;
        works |=
            !answered(normal) || outcome.crash.is_none_or(|crash| crash.line.is_some() || is_ours);
    }
    // The checks use up time and stack themselves, so only the faults that they stop at count.
    let is_sure = |crash: &Crash| {
        !matches!(crash.fault, Fault::TimeRanOut | Fault::StackOverflow | Fault::Memory)
    };
    for outcome in judge.until(&Vec::from_iter(extremes), |_, outcome| {
        outcome.crash.as_ref().is_some_and(is_sure)
    })? {
        checked.crashes.extend(outcome.crash.filter(is_sure));
    }
    Ok((works || runs.is_empty()).then_some(checked))
}
