//! Starts a program inside the sandbox.
//!
//! The sandbox must be entered between `fork` and `exec`, which would need `unsafe` code. So we
//! start the launcher instead: a copy of our own executable, which confines itself (enters the
//! sandbox) and then calls `exec` to become the program.
//!
//! The launcher's arguments are:
//!
//! ```text
//! --internal-launch FAILURE_PREFIX CPU_SECONDS LANDLOCK_VERSION IS_COMPILER WRITABLE
//!     HIDDEN... -- READABLE... -- COMMAND...
//! ```

use std::convert::Infallible;
use std::env;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use rustix::process::{self, Resource, Rlimit};

use super::confine;
use super::keeper::{self, KEEPER_FLAG, our_executable_with};
use crate::request::{MAX_FILE_BYTES, PreparedCommand, ProcessRequest};

const LAUNCH_FLAG: &str = "--internal-launch";
const TEST_HIDING_FLAG: &str = "--internal-hide";
const END_OF_LIST: &str = "--";
/// We set the kernel's CPU limit this many seconds above the time limit. The kernel's limit is a
/// backstop, which ends a runaway program even while the judge is suspended.
const CPU_MARGIN_SECONDS: u64 = 3;

/// Whether the system lets a process mount empty folders over the tests, which needs namespaces.
fn can_hide_folders() -> bool {
    static CAN_HIDE: LazyLock<bool> = LazyLock::new(|| test_hiding().unwrap_or(false));
    *CAN_HIDE
}

/// Tries to hide a folder in a throwaway process. We cannot just try it in the launcher, because
/// the system may refuse halfway, and the first steps cannot be undone.
fn test_hiding() -> Result<bool> {
    // While we hold this lock, no other thread can mistake the process for an orphan and kill it.
    let _lock = keeper::running_groups()?;
    Ok(our_executable_with(TEST_HIDING_FLAG)?.status()?.success())
}

/// The command for `request`, which goes through the launcher if the program is to be confined.
pub fn prepare_command(request: &ProcessRequest) -> Result<PreparedCommand> {
    let Some(confinement) = &request.confinement else {
        return Ok(PreparedCommand::direct(request));
    };
    // The launcher prints this random text before its own errors, so a program cannot fake them.
    let failure_prefix = format!("{:x}:", RandomState::new().hash_one(0));
    let mut command = our_executable_with(LAUNCH_FLAG)?;
    command.arg(&failure_prefix);
    command.arg(request.limits.time.as_secs().to_string());
    command.arg(confine::landlock_version()?.to_string());
    command.arg(if confinement.is_compiler { "1" } else { "0" });
    command.arg(&request.temporary_folder);
    if !confinement.hidden.is_empty() && can_hide_folders() {
        command.args(&confinement.hidden);
    }
    command.arg(END_OF_LIST).args(&confinement.readable);
    command.arg(END_OF_LIST).args(&request.command);
    Ok(PreparedCommand { command, launch_failure_prefix: Some(failure_prefix) })
}

/// `main` must call this first. We start copies of our executable for three internal jobs: to
/// launch a sandboxed program, to kill leftover programs after we end (the keeper), and to test
/// whether folders can be hidden. In such a copy, this does the job and never returns.
pub fn launch_if_asked() {
    let mut arguments = env::args_os().skip(1);
    let flag = arguments.next().unwrap_or_default();
    if flag == KEEPER_FLAG {
        keeper::run_keeper();
        std::process::exit(0);
    } else if flag == TEST_HIDING_FLAG {
        let has_hidden = confine::hide(vec![env::temp_dir()]).is_ok();
        std::process::exit(if has_hidden { 0 } else { 1 });
    } else if flag == LAUNCH_FLAG {
        let failure_prefix = arguments.next().unwrap_or_default();
        let Err(error) = launch(arguments);
        eprint!("{}{error:#}", failure_prefix.display());
        std::process::exit(2);
    }
}

/// Confines this process and becomes the program. `arguments` start after the failure prefix.
fn launch(mut arguments: impl Iterator<Item = OsString>) -> Result<Infallible> {
    let cpu_seconds = next_number(&mut arguments)?;
    let landlock_version = next_number(&mut arguments)? as i32;
    let is_compiler = next_number(&mut arguments)? == 1;
    for (resource, limit) in hard_limits(cpu_seconds) {
        process::setrlimit(resource, limit)?;
    }
    let writable = arguments.next().context("no folder")?.into();
    let hidden = next_paths(&mut arguments);
    let readable = next_paths(&mut arguments);
    confine::hide(hidden).context("cannot hide the tests")?;
    confine::confine(landlock_version, writable, readable, is_compiler)
        .context("cannot confine it")?;
    let program = arguments.next().context("no program")?;
    Err(Command::new(program).args(arguments).exec().into())
}

fn next_number(arguments: &mut impl Iterator<Item = OsString>) -> Result<u64> {
    let number = arguments.next().and_then(|argument| argument.to_str()?.parse().ok());
    number.context("wrong arguments")
}

/// Takes the arguments up to and including the next `--`, and returns them without the `--`.
fn next_paths(arguments: &mut impl Iterator<Item = OsString>) -> Vec<PathBuf> {
    arguments.take_while(|argument| argument != END_OF_LIST).map(PathBuf::from).collect()
}

/// The kernel's limits on CPU time and file size for a program whose time limit is `cpu_seconds`.
/// They are hard limits, so the program cannot raise them.
pub fn hard_limits(cpu_seconds: u64) -> [(Resource, Rlimit); 2] {
    [
        hard_limit(Resource::Cpu, cpu_seconds + CPU_MARGIN_SECONDS),
        hard_limit(Resource::Fsize, MAX_FILE_BYTES),
    ]
}

/// A limit of `wanted`, or our own hard limit if that is lower.
fn hard_limit(resource: Resource, wanted: u64) -> (Resource, Rlimit) {
    let allowed = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
    let limit = Some(wanted.min(allowed));
    (resource, Rlimit { current: limit, maximum: limit })
}
