//! Defines the types that pass between the portable code and the system-specific code in `os/`: the
//! request to run a process, and the measurements that come back.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use contest_problem::Limits;

/// The interval at which we check a running program against its limits. One check is a tick.
pub const TICK: Duration = Duration::from_millis(15);
/// The largest file that a program or a compiler may write.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// The exit code that we make a jury program (such as a checker) use after an uncaught error. No
/// judge treats this code as a verdict. `JuryStart.java` and `JuryStart.cs` repeat the number.
pub const CRASH_CODE: i32 = 199;

/// One process to run.
#[derive(Default)]
pub struct ProcessRequest {
    pub command: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// The process's `TMPDIR`. We delete this folder, so a killed program leaves no files behind.
    pub temporary_folder: PathBuf,
    /// Whether the process runs in the user's current folder, and not in the temporary one.
    pub runs_in_current_folder: bool,
    /// The problem's output file, such as `output.txt`. `output_limit` applies to this file too.
    pub output_file: Option<PathBuf>,
    pub limits: Limits,
    /// The stack's size. `None` leaves the system's default.
    pub stack_bytes: Option<u64>,
    /// The maximum size of each output, in bytes.
    pub output_limit: u64,
    /// The sandbox's rules, if the process is confined. It may then write only in
    /// `temporary_folder`.
    pub confinement: Option<Confinement>,
    pub trace_signal: Option<TraceSignal>,
}

impl ProcessRequest {
    pub fn cannot_run_message(&self) -> String {
        tr!("cannot-run", program = self.command[0].display())
    }
}

/// The command that carries out a request. It starts either the program itself or the launcher,
/// which is a copy of our executable that enters the sandbox and then becomes the program.
pub struct PreparedCommand {
    pub command: Command,
    /// A random text that the launcher prints before its error message if it fails. The program
    /// never sees this text, so it cannot fake a failure of the launcher.
    pub launch_failure_prefix: Option<String>,
}

impl PreparedCommand {
    /// Returns a command that starts the program itself, with no launcher.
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
    /// The key of the translated message which says that this limit was exceeded.
    pub fn key(self) -> &'static str {
        match self {
            Limit::Time => "limit-Time",
            Limit::Memory => "limit-Memory",
            Limit::Output => "limit-Output",
        }
    }
}

/// A signal that makes a program print a stack trace. We send it when the time runs out, to learn
/// which line the program was on.
#[derive(Clone, Copy, PartialEq)]
pub enum TraceSignal {
    /// `SIGABRT`.
    Abort,
    /// `SIGQUIT`, for a runtime that prints its trace and exits.
    Quit,
    /// `SIGQUIT`, for a runtime that prints its trace to the standard output and keeps running. The
    /// trace is complete once `end_marker` has been printed.
    QuitAndContinue { end_marker: &'static str },
    /// `SIGSEGV`.
    BadAddress,
}

/// What one confined process may do.
#[cfg_attr(windows, allow(dead_code))]
pub struct Confinement {
    pub readable: Vec<PathBuf>,
    /// Folders that should appear empty to the process, if the system supports hiding them.
    pub hidden: Vec<PathBuf>,
    /// Whether the process may change file modes, as a compiler must to make its output executable.
    pub is_compiler: bool,
}

/// What we measure at one tick, over a process and all its descendants. Sizes are in bytes.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    pub stack: u64,
    /// Whether any thread is running, or is waiting only for a CPU core or for the disk.
    pub is_working: bool,
    /// Whether any thread waits on a pipe, as opposed to sleeping.
    pub is_on_pipe: bool,
    /// Whether the process that we started has ended, and has not been reaped yet.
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
