//! Replaces `confine.rs`, which sandboxes a process with Linux's Landlock, on other systems. Every
//! function here fails with the message that the sandbox needs Landlock.

use anyhow::{Result, bail};

pub fn landlock_version() -> Result<i32> {
    bail!(tr!("needs-landlock"))
}

pub fn check_confinement() -> Result<()> {
    landlock_version().map(drop)
}

#[cfg(unix)]
pub fn confine(_: i32, _: std::path::PathBuf, _: Vec<std::path::PathBuf>, _: bool) -> Result<()> {
    check_confinement()
}

#[cfg(unix)]
pub fn hide(_: Vec<std::path::PathBuf>) -> Result<()> {
    check_confinement()
}
