//! Confines the calling process, and all that it starts, on Linux.
//!
//! Landlock guards files, signals and other processes' memory. It does not see UDP, named
//! sockets, or a change to a file's owner, mode or dates, so a system-call filter refuses those.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// The first that can stop signals. It came with Linux 6.12.
const LANDLOCK: ABI = ABI::V6;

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

fn ruleset() -> Result<RulesetCreated> {
    let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let rules = rules
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .handle_access(AccessNet::from_all(LANDLOCK))?;
    Ok(rules.scope(Scope::from_all(LANDLOCK))?.create()?)
}

pub fn check_confinement() -> Result<()> {
    ruleset().ok().context("it needs Linux 6.12 or later, with Landlock turned on")?;
    filter(false).map(drop)
}

pub fn confine(writable: PathBuf, readable: Vec<PathBuf>, is_compiler: bool) -> Result<()> {
    // The coach may be root.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    let devices = AccessFs::MakeChar | AccessFs::MakeBlock;
    ruleset()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(
            [writable, "/dev/null".into()],
            AccessFs::from_all(LANDLOCK) & !devices,
        ))?
        .restrict_self()?;
    Ok(seccompiler::apply_filter(&filter(is_compiler)?)?)
}

fn filter(is_compiler: bool) -> Result<BpfProgram> {
    let when = |argument, comparison, value| {
        SeccompRule::new(vec![SeccompCondition::new(
            argument,
            SeccompCmpArgLen::Dword,
            comparison,
            value,
        )?])
    };
    let changes = CHANGES_TO_FILES.iter().chain(OLDER_CHANGES_TO_FILES).filter(|_| !is_compiler);
    let mut refused: BTreeMap<_, _> =
        NEVER.iter().chain(changes).map(|&call| (call, Vec::new())).collect();
    for &call in ONLY_ON_ITSELF {
        refused.insert(call, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    }
    // Mono gives its threads the normal policy, 0, by their ids.
    refused.insert(libc::SYS_sched_setscheduler, vec![when(1, SeccompCmpOp::Ne, 0)?]);
    // A datagram socket can send to any name, even if it was made as one of a pair.
    // The types 2 and 3 are both that; the mask leaves out flags.
    refused.insert(libc::SYS_socketpair, vec![when(1, SeccompCmpOp::MaskedEq(0b1110), 2)?]);
    refused.extend(refused.clone().into_iter().map(|(call, rules)| (call | X32, rules)));
    let (denied, machine) =
        (SeccompAction::Errno(libc::EACCES as u32), std::env::consts::ARCH.try_into()?);
    Ok(SeccompFilter::new(refused, SeccompAction::Allow, denied, machine)?.try_into()?)
}
