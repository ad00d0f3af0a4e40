//! `cargo xtask build`: builds the solvers (the crates that each solve one problem) in release
//! mode, and prints the paths of their binaries.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::Result;

use crate::terminal::print;
use crate::workspace;

pub fn run() -> Result<()> {
    let binaries = binaries(&workspace::problems()?)?;
    let lines: String = binaries.iter().map(|path| format!("{}\n", path.display())).collect();
    Ok(print(&lines)?)
}

/// Builds each problem's solver, and returns the paths of the binaries in the same order.
pub fn binaries(problems: &[String]) -> Result<Vec<PathBuf>> {
    let packages = problems.iter().flat_map(|problem| ["--package", problem]);
    workspace::run_cargo(workspace::cargo("build").arg("--release").args(packages))?;
    let folder = workspace::target_folder()?.join("release");
    Ok(problems.iter().map(|problem| folder.join(format!("{problem}{EXE_SUFFIX}"))).collect())
}
