//! What a language hands back from a successful build.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use contest_problem::Fault;

use crate::request::TraceSignal;

/// How to start a program that has been built.
#[derive(Clone, Default)]
pub struct Runnable {
    pub command: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// The source's name as tracebacks give it. The name is empty for a bare command.
    pub file_name: String,
    /// Bytes allowed over the memory limit, where the runtime enforces that limit itself.
    pub runtime_memory: u64,
    /// The paths that the program needs to read when it is confined.
    pub readable: Vec<PathBuf>,
    pub warnings: Vec<Warning>,
    pub trace_signal: Option<TraceSignal>,
}

/// A compiler's warning that points to a likely bug.
#[derive(Clone)]
pub struct Warning {
    /// The line of the source, counted from 1.
    pub line: u32,
    /// The bug that the warning suggests.
    pub fault: Fault,
    /// Whether the warning is always right. Any other is shown only if a run confirms it.
    pub is_sure: bool,
}

impl Runnable {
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
