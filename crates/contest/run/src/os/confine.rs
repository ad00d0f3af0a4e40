//! Confines the calling process, and all that it starts, on Linux.
//!
//! Landlock guards files, signals and other processes' memory. It does not see UDP, named
//! sockets, or a change to a file's owner, mode or dates, so a system-call filter refuses those.
//! On an older kernel, where Landlock guards less, the filter refuses more calls.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, Scope, path_beneath_rules,
};
use rustix::mount::MountFlags;
use rustix::thread::{CapabilitySet, CapabilitySets, UnshareFlags, set_capabilities};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// The first versions of Landlock that guard truncation (Linux 6.2) and signals (Linux 6.12).
const GUARDS_TRUNCATION: i32 = 3;
const GUARDS_SIGNALS: i32 = 6;
/// Tests set this variable to try an older version than the kernel has.
const MAX_VERSION: &str = "CONTEST_LANDLOCK_ABI";

const NEVER: &[i64] = &[
    // Every network, and the ring that could open one unseen.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // One signal to its group must end it whole.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    // Stores that outlive it, and that others share.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    // Memory that it could hold unseen.
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    // Slowing other processes down.
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
];
/// These reach another process unless their first argument is 0.
const ONLY_ON_ITSELF: &[i64] =
    &[libc::SYS_prlimit64, libc::SYS_sched_setaffinity, libc::SYS_sched_setattr];
const CHANGES_TO_FILES: &[i64] = &[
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
#[cfg(target_arch = "x86_64")]
const OLDER_CHANGES_TO_FILES: &[i64] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_CHANGES_TO_FILES: &[i64] = &[];
/// On x86-64, a call's number with this bit set is the same call for 32-bit pointers.
const X32: i64 = 1 << 30;

/// Each call that opens a file, and which of its arguments holds the flags.
#[cfg(target_arch = "x86_64")]
const OPENS: &[(i64, u8)] = &[(libc::SYS_openat, 2), (libc::SYS_open, 1)];
#[cfg(not(target_arch = "x86_64"))]
const OPENS: &[(i64, u8)] = &[(libc::SYS_openat, 2)];

/// The calls to refuse. One with no rules is always refused, and any other if one rule fits.
type Refused = BTreeMap<i64, Vec<SeccompRule>>;

fn ruleset(version: i32) -> Result<RulesetCreated> {
    let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let mut rules = rules.handle_access(AccessFs::from_all(ABI::from(version)))?;
    if version >= GUARDS_SIGNALS {
        rules = rules.scope(Scope::from_all(ABI::from(version)))?;
    }
    Ok(rules.create()?)
}

/// The newest version of Landlock that both we and the kernel know.
pub fn version() -> Result<i32> {
    static VERSION: LazyLock<Option<i32>> = LazyLock::new(|| {
        let most = std::env::var(MAX_VERSION).ok().and_then(|most| most.parse().ok());
        (1..=GUARDS_SIGNALS.min(most.unwrap_or(i32::MAX)))
            .rev()
            .find(|&version| ruleset(version).is_ok())
    });
    VERSION.with_context(|| tr!("needs-landlock"))
}

pub fn check_confinement() -> Result<()> {
    filter(version()?, false).map(drop)
}

/// Lays an empty folder over each of these, for this process alone. Landlock lets a program learn
/// the size of a file that it cannot read, and the size of an answer tells YES from NO.
pub fn hide(folders: Vec<PathBuf>) -> Result<()> {
    if folders.is_empty() {
        return Ok(());
    }
    let (user, group) = (rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw());
    // It is deprecated for a flag that we do not pass.
    #[allow(deprecated)]
    rustix::thread::unshare(UnshareFlags::NEWUSER | UnshareFlags::NEWNS)?;
    std::fs::write("/proc/self/setgroups", "deny")?;
    std::fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    std::fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    // One of them may lie inside another, and be gone already.
    for folder in folders.into_iter().filter(|folder| folder.exists()) {
        rustix::mount::mount("none", &folder, "tmpfs", MountFlags::RDONLY, None)?;
    }
    Ok(())
}

pub fn confine(
    version: i32,
    writable: PathBuf,
    readable: Vec<PathBuf>,
    is_compiler: bool,
) -> Result<()> {
    // The coach may be root.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    let devices = AccessFs::MakeChar | AccessFs::MakeBlock;
    let abi = ABI::from(version);
    ruleset(version)?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(
            [writable, "/dev/null".into()],
            AccessFs::from_all(abi) & !devices,
        ))?
        .restrict_self()?;
    Ok(seccompiler::apply_filter(&filter(version, is_compiler)?)?)
}

