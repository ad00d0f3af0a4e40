//! Warnings ("doubts") that a problem's tests, checker or settings may be wrong. A doubt does not
//! stop the judging: programs still get their points.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::fault::Fault;

/// A warning that a problem may be wrong. `Display` translates it into the user's language.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Doubt {
    /// The problem's package contains this test file, but the package's settings do not list it.
    UnlistedTest(String),
    /// This file looks like the settings of another judge.
    OtherSettings(String),
    /// The validator rejects most of the random inputs that were generated for a group of tests.
    ValidatorRejectsMost {
        /// The group's name.
        group: String,
        /// The end of the validator's message.
        said: String,
    },
    /// The problem has no tests but the samples.
    OnlySamples,
    /// The answers are not in UTF-8, and we cannot detect their encoding.
    UnknownEncoding,
    /// All the tests have the same answer.
    OneAnswer,
    /// On the named test, the checker accepts an output that is only the answer's first word. So
    /// the checker may not notice missing output.
    CheckerTakesAPart(String),
    /// On the named test, the checker accepts the answer with its values changed. So the checker
    /// may be reading the jury's answer instead of the output.
    CheckerTakesOtherValues(String),
    /// On the named test, an accepted output is indented differently from the answer. That matters
    /// if the answer is a picture made of characters.
    IndentsDiffer(String),
    /// The jury's solution fails on an input that the problem's [`Shape`](crate::Shape) allows.
    SolutionFailsOnInput {
        /// The solution's name.
        file: String,
        /// The input, on one line.
        input: String,
        /// The end of the solution's error output.
        said: String,
    },
    /// The problem's settings do not use this source file, which may be a forgotten checker.
    UnusedSource(String),
    /// The interactor accepted a program, but the program got WA because the interactor's log
    /// differs from the log of the jury's solution.
    LogDiffers,
    /// This reference solution exceeds the time limit on this machine.
    SlowSolution(String),
    /// None of the reference solutions runs on this machine. The string names one of them.
    NoSolutionRuns(String),
    /// The solution that produced the answers fails when it runs with run-time checks.
    FaultySolution {
        /// The solution's name.
        file: String,
        /// The line on which the checks stop the solution.
        line: u32,
        /// What the checks found.
        fault: Fault,
    },
    /// Some programs lose points only because of their number of digits, rounding or letter case.
    NearMiss {
        /// The programs.
        files: Vec<String>,
        /// The key of `problem.toml` that would allow their outputs.
        key: String,
    },
    /// These programs would be right, but they print too few decimal places for the allowed error.
    FewDigits(Vec<String>),
    /// No program in the class passes a test, and two different programs crash on that test alone.
    /// So the test's input may be wrong.
    ClassCrashes {
        /// The test's name.
        test: String,
        /// The two programs.
        files: [String; 2],
    },
    /// No program in the class passes a test, and two different programs print the same output on
    /// it. So the test's answer may be wrong.
    ClassAgrees {
        /// The test's name.
        test: String,
        /// The two programs.
        files: [String; 2],
        /// What the programs print, and what the jury's answer has in the same place.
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
                // Each such key of `problem.toml` has a command-line option of the same name.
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
