//! How a program did on one test.

use std::time::Duration;

use contest_problem::{Fault, Test, Verdict};
use contest_run::Crash;
use serde::{Deserialize, Serialize};

use crate::compare::Difference;
use crate::dialogue::Dialogue;

#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub verdict: Verdict,
    /// What it earned on this test, before the rule of its group is applied.
    pub points: f64,
    /// Whether the rules of groups count it as passed, though it earned only a part.
    pub passes_in_part: bool,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Option<u64>,
    /// The start of what it printed.
    pub output: String,
    pub stderr: String,
    pub note: Option<Note>,
    pub difference: Option<Difference>,
    pub checker_message: String,
    pub crash: Option<Crash>,
    /// In an interactive task it takes the place of `output`.
    pub dialogue: Option<Dialogue>,
    /// The files that it left in its folder, if it failed.
    pub created: Vec<String>,
}

/// What the verdict alone does not say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    ExitCode(i32),
    Signal(String),
    VoidMain,
    /// It imports this Python package, which is not installed.
    MissingPackage(String),
    /// Confinement refused it something that an honest program may want.
    Confined,
    /// Confinement kept it from the tests, or from other pupils' work.
    Pried,
    /// Its text is in this encoding, and so are the words that it prints.
    SourceEncoding(String),
    StackOverflow,
    Waited,
    BothWaited,
    /// A run with its output flushed got further. This is the statement that flushes.
    NotFlushed(String),
    /// The grader could not call it.
    Signature,
    NoOutputFile,
    ByteOrderMark,
    Invisible,
    Prompt,
    Rounding,
    /// Its number is the answer, rounded more coarsely than the tolerance allows.
    FewDigits,
    LetterCase,
    AnswerEncoding,
    PartlyRight,
}

impl Outcome {
    /// Whether it was accepted, or at least earned something.
    pub fn pays(&self) -> bool {
        !self.failed() || self.passes_in_part || self.points > 0.0
    }

    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// Whether it used up a limit. Such a run is slow to repeat, and says nothing of the answer.
    pub fn hit_a_limit(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
            || self.note == Some(Note::StackOverflow)
    }

    pub fn fault(&self) -> Option<Fault> {
        self.crash.map(|crash| crash.fault)
    }

    /// The same run, with what a checker said of its output.
    pub(crate) fn ruled(self, ruling: CheckerResult) -> Outcome {
        let (verdict, note) = match ruling.worth {
            Credit::Right(_) => (Verdict::Accepted, None),
            Credit::Part(_) | Credit::PassingPart(_) => {
                (Verdict::WrongAnswer, Some(Note::PartlyRight))
            }
            Credit::Wrong => (Verdict::WrongAnswer, ruling.note),
        };
        let (points, difference) = (ruling.worth.points(), ruling.difference);
        let passes_in_part = matches!(ruling.worth, Credit::PassingPart(_));
        let checker_message = ruling.message;
        Outcome { verdict, points, passes_in_part, note, difference, checker_message, ..self }
    }
}

/// What a checker says of one output. The default is a plain rejection.
#[derive(Default)]
pub struct CheckerResult {
    pub worth: Credit,
    pub note: Option<Note>,
    pub difference: Option<Difference>,
    pub message: String,
}

/// Each with its points. Any right output ranks above any part.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Credit {
    #[default]
    Wrong,
    Part(f64),
    /// The checker accepts it, as Kattis's and DMOJ's may, but pays more for the jury's answer.
    PassingPart(f64),
    Right(f64),
}

impl Credit {
    /// For an output that earns this share of the test's points.
    pub fn share(test: &Test, share: f64) -> Credit {
        match share {
            1.0.. => Credit::Right(test.points),
            0.0 => Credit::Wrong,
            _ => Credit::Part(share * test.points),
        }
    }

    pub fn points(self) -> f64 {
        match self {
            Credit::Wrong => 0.0,
            Credit::Part(points) | Credit::PassingPart(points) | Credit::Right(points) => points,
        }
    }

    pub fn is_right(self) -> bool {
        matches!(self, Credit::Right(_))
    }

    pub fn pays(self) -> bool {
        self > Credit::Part(0.0)
    }
}
