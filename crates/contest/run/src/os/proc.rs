//! Measures the CPU time, memory and state of running processes, by reading Linux's `/proc`.
//!
//! A process may end at any moment, so a file that cannot be read counts as zero or as empty.
//!
//! We read each file ourselves, and use only the parsers of the `procfs` crate. Its `Process` type
//! would open more files for each measurement, and fails on a process whose name is not UTF-8.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use procfs::FromBufRead;
use procfs::process::{MemoryMaps, ProcState, Stat, Status};
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid};

use crate::request::Sample;

/// The unit of the sizes in a [`Status`].
const KIB: u64 = 1 << 10;
/// The unit of `st_blocks`.
const BLOCK_BYTES: u64 = 512;
/// A stack up to this size is not worth reading `smaps` for, and counts as 0.
const SMALL_STACK_BYTES: u64 = 1 << 20;
/// Below `limit / EXACT_MEMORY_DIVISOR`, we allow a page that processes share to be counted twice.
const EXACT_MEMORY_DIVISOR: u64 = 8;

/// Measures a program: the process `root`, its descendants, and the orphans in its process group.
/// `memory_limit` only decides how precisely the memory is measured.
pub fn sample(root: Pid, memory_limit: u64) -> Sample {
    // We are a subreaper, so a process whose parent has died becomes a child of our main thread.
    let mut processes = children_of_main_thread();
    processes.retain(|&pid| pid != root && group_of(pid) == Some(root));
    processes.push(root);

    let mut sample = Sample::default();
    let mut resident_bytes = 0;
    // The list grows during the loop, as each process adds its children.
    let mut next_index = 0;
    while let Some(&pid) = processes.get(next_index) {
        next_index += 1;
        if let Some(stat) = read_stat(&folder_of(pid)) {
            sample.has_exited |= pid == root && matches!(stat.state(), Ok(ProcState::Zombie));
            sample.cpu += cpu_time(&stat);
            resident_bytes += stat.rss * page_size() as u64;
        }
        sample.stack = sample.stack.max(used_stack_bytes(pid).unwrap_or(0));
        for thread in entries_of(&folder_of(pid).join("task")) {
            note_thread_state(&thread, &mut sample);
            processes.extend(children_of(&thread));
        }
    }
    sample.memory = total_memory(&processes, resident_bytes, memory_limit);
    sample
}

/// The user and system time of a process, and of the children that it has waited for.
fn cpu_time(stat: &Stat) -> Duration {
    let children_ticks = u64::try_from(stat.cutime + stat.cstime).unwrap_or(0);
    let ticks = stat.utime + stat.stime + children_ticks;
    Duration::from_millis(ticks * 1000 / clock_ticks_per_second())
}

/// Updates `sample.is_working` and `sample.is_on_pipe` from `thread`, the thread's folder in
/// `/proc`. Once one thread is known to work, the other threads are skipped.
fn note_thread_state(thread: &Path, sample: &mut Sample) {
    if sample.is_working {
        return;
    }
    if is_working(thread) {
        sample.is_working = true;
    } else if !sample.is_on_pipe {
        sample.is_on_pipe = is_on_pipe(thread);
    }
}

/// Whether the thread is running or queued for a core (`Running`), or waits for the disk
/// (`Waiting`).
fn is_working(thread: &Path) -> bool {
    read_stat(thread)
        .is_some_and(|stat| matches!(stat.state(), Ok(ProcState::Running | ProcState::Waiting)))
}

/// Whether the thread is blocked on a pipe, judging by `wchan`, the name of the kernel function
/// that it waits in. A thread that is opening a named pipe waits in `wait_for_partner`.
fn is_on_pipe(thread: &Path) -> bool {
    let function = fs::read_to_string(thread.join("wchan")).unwrap_or_default();
    ["pipe", "poll", "partner"].iter().any(|word| function.contains(word))
}

/// Returns the resident size of the process's stack, or `None` if the stack is small. The reserved
/// size would mislead, because some runtimes, such as Ruby, reserve the whole stack at the start.
fn used_stack_bytes(pid: Pid) -> Option<u64> {
    if read_status(pid)?.vmstk? * KIB <= SMALL_STACK_BYTES {
        return None;
    }
    let smaps = fs::read_to_string(folder_of(pid).join("smaps")).ok()?;
    // The stack is among the last of what may be thousands of mappings, so parsing starts there.
    let (before_stack, _) = smaps.split_once("[stack]")?;
    let line_start = before_stack.rfind('\n').map_or(0, |newline| newline + 1);
    bytes_of_first_mapping(&smaps[line_start..], "Rss")
}

/// Parses text in the format of `smaps`, and returns the size called `field` in its first mapping.
fn bytes_of_first_mapping(smaps: &str, field: &str) -> Option<u64> {
    let mappings = MemoryMaps::from_buf_read(smaps.as_bytes()).ok()?;
    mappings.iter().next()?.extension.map.get(field).copied()
}

/// Returns the memory of all `processes`, whose resident sizes add up to `resident_bytes`. That sum
/// counts a shared page once for each process, so nearer to `limit` we measure more exactly.
fn total_memory(processes: &[Pid], resident_bytes: u64, limit: u64) -> u64 {
    let memory_file_bytes = unmapped_memory_file_bytes(processes);
    // Proportional sizes are slow to read. Far below the limit, as is usual for a compiler's
    // processes, the plain sum is good enough.
    if processes.len() == 1 || resident_bytes < limit / EXACT_MEMORY_DIVISOR {
        return resident_bytes + memory_file_bytes;
    }
    processes.iter().filter_map(|&pid| proportional_bytes(pid)).sum::<u64>() + memory_file_bytes
}

