//! Defines a [`Submission`]: one file of the upload, together with the owner and tasks that were
//! read from its path, and the coach's decisions about it.

use crate::file::UploadedFile;
use crate::owners::{Owner, PathReading};

/// Any file of the upload, be it a program or not.
#[derive(Clone)]
pub struct Submission {
    pub file: UploadedFile,
    /// The path as the results show it.
    pub shown_path: String,
    /// The owner and the tasks, as read from the path. [`Submission::apply`] overwrites them with
    /// the coach's answers.
    pub reading: PathReading,
    pub overrides: Overrides,
}

/// What the coach has decided about a file.
#[derive(Clone, Default)]
pub struct Overrides {
    /// Whether the coach said that the file is not a pupil's work, and should be ignored.
    pub is_not_work: bool,
    /// Whether the owner in `Submission::reading` comes from the coach.
    pub sets_pupil: bool,
    /// Whether the task in `Submission::reading` comes from the coach.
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
    /// The `file:line` where the coach wrote the points, for error messages.
    pub location: String,
}

/// An answer to a question about a file: either the coach's answer, or our suggestion. Any part may
/// be missing. `pupil` and `task` are indices.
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

    /// Applies the coach's `decision` to this file, except for the points. The caller sets those,
    /// since a [`MarkByHand`] also needs a comment and a location.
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
