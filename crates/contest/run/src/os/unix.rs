//! Starts, measures and kills processes on Unix. `windows.rs` has the same functions.

#[cfg_attr(not(target_os = "linux"), path = "unconfined.rs")]
mod confine;
mod keeper;
mod launcher;
mod pipes;
#[cfg_attr(not(target_os = "linux"), path = "no_proc.rs")]
mod proc;
#[cfg(target_os = "linux")]
mod syscall_filter;

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{fs, io, thread};

use anyhow::Result;
use contest_problem::Limits;
use rustix::process::{self, Pid, Resource, Signal, WaitId, WaitIdOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use wait4::Wait4;

pub use self::confine::check_confinement;
pub use self::launcher::{launch_if_asked, prepare_command};
pub use self::pipes::{named_pipe, open_named_pipe, terminal, wide_pipe};
use crate::request::{
    MAX_FILE_BYTES, ProcessExit, ProcessRequest, Sample, TICK, TickAction, TraceSignal,
};

/// The key of a translated warning about what the judge cannot do on this system, if any.
pub const CAVEAT: Option<&str> = if cfg!(target_os = "linux") { None } else { Some("caveat-unix") };

/// The usual default on Linux. A program gets at least this stack, however low its memory limit.
const MIN_STACK_BYTES: u64 = 8 << 20;

/// The signals that we catch in order to clean up before exiting. `SIGHUP` is left out if it is
/// being ignored, as under `nohup`, so that it stays ignored.
pub fn termination_signals() -> Vec<i32> {
    let mut signals = vec![SIGINT, SIGTERM, SIGQUIT];
    if !proc::is_ignored(SIGHUP) {
        signals.push(SIGHUP);
    }
    signals
}

/// A process that has been started.
pub type ChildProcess = Child;

/// Starts `command` as the leader of a new process group.
pub fn spawn(mut command: Command, request: &ProcessRequest) -> Result<ChildProcess> {
    // The keeper, a helper process, kills the listed groups if we die. Holding the list's lock also
    // keeps other threads from starting programs while `spawn_with_stack` changes our stack limit.
    let mut groups = keeper::running_groups()?;
    let child = spawn_with_stack(command.process_group(0), request.stack_bytes)?;
    let pid = Pid::from_child(&child);
    groups.add(pid);
    // A sandboxed program also sets these limits on itself before it starts, in `launcher.rs`.
    #[cfg(target_os = "linux")]
    for (resource, limit) in launcher::hard_limits(request.limits.time.as_secs()) {
        let _ = process::prlimit(Some(pid), resource, limit);
    }
    Ok(child)
}

/// Starts `command` with a stack limit of `stack_bytes`. The limit must be set before the program
/// starts, so we set it on our own process, let the child inherit it, and then restore it.
fn spawn_with_stack(command: &mut Command, stack_bytes: Option<u64>) -> Result<Child> {
    let our_limit = process::getrlimit(Resource::Stack);
    let mut child_limit = our_limit;
    if let Some(bytes) = stack_bytes {
        let allowed = our_limit.maximum.unwrap_or(u64::MAX);
        child_limit.current = Some(bytes.max(MIN_STACK_BYTES).min(allowed));
    }
    let set_limit_result = process::setrlimit(Resource::Stack, child_limit);
    // On macOS only the main thread may change this limit, so a program there keeps the usual stack.
    if cfg!(target_os = "linux") {
        set_limit_result?;
    }
    let child = command.spawn();
    if set_limit_result.is_ok() {
        process::setrlimit(Resource::Stack, our_limit)?;
    }
    Ok(child?)
}

/// Waits for `child` to exit, and then kills any processes that it started. Every `TICK` until
/// then, `on_tick` gets a measurement of the process, and decides whether to signal or kill it.
pub fn wait(
    child: ChildProcess,
    memory_limit: u64,
    on_tick: impl FnMut(Sample) -> TickAction + Send,
) -> Result<ProcessExit> {
    let pid = Pid::from_child(&child);
    let (stop_sender, stop_receiver) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || supervise(pid, memory_limit, stop_receiver, on_tick));
        // `NOWAIT` leaves the child unreaped, so its id cannot be reused while we still signal it.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let exited = rustix::io::retry_on_intr(|| process::waitid(WaitId::Pid(pid), options));
        drop(stop_sender);
        exited
    })?;
    kill_with_group(pid);
    let mut groups = keeper::running_groups()?;
    // Unlist the group before `wait4` reaps the child and frees its id for reuse.
    groups.remove(pid);
    let wait4::ResUse { status, rusage } = child.wait4()?;
    groups.kill_orphans();
    let peak_memory = if rusage.maxrss > 0 { Some(rusage.maxrss) } else { None };
    Ok(ProcessExit { status, cpu: rusage.utime + rusage.stime, peak_memory })
}

