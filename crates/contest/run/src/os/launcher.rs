//! Confines a program between `fork` and `exec`, with no `unsafe`. We start the launcher, a copy of
//! our own executable, which confines itself and then becomes the program.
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
/// The kernel's limit on CPU time lies this far above ours. That limit ends a runaway program while
/// the judge itself is suspended.
const CPU_MARGIN_SECONDS: u64 = 3;

/// Whether the system lets a process hide folders from itself.
fn can_hide_folders() -> bool {
    static CAN_HIDE: LazyLock<bool> = LazyLock::new(|| test_hiding().unwrap_or(false));
    *CAN_HIDE
}

/// A system may refuse the hiding halfway, and there is no way back. So a spare process tries it.
fn test_hiding() -> Result<bool> {
    // The lock keeps the spare process from being killed as an orphan.
    let _lock = keeper::running_groups()?;
    Ok(our_executable_with(TEST_HIDING_FLAG)?.status()?.success())
}

/// The command for `request`, which goes through the launcher if the program is to be confined.
pub fn prepare_command(request: &ProcessRequest) -> Result<PreparedCommand> {
    let Some(confinement) = &request.confinement else {
        return Ok(PreparedCommand::direct(request));
    };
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

/// `main` has to call this first. If the process was started as a launcher, as the keeper or to
/// test hiding, this does that work and never returns.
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

fn next_paths(arguments: &mut impl Iterator<Item = OsString>) -> Vec<PathBuf> {
    arguments.take_while(|argument| argument != END_OF_LIST).map(PathBuf::from).collect()
}

/// The limits that the kernel enforces, and that a program cannot raise.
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
