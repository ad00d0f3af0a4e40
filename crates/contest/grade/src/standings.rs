//! The results table of a graded class, and the look-ups that reports are built from.
//!
//! The table has a row for each pupil and a column for each task in use, so a *cell* is one pupil's
//! result on one task. A *mark* is the result of judging a file, and a *mark by hand* is points
//! that the coach gave. A file that is *asked about* waits for the coach to answer a question. A
//! *doubt* is a reason to suspect that a problem itself is wrong.

use std::collections::BTreeSet;

use anyhow::Result;
use contest_problem::{Doubt, TestName, rounded};
use contest_report::json;
use contest_texts::Texts;

use crate::class::{Cell, Class};
use crate::doubts::JudgedAttempt;
use crate::fates::{self, Accounting, AskReason, Fate};
use crate::file::SkipReason;
use crate::mark::{Judged, Mark};
use crate::submission::{MarkByHand, Submission};
use crate::tasks::Task;
use crate::{copies, doubts};

/// A class with its marks, from which the tables, the pages and the questions are made.
pub struct Standings<'a> {
    pub(crate) tasks: &'a [Task],
    pub(crate) class: Class,
    /// Indexed like `class.submissions`, with `None` for a file that was not to be judged.
    pub(crate) marks: Vec<Option<Mark>>,
    /// What became of each file, and the best attempt for each cell.
    pub(crate) accounting: Accounting,
    /// The indices of the pupils who have a row, sorted by name.
    pub(crate) rows: Vec<usize>,
    /// The indices of each pupil's files, indexed like `class.pupils`.
    files_by_pupil: Vec<Vec<usize>>,
    /// Each doubt, with the index of the task that it is about.
    doubts: Vec<(usize, Doubt)>,
}

/// Formats `points` with the decimal separator of the user's language.
pub fn points_text(points: f64) -> String {
    Texts::of_messages().decimal(&points.to_string())
}

impl<'a> Standings<'a> {
    pub(crate) fn new(
        tasks: &'a [Task],
        mut class: Class,
        marks: Vec<Option<Mark>>,
    ) -> Result<Self> {
        let imported = fates::imported_files(&class, &marks);
        // This may make some owners unclear, so it must come before the files are accounted for.
        class.ask_about_shared_folders(|file| match &marks[file] {
            Some(Mark::Judged(judged)) if !imported.contains(&file) => Some(judged.task),
            _ => None,
        });
        let accounting = Accounting::new(tasks, &class, &marks, &imported)?;
        Ok(Standings {
            tasks,
            rows: class.rows(),
            files_by_pupil: class.files_by_pupil(),
            class,
            marks,
            accounting,
            doubts: Vec::new(),
        })
    }

    /// How many pupils have a row.
    pub fn pupil_count(&self) -> usize {
        self.rows.len()
    }

    /// The tasks that have a column, from left to right.
    pub(crate) fn column_tasks(&self) -> impl Iterator<Item = &Task> {
        self.accounting.columns.iter().map(|&task| &self.tasks[task])
    }

    /// The cells of a pupil's row, from left to right.
    pub(crate) fn cells_of(&self, pupil: usize) -> impl Iterator<Item = Cell> {
        self.accounting.columns.iter().map(move |&task| Cell { pupil, task })
    }

    pub(crate) fn files_of(&self, pupil: usize) -> &[usize] {
        &self.files_by_pupil[pupil]
    }

    /// Returns the pupil's files that were not skipped: the attempts, and the files that are asked
    /// about.
    pub(crate) fn attempts_of(&self, pupil: usize) -> impl Iterator<Item = usize> {
        self.files_of(pupil).iter().copied().filter(|&file| self.skip_reason(file).is_none())
    }

    pub(crate) fn judged(&self, file: usize) -> Option<&Judged> {
        self.marks[file].as_ref()?.judged()
    }

    /// The task that a file is for, if its mark or its name settles that.
    pub(crate) fn task_of(&self, file: usize) -> Option<usize> {
        fates::task_of(&self.class.submissions[file], self.marks[file].as_ref())
    }

    pub(crate) fn is_counted(&self, file: usize) -> bool {
        matches!(self.accounting.fates[file], Fate::Counted)
    }

