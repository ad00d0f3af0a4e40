//! A class's table: its rows, its columns and the points in each cell.

use std::collections::BTreeSet;

use anyhow::Result;
use contest_problem::{Doubt, TestName, rounded};
use contest_report::json;

use crate::class::Class;
use crate::fates::{self, Account, Fate, Reason};
use crate::file::Skip;
use crate::mark::{Judged, Mark};
use crate::tasks::Task;
use crate::work::{ByHand, Work};
use crate::{copies, doubts};

/// A class with its marks, from which the tables, the pages and the questions are made.
pub struct Standings<'a> {
    pub(crate) tasks: &'a [Task],
    pub(crate) class: Class,
    /// For each file, its mark if it was to be judged.
    pub(crate) marks: Vec<Option<Mark>>,
    pub(crate) account: Account,
    /// The pupils who have a row, in the order of their names.
    pub(crate) rows: Vec<usize>,
    work_by_pupil: Vec<Vec<usize>>,
    /// Each with its task.
    doubts: Vec<(usize, Doubt)>,
}

impl<'a> Standings<'a> {
    pub(crate) fn new(
        tasks: &'a [Task],
        mut class: Class,
        marks: Vec<Option<Mark>>,
    ) -> Result<Self> {
        let parts = fates::used_by_others(&class, &marks);
        let judged_task = |index: usize| Some(marks[index].as_ref()?.judged()?.task);
        class.ask_about_shared_folders(|index| {
            if parts.contains(&index) { None } else { judged_task(index) }
        });
        let account = fates::account(tasks, &class, &marks, &parts)?;
        Ok(Standings {
            tasks,
            rows: class.rows(),
            work_by_pupil: class.work_by_pupil(),
            class,
            marks,
            account,
            doubts: Vec::new(),
        })
    }

    /// How many pupils have a row.
    pub fn pupil_count(&self) -> usize {
        self.rows.len()
    }

    /// The indices of a pupil's files.
    pub(crate) fn work_of(&self, pupil: usize) -> &[usize] {
        &self.work_by_pupil[pupil]
    }

    /// Those of them that are attempts at a problem, or may turn out to be.
    pub(crate) fn attempts_of(&self, pupil: usize) -> impl Iterator<Item = usize> {
        self.work_of(pupil)
            .iter()
            .copied()
            .filter(|&index| !matches!(self.account.fates[index], Fate::Skipped(_)))
    }

    pub(crate) fn judged(&self, index: usize) -> Option<&Judged> {
        self.marks[index].as_ref()?.judged()
    }

    pub(crate) fn counts(&self, index: usize) -> bool {
        matches!(self.account.fates[index], Fate::Counted)
    }

    /// The mark by hand that a cell shows, whether it was given for the cell or for its best file.
    pub(crate) fn by_hand(&self, pupil: usize, task: usize) -> Option<&ByHand> {
        let for_best =
            || self.class.work[self.account.best.get(&(pupil, task))?.work].answer.points.as_ref();
        self.class.by_hand.get(&(pupil, task)).or_else(for_best)
    }

    /// There are none while an open question could raise them.
    pub(crate) fn points(&self, pupil: usize, task: usize) -> Option<f64> {
        let cell = (pupil, task);
        if let Some(mark) = self.class.by_hand.get(&cell) {
            return Some(mark.points);
        }
        if self.account.pending.contains(&cell) {
            return None;
        }
        Some(self.account.best.get(&cell).map_or(0.0, |best| best.points))
    }

    pub(crate) fn total(&self, pupil: usize) -> f64 {
        rounded(self.account.columns.iter().filter_map(|&task| self.points(pupil, task)).sum())
    }

    pub(crate) fn skip(&self, index: usize) -> Option<Skip> {
        if let Fate::Skipped(skip) = self.account.fates[index] { Some(skip) } else { None }
    }

    /// How many files were skipped.
    pub fn skipped_count(&self) -> usize {
        (0..self.class.work.len()).filter_map(|index| self.skip(index)).count()
    }

    /// Each file that is asked about, with the first reason.
    pub(crate) fn asked(&self) -> impl Iterator<Item = (&Work, &Reason)> {
        self.class.work.iter().zip(&self.account.fates).filter_map(|(work, fate)| match fate {
            Fate::Asked(reasons) => Some((work, reasons.first()?)),
            _ => None,
        })
    }

    /// The reasons for not judging that take more than the one line which a question has room for.
    pub fn long_faults(&self) -> BTreeSet<String> {
        let faults = self.asked().filter_map(|(_, reason)| match reason {
            Reason::NotJudged(fault) => Some(fault.to_string()),
            _ => None,
        });
        faults.filter(|text| text.contains('\n')).collect()
    }

    /// Lists of files, from different pupils, that differ only in comments and spacing.
    pub fn copies(&self) -> Vec<Vec<String>> {
        copies::find(&self.class.work)
    }

    /// The reasons to suspect each problem.
    pub fn doubts(&self) -> Vec<json::Doubt> {
        self.doubts
            .iter()
            .map(|(task, doubt)| json::Doubt::new(&self.tasks[*task].title, doubt))
            .collect()
    }

    /// `is_confirmed` takes a task and one of its tests.
    pub(crate) fn find_doubts(&mut self, is_confirmed: impl Fn(usize, &TestName) -> bool) {
        let mut all = Vec::new();
        for &task in &self.account.columns {
            let mut attempts = Vec::new();
            for (index, work) in
                self.class.work.iter().enumerate().filter(|(_, work)| work.pupil().is_some())
            {
                if let Some(judged) = self.judged(index).filter(|judged| judged.task == task) {
                    attempts.push(doubts::Attempt { work, judged, counts: self.counts(index) });
                }
            }
            let doubts =
                doubts::about(&self.tasks[task], &attempts, |test| is_confirmed(task, test));
            all.extend(doubts.into_iter().map(|doubt| (task, doubt)));
        }
        self.doubts = all;
    }
}
