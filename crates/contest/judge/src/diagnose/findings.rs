//! Finds the faulty line: in tracebacks, in sure warnings, and by running a checked build.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Result;
use contest_problem::{Fault, Limits, Test, Verdict};
use serde::{Deserialize, Serialize};

use crate::languages::workshop::Mode;
use crate::languages::{Checks, Crash};
use crate::program::{Program, Source};
use crate::suite::{self, Runner};
use crate::verdict::checker::Referee;
use crate::verdict::outcome::Outcome;

const MOST_FINDINGS: usize = 5;
/// The CPU time for all runs of the checked build. The author of an accepted program is only
/// waiting to go on, so that gets less.
const BUDGET: Duration = Duration::from_secs(2);
const BUDGET_IF_ACCEPTED: Duration = Duration::from_millis(400);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// Counted from 1.
    pub line: u32,
    /// That line of the source.
    pub code: String,
    pub fault: Fault,
}

type Results<'a> = [(&'a Test, &'a Outcome)];

/// The findings, and whether the language's checks could be run. The first result goes first.
pub fn find(
    runner: &Runner,
    source: &Source,
    results: &Results,
    is_flaky: bool,
) -> Result<(Vec<Finding>, bool)> {
    let mut crashes: Vec<Crash> = results.iter().filter_map(|(_, outcome)| outcome.crash).collect();
    let checked = match source.language.checks {
        Checks::Always => Some(Checked::default()),
        _ => run_checked(runner, source, results)?,
    };
    let is_unsteady =
        is_flaky || checked.as_ref().is_some_and(|checked| checked.answered_otherwise);
    let warnings =
        runner.program.built.warnings.iter().filter(|warning| warning.is_sure || is_unsteady);
    let warnings = warnings.map(|warning| Crash { line: Some(warning.line), fault: warning.fault });
    crashes.splice(0..0, warnings);
    crashes.extend(checked.iter().flat_map(|checked| &checked.crashes));

    let mut findings: Vec<Finding> = Vec::new();
    for Crash { line, fault } in crashes {
        let code = line.and_then(|line| source.text.lines().nth(line.checked_sub(1)? as usize));
        if let Some((line, code)) = line.zip(code)
            && findings.len() < MOST_FINDINGS
            && findings.iter().all(|finding| finding.line != line)
            // Each run that is stopped may be on another line of the same loop.
            && (fault != Fault::TimeRanOut || findings.iter().all(|finding| finding.fault != fault))
        {
            findings.push(Finding { line, code: code.trim().to_string(), fault });
        }
    }
    Ok((findings, checked.is_some()))
}

#[derive(Default)]
struct Checked {
    crashes: Vec<Crash>,
    /// Whether the two builds differ on some test, as they do if a variable is unset.
    answered_otherwise: bool,
}

/// `None` if the checks are not installed, or do not work here.
fn run_checked(runner: &Runner, source: &Source, results: &Results) -> Result<Option<Checked>> {
    let mut results = results.to_vec();
    if source.language.checks == Checks::RebuildToExplain {
        results.retain(|(_, outcome)| outcome.failed());
    }
    let Some((_, others)) = results.split_first_mut() else { return Ok(Some(Checked::default())) };
    // The budget may run out, so the likeliest go first: those that failed, and then the long and
    // the short in turn, since it is at the two ends that an index or a sum goes too far.
    others.sort_by_key(|(test, _)| Reverse(test.input.size()));
    let mut ranked: Vec<_> = others
        .iter()
        .copied()
        .enumerate()
        .filter(|(_, (_, outcome))| !outcome.hit_a_limit())
        .collect();
    let last = others.len().saturating_sub(1);
    ranked.sort_by_key(|&(at, (_, outcome))| (!outcome.failed(), at.min(last - at)));
    results.splice(1.., ranked.into_iter().map(|(_, result)| result));

    let ready = runner.program.checked.clone().map(|checked| Ok(Ok(*checked)));
    let Ok(mut program) = ready.unwrap_or_else(|| Program::build(source.clone(), Mode::Checked))?
    else {
        return Ok(None);
    };
    program.files = runner.program.files.clone();
    // The sanitizers keep a map of the memory, and space between all variables.
    program.built.runtime_memory += 4 * runner.limits.memory + (256 << 20);
    let limits = Limits { time: runner.limits.time.min(Duration::from_secs(2)), ..runner.limits };
    let mut left = if results[0].1.failed() { BUDGET } else { BUDGET_IF_ACCEPTED };
    let review = |index: usize, outcome: &Outcome, is_left_out: &mut [bool]| {
        left = left.saturating_sub(outcome.cpu);
        is_left_out[index + 1..].fill(left.is_zero());
    };
    // Only the outputs of the two builds are compared, so the checker is not troubled.
    let run = |index: usize| program.run(results[index].0, limits, &Referee::Absent);
    let outcomes = suite::run(runner.jobs, results.len(), run, review)?.into_iter().flatten();

    let mut checked = Checked::default();
    let mut works = false;
    for ((_, normal), outcome) in results.iter().zip(outcomes) {
        // The checks use up time, stack and memory themselves, which is not the program's fault.
        let is_ours = match outcome.fault() {
            Some(Fault::StackOverflow | Fault::Memory) => !normal.failed(),
            Some(Fault::TimeRanOut) => normal.verdict != Verdict::TimeLimit,
            _ => false,
        };
        checked.crashes.extend(outcome.crash.filter(|_| !is_ours));
        let answered =
            |outcome: &Outcome| matches!(outcome.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        checked.answered_otherwise |=
            answered(normal) && answered(&outcome) && normal.output != outcome.output;
        works |=
            !answered(normal) || outcome.crash.is_none_or(|crash| crash.line.is_some() || is_ours);
    }
    Ok(works.then_some(checked))
}
