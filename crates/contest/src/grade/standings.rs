//! Who handed in what, and what counts.

use std::cmp::Reverse;
use std::collections::HashMap;

use contest_problem::Verdict;

use super::marking::{Judged, Mark};
use super::names;
use super::tasks::Task;
use super::words::words;
use super::work::{Skipped, Submission, Work};
use crate::tree::natural_order;

pub type Attempt<'a> = (&'a Submission, &'a Mark);

pub struct Standings<'a> {
    pub tasks: &'a [Task],
    /// The tasks that have a column.
    pub columns: Vec<usize>,
    /// In the order of their names.
    pub pupils: Vec<Pupil<'a>>,
    /// Flat files whose names say nothing of a pupil.
    pub nobodys: Vec<Attempt<'a>>,
    pub skipped: &'a [Skipped],
}

pub struct Pupil<'a> {
    pub name: String,
    /// The path of their page within the results.
    pub page: String,
    pub attempts: Vec<Attempt<'a>>,
}

impl<'a> Standings<'a> {
    pub fn new(tasks: &'a [Task], work: &'a Work, marks: &[&'a Mark]) -> Self {
        let new =
            |name: &String| Pupil { name: name.clone(), page: String::new(), attempts: Vec::new() };
        let mut pupils: Vec<Pupil> = work.folders.iter().map(new).collect();
        // In a file's name, case and separators vary.
        let mut by_words: HashMap<_, _> =
            work.folders.iter().map(|name| words(name)).zip(0..).collect();
        let mut nobodys = Vec::new();
        for (submission, &mark) in work.submissions.iter().zip(marks) {
            let task = mark.task().or(submission.named.last().copied()).map(|task| &tasks[task]);
            let index = match &submission.folder {
                Some(folder) => work.folders.iter().position(|other| other == folder),
                None => names::pupil_in(&submission.stem, task).map(|name| {
                    *by_words.entry(words(&name)).or_insert_with(|| {
                        pupils.push(new(&name));
                        pupils.len() - 1
                    })
                }),
            };
            index
                .map_or(&mut nobodys, |index| &mut pupils[index].attempts)
                .push((submission, mark));
        }
        pupils.sort_by_cached_key(|pupil| natural_order(&pupil.name));
        let mut taken = HashMap::new();
        for pupil in &mut pupils {
            let plain: String = pupil
                .name
                .chars()
                .map(|c| if c.is_alphanumeric() { c } else { '_' })
                .take(60)
                .collect();
            let count =
                *taken.entry(plain.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
            pupil.page = if count == 1 {
                format!("pupils/{plain}.html")
            } else {
                format!("pupils/{plain}-{count}.html")
            };
        }
        let is_set = |&task: &usize| {
            !tasks[task].labels.is_empty() || marks.iter().any(|mark| mark.task() == Some(task))
        };
        Standings {
            tasks,
            columns: (0..tasks.len()).filter(is_set).collect(),
            pupils,
            nobodys,
            skipped: &work.skipped,
        }
    }

    pub fn attempts(&self) -> impl Iterator<Item = &Attempt<'a>> {
        self.pupils.iter().flat_map(|pupil| &pupil.attempts).chain(&self.nobodys)
    }

    /// The programs that count for nobody: their problem or their pupil is not known.
    pub fn unclear(&self) -> impl Iterator<Item = &str> {
        let known = self.pupils.iter().flat_map(|pupil| &pupil.attempts);
        let unclear = known.filter(|(_, mark)| matches!(mark, Mark::Unclear)).chain(&self.nobodys);
        unclear.map(|(submission, _)| &*submission.path)
    }

    /// Each file that the machine could not judge, and why.
    pub fn not_judged(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attempts().filter_map(|(submission, mark)| match mark {
            Mark::NotJudged(_, reason) => Some((&*submission.path, &**reason)),
            _ => None,
        })
    }
}

impl<'a> Pupil<'a> {
    pub fn judged(&self) -> impl Iterator<Item = (&'a Submission, &'a Judged)> {
        self.attempts.iter().filter_map(|&(submission, mark)| match mark {
            Mark::Judged(judged) => Some((submission, &**judged)),
            _ => None,
        })
    }

    /// The attempt that counts: the first of the best.
    pub fn best(&self, task: usize) -> Option<(&'a Submission, &'a Judged)> {
        let attempts = self.judged().filter(|(_, judged)| judged.task == task);
        attempts
            .min_by_key(|(_, judged)| (Reverse(judged.points), judged.verdict != Verdict::Accepted))
    }

    /// `None` in place of a 0 that a file which was not judged might raise.
    pub fn points(&self, task: usize) -> Option<u32> {
        let points = self.best(task).map_or(0, |(_, judged)| judged.points);
        let might_be_it = |(_, mark): &Attempt| matches!(mark, Mark::NotJudged(own, _) if own.is_none_or(|own| own == task));
        (points > 0 || !self.attempts.iter().any(might_be_it)).then_some(points)
    }

    pub fn total(&self, columns: &[usize]) -> u32 {
        columns.iter().filter_map(|&task| self.points(task)).sum()
    }
}
