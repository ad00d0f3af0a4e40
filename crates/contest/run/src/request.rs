//! What is asked of the operating system, and what it reports back.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use contest_problem::Limits;

/// How often a running program is checked against its limits.
pub const TICK: Duration = Duration::from_millis(15);
/// The largest file that a program or a compiler may write.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// A problem's own program ends with this after an uncaught error. No judge takes it for a
/// verdict. The two `JuryStart` files use it too.
pub const CRASH_CODE: i32 = 199;

/// One process to run.
#[derive(Default)]
pub struct Request {
    pub command: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// What a killed program leaves there goes away with our scratch folder.
    pub temporary_folder: PathBuf,
    /// Whether it runs in the user's own folder, and not in the temporary one.
    pub keeps_users_folder: bool,
    /// A file that the program may write, held to the output limit too.
    pub output_file: Option<PathBuf>,
    pub limits: Limits,
    /// In bytes. `None` leaves the system's own.
    pub stack: Option<u64>,
    pub output_limit: u64,
    /// With it, the temporary folder is the only one that the program may write.
    pub confinement: Option<Confinement>,
    pub trace_signal: Option<TraceSignal>,
}

/// A limit that a process can break.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Time,
    Memory,
    Output,
}

impl Limit {
    /// The key of the words that say it was broken.
    pub fn key(self) -> &'static str {
        match self {
            Limit::Time => "limit-Time",
            Limit::Memory => "limit-Memory",
            Limit::Output => "limit-Output",
        }
    }
}

/// A signal that makes a program print which line it is on. It is sent when the time runs out.
#[derive(Clone, Copy)]
pub enum TraceSignal {
    Abort,
    /// If the runtime goes on after it, these are the last words that we need from it.
    Quit(Option<&'static str>),
    BadAddress,
}

/// What one process may do.
#[cfg_attr(windows, allow(dead_code))]
pub struct Confinement {
    pub readable: Vec<PathBuf>,
    /// Folders that look empty to it, where the system allows that.
    pub hidden: Vec<PathBuf>,
    /// A compiler has to mark its output as a program. Nothing else may change a file's mode.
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
    /// Whether one of them waits on a pipe, as against sleeping.
    pub is_on_pipe: bool,
    /// Whether the first process has ended, and has not been reaped yet.
    pub has_exited: bool,
}

/// What to do with a process after a sample.
pub enum Order {
    GoOn,
    /// Windows has no such signals, and ends the process instead.
    Send(#[cfg_attr(windows, allow(dead_code))] TraceSignal),
    Kill,
}

pub struct Ended {
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_memory: Option<u64>,
}
