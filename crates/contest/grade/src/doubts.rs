//! Reasons to suspect a problem: those that its sanity checks gave, and those that only a class can.

use std::collections::{BTreeMap, BTreeSet};

use contest_judge::Note;
use contest_problem::Doubt;

use crate::copies::code_of;
use crate::mark::{Judged, Run};
use crate::tasks::Task;
use crate::work::Work;

/// A judged program of a pupil's.
pub struct Attempt<'a> {
    pub work: &'a Work,
    pub judged: &'a Judged,
    pub counts: bool,
}

/// `attempts` are all those at the task.
pub fn about(task: &Task, attempts: &[Attempt]) -> Vec<Doubt> {
    let own =
        attempts.iter().flat_map(|attempt| &attempt.judged.doubts).chain(&task.problem.doubts);
    let own: BTreeSet<&Doubt> = own.collect();
    own.into_iter().cloned().chain(agreement(attempts)).chain(near_misses(task, attempts)).collect()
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
        .map(|(key, files)| Doubt::NearMiss { files, key: key.into() })
        .collect()
}

fn key_that_allows(run: &Run) -> Option<&'static str> {
    match run.note {
        Some(Note::Rounding | Note::FewDigits) => Some("tolerance"),
        Some(Note::LetterCase) => Some("ignore_case"),
        _ => None,
    }
}

/// The first test that nobody passes, and on which two different programs print the same.
fn agreement(attempts: &[Attempt]) -> Option<Doubt> {
    let longest = attempts.iter().max_by_key(|attempt| attempt.judged.runs.len())?;
    for (at, (test, _)) in longest.judged.runs.iter().enumerate() {
        let runs = attempts
            .iter()
            .filter_map(|one| Some((one.work, one.judged.runs.get(at)?.1.as_ref()?)));
        if runs.clone().any(|(_, run)| !run.failed()) {
            continue;
        }
        let mut firsts = BTreeMap::new();
        for (work, run) in runs {
            let Some((hash, outputs)) = &run.wrong_output else { continue };
            let first = *firsts.entry(hash).or_insert(work);
            if code_of(first) != code_of(work) {
                let files = [first, work].map(|one| one.shown_path.clone());
                return Some(Doubt::ClassAgrees {
                    test: test.to_string(),
                    files,
                    outputs: outputs.clone(),
                });
            }
        }
    }
    None
}
