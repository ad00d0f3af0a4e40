//! One file that was handed in, with what its path and the coach say of it.

use crate::file::UploadedFile;
use crate::owners::{Owner, PathReading};

/// Any file of the upload, be it a program or not.
#[derive(Clone)]
pub struct Submission {
    pub file: UploadedFile,
    /// The path as the results show it.
    pub shown_path: String,
    /// What the path says. The coach's answers change the owner and the tasks in here.
    pub reading: PathReading,
    pub overrides: Overrides,
}

/// What the coach has decided about a file.
#[derive(Clone, Default)]
pub struct Overrides {
    pub is_not_work: bool,
    pub sets_pupil: bool,
    pub sets_task: bool,
    pub points: Option<MarkByHand>,
    /// A decision about an earlier version of the file, which no longer holds.
    pub outdated: Option<Decision>,
}

/// Points that the coach gave.
#[derive(Clone)]
pub struct MarkByHand {
    pub points: f64,
    pub comment: String,
    /// The file and the line where the mark was written, for errors.
    pub location: String,
}

/// An answer about a file, which the coach gave or we suggest. Any part may be missing.
#[derive(Clone, Default, PartialEq)]
pub struct Decision {
    pub is_not_work: bool,
    pub pupil: Option<usize>,
    pub task: Option<usize>,
    pub points: Option<f64>,
}

impl Submission {
    pub fn pupil(&self) -> Option<usize> {
        self.reading.owner.known()
    }

    /// Takes over all of the coach's decision but its points.
    pub fn apply(&mut self, decision: &Decision) {
        self.overrides.is_not_work = decision.is_not_work;
        if let Some(pupil) = decision.pupil {
            self.reading.owner = Owner::Known(pupil);
            self.overrides.sets_pupil = true;
        }
        if let Some(task) = decision.task {
            self.reading.tasks = vec![task];
            self.overrides.sets_task = true;
        }
    }

    /// The tasks that the file may be for.
    pub fn tasks(&self) -> &[usize] {
        &self.reading.tasks
    }

    pub fn only_task(&self) -> Option<usize> {
        if let [task] = self.tasks() { Some(*task) } else { None }
    }

    pub fn is_to_be_judged(&self) -> bool {
        self.file.may_be_program() && !self.overrides.is_not_work
    }
}
