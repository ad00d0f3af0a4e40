//! `cargo xtask build`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::problem::Problem;
use crate::{problems, terminal, workspace};

pub fn run() -> Result<()> {
    let binaries = binaries(&problems::ALL)?;
    terminal::print(
        &binaries.iter().map(|path| format!("{}\n", path.display())).collect::<String>(),
    )
}

/// Builds each problem's solver, and returns where cargo put it.
pub fn binaries(problems: &[&Problem]) -> Result<Vec<PathBuf>> {
    let mut cargo = workspace::cargo("build");
    cargo.args(["--release", "--message-format=json-render-diagnostics"]);
    cargo.args(problems.iter().flat_map(|problem| ["--package", problem.name]));
    let messages = workspace::json_from(&mut cargo)?;
    let binary = |problem: &&Problem| {
        let mut built = messages.iter().filter(|message| message["target"]["name"] == problem.name);
        let path = built.find_map(|message| message["executable"].as_str());
        path.map(PathBuf::from).with_context(|| format!("cargo did not build {}", problem.name))
    };
    problems.iter().map(binary).collect()
}
