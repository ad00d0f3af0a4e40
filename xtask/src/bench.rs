//! `cargo xtask bench` and `cargo xtask plot`: both run benchmarks from the `benches` crate.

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

/// Measures how the running time of `oscar-votes` grows with the input's length, and prints the SVG
/// plot that those benchmarks write.
pub fn plot() -> Result<()> {
    // Cargo's output goes to stderr, so that stdout holds only the plot.
    workspace::run_cargo(cargo_bench(Some("oscar-growth-(random|ones)/")).stdout(io::stderr()))?;
    let svg = fs::read_to_string(workspace::target_folder()?.join("tmp/growth.svg"))?;
    Ok(print(&svg)?)
}
