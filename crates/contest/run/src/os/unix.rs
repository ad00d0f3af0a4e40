//! Process control where there are process groups and `wait4`.

#[cfg_attr(not(target_os = "linux"), path = "unconfined.rs")]
mod confine;
mod keeper;
mod launcher;
mod proc;

use std::fs::File;
use std::io::{PipeReader, PipeWriter};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use anyhow::Result;
use contest_problem::Limits;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use wait4::Wait4;

pub use self::confine::check_confinement;
pub use self::launcher::{command, launch_if_asked};
use crate::request::{Ended, MAX_FILE_BYTES, Order, Request, Sample, TICK, TraceSignal};

/// The key of a text on what the judge cannot do on this system.
pub const CAVEAT: Option<&str> = if cfg!(target_os = "linux") { None } else { Some("caveat-unix") };

/// Under `nohup` a hang-up is ignored, and stays so.
pub fn ending_signals() -> Vec<i32> {
    let hang_up = (!proc::is_ignored(SIGHUP)).then_some(SIGHUP);
    [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up).collect()
}

/// A process that has been started.
pub type Process = Child;

/// Starts `command` as the leader of a group of processes.
///
/// A child inherits our own limits. The stack's has to be in place before the program starts,
/// so we take it on for that moment. The lock keeps other threads from starting programs then.
pub fn spawn(mut command: Command, request: &Request) -> Result<Child> {
    let mut running = keeper::running()?;
    let own = process::getrlimit(Resource::Stack);
    let wanted = request.stack.map(|bytes| bytes.max(8 << 20).min(own.maximum.unwrap_or(u64::MAX)));
    let raised =
        process::setrlimit(Resource::Stack, Rlimit { current: wanted.or(own.current), ..own });
    // On macOS only the main thread may change this limit, so a program there keeps the usual stack.
    if cfg!(target_os = "linux") {
        raised?;
    }
    let child = command.process_group(0).spawn();
    if raised.is_ok() {
        process::setrlimit(Resource::Stack, own)?;
    }
    let child = child?;
    running.add(Pid::from_child(&child));
    // A confined program gets these from its launcher, before it starts.
    #[cfg(target_os = "linux")]
    for (resource, limit) in launcher::limits(request.limits.time.as_secs()) {
        let _ = process::prlimit(Some(Pid::from_child(&child)), resource, limit);
    }
    Ok(child)
}

/// Waits for `child`, and ends whatever it started. Every tick, `order` says what to do with it.
pub fn wait(
    child: Child,
    memory_limit: u64,
    mut order: impl FnMut(Sample) -> Order + Send,
) -> Result<Ended> {
    let pid = Pid::from_child(&child);
    let kill = || {
        let _ = process::kill_process_group(pid, Signal::KILL);
        let _ = process::kill_process(pid, Signal::KILL);
    };
    let (running, watched) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while watched.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let signal = match order(proc::sample(pid, memory_limit)) {
                    Order::GoOn => continue,
                    Order::Send(TraceSignal::Abort) => Signal::ABORT,
                    Order::Send(TraceSignal::Quit(_)) => Signal::QUIT,
                    Order::Send(TraceSignal::BadAddress) => Signal::SEGV,
                    Order::Kill => return kill(),
                };
                let _ = process::kill_process(pid, signal);
            }
        });
        // Not reaped yet, so that its id stays its own for as long as we signal it.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let exited = rustix::io::retry_on_intr(|| process::waitid(WaitId::Pid(pid), options));
        drop(running);
        exited
    })?;
    kill();
    let mut running = keeper::running()?;
    running.remove(pid);
    let wait4::ResUse { status, rusage } = child.wait4()?;
    running.end_orphans();
    let peak_memory = Some(rusage.maxrss).filter(|&bytes| bytes > 0);
    Ok(Ended { status, cpu: rusage.utime + rusage.stime, peak_memory })
}

pub fn signal_of(status: ExitStatus) -> Option<String> {
    let name = |number| signal_hook::low_level::signal_name(number).map(String::from);
    status.signal().map(|number| name(number).unwrap_or(number.to_string()))
}

/// The flags of `ulimit` by which we can give a program less than these limits promise.
pub fn shell_limits(limits: Limits) -> Vec<&'static str> {
    // A program reserves more addresses than it fills, and its libraries take some too.
    let addresses = 2 * limits.memory + (512 << 20);
    let mut flags = Vec::new();
    for (flag, ours, needed) in [
        ("-v", process::getrlimit(Resource::As).current, addresses),
        ("-d", process::getrlimit(Resource::Data).current, addresses),
        ("-s", process::getrlimit(Resource::Stack).maximum, limits.memory),
        ("-t", process::getrlimit(Resource::Cpu).maximum, limits.time.as_secs() + 1),
        ("-f", process::getrlimit(Resource::Fsize).maximum, MAX_FILE_BYTES),
    ] {
        if ours.is_some_and(|ours| ours < needed) {
            flags.push(flag);
        }
    }
    flags
}

/// Our own peak memory. On Linux a child's peak is never reported as less.
pub fn memory_floor() -> u64 {
    proc::bytes(process::getpid(), "status", "VmHWM:").unwrap_or(0)
}

pub fn free_bytes(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

pub fn make_executable(file: &Path) -> std::io::Result<()> {
    std::fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

/// Makes a named pipe, and opens its reading end and its writing end.
pub fn named_pipe(path: &Path) -> Result<(PipeReader, PipeWriter)> {
    #[cfg(target_os = "linux")]
    rustix::fs::mkfifoat(rustix::fs::CWD, path, rustix::fs::Mode::RUSR | rustix::fs::Mode::WUSR)?;
    #[cfg(not(target_os = "linux"))]
    Command::new("mkfifo").arg(path).status()?;
    // While this is open, opening either end does not wait for the other.
    let _both = File::options().read(true).write(true).open(path)?;
    let reader = OwnedFd::from(File::open(path)?);
    let writer = OwnedFd::from(File::options().write(true).open(path)?);
    Ok((reader.into(), writer.into()))
}

/// It waits until somebody has the pipe open for writing.
pub fn open_named_pipe(path: &Path) -> Result<PipeReader> {
    Ok(OwnedFd::from(File::open(path)?).into())
}

/// A pipe that holds 1 MiB where it can, as Kattis's do.
pub fn wide_pipe() -> Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = std::io::pipe()?;
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&writer, 1 << 20);
    Ok((reader, writer))
}

/// The end to read a terminal from, and the end for a program to print to. It changes no byte.
pub fn terminal() -> Option<(PipeReader, PipeWriter)> {
    use rustix::fs::{Mode, OFlags};
    use rustix::pty::{self, OpenptFlags};
    use rustix::termios::{self, OptionalActions};
    let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).ok()?;
    rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC).ok()?;
    pty::grantpt(&ours).and_then(|()| pty::unlockpt(&ours)).ok()?;
    let flags = OFlags::WRONLY | OFlags::NOCTTY | OFlags::CLOEXEC;
    let theirs =
        rustix::fs::open(pty::ptsname(&ours, Vec::new()).ok()?, flags, Mode::empty()).ok()?;
    let mut settings = termios::tcgetattr(&theirs).ok()?;
    settings.make_raw();
    termios::tcsetattr(&theirs, OptionalActions::Now, &settings).ok()?;
    Some((ours.into(), theirs.into()))
}
