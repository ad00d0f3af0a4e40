//! The types that record how a program did on one test: the [`Outcome`] of the run, a [`Note`] that
//! explains a failure, and the checker's decision on the output ([`CheckerResult`]).

use std::time::Duration;

use contest_files::encoding::decode_start;
use contest_problem::{Fault, Test, Verdict};
use contest_run::Crash;
use serde::{Deserialize, Serialize};

use crate::compare::Difference;
use crate::dialogue::Dialogue;

/// The verdict of one run of a program on one test, and all that a report may show of that run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    /// The verdict. A partly right output counts as a wrong answer, even though it earns points.
    pub verdict: Verdict,
    /// The points earned on this test, before its group's scoring rule is applied.
    pub points: f64,
    /// Whether group scoring counts the test as passed although it earned only partial points. This
    /// happens when the checker accepts the output but awards more for the jury's answer.
    pub passes_in_part: bool,
    /// The processor time that the program used.
    pub cpu: Duration,
    /// The real time that the run took.
    pub wall: Duration,
    /// The peak memory in bytes, where the system reports it.
    pub memory: Option<u64>,
    /// The start of the program's output.
    pub output: String,
    /// The start of the program's standard error.
    pub stderr: String,
    /// The likely reason for a failure.
    pub note: Option<Note>,
    /// Where the output first differs from the answer, if the two were compared in order.
    pub difference: Option<Difference>,
    /// What the checker or the interactor said.
    pub checker_message: String,
    /// The error that the program's runtime reported, or where the program was when its time ran out.
    pub crash: Option<Crash>,
    /// What the program and the interactor sent each other, if the run was interactive and
    /// recorded. A report shows it in place of `output`.
    pub dialogue: Option<Dialogue>,
    /// The names of the files that the program left in its folder. They are listed only after a
    /// failure.
    pub created: Vec<String>,
}

/// A detail that explains a verdict, such as the likely cause of a failure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    /// The program ended with this exit code, which is not zero.
    ExitCode(i32),
    /// A signal killed the program. The text is the signal's name.
    Signal(String),
    /// The program is in C and declares `void main`, so its exit code is arbitrary.
    VoidMain,
    /// The program imports this Python package, which is not installed.
    MissingPackage(String),
    /// The sandbox refused something that an honest program may want.
    Confined,
    /// The sandbox stopped an attempt to read the tests or other pupils' work.
    Pried,
    /// The source is saved in this encoding rather than UTF-8, so the program prints its strings in
    /// this encoding too.
    SourceEncoding(String),
    /// The program ran out of stack.
    StackOverflow,
    /// The program ran out of time by waiting, and not by computing.
    Waited,
    /// The program and the interactor deadlocked: each waited for the other.
    BothWaited,
    /// The program does not flush: a rerun with forced flushing got further. The text is the
    /// statement that flushes in the program's language.
    NotFlushed(String),
    /// The grader (the jury's code that is built with the program) could not call the program's
    /// function.
    Signature,
    /// The program did not create the file that it should print to.
    NoOutputFile,
    /// The output is right but for a byte-order mark.
    ByteOrderMark,
    /// The output is right but for invisible characters.
    Invisible,
    /// The output is the right answer with a prompt or a label before it, as in `Enter n: 5`.
    Prompt,
    /// The numbers are close to the answer's, but the problem allows no error.
    Rounding,
    /// The program printed the right number with too few digits to meet the tolerance.
    FewDigits,
    /// The output is right but for the case of its letters.
    LetterCase,
    /// The answer is not in UTF-8 where the output differs from it.
    AnswerEncoding,
    /// The checker awarded only a part of the test's points.
    PartlyRight,
}

impl Outcome {
    /// Whether the run was accepted, or earned at least partial credit.
    pub(crate) fn earns_something(&self) -> bool {
        !self.failed() || self.passes_in_part || self.points > 0.0
    }

    /// Whether the verdict is anything but accepted.
    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// Whether the run exceeded a limit on time, memory, output or stack. Such a run is slow to
    /// repeat, and does not show whether the output would have been right.
    pub fn hit_a_limit(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit)
            || self.note == Some(Note::StackOverflow)
    }

    /// The kind of the crash, if there was one.
    pub fn fault(&self) -> Option<Fault> {
        self.crash.map(|crash| crash.fault)
    }

    /// Returns this outcome with the verdict, the points and the note replaced according to
    /// `result`.
    pub(crate) fn with_result(self, result: CheckerResult) -> Outcome {
        let CheckerResult { credit, note, difference, message } = result;
        Outcome {
            verdict: if credit.is_right() { Verdict::Accepted } else { Verdict::WrongAnswer },
            points: credit.points(),
            passes_in_part: matches!(credit, Credit::PassingPart(_)),
            note: match credit {
                Credit::Right(_) => None,
                Credit::Part(_) | Credit::PassingPart(_) => Some(Note::PartlyRight),
                Credit::Wrong => note,
            },
            difference,
            checker_message: message,
            ..self
        }
    }
}

/// Returns `[found, expected]`, each as one short line: the first word of the output that differs
/// from the answer, and the answer's word there. If no difference was recorded, returns the start
/// of the output and the checker's message.
pub fn found_and_expected(outcome: &Outcome) -> [String; 2] {
    let Some(difference) = &outcome.difference else {
        return [short_line(&outcome.output), short_line(&outcome.checker_message)];
    };
    let [expected, found] = &difference.words;
    [short_line(&decode_start(found)), short_line(&decode_start(expected))]
}

fn short_line(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    format!("{:.60}", words.join(" "))
}

/// What a checker says of one output. The default is a plain rejection.
#[derive(Default)]
pub struct CheckerResult {
    pub credit: Credit,
    pub note: Option<Note>,
    pub difference: Option<Difference>,
    pub message: String,
}

/// A checker's decision on one output, with the points earned. The variants are ordered from worst
/// to best, so any right output ranks above any partly right output.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Credit {
    #[default]
    Wrong,
    /// The output earns points, but the test counts as failed.
    Part(f64),
    /// The checker accepts the output, but awards it fewer points than the jury's answer. Kattis
    /// and DMOJ checkers may do this.
    PassingPart(f64),
    Right(f64),
}

impl Credit {
    /// The credit of an output that earns `share` (from 0 to 1) of the test's points.
    pub fn from_share(test: &Test, share: f64) -> Credit {
        if share >= 1.0 {
            Credit::Right(test.points)
        } else if share == 0.0 {
            Credit::Wrong
        } else {
            Credit::Part(share * test.points)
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

    /// Whether the output passes, or earns at least some points.
    pub fn earns_something(self) -> bool {
        match self {
            Credit::Wrong => false,
            Credit::Part(points) => points > 0.0,
            Credit::PassingPart(_) | Credit::Right(_) => true,
        }
    }
}
