//! Stands in for `confine.rs` on systems that cannot confine.

use std::path::PathBuf;

use anyhow::{Result, bail};

pub fn check_confinement() -> Result<()> {
    bail!("it needs Linux")
}

#[allow(dead_code)] // Windows has no launcher to call it.
pub fn confine(_: PathBuf, _: Vec<PathBuf>, _: bool) -> Result<()> {
    check_confinement()
}
