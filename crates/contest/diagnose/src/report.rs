//! What is known about a judged program, as data that can be stored and read back.

use contest_judge::{Outcome, Summary};
use contest_problem::{NamedFiles, Test};
use serde::{Deserialize, Serialize};

use crate::findings::Inspection;
use crate::input_patterns::InputPattern;
use crate::output_patterns::OutputPattern;
use crate::small_change::{Fix, Unfinished};

/// How a program did on a problem, and why.
#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    /// The verdict, the score, and the time and memory used.
    pub summary: Summary,
    /// The causes of the verdict, as far as they were found.
    pub diagnosis: Diagnosis,
}

/// Why a program fails. An accepted program can have only an `inspection`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Diagnosis {
    /// The failure that the report shows.
    pub failure: Option<Failure>,
    /// The input and output files that the program expected, if it failed for lack of them.
    pub needs_files: Option<NamedFiles>,
    /// The names of the problem's known mistakes that fit.
    pub mistakes: Vec<String>,
    /// What the inputs of the failing tests share.
    pub patterns: Vec<InputPattern>,
    /// What the wrong outputs share.
    pub output_pattern: Option<OutputPattern>,
    /// The faulty lines.
    pub inspection: Inspection,
    /// A small change with which the program passes every test.
    pub fix: Option<Fix>,
    /// Why there may be a small change that was not found.
    pub unfinished: Option<Unfinished>,
}

/// The smallest failing input that was found.
#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    /// The input and its answer, under the name of the test that they came from.
    pub test: Test,
    /// What the program did on this input.
    pub outcome: Outcome,
    /// Whether the program gives different results on this input from run to run.
    pub is_flaky: bool,
    /// Whether the input was made smaller, and so is no longer that of the named test.
    pub is_shrunk: bool,
    /// The seed from which a generator produces exactly this input.
    pub seed: Option<u64>,
}

impl From<Summary> for Report {
    fn from(summary: Summary) -> Report {
        Report { summary, diagnosis: Diagnosis::default() }
    }
}

impl Diagnosis {
    /// The numbers of the lines that the findings and the fix point at, each once.
    pub fn faulty_lines(&self) -> Vec<u32> {
        let mut lines: Vec<u32> =
            self.inspection.findings.iter().map(|finding| finding.line).collect();
        if let Some(fix) = &self.fix
            && !lines.contains(&fix.line)
        {
            lines.push(fix.line);
        }
        lines
    }
}
