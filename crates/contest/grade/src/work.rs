//! One program that was handed in, and what its path says of it.

use crate::upload::Submission;

pub struct Work {
    pub submission: Submission,
    pub pupil: Option<usize>,
    /// The tasks that it may be for. With just one, that is its task.
    pub tasks: Vec<usize>,
    /// What to say if it turns out to solve another task: its label may be a namesake's initial.
    pub if_misnamed: Option<String>,
}
