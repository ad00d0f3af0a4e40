//! `cargo xtask bench` and `plot`. The work is done in `benches`.

use std::process::Command;
use std::{fs, io};

use anyhow::Result;

use crate::terminal::print;
use crate::workspace;

/// The cargo command that runs the benchmarks whose names match `filter`.
fn cargo_bench(filter: Option<&str>) -> Command {
    let mut cargo = workspace::cargo("bench");
    cargo.args(["--package=benches", "--", "--quiet"]).args(filter);
    cargo
}

pub fn run(filter: Option<&str>) -> Result<()> {
    workspace::run_cargo(&mut cargo_bench(filter))
}

/// Times the Oscar splitter's growth, and prints the plot that those benchmarks leave behind.
pub fn plot() -> Result<()> {
    // Standard output is kept for the plot.
    workspace::run_cargo(cargo_bench(Some("oscar-growth-(random|ones)/")).stdout(io::stderr()))?;
    let svg = fs::read_to_string(workspace::target_folder()?.join("tmp/growth.svg"))?;
    Ok(print(&svg)?)
}
