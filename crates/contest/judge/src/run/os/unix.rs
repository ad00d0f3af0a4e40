//! Process control where there are process groups and `wait4`.

#[cfg_attr(not(target_os = "linux"), path = "unconfined.rs")]
mod confine;
mod launcher;
mod proc;

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use anyhow::Result;
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use wait4::Wait4;

pub use self::confine::check_confinement;
pub use self::launcher::{command, launch_if_asked};
use crate::run::request::{Ended, Sample, TICK};

/// The key of a text on what the judge cannot do on this system.
pub const CAVEAT: Option<&str> = if cfg!(target_os = "linux") { None } else { Some("caveat-unix") };

/// Under `nohup` a hang-up is ignored, and stays so.
pub fn ending_signals() -> Vec<i32> {
    let hang_up = (!proc::is_ignored(SIGHUP)).then_some(SIGHUP);
    [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up).collect()
}

/// Waits for `child`, and ends whatever it started. Every tick, `must_stop` says
/// whether to end it early.
pub fn wait(child: Child, mut must_stop: impl FnMut(Sample) -> bool + Send) -> Result<Ended> {
    let pid = Pid::from_child(&child);
    let kill = || {
        let _ = process::kill_process_group(pid, Signal::KILL);
        let _ = process::kill_process(pid, Signal::KILL);
    };
    let (running, watched) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while watched.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if must_stop(proc::sample(pid)) {
                    return kill();
                }
            }
        });
        // Not reaped yet, so that its id stays its own for as long as we signal it.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let exited = rustix::io::retry_on_intr(|| process::waitid(WaitId::Pid(pid), options));
        drop(running);
        exited
    })?;
    kill();
    let wait4::ResUse { status, rusage } = child.wait4()?;
    end_orphans();
    let peak_memory = Some(rusage.maxrss).filter(|&bytes| bytes > 0);
    Ok(Ended { status, cpu: rusage.utime + rusage.stime, peak_memory })
}

pub fn signal_of(status: ExitStatus) -> Option<String> {
    let name = |number| signal_hook::low_level::signal_name(number).map(String::from);
    status.signal().map(|number| name(number).unwrap_or(number.to_string()))
}

/// Our own peak memory. On Linux a child's peak is never reported as less.
pub fn memory_floor() -> u64 {
    proc::status_bytes(process::getpid(), "VmHWM:")
}

/// While a program lives it adopts its own orphans, so any that reach us are abandoned.
/// Linux hands them to the main thread, which starts no program while other threads do.
fn end_orphans() {
    static REAPING: Mutex<()> = Mutex::new(());
    let _reaping = REAPING.lock();
    // Ending one may orphan its own children.
    while let Some(&orphan) = proc::children_of_main_thread().first() {
        let _ = process::kill_process_group(orphan, Signal::KILL);
        if process::kill_process(orphan, Signal::KILL).is_err() {
            return;
        }
        let _ = process::waitpid(Some(orphan), WaitOptions::empty());
    }
}
