//! What Linux's `/proc` says of running processes. Elsewhere everything reads as zero.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid};

use crate::run::request::Sample;

/// A process together with all its descendants.
pub fn sample(root: Pid) -> Sample {
    let mut sample = Sample::default();
    let mut waiting = vec![root];
    while let Some(pid) = waiting.pop() {
        let folder = Path::new("/proc").join(pid.as_raw_pid().to_string());
        let stat = stat_fields(&folder);
        // They are numbered as in proc(5), which starts two fields earlier.
        let field =
            |number: usize| stat.get(number - 3).and_then(|f| f.parse().ok()).unwrap_or(0u64);
        // User and system time, its own and that of the children that it has waited for.
        let ticks: u64 = (14..=17).map(field).sum();
        sample.cpu += Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        sample.memory += field(24) * page_size() as u64;
        sample.stack = sample.stack.max(status_bytes(pid, "VmStk:"));
        for thread in fs::read_dir(folder.join("task")).into_iter().flatten().flatten() {
            // R is running or in the queue to run, and D is waiting for the disk.
            let works =
                || stat_fields(&thread.path()).first().is_some_and(|s| s == "R" || s == "D");
            sample.is_working = sample.is_working || works();
            waiting.extend(pids_in(&thread.path().join("children")));
        }
    }
    sample
}

/// The fields after the name, which may itself hold spaces and brackets.
fn stat_fields(folder: &Path) -> Vec<String> {
    let stat = fs::read(folder.join("stat")).unwrap_or_default();
    let after_name = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    String::from_utf8_lossy(after_name).split_whitespace().map(String::from).collect()
}

pub fn children_of_main_thread() -> Vec<Pid> {
    pids_in(Path::new(&format!("/proc/self/task/{}/children", std::process::id())))
}

fn pids_in(file: &Path) -> Vec<Pid> {
    let text = fs::read_to_string(file).unwrap_or_default();
    text.split_whitespace().filter_map(|word| Pid::from_raw(word.parse().ok()?)).collect()
}

fn status(pid: Pid, key: &str) -> Option<String> {
    let status = fs::read(format!("/proc/{}/status", pid.as_raw_pid())).ok()?;
    let status = String::from_utf8_lossy(&status);
    Some(status.lines().find_map(|line| line.strip_prefix(key))?.trim().to_string())
}

pub fn status_bytes(pid: Pid, key: &str) -> u64 {
    status(pid, key).and_then(|size| size.strip_suffix(" kB")?.parse().ok()).unwrap_or(0u64) << 10
}

pub fn is_ignored(signal: i32) -> bool {
    let mask = status(getpid(), "SigIgn:").and_then(|mask| u64::from_str_radix(&mask, 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
