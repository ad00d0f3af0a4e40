//! Makes sure that no program outlives us, even if we are ended by `kill -9`.
//!
//! We start a second copy of our executable, called the keeper. Each program runs in its own
//! process group, and we send the keeper a line through a pipe for each change: the group's id when
//! it starts, and the negated id when it ends. When we exit for any reason, the pipe closes, and
//! the keeper kills the groups that are left.

use std::collections::HashSet;
use std::io::{Write, stdin};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard};

use anyhow::Result;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::proc;

pub const KEEPER_FLAG: &str = "--internal-keep";

/// The command that starts another copy of our executable, with `flag` as its first argument.
pub fn our_executable_with(flag: &str) -> Result<Command> {
    // On Linux this path works even if a rebuild has replaced the file.
    let executable =
        if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    let mut command = Command::new(executable);
    command.arg(flag);
    Ok(command)
}

/// The process groups of the programs that are running now.
pub struct RunningGroups {
    groups: Vec<Pid>,
    keeper: Option<Child>,
}

/// Locks and returns the list of groups. The first call also starts the keeper, makes this process
/// adopt orphans, and turns off core files.
pub fn running_groups() -> Result<MutexGuard<'static, RunningGroups>> {
    static RUNNING: Mutex<RunningGroups> =
        Mutex::new(RunningGroups { groups: Vec::new(), keeper: None });
    let mut running = RUNNING.lock().expect("no worker panics");
    if running.keeper.is_none() {
        // A program's orphans become our children, so that we can measure them and kill them.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        // Programs inherit this limit, so a crash writes no core file.
        process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
        let mut keeper = our_executable_with(KEEPER_FLAG)?;
        keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
        running.keeper = Some(keeper.spawn()?);
    }
    Ok(running)
}

impl RunningGroups {
    pub fn add(&mut self, group: Pid) {
        self.groups.push(group);
        self.tell_keeper(group.as_raw_pid());
    }

    /// Forgets `group`. Call this before reaping the group's leader: after that, the system may
    /// reuse the id, and the keeper could kill an unrelated process.
    pub fn remove(&mut self, group: Pid) {
        self.groups.retain(|&listed| listed != group);
        self.tell_keeper(-group.as_raw_pid());
    }

    fn tell_keeper(&mut self, signed_id: i32) {
        if let Some(pipe) = self.keeper.as_mut().and_then(|keeper| keeper.stdin.as_mut()) {
            let _ = pipe.write_all(format!("{signed_id}\n").as_bytes());
        }
    }

    /// Kills and reaps the processes that finished programs have left behind.
    pub fn kill_orphans(&self) {
        // Killing an orphan may orphan its children, so the search starts anew each time.
        while let Some(orphan) = self.find_abandoned_orphan() {
            let _ = process::kill_process_group(orphan, Signal::KILL);
            if process::kill_process(orphan, Signal::KILL).is_err() {
                return;
            }
            let _ = process::waitpid(Some(orphan), WaitOptions::empty());
        }
    }

    /// Finds an orphan that belongs to no running program. Linux makes orphans children of our main
    /// thread, so we search there, and skip the keeper.
    fn find_abandoned_orphan(&self) -> Option<Pid> {
        let keeper = self.keeper.as_ref().map(Pid::from_child);
        let mut children = proc::children_of_main_thread().into_iter();
        children.find(|&pid| Some(pid) != keeper && !self.is_in_running_program(pid))
    }

    fn is_in_running_program(&self, pid: Pid) -> bool {
        self.groups.contains(&pid)
            || proc::group_of(pid).is_some_and(|group| self.groups.contains(&group))
    }
}

/// The keeper's `main`: tracks the groups until its input closes, and then kills those left.
pub fn run_keeper() {
    let mut groups = HashSet::new();
    for signed_id in stdin().lines().map_while(|line| line.ok()?.parse::<i32>().ok()) {
        if signed_id > 0 {
            groups.insert(signed_id);
        } else {
            groups.remove(&-signed_id);
        }
    }
    for group in groups.into_iter().filter_map(Pid::from_raw) {
        let _ = process::kill_process_group(group, Signal::KILL);
    }
}
