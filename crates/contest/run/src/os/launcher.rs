//! Confines a program between `fork` and `exec`, with no `unsafe`: we start our own binary,
//! which confines itself and then becomes the program.

use std::convert::Infallible;
use std::env;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use rustix::process::{self, Resource, Rlimit};

use super::confine;
use super::keeper::{self, ourselves};
use crate::request::{MAX_FILE_BYTES, Request};

const FLAG: &str = "--internal-launch";
const HIDING_FLAG: &str = "--internal-hide";

/// A system may refuse it halfway, and there is no way back. So another process tries it first.
fn can_hide() -> bool {
    static CAN_HIDE: LazyLock<bool> = LazyLock::new(|| {
        // The lock keeps it from being taken for an orphan.
        let running = keeper::running();
        let hides = |mut command: Command| command.status().is_ok_and(|status| status.success());
        running.is_ok() && ourselves(HIDING_FLAG).is_ok_and(hides)
    });
    *CAN_HIDE
}

/// If the launcher fails, its standard error starts with the returned mark. The program
/// never sees the mark, so it cannot pass its own failure off as ours.
pub fn command(request: &Request) -> Result<(Command, Option<String>)> {
    let Some(confinement) = &request.confinement else {
        let mut command = Command::new(&request.command[0]);
        command.args(&request.command[1..]);
        return Ok((command, None));
    };
    let mark = format!("{:x}:", RandomState::new().hash_one(0));
    let numbers =
        [request.limits.time.as_secs(), confine::version()? as u64, confinement.is_compiler.into()];
    let mut command = ourselves(FLAG)?;
    command.arg(&mark).args(numbers.map(|number| number.to_string()));
    command.arg(&request.temporary_folder).args(confinement.hidden.iter().filter(|_| can_hide()));
    command.arg("--").args(&confinement.readable).arg("--").args(&request.command);
    Ok((command, Some(mark)))
}

/// The first thing for `main` to call. In a launcher or a keeper it does not return.
pub fn launch_if_asked() {
    let mut arguments = env::args_os().skip(1);
    let flag = arguments.next().unwrap_or_default();
    if flag == keeper::FLAG {
        keeper::keep();
        std::process::exit(0);
    } else if flag == HIDING_FLAG {
        std::process::exit(confine::hide(vec![env::temp_dir()]).is_err().into());
    } else if flag == FLAG {
        let mark = arguments.next().unwrap_or_default();
        let Err(error) = launch(arguments);
        eprint!("{}{error:#}", mark.display());
        std::process::exit(2);
    }
}

fn launch(mut arguments: impl Iterator<Item = OsString>) -> Result<Infallible> {
    let mut number = || arguments.next()?.to_str()?.parse::<u64>().ok();
    let (Some(seconds), Some(version), Some(is_compiler)) = (number(), number(), number()) else {
        bail!("wrong arguments");
    };
    for (resource, limit) in limits(seconds) {
        process::setrlimit(resource, limit)?;
    }
    let writable = arguments.next().context("no folder")?.into();
    let hidden = arguments.by_ref().take_while(|argument| argument != "--");
    confine::hide(hidden.map(Into::into).collect()).context("cannot hide the tests")?;
    let readable = arguments.by_ref().take_while(|argument| argument != "--").map(Into::into);
    confine::confine(version as i32, writable, readable.collect(), is_compiler == 1)
        .context("cannot confine it")?;
    let program = arguments.next().context("no program")?;
    Err(Command::new(program).args(arguments).exec().into())
}

/// Hard limits, which a program cannot raise. The kernel's limit on CPU time is a little above
/// ours, and ends a runaway while the judge itself is suspended.
pub fn limits(seconds: u64) -> [(Resource, Rlimit); 2] {
    [(Resource::Cpu, seconds + 3), (Resource::Fsize, MAX_FILE_BYTES)].map(|(resource, wanted)| {
        let most = Some(wanted.min(process::getrlimit(resource).maximum.unwrap_or(wanted)));
        (resource, Rlimit { current: most, maximum: most })
    })
}
