//! How a program did on one test.

use std::time::Duration;

use contest_problem::{Fault, Verdict};

use crate::languages::Crash;

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Option<u64>,
    /// The start of each output.
    pub output: String,
    pub stderr: String,
    pub note: Option<Note>,
    pub(crate) crash: Option<Crash>,
}

/// What the verdict alone does not say.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    ExitCode(i32),
    Signal(String),
    StackOverflow,
    Waited,
    NoOutputFile,
    ByteOrderMark,
    Invisible,
    Prompt,
    Rounding,
}

impl Outcome {
    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// Whether it used up a limit. Such a run is slow to repeat, and says nothing of the answer.
    pub(crate) fn hit_a_limit(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
            || self.note == Some(Note::StackOverflow)
    }

    pub(crate) fn fault(&self) -> Option<Fault> {
        self.crash.map(|crash| crash.fault)
    }
}