    /// Returns the reasons why we ask about `file`, which are empty if we do not.
    pub(crate) fn ask_reasons(&self, file: usize) -> &[AskReason] {
        match &self.accounting.fates[file] {
            Fate::Asked(reasons) => reasons,
            _ => &[],
        }
    }

    pub(crate) fn skip_reason(&self, file: usize) -> Option<SkipReason> {
        if let Fate::Skipped(reason) = self.accounting.fates[file] { Some(reason) } else { None }
    }

    /// The mark by hand that a cell shows, whether it was given for the cell or for its best file.
    pub(crate) fn mark_by_hand(&self, cell: Cell) -> Option<&MarkByHand> {
        if let Some(mark) = self.class.marks_by_hand.get(&cell) {
            return Some(mark);
        }
        let best = self.accounting.best.get(&cell)?;
        self.class.submissions[best.file].overrides.points.as_ref()
    }

    /// A cell's points, or `None` while an open question could raise them.
    pub(crate) fn points(&self, cell: Cell) -> Option<f64> {
        if let Some(mark) = self.class.marks_by_hand.get(&cell) {
            return Some(mark.points);
        }
        if self.accounting.pending.contains(&cell) {
            return None;
        }
        Some(self.accounting.best.get(&cell).map_or(0.0, |best| best.points))
    }

    pub(crate) fn total(&self, pupil: usize) -> f64 {
        rounded(self.cells_of(pupil).filter_map(|cell| self.points(cell)).sum())
    }

    /// Returns the table's tasks for which `pupil` has neither an attempt nor a mark by hand.
    pub(crate) fn unattempted_tasks(&self, pupil: usize) -> Vec<usize> {
        let is_empty = |cell: &Cell| {
            !self.accounting.best.contains_key(cell) && !self.class.marks_by_hand.contains_key(cell)
        };
        self.cells_of(pupil).filter(is_empty).map(|cell| cell.task).collect()
    }

    /// How many files were skipped.
    pub fn skipped_count(&self) -> usize {
        (0..self.class.submissions.len()).filter_map(|file| self.skip_reason(file)).count()
    }

    /// Each file that is asked about, with the first reason.
    pub(crate) fn asked(&self) -> impl Iterator<Item = (&Submission, &AskReason)> {
        let files = self.class.submissions.iter().enumerate();
        files.filter_map(|(file, submission)| Some((submission, self.ask_reasons(file).first()?)))
    }

    /// Returns the full text of each judging error that has several lines. A question shows only
    /// the first line, so the caller prints these separately.
    pub fn multiline_faults(&self) -> BTreeSet<String> {
        let faults = self.asked().filter_map(|(_, reason)| match reason {
            AskReason::NotJudged(fault) => Some(fault.to_string()),
            _ => None,
        });
        faults.filter(|text| text.contains('\n')).collect()
    }

    /// Lists of files, from different pupils, that differ only in comments and spacing.
    pub fn copies(&self) -> Vec<Vec<String>> {
        copies::find(&self.class.submissions)
    }

    /// The reasons to suspect each problem.
    pub fn doubts(&self) -> Vec<json::Doubt> {
        self.doubts
            .iter()
            .map(|(task, doubt)| json::Doubt::new(&self.tasks[*task].title, doubt))
            .collect()
    }

    /// Collects the doubts about each task in the table. `is_confirmed(task, test)` tells whether
    /// the test's answer is independently confirmed: a reference solution that did not generate it
    /// passes the test.
    pub(crate) fn find_doubts(&mut self, is_confirmed: impl Fn(usize, &TestName) -> bool) {
        let mut found = Vec::new();
        for &task in &self.accounting.columns {
            let attempts = self.judged_attempts(task);
            let doubts =
                doubts::about(&self.tasks[task], &attempts, |test| is_confirmed(task, test));
            found.extend(doubts.into_iter().map(|doubt| (task, doubt)));
        }
        self.doubts = found;
    }

    /// The programs of known pupils that were judged on a task.
    fn judged_attempts(&self, task: usize) -> Vec<JudgedAttempt<'_>> {
        let mut attempts = Vec::new();
        for (file, submission) in self.class.submissions.iter().enumerate() {
            if let Some(judged) = self.judged(file)
                && judged.task == task
                && submission.pupil().is_some()
            {
                attempts.push(JudgedAttempt {
                    submission,
                    judged,
                    is_counted: self.is_counted(file),
                });
            }
        }
        attempts
    }
}
