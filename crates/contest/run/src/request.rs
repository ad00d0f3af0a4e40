//! What we ask of the operating system, and what it reports back.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use contest_problem::Limits;

/// How often a running program is checked against its limits.
pub const TICK: Duration = Duration::from_millis(15);
/// The largest file that a program or a compiler may write.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// The exit code of a jury program after an uncaught error. No judge takes this code for a verdict.
/// `JuryStart.java` and `JuryStart.cs` hold the same number.
pub const CRASH_CODE: i32 = 199;

/// One process to run.
#[derive(Default)]
pub struct ProcessRequest {
    pub command: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// The process's `TMPDIR`. What a killed program leaves there goes with our scratch folder.
    pub temporary_folder: PathBuf,
    /// Whether the process runs in the user's current folder, and not in the temporary one.
    pub runs_in_current_folder: bool,
    /// A file that the program may write, which is held to the output limit too.
    pub output_file: Option<PathBuf>,
    pub limits: Limits,
    /// The stack's size. `None` leaves the system's default.
    pub stack_bytes: Option<u64>,
    pub output_limit: u64,
    /// A confined process may write only in the temporary folder.
    pub confinement: Option<Confinement>,
    pub trace_signal: Option<TraceSignal>,
}

impl ProcessRequest {
    pub fn cannot_run_message(&self) -> String {
        tr!("cannot-run", program = self.command[0].display())
    }
}

/// The command that carries out a request, either directly or through the launcher.
pub struct PreparedCommand {
    pub command: Command,
    /// If the launcher fails, the standard error starts with this random text. The program never
    /// sees the text, so it cannot pass its own failure off as ours.
    pub launch_failure_prefix: Option<String>,
}

impl PreparedCommand {
    /// Starts the program itself, with no launcher.
    pub fn direct(request: &ProcessRequest) -> PreparedCommand {
        let mut command = Command::new(&request.command[0]);
        command.args(&request.command[1..]);
        PreparedCommand { command, launch_failure_prefix: None }
    }
}

/// A limit that a process can break.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    /// The process used too much CPU time, or was idle for too long.
    Time,
    /// The process and its descendants together held too much memory.
    Memory,
    /// The standard output, the standard error or the output file grew too long.
    Output,
}

impl Limit {
    /// The key of the text which says that this limit was broken.
    pub fn key(self) -> &'static str {
        match self {
            Limit::Time => "limit-Time",
            Limit::Memory => "limit-Memory",
            Limit::Output => "limit-Output",
        }
    }
}

/// A signal that makes a program print which line it is on. We send it when the time runs out.
#[derive(Clone, Copy, PartialEq)]
pub enum TraceSignal {
    /// `SIGABRT`.
    Abort,
    /// `SIGQUIT`, for a runtime that prints its trace and exits.
    Quit,
    /// `SIGQUIT`, for a runtime that prints its trace to the standard output and keeps running. We
    /// have all that we need once `end_marker` is printed.
    QuitAndContinue { end_marker: &'static str },
    /// `SIGSEGV`.
    BadAddress,
}

/// What one confined process may do.
#[cfg_attr(windows, allow(dead_code))]
pub struct Confinement {
    pub readable: Vec<PathBuf>,
    /// Folders that look empty to the process, where the system allows that.
    pub hidden: Vec<PathBuf>,
    /// A compiler has to mark its output as executable. No other process may change a file's mode.
    pub is_compiler: bool,
}

/// A process and its descendants at one moment.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    pub stack: u64,
    /// Whether any thread is running, or would be if the machine let it.
    pub is_working: bool,
    /// Whether any thread waits on a pipe, as opposed to sleeping.
    pub is_on_pipe: bool,
    /// Whether the first process has ended, and has not been reaped yet.
    pub has_exited: bool,
}

/// What to do with a process after a sample.
pub enum TickAction {
    Continue,
    /// Send a trace signal. Windows has no such signals, and kills the process instead.
    Send(#[cfg_attr(windows, allow(dead_code))] TraceSignal),
    Kill,
}

/// What the system reports when a process is reaped.
pub struct ProcessExit {
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_memory: Option<u64>,
}
