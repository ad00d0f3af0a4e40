//! `cargo xtask bench` and `plot`. The work is done in `benches`.

use std::process::Command;
use std::time::SystemTime;

use anyhow::Result;

use crate::workspace;

pub fn run(filter: Option<&str>) -> Result<()> {
    let start = SystemTime::UNIX_EPOCH.elapsed()?.as_secs();
    let mut cargo = workspace::cargo("bench");
    cargo.args(["--package", "benches", "--"]);
    cargo.env("CRITERION_HOME", workspace::target_folder()?.join("criterion"));
    // In brackets, a filter cannot be taken for one of criterion's options.
    workspace::succeed(cargo.args(filter.map(|filter| format!("({filter})"))))?;
    workspace::succeed(report("table")?.arg(start.to_string()))
}

pub fn plot() -> Result<()> {
    workspace::succeed(&mut report("plot")?)
}

fn report(what: &str) -> Result<Command> {
    let mut cargo = workspace::cargo("run");
    cargo.args(["--quiet", "--profile=bench", "--package=benches", "--bin=report", "--", what]);
    cargo.arg(workspace::target_folder()?.join("criterion"));
    Ok(cargo)
}
