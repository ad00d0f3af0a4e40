//! The verdicts that a program can get.

use std::fmt;

/// The outcome of a test, or of a whole submission. It displays as the usual abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Verdict {
    /// AC: the output is right, and came within the limits.
    Accepted,
    /// WA: the checker rejected the output.
    WrongAnswer,
    /// TLE: the program ran for too long.
    TimeLimit,
    /// MLE: the program used too much memory.
    MemoryLimit,
    /// OLE: the program printed too much.
    OutputLimit,
    /// RE: the program crashed, or exited with an error.
    RuntimeError,
    /// CE: the program could not be built.
    CompileError,
}

impl Verdict {
    /// Every way that a program can fail once it has been built.
    pub const FAILURES: [Verdict; 5] = [
        Verdict::WrongAnswer,
        Verdict::TimeLimit,
        Verdict::MemoryLimit,
        Verdict::OutputLimit,
        Verdict::RuntimeError,
    ];

    /// The key of the translated message with the verdict's full name.
    pub fn key(self) -> String {
        format!("verdict-{self}")
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::CompileError => "CE",
        })
    }
}
