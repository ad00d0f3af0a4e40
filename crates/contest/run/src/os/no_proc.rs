//! Replaces `proc.rs`, which measures running processes, on systems that lack Linux's `/proc`.
//! Every measurement here is zero or empty.

use rustix::process::Pid;

use crate::request::Sample;

pub fn sample(_root: Pid, _memory_limit: u64) -> Sample {
    Sample::default()
}

pub fn group_of(_pid: Pid) -> Option<Pid> {
    None
}

pub fn children_of_main_thread() -> Vec<Pid> {
    Vec::new()
}

pub fn our_peak_memory() -> Option<u64> {
    None
}

pub fn is_ignored(_signal: i32) -> bool {
    false
}
