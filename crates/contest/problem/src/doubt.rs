//! Reasons to suspect a problem. Programs are still judged and given their points.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::fault::Fault;

/// A reason to suspect a problem. It displays in the language of the command.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Doubt {
    /// The package holds this test, but its settings do not list it.
    UnlistedTest(String),
    /// This file looks like the settings of another judge.
    OtherSettings(String),
    /// The validator rejects most inputs that were drawn for a group.
    ValidatorRejectsMost {
        /// The group's name.
        group: String,
        /// The end of the validator's message.
        said: String,
    },
    /// The problem has no tests but the samples.
    OnlySamples,
    /// The answers are not in UTF-8, and their encoding cannot be told.
    UnknownEncoding,
    /// All the tests have the same answer.
    OneAnswer,
    /// The checker accepts the first word of the answer alone, on this test.
    CheckerTakesAPart(String),
    /// The checker accepts other values in place of the answer's, on this test.
    CheckerTakesOtherValues(String),
    /// An accepted output has other indents than the answer, on this test.
    IndentsDiffer(String),
    /// The solution fails on an input that the shape allows.
    SolutionFailsOnInput {
        /// The solution's name.
        file: String,
        /// The input, on one line.
        input: String,
        /// The end of the solution's error output.
        said: String,
    },
    /// Nothing uses this source, which may be a checker.
    UnusedSource(String),
    /// A dialogue was rejected only because its log differs from the solution's.
    LogDiffers,
    /// This right solution runs out of time here.
    SlowSolution(String),
    /// No right solution, such as this one, runs here.
    NoSolutionRuns(String),
    /// Run-time checks stop the solution that gave the answers.
    FaultySolution {
        /// The solution's name.
        file: String,
        /// The line on which the checks stop the solution.
        line: u32,
        /// What the checks found.
        fault: Fault,
    },
    /// Only digits, rounding or letter case cost some programs their points.
    NearMiss {
        /// The programs.
        files: Vec<String>,
        /// The key of `problem.toml` that would allow their outputs.
        key: String,
    },
    /// These programs are right but for printing fewer digits than the tolerance needs.
    FewDigits(Vec<String>),
    /// Nobody passes a test, and two different programs crash on that test alone.
    ClassCrashes {
        /// The test's name.
        test: String,
        /// The two programs.
        files: [String; 2],
    },
    /// Nobody passes a test, and two different programs print the same on it.
    ClassAgrees {
        /// The test's name.
        test: String,
        /// The two programs.
        files: [String; 2],
        /// What the programs print, and then what the answer has there.
        outputs: [String; 2],
    },
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Doubt::UnlistedTest(file) => tr!("doubt-unlisted-test", file),
            Doubt::OtherSettings(file) => tr!("doubt-other-settings", file),
            Doubt::ValidatorRejectsMost { group, said } => {
                tr!("doubt-validator-rejects-most", group, said)
            }
            Doubt::OnlySamples => tr!("doubt-only-samples"),
            Doubt::UnknownEncoding => tr!("doubt-unknown-encoding"),
            Doubt::OneAnswer => tr!("doubt-one-answer"),
            Doubt::CheckerTakesAPart(test) => tr!("doubt-checker-takes-a-part", test),
            Doubt::CheckerTakesOtherValues(test) => tr!("doubt-checker-takes-other-values", test),
            Doubt::IndentsDiffer(test) => tr!("doubt-indents-differ", test),
            Doubt::SolutionFailsOnInput { file, input, said } => {
                tr!("doubt-solution-fails-on-input", file, input, said)
            }
            Doubt::FewDigits(files) => tr!("doubt-few-digits", files = files.join(", ")),
            Doubt::ClassCrashes { test, files: [first, second] } => {
                tr!("doubt-class-crashes", test, one = first, other = second)
            }
            Doubt::UnusedSource(file) => tr!("doubt-source-has-no-role", file),
            Doubt::LogDiffers => tr!("doubt-log-differs"),
            Doubt::SlowSolution(file) => tr!("doubt-solution-is-slow", file),
            Doubt::NoSolutionRuns(file) => tr!("doubt-no-solution-runs", file),
            Doubt::FaultySolution { file, line, fault } => {
                tr!("doubt-solution-has-fault", file, line, fault = tr!(fault.key()))
            }
            Doubt::NearMiss { files, key } => {
                let option = format!("--{}", key.replace('_', "-"));
                tr!("doubt-near-miss", files = files.join(", "), key, option)
            }
            Doubt::ClassAgrees { test, files: [first, second], outputs: [found, expected] } => {
                let outputs = tr!("found-and-expected", found, expected);
                tr!("doubt-class-agrees", test, one = first, other = second, outputs)
            }
        })
    }
}
