//! What is known of a judged program. It can be stored and read back.

use contest_judge::{Outcome, Summary};
use contest_problem::{NamedFiles, Test};
use serde::{Deserialize, Serialize};

use crate::findings::Inspection;
use crate::outputs::OutputPattern;
use crate::patterns::InputPattern;
use crate::small_change::{Fix, Unfinished};

#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    pub summary: Summary,
    pub diagnosis: Diagnosis,
}

/// Why a program fails.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Diagnosis {
    pub failure: Option<Failure>,
    /// The program failed for want of these.
    pub needs_files: Option<NamedFiles>,
    /// The names of the problem's known mistakes that fit.
    pub mistakes: Vec<String>,
    pub patterns: Vec<InputPattern>,
    pub output_pattern: Option<OutputPattern>,
    pub inspection: Inspection,
    pub fix: Option<Fix>,
    /// Why there may be a small change that was not found.
    pub unfinished: Option<Unfinished>,
}

/// The smallest failing input that was found.
#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    pub test: Test,
    pub outcome: Outcome,
    /// Whether it gives different results from run to run.
    pub is_flaky: bool,
    /// Whether it is our own smaller input, and no longer the test whose name it has.
    pub is_shrunk: bool,
    /// The seed from which a generator makes just this input.
    pub seed: Option<u64>,
}

impl From<Summary> for Report {
    fn from(summary: Summary) -> Report {
        Report { summary, diagnosis: Diagnosis::default() }
    }
}

impl Diagnosis {
    /// The lines that it points at.
    pub fn faulty_lines(&self) -> Vec<u32> {
        let mut lines: Vec<u32> =
            self.inspection.findings.iter().map(|finding| finding.line).collect();
        lines.extend(self.fix.as_ref().map(|fix| fix.line).filter(|line| !lines.contains(line)));
        lines
    }
}