fn condition(argument: u8, comparison: SeccompCmpOp, value: i32) -> Result<SeccompCondition> {
    Ok(SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, (value as u32).into())?)
}

fn when(argument: u8, comparison: SeccompCmpOp, value: i32) -> Result<SeccompRule> {
    Ok(SeccompRule::new(vec![condition(argument, comparison, value)?])?)
}

/// Opening for writing is guarded already. These are the ways to empty a file without that.
fn refuse_truncation(refused: &mut Refused) -> Result<()> {
    refused.extend([libc::SYS_truncate, libc::SYS_openat2].map(|call| (call, Vec::new())));
    for &(call, flags) in OPENS {
        let with_mode = |mode| {
            when(flags, SeccompCmpOp::MaskedEq((libc::O_TRUNC | 3) as u64), libc::O_TRUNC | mode)
        };
        refused.insert(call, vec![with_mode(0)?, with_mode(3)?]);
    }
    Ok(())
}

/// A signal may go only to the program's first process, or to its whole group.
fn refuse_signals(refused: &mut Refused) -> Result<()> {
    let own = rustix::process::getpid().as_raw_pid();
    refused.extend([libc::SYS_tkill, libc::SYS_pidfd_send_signal].map(|call| (call, Vec::new())));
    for call in
        [libc::SYS_kill, libc::SYS_tgkill, libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo]
    {
        let is_another = [0, own, -own].into_iter().map(|id| condition(0, SeccompCmpOp::Ne, id));
        refused.insert(call, vec![SeccompRule::new(is_another.collect::<Result<_>>()?)?]);
    }
    // A file's "owner" gets its signals: F_SETOWN and F_SETOWN_EX, then FIOSETOWN and SIOCSPGRP.
    for (call, [one, other]) in [(libc::SYS_fcntl, [8, 15]), (libc::SYS_ioctl, [0x8901, 0x8902])] {
        refused
            .insert(call, vec![when(1, SeccompCmpOp::Eq, one)?, when(1, SeccompCmpOp::Eq, other)?]);
    }
    Ok(())
}

fn filter(version: i32, is_compiler: bool) -> Result<BpfProgram> {
    let mut calls = NEVER.to_vec();
    if !is_compiler {
        calls.extend([CHANGES_TO_FILES, OLDER_CHANGES_TO_FILES].concat());
    }
    let mut refused: Refused = calls.into_iter().map(|call| (call, Vec::new())).collect();
    for &call in ONLY_ON_ITSELF {
        refused.insert(call, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    }
    // Mono gives its threads the normal policy, 0, by their ids.
    refused.insert(libc::SYS_sched_setscheduler, vec![when(1, SeccompCmpOp::Ne, 0)?]);
    // A datagram socket can send to any name, even if it was made as one of a pair.
    // The types 2 and 3 are both that; the mask leaves out flags.
    refused.insert(libc::SYS_socketpair, vec![when(1, SeccompCmpOp::MaskedEq(0b1110), 2)?]);
    if version < GUARDS_TRUNCATION {
        refuse_truncation(&mut refused)?;
    }
    if version < GUARDS_SIGNALS {
        refuse_signals(&mut refused)?;
    }
    refused.extend(refused.clone().into_iter().map(|(call, rules)| (call | X32, rules)));
    let denied = SeccompAction::Errno(libc::EACCES as u32);
    let machine = std::env::consts::ARCH.try_into()?;
    Ok(SeccompFilter::new(refused, SeccompAction::Allow, denied, machine)?.try_into()?)
}