/// Calls `on_tick` and does what it says, until the sender of `stop` is dropped.
fn supervise(
    pid: Pid,
    memory_limit: u64,
    stop: Receiver<()>,
    mut on_tick: impl FnMut(Sample) -> TickAction,
) {
    while stop.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        match on_tick(proc::sample(pid, memory_limit)) {
            TickAction::Continue => {}
            TickAction::Send(signal) => send_trace_signal(pid, signal),
            TickAction::Kill => return kill_with_group(pid),
        }
    }
}

/// Sends the signal that makes the program print a stack trace.
fn send_trace_signal(pid: Pid, signal: TraceSignal) {
    let signal = match signal {
        TraceSignal::Abort => Signal::ABORT,
        TraceSignal::Quit | TraceSignal::QuitAndContinue { .. } => Signal::QUIT,
        TraceSignal::BadAddress => Signal::SEGV,
    };
    let _ = process::kill_process(pid, signal);
}

/// Kills the process group of `leader`, and also `leader` itself, which may have left the group.
fn kill_with_group(leader: Pid) {
    let _ = process::kill_process_group(leader, Signal::KILL);
    let _ = process::kill_process(leader, Signal::KILL);
}

/// The name of the signal that ended a process, or its number if it has no name.
pub fn signal_of(status: ExitStatus) -> Option<String> {
    let number = status.signal()?;
    Some(signal_hook::low_level::signal_name(number).map_or(number.to_string(), String::from))
}

/// Returns the flag, such as `-v`, of each `ulimit` setting that is too low to let a program use
/// all of `limits`.
pub fn shell_limits(limits: Limits) -> Vec<&'static str> {
    // A program needs more address space than memory: we assume twice as much, plus its libraries.
    const LIBRARY_ADDRESS_BYTES: u64 = 512 << 20;
    let address_bytes = 2 * limits.memory + LIBRARY_ADDRESS_BYTES;
    let mut flags = Vec::new();
    for (flag, allowed, needed) in [
        ("-v", process::getrlimit(Resource::As).current, address_bytes),
        ("-d", process::getrlimit(Resource::Data).current, address_bytes),
        ("-s", process::getrlimit(Resource::Stack).maximum, limits.memory),
        ("-t", process::getrlimit(Resource::Cpu).maximum, limits.time.as_secs() + 1),
        ("-f", process::getrlimit(Resource::Fsize).maximum, MAX_FILE_BYTES),
    ] {
        if allowed.is_some_and(|allowed| allowed < needed) {
            flags.push(flag);
        }
    }
    flags
}

/// The judge's own peak memory in bytes. Linux reports at least this value as the peak of any child
/// that we start, so a child's peak is meaningful only above it.
pub fn judge_peak_memory() -> u64 {
    proc::our_peak_memory().unwrap_or(0)
}

/// The free space on the disk that holds `folder`, if its file system reports a size.
pub fn free_bytes(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// Lets everyone read and run `file`.
pub fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, fs::Permissions::from_mode(0o755))
}
