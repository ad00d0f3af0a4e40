//! Defines the result of a successful build: the command that starts the program, and the
//! compiler's warnings.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use contest_problem::Fault;

use crate::request::TraceSignal;

/// How to start a program that has been built.
#[derive(Clone, Default)]
pub struct Runnable {
    pub command: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// The source's file name, as it appears in tracebacks. The name is empty for a bare command (a
    /// command line that we did not build).
    pub file_name: String,
    /// How many bytes the process may use above the memory limit, for the overhead of a runtime
    /// such as the JVM or the sanitizers.
    pub runtime_memory: u64,
    /// The paths that the program needs to read in the sandbox.
    pub readable: Vec<PathBuf>,
    pub warnings: Vec<Warning>,
    /// The signal that makes the program print a stack trace, which we send when its time runs out.
    pub trace_signal: Option<TraceSignal>,
}

/// A compiler's warning that points to a likely bug.
#[derive(Clone)]
pub struct Warning {
    /// The line of the source, counted from 1.
    pub line: u32,
    /// The bug that the warning suggests.
    pub fault: Fault,
    /// Whether the warning always means a bug. If not, we show it only when a run confirms the bug.
    pub is_sure: bool,
}

impl Runnable {
    /// `source` is the path of the source file, and `command` is the command line to run.
    pub fn new(source: &Path, command: &[&dyn AsRef<OsStr>]) -> Runnable {
        Runnable {
            command: command.iter().map(|word| word.as_ref().into()).collect(),
            file_name: source.file_name().unwrap_or_default().to_string_lossy().into(),
            ..Runnable::default()
        }
    }

    /// Adds a variable to the program's environment.
    pub fn with_variable(mut self, name: &'static str, value: impl Into<OsString>) -> Runnable {
        self.environment.push((name, value.into()));
        self
    }
}
