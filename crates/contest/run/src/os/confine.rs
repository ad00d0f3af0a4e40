//! Puts the calling process, and every process that it starts, into the sandbox on Linux.
//!
//! The kernel's Landlock module restricts access to files, signals and other processes' memory. The
//! seccomp filter in `syscall_filter.rs` covers the rest.

use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, Scope, path_beneath_rules,
};
use rustix::mount::MountFlags;
use rustix::thread::{CapabilitySet, CapabilitySets, UnshareFlags, set_capabilities};

use super::syscall_filter::{self, LANDLOCK_WITH_SIGNALS};

/// Tests set this environment variable to try an older version of Landlock than the kernel has.
const MAX_VERSION_VARIABLE: &str = "CONTEST_LANDLOCK_ABI";

/// Creates a ruleset that denies everything that this `version` of Landlock can restrict. Fails if
/// the kernel does not support `version`.
fn empty_ruleset(version: i32) -> Result<RulesetCreated> {
    let abi = ABI::from(version);
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(abi))?;
    if version >= LANDLOCK_WITH_SIGNALS {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    Ok(ruleset.create()?)
}

/// The newest version of Landlock that both we and the kernel know.
pub fn landlock_version() -> Result<i32> {
    static VERSION: LazyLock<Option<i32>> = LazyLock::new(detect_landlock_version);
    VERSION.with_context(|| tr!("needs-landlock"))
}

fn detect_landlock_version() -> Option<i32> {
    let max_version = std::env::var(MAX_VERSION_VARIABLE).ok().and_then(|value| value.parse().ok());
    let newest = LANDLOCK_WITH_SIGNALS.min(max_version.unwrap_or(i32::MAX));
    (1..=newest).rev().find(|&version| empty_ruleset(version).is_ok())
}

/// Fails unless this kernel and this architecture let us confine a process.
pub fn check_confinement() -> Result<()> {
    syscall_filter::build(landlock_version()?, false).map(drop)
}

/// Mounts an empty folder over each of `folders`, in a mount namespace that only this process and
/// its children see.
///
/// Landlock alone is not enough: it lets a program see the size of a file that it cannot read, and
/// the size of an answer file reveals whether it says YES or NO.
pub fn hide(folders: Vec<PathBuf>) -> Result<()> {
    if folders.is_empty() {
        return Ok(());
    }
    let user = rustix::process::geteuid().as_raw();
    let group = rustix::process::getegid().as_raw();
    // `unshare` is deprecated because of a flag that we do not pass.
    #[allow(deprecated)]
    rustix::thread::unshare(UnshareFlags::NEWUSER | UnshareFlags::NEWNS)?;
    // Keep our own user and group ids inside the new namespace.
    std::fs::write("/proc/self/setgroups", "deny")?;
    std::fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    std::fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    for folder in folders {
        // A folder that lies inside an earlier one is hidden already.
        if folder.exists() {
            rustix::mount::mount("none", &folder, "tmpfs", MountFlags::RDONLY, None)?;
        }
    }
    Ok(())
}

/// Permanently restricts this process: it may write only under `writable` and to `/dev/null`, read
/// only those paths and `readable`, and make only harmless system calls. With `is_compiler`, it may
/// also change file metadata, such as modes.
pub fn confine(
    landlock_version: i32,
    writable: PathBuf,
    readable: Vec<PathBuf>,
    is_compiler: bool,
) -> Result<()> {
    // The user may be root, so all capabilities are dropped.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;

    let abi = ABI::from(landlock_version);
    let make_devices = AccessFs::MakeChar | AccessFs::MakeBlock;
    let write_access = AccessFs::from_all(abi) & !make_devices;
    empty_ruleset(landlock_version)?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules([writable, "/dev/null".into()], write_access))?
        .restrict_self()?;
    Ok(seccompiler::apply_filter(&syscall_filter::build(landlock_version, is_compiler)?)?)
}
