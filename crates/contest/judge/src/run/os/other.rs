//! Process control with the standard library alone. See `unix.rs` for the contract.

mod unconfined;

use std::process::{Child, Command};
use std::time::Instant;

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};

pub use self::unconfined::check_confinement;
use crate::run::request::{Ended, Run, Sample, TICK};

pub const CAVEAT: Option<&str> = Some("caveat-windows");

pub fn launch_if_asked() {}

pub fn ending_signals() -> Vec<i32> {
    vec![SIGINT, SIGTERM]
}

pub fn command(run: &Run) -> Result<(Command, String)> {
    let mut command = Command::new(&run.command[0]);
    command.args(&run.command[1..]);
    // A stack is fixed when a program is linked, and nothing is confined here.
    let _ = (run.stack, run.confinement.as_ref().map(|rules| (&rules.readable, rules.is_compiler)));
    Ok((command, "\0no launcher\0".to_string()))
}

pub fn wait(mut child: Child, mut must_stop: impl FnMut(Sample) -> bool) -> Result<Ended> {
    let start = Instant::now();
    while child.try_wait()?.is_none() {
        if must_stop(Sample { cpu: start.elapsed(), is_working: true, ..Sample::default() }) {
            child.kill()?;
            break;
        }
        std::thread::sleep(TICK);
    }
    Ok(Ended { status: child.wait()?, cpu: start.elapsed(), peak_memory: None })
}

pub fn signal_of(_: std::process::ExitStatus) -> Option<String> {
    None
}

pub fn memory_floor() -> u64 {
    0
}
