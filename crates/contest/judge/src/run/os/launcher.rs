//! Sets a program's limits between `fork` and `exec`, with no `unsafe`: we start our own
//! binary, which limits itself and then becomes the program.

use std::convert::Infallible;
use std::env;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result};
use rustix::process::{self, Resource, Rlimit};

use super::confine::confine;
use crate::run::request::Run;

const FLAG: &str = "--internal-launch";
/// The largest file that a confined program may write.
const FILE_LIMIT: u64 = 512 << 20;

/// If the launcher fails, its standard error starts with the returned mark. The program
/// never sees the mark, so it cannot pass its own failure off as ours.
pub fn command(run: &Run) -> Result<(Command, String)> {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
    // On Linux this name holds even if a rebuild has replaced the file.
    let ours =
        if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { env::current_exe()? };
    let mark = format!("{:x}:", RandomState::new().hash_one(0));
    // The kernel's limit ends a runaway while the judge itself is suspended.
    let seconds = run.limits.time.as_secs() + 3;
    let mut command = Command::new(ours);
    command.args([FLAG, &mark, &seconds.to_string(), &run.stack.unwrap_or(0).to_string()]);
    if let Some(confinement) = &run.confinement {
        command.arg(if confinement.is_compiler { "compiler" } else { "program" });
        command.arg(run.temporary_folder).args(&confinement.readable);
    }
    command.arg("--").args(run.command).process_group(0);
    Ok((command, mark))
}

/// The first thing for `main` to call. In a launcher it does not return.
pub fn launch_if_asked() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_some_and(|flag| flag == FLAG) {
        let mark = arguments.next().unwrap_or_default();
        let Err(error) = launch(arguments);
        eprint!("{}{error:#}", mark.display());
        std::process::exit(2);
    }
}

fn launch(mut arguments: impl Iterator<Item = OsString>) -> Result<Infallible> {
    let mut number = || arguments.next()?.to_str()?.parse::<u64>().ok();
    let (seconds, stack) = number().zip(number()).context("wrong arguments")?;
    limit(Resource::Core, 0)?;
    limit(Resource::Cpu, seconds)?;
    if stack > 0 {
        limit(Resource::Stack, stack)?;
    }
    #[cfg(target_os = "linux")]
    {
        // Its orphans stay below it, where their time and memory are counted.
        process::set_child_subreaper(Some(process::getpid()))?;
        process::set_parent_process_death_signal(Some(process::Signal::KILL))?;
    }
    let mut rules = arguments.by_ref().take_while(|argument| argument != "--");
    if let Some(role) = rules.next() {
        limit(Resource::Fsize, FILE_LIMIT)?;
        let writable = rules.next().context("no folder")?.into();
        confine(writable, rules.map(Into::into).collect(), role == "compiler")
            .context("cannot confine it")?;
    }
    let program = arguments.next().context("no program")?;
    Err(Command::new(program).args(arguments).exec().into())
}

/// Only root could go above the hard limit.
fn limit(resource: Resource, wanted: u64) -> Result<()> {
    let maximum = process::getrlimit(resource).maximum;
    let current = Some(maximum.map_or(wanted, |most| most.min(wanted)));
    Ok(process::setrlimit(resource, Rlimit { current, maximum })?)
}
