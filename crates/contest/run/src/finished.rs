//! Defines the result of running a process: how it ended, what it used and what it printed.

use std::fs::File;
use std::process::ExitStatus;
use std::time::Duration;

use crate::request::{CRASH_CODE, Limit};
use crate::trace::Trace;
use crate::{os, printed};

/// A process that has ended.
pub struct Finished {
    /// The exit code or the signal. A process that broke a limit was usually killed by us.
    pub status: ExitStatus,
    /// The limit that the process broke, if any.
    pub exceeded_limit: Option<Limit>,
    /// Whether the process was stopped for waiting too long. `exceeded_limit` is then
    /// `Limit::Time`.
    pub was_idle: bool,
    /// The user and system CPU time of the process and all its descendants.
    pub cpu: Duration,
    /// The wall-clock time from start to end.
    pub wall: Duration,
    /// The peak memory in bytes, where it can be measured.
    pub memory: Option<u64>,
    /// The largest stack size that we saw while the process ran, in bytes. Up to 1 MiB counts as 0.
    pub stack: u64,
    /// The standard output. The file is empty if the output went to another process.
    pub stdout: File,
    /// The standard error. The middle of a very long text is left out.
    pub stderr: String,
    /// The stack trace that the process printed when its time ran out, if its language supports
    /// that.
    pub trace: Option<Trace>,
}

impl Finished {
    /// Whether the process kept within its limits and exited with code 0.
    pub fn ended_well(&self) -> bool {
        self.exceeded_limit.is_none() && self.status.success()
    }

    /// The name of the signal that ended the process.
    pub fn signal(&self) -> Option<String> {
        os::signal_of(self.status)
    }

    /// Returns a message for the user: a line on how the process ended, followed by the start of
    /// its standard error.
    pub fn how_it_ended(&self) -> String {
        let ending = if let Some(limit) = self.exceeded_limit {
            tr!(limit.key())
        } else if let Some(signal) = self.signal() {
            tr!("ended-by-signal", signal)
        } else if self.status.code() == Some(CRASH_CODE) {
            // We make jury programs, such as checkers, exit with this code on an uncaught error.
            tr!("ended-by-crash")
        } else {
            tr!("ended-with-code", code = self.status.code().unwrap_or_default())
        };
        format!("{ending}\n{}", printed::kept(self.stderr.as_bytes())).trim_end().into()
    }
}
