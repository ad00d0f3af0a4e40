//! What one program has earned.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use contest_diagnose::Report;
use contest_judge::{Note, Outcome, outputs};
use contest_problem::{TestName, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub enum Mark {
    Judged(Box<Judged>),
    /// Nothing says which problem it is for.
    Unclear,
    /// The same, but by itself it has no main program or does nothing, so no mark rests on it.
    Idle,
    /// It is not the pupil's fault, and this is the reason.
    NotJudged(String),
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
    pub doubts: Vec<contest_problem::Doubt>,
    /// It failed its task's first test, and passes the samples of this one.
    pub seems_for: Option<usize>,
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
