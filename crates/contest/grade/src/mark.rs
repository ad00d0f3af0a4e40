//! What one program has earned.

use contest_diagnose::Report;
use contest_problem::Verdict;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub enum Mark {
    Judged(Box<Judged>),
    /// Nothing says which problem it is for.
    Unclear,
    /// It is not the pupil's fault, and this is the reason.
    NotJudged(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Judged {
    pub task: usize,
    pub points: f64,
    pub report: Report,
    /// It failed its task's first test, and passes the samples of this one.
    pub seems_for: Option<usize>,
}

impl Mark {
    /// The greater of two is the better mark.
    pub(crate) fn standing(&self) -> Option<(f64, bool)> {
        let Mark::Judged(judged) = self else { return None };
        Some((judged.points, judged.report.summary.verdict == Verdict::Accepted))
    }
}
