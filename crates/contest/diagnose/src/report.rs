//! Defines the report on a judged program: its verdict and the diagnosis of why it fails. The
//! report is plain data that can be stored and read back. Another crate puts it into words.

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

/// Why a program fails. For an accepted program, every field but `inspection` is empty.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Diagnosis {
    /// The one failing input that the report displays.
    pub failure: Option<Failure>,
    /// The input and output files that the program expected, if it failed for lack of them.
    pub needs_files: Option<NamedFiles>,
    /// The names of the known mistakes (common errors that the problem lists) that match the
    /// program's behaviour.
    pub mistakes: Vec<String>,
    /// What the inputs of the failing tests share.
    pub patterns: Vec<InputPattern>,
    /// What the wrong outputs share.
    pub output_pattern: Option<OutputPattern>,
    /// The faulty lines of the source, found from crashes, warnings and run-time checks.
    pub inspection: Inspection,
    /// A small change with which the program passes every test.
    pub fix: Option<Fix>,
    /// Why the search for `fix` did not run or stopped early, if so.
    pub unfinished: Option<Unfinished>,
}

/// The smallest failing input that was found.
#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    /// The input and its answer. A shrunk input keeps the name of the test that it was made from.
    pub test: Test,
    /// What the program did on this input.
    pub outcome: Outcome,
    /// Whether the program gives different results on this input from run to run.
    pub is_flaky: bool,
    /// Whether the input was made smaller, and so differs from the original test of that name.
    pub is_shrunk: bool,
    /// The seed from which the stress test's generator produces exactly this input, if there is
    /// one.
    pub seed: Option<u64>,
}

impl From<Summary> for Report {
    fn from(summary: Summary) -> Report {
        Report { summary, diagnosis: Diagnosis::default() }
    }
}

impl Diagnosis {
    /// Returns the numbers of the lines that `inspection` and `fix` point at, without duplicates.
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
