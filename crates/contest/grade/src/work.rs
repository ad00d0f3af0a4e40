//! One file that was handed in, with what its path and the coach say of it.

use crate::file::File;
use crate::owners::{Owner, Reading};

#[derive(Clone)]
pub struct Work {
    pub file: File,
    /// Its path as the results show it.
    pub shown_path: String,
    /// What its path says. The coach's answers change the owner and the tasks.
    pub reading: Reading,
    pub answer: Answer,
}

/// What the coach has said of a file.
#[derive(Clone, Default)]
pub struct Answer {
    pub is_not_work: bool,
    pub gives_pupil: bool,
    pub gives_problem: bool,
    pub points: Option<ByHand>,
    /// An answer about an earlier version of the file, which no longer holds.
    pub outdated: Option<Suggestion>,
}

/// Points that the coach gave.
#[derive(Clone)]
pub struct ByHand {
    pub points: f64,
    pub comment: String,
    /// The file and the line where it was written, for errors.
    pub place: String,
}

/// An answer that we offer. It may be a part of one, or empty.
#[derive(Clone, Default, PartialEq)]
pub struct Suggestion {
    pub is_not_work: bool,
    pub pupil: Option<usize>,
    pub task: Option<usize>,
    pub points: Option<f64>,
}

impl Work {
    pub fn pupil(&self) -> Option<usize> {
        self.reading.owner.known()
    }

    pub fn give_to(&mut self, pupil: usize) {
        self.reading.owner = Owner::Known(pupil);
        self.answer.gives_pupil = true;
    }

    /// The tasks that it may be for. With just one, that is its task.
    pub fn tasks(&self) -> &[usize] {
        &self.reading.tasks
    }

    pub fn only_task(&self) -> Option<usize> {
        if let [task] = self.tasks() { Some(*task) } else { None }
    }

    /// Whether it is to get a mark.
    pub fn is_to_be_judged(&self) -> bool {
        self.file.may_be_program() && !self.answer.is_not_work
    }
}