/// The resident size, with each shared page split among the processes that use it.
fn proportional_bytes(pid: Pid) -> Option<u64> {
    let rollup = fs::read_to_string(folder_of(pid).join("smaps_rollup")).unwrap_or_default();
    // `smaps_rollup` is unreadable if the process has just ended, or has made itself undumpable. So
    // fall back on the resident size in `status`, which an ended process no longer has.
    bytes_of_first_mapping(&rollup, "Pss").or_else(|| Some(read_status(pid)?.vmrss? * KIB))
}

/// Returns the size of the in-memory files (from `memfd_create`) that `processes` have open. Mapped
/// pages are subtracted, because the resident size includes them already.
fn unmapped_memory_file_bytes(processes: &[Pid]) -> u64 {
    let mut bytes_by_inode = HashMap::new();
    for &pid in processes {
        for link in entries_of(&folder_of(pid).join("fd")) {
            if is_memory_file(&link)
                && let Ok(file) = link.metadata()
            {
                bytes_by_inode.insert(file.ino(), file.blocks() * BLOCK_BYTES);
            }
        }
    }
    if bytes_by_inode.is_empty() {
        return 0;
    }
    let mapped_kib: u64 = processes.iter().filter_map(|&pid| read_status(pid)?.rssshmem).sum();
    bytes_by_inode.values().sum::<u64>().saturating_sub(mapped_kib * KIB)
}

fn is_memory_file(link: &Path) -> bool {
    link.read_link().is_ok_and(|target| target.to_string_lossy().starts_with("/memfd:"))
}

/// Returns the process group of `pid`. We avoid rustix's `getpgid`, which cannot represent the
/// group 0 that Linux reports for a group created outside our container.
pub fn group_of(pid: Pid) -> Option<Pid> {
    let group = read_stat(&folder_of(pid))?.pgrp;
    if group > 0 { Pid::from_raw(group) } else { None }
}

/// The processes that our main thread started, and the orphans that Linux has handed to us.
pub fn children_of_main_thread() -> Vec<Pid> {
    children_of(Path::new(&format!("/proc/self/task/{}", std::process::id())))
}

fn children_of(thread: &Path) -> Vec<Pid> {
    let list = fs::read_to_string(thread.join("children")).unwrap_or_default();
    list.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

/// The peak resident size of this process, in bytes.
pub fn our_peak_memory() -> Option<u64> {
    Some(read_status(getpid())?.vmhwm? * KIB)
}

/// Whether this process ignores the signal with this number.
pub fn is_ignored(signal: i32) -> bool {
    let signal_bit = 1 << (signal - 1);
    read_status(getpid()).is_some_and(|status| status.sigign & signal_bit != 0)
}

fn folder_of(pid: Pid) -> PathBuf {
    format!("/proc/{}", pid.as_raw_pid()).into()
}

fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = folder.read_dir() else { return Vec::new() };
    entries.flatten().map(|entry| entry.path()).collect()
}

/// Parses the `stat` file in `folder`, which is the `/proc` folder of a process or a thread.
fn read_stat(folder: &Path) -> Option<Stat> {
    let bytes = fs::read(folder.join("stat")).ok()?;
    procfs::FromRead::from_read(bytes.as_slice()).ok()
}

fn read_status(pid: Pid) -> Option<Status> {
    let bytes = fs::read(folder_of(pid).join("status")).ok()?;
    // The parser takes only UTF-8, and a process may give itself any bytes for a name.
    Status::from_buf_read(String::from_utf8_lossy(&bytes).as_bytes()).ok()
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{WaitId, WaitIdOptions, waitid};

    use super::*;

    /// Starts a shell that renames itself to `name`, which may hold `printf` escapes, and then
    /// waits for input.
    fn start_shell(name: &str) -> Child {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", "printf \"$0\" > /proc/$$/comm; echo; read line", name]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0);
        let mut shell = command.spawn().unwrap();
        BufReader::new(shell.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        shell
    }

    #[test]
    fn a_process_with_any_name_is_read() {
        for name in ["plain", "a) Z 1 (b", r"\377\376) (", r"a:b\nVmRSS:", " "] {
            let mut shell = start_shell(name);
            let pid = Pid::from_child(&shell);
            let sample = sample(pid, u64::MAX);
            assert!(sample.memory > 0 && !sample.has_exited, "{name}");
            assert_eq!(group_of(pid), Some(pid), "{name}");
            assert!(read_status(pid).unwrap().vmrss > Some(0), "{name}");
            assert!(proportional_bytes(pid) > Some(0), "{name}");
            shell.wait().unwrap();
        }
    }

    #[test]
    fn a_zombie_has_exited_and_holds_no_memory() {
        let mut shell = start_shell("zombie");
        let pid = Pid::from_child(&shell);
        shell.kill().unwrap();
        waitid(WaitId::Pid(pid), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT).unwrap();
        let sample = sample(pid, 0);
        assert!(sample.has_exited && !sample.is_working);
        assert_eq!((sample.memory, proportional_bytes(pid)), (0, None));
        shell.wait().unwrap();
    }

    #[test]
    fn a_process_that_is_gone_reads_as_zero() {
        let mut shell = start_shell("gone");
        let pid = Pid::from_child(&shell);
        shell.wait().unwrap();
        let sample = sample(pid, 0);
        assert_eq!((sample.cpu, sample.memory, sample.stack), (Duration::ZERO, 0, 0));
        assert_eq!(group_of(pid), None);
    }
}
