//! Defines a *mark*: the result of judging one pupil's program. Marks are saved between runs.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use contest_diagnose::Report;
use contest_judge::{Note, Outcome, found_and_expected};
use contest_problem::{Doubt, TestName, Verdict};
use serde::{Deserialize, Serialize};

use crate::file::JudgingFault;

/// The result of trying to judge one program.
#[derive(Clone, Serialize, Deserialize)]
pub enum Mark {
    Judged(Box<Judged>),
    /// Neither the program's name nor the samples say which problem it is for.
    Unclear {
        /// The tasks whose samples the program passes: none, or several.
        passed: Vec<usize>,
    },
    /// The program could not be judged. This is never saved, since the cause may be fixed by the
    /// next run.
    #[serde(skip)]
    NotJudged(JudgingFault),
}

impl Mark {
    pub fn judged(&self) -> Option<&Judged> {
        if let Mark::Judged(judged) = self { Some(judged) } else { None }
    }
}

/// A program's result on the task that it is for.
#[derive(Clone, Serialize, Deserialize)]
pub struct Judged {
    pub task: usize,
    pub points: f64,
    pub report: Report,
    /// Each test's name and result, in order. The result is `None` if the test was not run.
    pub runs: Vec<(TestName, Option<TestRun>)>,
    /// The reasons to suspect the problem itself that were known when this program had been judged.
    pub doubts: Vec<Doubt>,
    /// If the program fails `task`, the index of another task whose samples it passes.
    pub passes_samples_of: Option<usize>,
    /// The module names of the other sources that the program is built with.
    pub linked: Vec<String>,
    /// The name under which we compiled the source, such as `solution.py`. Compiler messages and
    /// tracebacks use this name.
    pub file_name: String,
}

impl Judged {
    pub fn verdict(&self) -> Verdict {
        self.report.summary.verdict
    }

    /// The tests that were run, in order.
    pub fn finished_runs(&self) -> impl Iterator<Item = &TestRun> {
        self.runs.iter().filter_map(|(_, run)| run.as_ref())
    }

    pub fn tests_passed(&self) -> usize {
        self.finished_runs().filter(|run| !run.failed()).count()
    }

    pub fn tests_failed(&self) -> usize {
        self.finished_runs().filter(|run| run.failed()).count()
    }

    /// The compiler or package that this machine lacks, if that may be why the program fails.
    pub fn missing_tool(&self) -> Option<JudgingFault> {
        if let Some(error) = &self.report.summary.compile_error
            && error.may_need_other_compiler
        {
            return Some(JudgingFault::OtherCompiler(error.first_error().into()));
        }
        self.finished_runs().find_map(|run| match &run.note {
            Some(Note::MissingPackage(name)) => Some(JudgingFault::MissingPackage(name.clone())),
            _ => None,
        })
    }

    /// Replaces `self.file_name` in `text`, a compiler message or a traceback, with the pupil's own
    /// name for the file.
    pub fn with_original_name(&self, text: &str, original_name: &str) -> String {
        text.replace(&self.file_name, original_name)
    }
}

/// What is kept of a program's outcome on one test.
#[derive(Clone, Serialize, Deserialize)]
pub struct TestRun {
    pub verdict: Verdict,
    pub cpu: Duration,
    pub note: Option<Note>,
    /// For a wrong answer with some output: a hash of the output, and excerpts of what was found
    /// and what was expected. Equal hashes show that different programs agree against the jury's
    /// answer.
    pub wrong_output: Option<(u64, [String; 2])>,
}

impl TestRun {
    pub fn of(outcome: &Outcome) -> TestRun {
        let is_wrong = outcome.verdict == Verdict::WrongAnswer && outcome.points == 0.0;
        let wrong_output = if is_wrong && !outcome.output.trim().is_empty() {
            Some((hash_output(outcome), found_and_expected(outcome)))
        } else {
            None
        };
        TestRun {
            verdict: outcome.verdict,
            cpu: outcome.cpu,
            note: outcome.note.clone(),
            wrong_output,
        }
    }

    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }
}

/// Hashes a program's output, so that equal answers get equal hashes. Real numbers are rounded
/// first, since two correct programs seldom print exactly the same digits.
fn hash_output(outcome: &Outcome) -> u64 {
    let mut hasher = DefaultHasher::new();
    let [found, _expected] = found_and_expected(outcome);
    // The excerpt is included because `outcome.output` may be cut off before the first difference.
    for word in outcome.output.split_whitespace().chain([&*found]) {
        match word.parse::<f64>() {
            Ok(fraction) if word.contains('.') => format!("{fraction:.3e}").hash(&mut hasher),
            _ => word.hash(&mut hasher),
        }
    }
    hasher.finish()
}
