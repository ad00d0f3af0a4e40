//! Builds the seccomp filter for a sandboxed process. The filter refuses the system calls that
//! Landlock, the kernel's file sandbox, cannot restrict.
//!
//! Landlock does not see UDP, named sockets, or a change to a file's owner, mode or dates. On an
//! older kernel, where Landlock guards less, the filter refuses more calls.

use std::collections::BTreeMap;

use anyhow::Result;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// The first version of Landlock that guards truncation, in Linux 6.2.
const LANDLOCK_WITH_TRUNCATION: i32 = 3;
/// The first version of Landlock that guards signals, in Linux 6.12.
pub const LANDLOCK_WITH_SIGNALS: i32 = 6;

const ALWAYS_REFUSED: &[i64] = &[
    // No network. io_uring could open a socket without a call that the filter sees.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // No process may leave the group, so that one signal kills the whole program.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    // No storage that outlives the program, or that other programs share.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    // No memory that the program could hold without our seeing it.
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    // No slowing down of other processes.
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
];
/// These calls take a process id as their first argument. We allow only 0, which means the caller.
const ONLY_ON_ITSELF: &[i64] =
    &[libc::SYS_prlimit64, libc::SYS_sched_setaffinity, libc::SYS_sched_setattr];
/// The calls that change a file's mode, owner, dates or attributes.
const METADATA_CHANGES: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // fchmodat2, setxattrat, removexattrat and file_setattr, which `libc` does not name everywhere.
    452,
    463,
    466,
    469,
];
/// Older calls that change a file's metadata. Newer architectures do not have them.
#[cfg(target_arch = "x86_64")]
const LEGACY_METADATA_CHANGES: &[i64] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const LEGACY_METADATA_CHANGES: &[i64] = &[];
/// On x86-64, setting this bit in a call's number selects the x32 variant of the call. We refuse
/// those variants too, or a program could use them to bypass the filter.
const X32_BIT: i64 = 1 << 30;

/// Each call that opens a file, with the index of the argument that holds its flags.
#[cfg(target_arch = "x86_64")]
const OPEN_CALLS: &[(i64, u8)] = &[(libc::SYS_openat, 2), (libc::SYS_open, 1)];
#[cfg(not(target_arch = "x86_64"))]
const OPEN_CALLS: &[(i64, u8)] = &[(libc::SYS_openat, 2)];

/// The commands of `fcntl` and of `ioctl` that choose which process gets a file's signals.
const F_SETOWN: i32 = 8;
const F_SETOWN_EX: i32 = 15;
const FIOSETOWN: i32 = 0x8901;
const SIOCSPGRP: i32 = 0x8902;

/// The bits of the flags of `open` that say whether a file is read or written.
const ACCESS_MODE_MASK: i32 = 3;
/// An access mode of Linux that allows neither reading nor writing.
const NO_ACCESS_MODE: i32 = 3;

/// A mask for the type argument of `socketpair`. Both `SOCK_DGRAM` (2) and `SOCK_RAW` (3) create
/// datagram sockets, so the mask clears the lowest bit. It also clears flags such as
/// `SOCK_CLOEXEC`.
const DATAGRAM_TYPE_MASK: u64 = 0b1110;

/// Maps a system call's number to the rules for refusing it. The call is refused if any rule
/// matches its arguments, or always if the list is empty.
type RefusedCalls = BTreeMap<i64, Vec<SeccompRule>>;

