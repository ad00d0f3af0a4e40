//! Finds the best attempt for each *cell* (one pupil's result on one task), and the tasks that the
//! results table shows.
//!
//! A *mark* is the result of judging a file. A *mark by hand* is points that the coach gave, for a
//! file or for a whole cell.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail, ensure};
use contest_problem::Verdict;

use crate::class::{Cell, Class};
use crate::mark::{Judged, Mark};
use crate::submission::{MarkByHand, Submission};
use crate::tasks::Task;

/// A file with points for one task.
#[derive(Clone, Copy)]
pub struct ScoredAttempt {
    pub file: usize,
    pub task: usize,
    pub points: f64,
}

/// Orders the attempts for one cell: fields are compared from top to bottom, and the greater rank
/// wins. The last four keep a module that a program imports from winning a tie with that program.
#[derive(PartialEq, PartialOrd)]
struct AttemptRank {
    points: f64,
    is_by_hand: bool,
    is_accepted: bool,
    tests_passed: usize,
    is_main_program: bool,
    compiles: bool,
}

/// The task that a file is for, if its mark or its name settles that.
pub fn task_of(submission: &Submission, mark: Option<&Mark>) -> Option<usize> {
    match mark {
        Some(Mark::Judged(judged)) => Some(judged.task),
        _ => submission.only_task(),
    }
}

/// A judged class, with the look-ups that are needed to decide what becomes of each file.
pub struct Scoreboard<'a> {
    tasks: &'a [Task],
    pub class: &'a Class,
    /// Indexed like `class.submissions`, with `None` for a file that was not to be judged.
    pub marks: &'a [Option<Mark>],
    imported: &'a HashSet<usize>,
    /// The best attempt for each cell that has one.
    pub best: HashMap<Cell, ScoredAttempt>,
    /// The indices of the tasks that the results table shows, from left to right.
    pub columns: Vec<usize>,
}

impl<'a> Scoreboard<'a> {
    /// `imported` holds the files that another source of the same pupil imports. Fails if a mark by
    /// hand exceeds the task's maximum, or is for a file whose pupil or task is unknown.
    pub fn new(
        tasks: &'a [Task],
        class: &'a Class,
        marks: &'a [Option<Mark>],
        imported: &'a HashSet<usize>,
    ) -> Result<Self> {
        let mut board =
            Scoreboard { tasks, class, marks, imported, best: HashMap::new(), columns: Vec::new() };
        for (cell, mark) in &class.marks_by_hand {
            board.check_points(mark, cell.task)?;
        }
        board.find_best_attempts()?;
        board.find_columns();
        Ok(board)
    }

    fn find_best_attempts(&mut self) -> Result<()> {
        for (file, submission) in self.class.submissions.iter().enumerate() {
            let Some(attempt) = self.attempt(file)? else { continue };
            let Some(pupil) = submission.pupil() else { continue };
            let cell = Cell { pupil, task: attempt.task };
            if self.best.get(&cell).is_none_or(|best| self.rank(&attempt) > self.rank(best)) {
                self.best.insert(cell, attempt);
            }
        }
        Ok(())
    }

    /// Returns `file` with the points that the coach gave it, or else those that it earned. Returns
    /// `None` if it has neither, if the coach dismissed it, or if it changed after the coach's
    /// answer.
    fn attempt(&self, file: usize) -> Result<Option<ScoredAttempt>> {
        let submission = &self.class.submissions[file];
        if submission.overrides.is_not_work || submission.overrides.outdated.is_some() {
            return Ok(None);
        }
        let Some(by_hand) = &submission.overrides.points else {
            let Some(judged) = self.judged(file) else { return Ok(None) };
            return Ok(Some(ScoredAttempt { file, task: judged.task, points: judged.points }));
        };
        let (Some(_), Some(task)) = (submission.pupil(), self.task_of(file)) else {
            bail!("{}: {}", by_hand.location, tr!("decision-incomplete"));
        };
        self.check_points(by_hand, task)?;
        Ok(Some(ScoredAttempt { file, task, points: by_hand.points }))
    }

    fn check_points(&self, mark: &MarkByHand, task: usize) -> Result<()> {
        let MarkByHand { points, location, .. } = mark;
        let max_score = self.tasks[task].max_score();
        ensure!(
            *points <= max_score,
            "{location}: {}",
            tr!("decision-too-many", points, most = max_score)
        );
        Ok(())
    }

    fn rank(&self, attempt: &ScoredAttempt) -> AttemptRank {
        let judged = self.judged(attempt.file);
        let verdict = judged.map(Judged::verdict);
        AttemptRank {
            points: attempt.points,
            is_by_hand: self.class.submissions[attempt.file].overrides.points.is_some(),
            is_accepted: verdict == Some(Verdict::Accepted),
            tests_passed: judged.map_or(0, Judged::tests_passed),
            is_main_program: !self.is_imported(attempt.file),
            compiles: verdict != Some(Verdict::CompileError),
        }
    }

    /// The table shows a task if the coach gave it a label such as `A`, or if any pupil has points
    /// or a program for it.
    fn find_columns(&mut self) {
        let marked_cells = self.class.marks_by_hand.keys().chain(self.best.keys());
        let mut used: HashSet<usize> = marked_cells.map(|cell| cell.task).collect();
        for (file, mark) in self.marks.iter().enumerate() {
            if mark.is_some() {
                used.extend(self.task_of(file));
            }
        }
        let has_column = |task: &usize| !self.tasks[*task].labels.is_empty() || used.contains(task);
        self.columns = (0..self.tasks.len()).filter(has_column).collect();
    }

    fn judged(&self, file: usize) -> Option<&Judged> {
        self.marks[file].as_ref()?.judged()
    }

    pub fn task_of(&self, file: usize) -> Option<usize> {
        task_of(&self.class.submissions[file], self.marks[file].as_ref())
    }

    /// Whether another source of the same pupil imports, includes or is linked with `file`.
    pub fn is_imported(&self, file: usize) -> bool {
        self.imported.contains(&file)
    }

    pub fn is_marked_by_hand(&self, cell: Cell) -> bool {
        self.class.marks_by_hand.contains_key(&cell)
    }

    /// Whether no file could raise `cell`, because the coach set its points or it has the maximum.
    pub fn is_settled(&self, cell: Cell) -> bool {
        let is_full = |best: &ScoredAttempt| best.points >= self.tasks[cell.task].max_score();
        self.is_marked_by_hand(cell) || self.best.get(&cell).is_some_and(is_full)
    }

    pub fn is_empty(&self, cell: Cell) -> bool {
        !self.is_marked_by_hand(cell) && !self.best.contains_key(&cell)
    }

    pub fn empty_cells(&self, pupil: usize) -> Vec<Cell> {
        let cells = self.columns.iter().map(|&task| Cell { pupil, task });
        cells.filter(|&cell| self.is_empty(cell)).collect()
    }
}
