//! How a process ended, and what it used.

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
    /// Whether the process ran out of time by waiting, and not by computing.
    pub was_idle: bool,
    /// User and system time, with that of the process's descendants.
    pub cpu: Duration,
    /// The time by the clock from the start to the end.
    pub wall: Duration,
    /// The peak memory in bytes, where it can be measured.
    pub memory: Option<u64>,
    /// The largest stack in any sample, in bytes. A small stack counts as 0.
    pub stack: u64,
    /// The standard output. The file is empty if the output went to another process.
    pub stdout: File,
    /// The standard error. The middle of a very long text is left out.
    pub stderr: String,
    /// Where the process was when its time ran out, if its language can tell that.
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

    /// A line for the user on how the process ended, and then the start of its standard error.
    pub fn how_it_ended(&self) -> String {
        let ending = if let Some(limit) = self.exceeded_limit {
            tr!(limit.key())
        } else if let Some(signal) = self.signal() {
            tr!("ended-by-signal", signal)
        } else if self.status.code() == Some(CRASH_CODE) {
            tr!("ended-by-crash")
        } else {
            tr!("ended-with-code", code = self.status.code().unwrap_or_default())
        };
        format!("{ending}\n{}", printed::kept(self.stderr.as_bytes())).trim_end().into()
    }
}
