//! Process control with the standard library alone. See `os_unix.rs` for the contract.

use std::io::Result;
use std::process::{Child, Command};
use std::time::Instant;

use super::process::{Ended, TICK};

pub const CAVEAT: Option<&str> = Some(
    "On this system memory is not measured or limited, and a program's children are not ended.",
);

pub fn spawn(command: &mut Command) -> Result<Child> {
    command.spawn()
}

pub fn wait(mut child: Child, mut must_stop: impl FnMut(u64) -> bool) -> Result<Ended> {
    while child.try_wait()?.is_none() {
        if must_stop(0) {
            child.kill()?;
            break;
        }
        std::thread::sleep(TICK);
    }
    Ok(Ended { status: child.wait()?, at: Instant::now(), memory: None })
}

pub fn memory_floor() -> u64 {
    0
}
