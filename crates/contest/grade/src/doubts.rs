//! Reasons to suspect a problem: those that its trial gave, and those that only a class can give.

use std::collections::{BTreeMap, BTreeSet};

use contest_files::encoding;
use contest_judge::Note;
use contest_report::json::Doubt;
use contest_run::tokens::without_layout;

use crate::mark::{Judged, Run};
use crate::tasks::Task;
use crate::work::Work;

/// `judged` are all the attempts at the task, and `counted` those of them that count.
pub fn about(task: &Task, judged: &[(&Work, &Judged)], counted: &[(&Work, &Judged)]) -> Vec<Doubt> {
    let own = judged.iter().flat_map(|(_, one)| &one.doubts).chain(&task.problem.doubts);
    let mut texts = Vec::from_iter(own.map(ToString::to_string).collect::<BTreeSet<_>>());
    texts.extend(agreement(judged));
    let mut near_misses = BTreeMap::<_, Vec<&str>>::new();
    for (work, one) in counted.iter().filter(|(_, one)| one.points < task.most_points()) {
        let failures =
            one.runs.iter().filter_map(|(_, run)| run.as_ref().filter(|run| run.failed()));
        let keys: Option<BTreeSet<&str>> = failures.map(key_that_allows).collect();
        for key in keys.into_iter().flatten() {
            near_misses.entry(key).or_default().push(&work.submission.path);
        }
    }
    for (key, files) in near_misses {
        texts.push(tr!("doubt-near-miss", files = files.join(", "), key));
    }
    texts.into_iter().map(|text| Doubt { problem: task.title.clone(), text }).collect()
}

fn key_that_allows(run: &Run) -> Option<&'static str> {
    match run.note {
        Some(Note::Rounding | Note::FewDigits) => Some("tolerance"),
        Some(Note::LetterCase) => Some("ignore_case"),
        _ => None,
    }
}

/// The first test that nobody passes, and on which two different programs print the same.
fn agreement(judged: &[(&Work, &Judged)]) -> Option<String> {
    let code = |work: &Work| {
        let (language, bytes) = work.submission.source.as_ref().ok()?;
        Some(without_layout(language.syntax, &encoding::decode(bytes).0))
    };
    let (_, longest) = judged.iter().max_by_key(|(_, one)| one.runs.len())?;
    for (at, (test, _)) in longest.runs.iter().enumerate() {
        let runs =
            judged.iter().filter_map(|&(work, one)| Some((work, one.runs.get(at)?.1.as_ref()?)));
        if runs.clone().any(|(_, run)| !run.failed()) {
            continue;
        }
        let mut firsts = BTreeMap::new();
        for (work, run) in runs {
            let Some((hash, [found, expected])) = &run.wrong_output else { continue };
            let first = *firsts.entry(hash).or_insert(work);
            if code(first) != code(work) {
                let (one, other) = (&first.submission.path, &work.submission.path);
                let outputs = tr!("found-and-expected", found, expected);
                return Some(tr!("doubt-class-agrees", test, one, other, outputs));
            }
        }
    }
    None
}
