//! Reasons to suspect a problem: those that its sanity checks gave, and those that only a class can.

use std::collections::{BTreeMap, BTreeSet};

use contest_judge::Note;
use contest_problem::{Doubt, TestName, Verdict};

use crate::copies::code_of;
use crate::mark::{Judged, Run};
use crate::tasks::Task;
use crate::work::Work;

/// It stands in for a key where the problem has a tolerance already.
const LOOSER_TOLERANCE: &str = "a looser tolerance";

/// A judged program of a pupil's.
pub struct Attempt<'a> {
    pub work: &'a Work,
    pub judged: &'a Judged,
    pub counts: bool,
}

/// `attempts` are all those at the task. `is_confirmed` tells whether a solution that did not make a
/// test's answer passes it.
pub fn about(
    task: &Task,
    attempts: &[Attempt],
    is_confirmed: impl Fn(&TestName) -> bool,
) -> Vec<Doubt> {
    let own =
        attempts.iter().flat_map(|attempt| &attempt.judged.doubts).chain(&task.problem.doubts);
    let own: BTreeSet<&Doubt> = own.collect();
    own.into_iter()
        .cloned()
        .chain(test_that_nobody_passes(attempts, is_confirmed))
        .chain(near_misses(task, attempts))
        .collect()
}

/// The programs that count, and that fail only for what one key of `problem.toml` would allow.
fn near_misses(task: &Task, attempts: &[Attempt]) -> Vec<Doubt> {
    let mut files_by_key: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for attempt in attempts.iter().filter(|one| one.counts && one.judged.points < task.max_score())
    {
        let failures = attempt
            .judged
            .runs
            .iter()
            .filter_map(|(_, run)| run.as_ref().filter(|run| run.failed()));
        let keys: Option<BTreeSet<&str>> = failures.map(key_that_allows).collect();
        for key in keys.into_iter().flatten() {
            files_by_key.entry(key).or_default().push(attempt.work.shown_path.clone());
        }
    }
    files_by_key
        .into_iter()
        .map(|(key, files)| match key {
            LOOSER_TOLERANCE => Doubt::FewDigits(files),
            _ => Doubt::NearMiss { files, key: key.into() },
        })
        .collect()
}

fn key_that_allows(run: &Run) -> Option<&'static str> {
    match run.note {
        Some(Note::Rounding) => Some("tolerance"),
        Some(Note::FewDigits) => Some(LOOSER_TOLERANCE),
        Some(Note::LetterCase) => Some("ignore_case"),
        _ => None,
    }
}

/// The first test that nobody passes, if two different programs fail it alike.
fn test_that_nobody_passes(
    attempts: &[Attempt],
    is_confirmed: impl Fn(&TestName) -> bool,
) -> Option<Doubt> {
    let longest = attempts.iter().max_by_key(|attempt| attempt.judged.runs.len())?;
    for (at, (test, _)) in longest.judged.runs.iter().enumerate() {
        let runs: Vec<(&Attempt, &Run)> = attempts
            .iter()
            .filter_map(|one| Some((one, one.judged.runs.get(at)?.1.as_ref()?)))
            .collect();
        if runs.iter().all(|(_, run)| run.failed())
            && let Some(doubt) = same_output(test, &runs).or_else(|| only_crash(test, &runs))
            && !is_confirmed(test)
        {
            return Some(doubt);
        }
    }
    None
}

fn same_output(test: &TestName, runs: &[(&Attempt, &Run)]) -> Option<Doubt> {
    let mut firsts = BTreeMap::new();
    for (attempt, run) in runs {
        let Some((hash, outputs)) = &run.wrong_output else { continue };
        let first = *firsts.entry(hash).or_insert(attempt.work);
        if code_of(first) != code_of(attempt.work) {
            let files = [first, attempt.work].map(|one| one.shown_path.clone());
            return Some(Doubt::ClassAgrees {
                test: test.to_string(),
                files,
                outputs: outputs.clone(),
            });
        }
    }
    None
}

/// Two programs that crash on this test, and pass every other that they were run on.
fn only_crash(test: &TestName, runs: &[(&Attempt, &Run)]) -> Option<Doubt> {
    let fails_no_other = |judged: &Judged| judged.tests_passed() > 0 && judged.tests_failed() == 1;
    let crashing = runs.iter().filter(|(attempt, run)| {
        run.verdict == Verdict::RuntimeError && fails_no_other(attempt.judged)
    });
    let mut programs = crashing.map(|(attempt, _)| attempt.work);
    let first = programs.next()?;
    let other = programs.find(|other| code_of(other) != code_of(first))?;
    Some(Doubt::ClassCrashes {
        test: test.to_string(),
        files: [first, other].map(|one| one.shown_path.clone()),
    })
}