/// Builds the filter that complements `landlock_version`. A refused call fails with `EACCES`. With
/// `is_compiler`, metadata changes are allowed, as a compiler must make its output executable.
pub fn build(landlock_version: i32, is_compiler: bool) -> Result<BpfProgram> {
    let mut refused = RefusedCalls::new();
    refuse_always(&mut refused, ALWAYS_REFUSED);
    if !is_compiler {
        refuse_always(&mut refused, METADATA_CHANGES);
        refuse_always(&mut refused, LEGACY_METADATA_CHANGES);
    }
    for &call in ONLY_ON_ITSELF {
        refused.insert(call, vec![rule(0, SeccompCmpOp::Ne, 0)?]);
    }
    // Mono calls `sched_setscheduler` with thread ids, so we cannot require the id 0. Instead we
    // allow only the default policy, which is named `SCHED_OTHER`.
    let is_non_default_policy = rule(1, SeccompCmpOp::Ne, libc::SCHED_OTHER)?;
    refused.insert(libc::SYS_sched_setscheduler, vec![is_non_default_policy]);
    // A datagram socket can send to any address, even if it was created by `socketpair`.
    let is_datagram = rule(1, SeccompCmpOp::MaskedEq(DATAGRAM_TYPE_MASK), libc::SOCK_DGRAM)?;
    refused.insert(libc::SYS_socketpair, vec![is_datagram]);
    if landlock_version < LANDLOCK_WITH_TRUNCATION {
        refuse_truncation(&mut refused)?;
    }
    if landlock_version < LANDLOCK_WITH_SIGNALS {
        refuse_signals(&mut refused)?;
    }
    for (call, rules) in refused.clone() {
        refused.insert(call | X32_BIT, rules);
    }
    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    let architecture = std::env::consts::ARCH.try_into()?;
    Ok(SeccompFilter::new(refused, SeccompAction::Allow, refusal, architecture)?.try_into()?)
}

fn refuse_always(refused: &mut RefusedCalls, calls: &[i64]) {
    refused.extend(calls.iter().map(|&call| (call, Vec::new())));
}

/// Refuses the ways to truncate a file without opening it for writing, which is all that an old
/// Landlock checks. `openat2` is refused whole, because the filter cannot read its flags.
fn refuse_truncation(refused: &mut RefusedCalls) -> Result<()> {
    refuse_always(refused, &[libc::SYS_truncate, libc::SYS_openat2]);
    let mask = (libc::O_TRUNC | ACCESS_MODE_MASK) as u64;
    for &(call, flags_argument) in OPEN_CALLS {
        let truncates_in =
            |mode: i32| rule(flags_argument, SeccompCmpOp::MaskedEq(mask), libc::O_TRUNC | mode);
        refused.insert(call, vec![truncates_in(libc::O_RDONLY)?, truncates_in(NO_ACCESS_MODE)?]);
    }
    Ok(())
}

/// Allows signals only to the program's first process or to its whole group. This must run in the
/// process that will become the program, since it uses the current process id.
fn refuse_signals(refused: &mut RefusedCalls) -> Result<()> {
    refuse_always(refused, &[libc::SYS_tkill, libc::SYS_pidfd_send_signal]);
    let pid = rustix::process::getpid().as_raw_pid();
    let targets_another_process = SeccompRule::new(vec![
        condition(0, SeccompCmpOp::Ne, 0)?,
        condition(0, SeccompCmpOp::Ne, pid)?,
        condition(0, SeccompCmpOp::Ne, -pid)?,
    ])?;
    for call in
        [libc::SYS_kill, libc::SYS_tgkill, libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo]
    {
        refused.insert(call, vec![targets_another_process.clone()]);
    }
    let command_is = |command| rule(1, SeccompCmpOp::Eq, command);
    refused.insert(libc::SYS_fcntl, vec![command_is(F_SETOWN)?, command_is(F_SETOWN_EX)?]);
    refused.insert(libc::SYS_ioctl, vec![command_is(FIOSETOWN)?, command_is(SIOCSPGRP)?]);
    Ok(())
}

/// A condition that compares the low 32 bits of the call's argument at index `argument` with
/// `value`.
fn condition(argument: u8, comparison: SeccompCmpOp, value: i32) -> Result<SeccompCondition> {
    Ok(SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, (value as u32).into())?)
}

/// A rule with a single condition.
fn rule(argument: u8, comparison: SeccompCmpOp, value: i32) -> Result<SeccompRule> {
    Ok(SeccompRule::new(vec![condition(argument, comparison, value)?])?)
}
