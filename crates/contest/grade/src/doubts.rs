//! Collects *doubts*: reasons to suspect that a problem, and not the pupils, is wrong. Some come
//! from the problem's sanity checks. Others show only across a class, such as a test that everybody
//! fails in the same way.

use std::collections::{BTreeMap, BTreeSet};

use contest_judge::Note;
use contest_problem::{Doubt, TestName, Verdict};

use crate::copies::bare_code;
use crate::mark::{Judged, TestRun};
use crate::submission::Submission;
use crate::tasks::Task;

/// A judged program whose owner is known.
pub struct JudgedAttempt<'a> {
    pub submission: &'a Submission,
    pub judged: &'a Judged,
    /// Whether this is the attempt whose points go into the results table.
    pub is_counted: bool,
}

/// A change to `problem.toml` under which a failed test would pass.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Relaxation {
    /// The problem has a tolerance already, and the program prints too few digits for it.
    LooserTolerance,
    /// Setting this key, which the problem does not set now, would accept the output.
    SetKey(&'static str),
}

/// One program's run on one test.
struct AttemptRun<'a> {
    attempt: &'a JudgedAttempt<'a>,
    run: &'a TestRun,
}

/// Returns all the doubts about `task`, given every attempt at it. `is_confirmed` tells whether a
/// test's answer is independently confirmed: a reference solution that did not generate it passes
/// the test.
pub fn about(
    task: &Task,
    attempts: &[JudgedAttempt],
    is_confirmed: impl Fn(&TestName) -> bool,
) -> Vec<Doubt> {
    let from_judging = attempts.iter().flat_map(|attempt| &attempt.judged.doubts);
    let known: BTreeSet<&Doubt> = from_judging.chain(&task.problem.doubts).collect();
    let mut doubts: Vec<Doubt> = known.into_iter().cloned().collect();
    doubts.extend(test_that_nobody_passes(attempts, is_confirmed));
    doubts.extend(near_misses(task, attempts));
    doubts
}

/// Returns doubts about the counted programs that fail only on rounding or letter case, which a
/// setting in `problem.toml` could allow.
fn near_misses(task: &Task, attempts: &[JudgedAttempt]) -> Vec<Doubt> {
    let mut files_by_relaxation: BTreeMap<Relaxation, Vec<String>> = BTreeMap::new();
    for attempt in attempts {
        if attempt.is_counted && attempt.judged.points < task.max_score() {
            let failures = attempt.judged.finished_runs().filter(|run| run.failed());
            // The set is `None` if any failure has another cause.
            let needed: Option<BTreeSet<Relaxation>> = failures.map(relaxation_for).collect();
            for relaxation in needed.unwrap_or_default() {
                let path = attempt.submission.shown_path.clone();
                files_by_relaxation.entry(relaxation).or_default().push(path);
            }
        }
    }
    let mut doubts = Vec::new();
    for (relaxation, files) in files_by_relaxation {
        doubts.push(match relaxation {
            Relaxation::LooserTolerance => Doubt::FewDigits(files),
            Relaxation::SetKey(key) => Doubt::NearMiss { files, key: key.into() },
        });
    }
    doubts
}

fn relaxation_for(run: &TestRun) -> Option<Relaxation> {
    match run.note {
        Some(Note::Rounding) => Some(Relaxation::SetKey("tolerance")),
        Some(Note::FewDigits) => Some(Relaxation::LooserTolerance),
        Some(Note::LetterCase) => Some(Relaxation::SetKey("ignore_case")),
        _ => None,
    }
}

/// Returns a doubt about the first unconfirmed test that nobody passes, and that two different
/// programs fail in the same way.
fn test_that_nobody_passes(
    attempts: &[JudgedAttempt],
    is_confirmed: impl Fn(&TestName) -> bool,
) -> Option<Doubt> {
    // Every program that compiled lists the same tests in the same order, and the others list none.
    let longest = attempts.iter().max_by_key(|attempt| attempt.judged.runs.len())?;
    for (index, (test, _)) in longest.judged.runs.iter().enumerate() {
        let mut runs = Vec::new();
        for attempt in attempts {
            if let Some((_, Some(run))) = attempt.judged.runs.get(index) {
                runs.push(AttemptRun { attempt, run });
            }
        }
        if runs.iter().all(|AttemptRun { run, .. }| run.failed())
            && let Some(doubt) =
                same_wrong_output(test, &runs).or_else(|| crashes_only_here(test, &runs))
            && !is_confirmed(test)
        {
            return Some(doubt);
        }
    }
    None
}

/// Returns a doubt if two programs print the same wrong answer on `test`. Copies do not count: the
/// programs must differ in `bare_code`, which ignores comments and spacing.
fn same_wrong_output(test: &TestName, runs: &[AttemptRun]) -> Option<Doubt> {
    let mut first_by_hash = BTreeMap::new();
    for AttemptRun { attempt, run } in runs {
        let Some((hash, outputs)) = &run.wrong_output else { continue };
        let first = *first_by_hash.entry(hash).or_insert(attempt.submission);
        if bare_code(first) != bare_code(attempt.submission) {
            let files = [first.shown_path.clone(), attempt.submission.shown_path.clone()];
            return Some(Doubt::ClassAgrees {
                test: test.to_string(),
                files,
                outputs: outputs.clone(),
            });
        }
    }
    None
}

/// Returns a doubt if two different programs crash on `test`, and pass every other test that they
/// ran.
fn crashes_only_here(test: &TestName, runs: &[AttemptRun]) -> Option<Doubt> {
    let mut crashing = Vec::new();
    for AttemptRun { attempt, run } in runs {
        let judged = attempt.judged;
        if run.verdict == Verdict::RuntimeError
            && judged.tests_passed() > 0
            && judged.tests_failed() == 1
        {
            crashing.push(attempt.submission);
        }
    }
    let (first, rest) = crashing.split_first()?;
    let second = rest.iter().find(|program| bare_code(program) != bare_code(first))?;
    let files = [first.shown_path.clone(), second.shown_path.clone()];
    Some(Doubt::ClassCrashes { test: test.to_string(), files })
}
