//! What one program has earned.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use contest_diagnose::Report;
use contest_judge::{Note, Outcome, outputs};
use contest_problem::{Doubt, TestName, Verdict};
use serde::{Deserialize, Serialize};

use crate::file::Fault;

#[derive(Clone, Serialize, Deserialize)]
pub enum Mark {
    Judged(Box<Judged>),
    /// Neither its name nor the samples say which problem it is for.
    Unclear {
        /// The tasks whose samples it passes: none, or several.
        passed: Vec<usize>,
    },
    /// It is never stored, since the cause may be mended.
    #[serde(skip)]
    NotJudged(Fault),
}

impl Mark {
    pub fn judged(&self) -> Option<&Judged> {
        if let Mark::Judged(judged) = self { Some(judged) } else { None }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Judged {
    pub task: usize,
    pub points: f64,
    pub report: Report,
    /// Each test, and how it went if it was run.
    pub runs: Vec<(TestName, Option<Run>)>,
    /// What was in doubt about the problem by the time that it had been judged.
    pub doubts: Vec<Doubt>,
    /// It fails on its own task, and passes the samples of this one.
    pub passes_samples_of: Option<usize>,
    /// The module names of the other sources that it is built with.
    pub linked: Vec<String>,
    /// The name that we gave its file, which compilers and tracebacks use.
    pub file_name: String,
}

impl Judged {
    pub fn tests_passed(&self) -> usize {
        self.runs.iter().filter(|(_, run)| run.as_ref().is_some_and(|run| !run.failed())).count()
    }

    pub fn tests_failed(&self) -> usize {
        self.runs.iter().filter(|(_, run)| run.as_ref().is_some_and(Run::failed)).count()
    }

    /// Why its failure may come from what this machine lacks, and not from a mistake.
    pub fn may_be_our_lack(&self) -> Option<Fault> {
        if let Some(error) =
            self.report.summary.compile_error.as_ref().filter(|error| error.may_need_other_compiler)
        {
            return Some(Fault::OtherCompiler(error.first_error().into()));
        }
        self.runs.iter().find_map(|(_, run)| match &run.as_ref()?.note {
            Some(Note::MissingPackage(name)) => Some(Fault::MissingPackage(name.clone())),
            _ => None,
        })
    }

    /// A compiler's message or a traceback, with the pupil's own name for the file.
    pub fn with_own_name(&self, text: &str, own_name: &str) -> String {
        text.replace(&self.file_name, own_name)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub verdict: Verdict,
    pub cpu: Duration,
    pub note: Option<Note>,
    /// If it printed something wrong: a hash of that, what it has, and what is expected there.
    pub wrong_output: Option<(u64, [String; 2])>,
}

impl Run {
    pub fn of(outcome: &Outcome) -> Run {
        let is_wrong = outcome.verdict == Verdict::WrongAnswer && outcome.points == 0.0;
        let wrong_output = (is_wrong && !outcome.output.trim().is_empty()).then(|| {
            let mut hasher = DefaultHasher::new();
            let [found, _] = outputs(outcome);
            // Two right programs seldom print a fraction with the same digits.
            for word in outcome.output.split_whitespace().chain([&*found]) {
                let fraction = word.parse::<f64>().ok().filter(|_| word.contains('.'));
                fraction.map_or(word.into(), |value| format!("{value:.3e}")).hash(&mut hasher);
            }
            (hasher.finish(), outputs(outcome))
        });
        Run { verdict: outcome.verdict, cpu: outcome.cpu, note: outcome.note.clone(), wrong_output }
    }

    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }
}
