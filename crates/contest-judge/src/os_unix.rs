//! Process control where there are process groups and `wait4`. The parts that
//! read `/proc` do nothing on systems other than Linux.

use std::fs;
use std::io::Result;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
use wait4::Wait4;

use super::process::{Ended, TICK};

/// What the judge cannot do on this system.
pub const CAVEAT: Option<&str> = match cfg!(target_os = "linux") {
    true => None,
    false => Some("On this system memory is checked only when a program ends."),
};

pub fn spawn(command: &mut Command) -> Result<Child> {
    // Orphans come to us instead of to init, even those that left the group.
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
    command.process_group(0).spawn()
}

/// Waits for `child`, and ends whatever it started. Every tick, `must_stop` gets
/// the bytes of memory in use and says whether to end the child early.
pub fn wait(child: Child, mut must_stop: impl FnMut(u64) -> bool + Send) -> Result<Ended> {
    let pid = Pid::from_child(&child);
    let kill = || {
        let _ = process::kill_process_group(pid, Signal::KILL);
        let _ = process::kill_process(pid, Signal::KILL);
    };
    let (running, watched) = mpsc::channel::<()>();
    let at = thread::scope(|scope| {
        scope.spawn(move || {
            while watched.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if must_stop(memory_of_tree(pid)) {
                    return kill();
                }
            }
        });
        // Not reaped yet, so that its id stays its own for as long as we signal it.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let exited = rustix::io::retry_on_intr(|| process::waitid(WaitId::Pid(pid), options));
        drop(running);
        exited.map(|_| Instant::now())
    })?;
    kill();
    let usage = child.wait4()?;
    end_orphans();
    let memory = Some(usage.rusage.maxrss).filter(|&bytes| bytes > 0);
    Ok(Ended { status: usage.status, at, memory })
}

/// Our own peak memory. On Linux a child's peak is never reported as less.
pub fn memory_floor() -> u64 {
    status_bytes(process::getpid(), "VmHWM:")
}

/// Linux hands orphans to the main thread, which starts no program while others run.
fn end_orphans() {
    static REAPING: Mutex<()> = Mutex::new(());
    let _reaping = REAPING.lock();
    let main_thread = format!("/proc/self/task/{}/children", std::process::id());
    // An orphan whose group still has its leader belongs to a test that is still running.
    let is_abandoned = |&orphan: &Pid| match process::getpgid(Some(orphan)) {
        Ok(leader) => leader == orphan || process::test_kill_process(leader).is_err(),
        Err(_) => false,
    };
    // Ending one may orphan its own children.
    while let Some(orphan) = pids_in(&main_thread).into_iter().find(is_abandoned) {
        if process::kill_process(orphan, Signal::KILL).is_err() {
            return;
        }
        let _ = process::waitpid(Some(orphan), WaitOptions::empty());
    }
}

fn memory_of_tree(pid: Pid) -> u64 {
    let threads = fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid())).into_iter().flatten();
    let children = threads.flatten().flat_map(|thread| pids_in(thread.path().join("children")));
    status_bytes(pid, "VmRSS:") + children.map(memory_of_tree).sum::<u64>()
}

fn pids_in(file: impl AsRef<std::path::Path>) -> Vec<Pid> {
    let text = fs::read_to_string(file).unwrap_or_default();
    text.split_whitespace().filter_map(|word| Pid::from_raw(word.parse().ok()?)).collect()
}

fn status_bytes(pid: Pid, key: &str) -> u64 {
    let status = fs::read(format!("/proc/{}/status", pid.as_raw_pid())).unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    let line = status.lines().find_map(|line| line.strip_prefix(key));
    line.and_then(|line| line.trim_end_matches("kB").trim().parse().ok()).unwrap_or(0u64) << 10
}
