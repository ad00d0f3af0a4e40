//! Where the workspace is, what is in it, and how to call cargo there.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

pub fn root() -> PathBuf {
    // The compile-time path is wrong if the checkout has been copied, so prefer the path that cargo
    // sets at run time.
    let is_run_by_cargo = env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "xtask");
    let mut root = match env::var_os("CARGO_MANIFEST_DIR") {
        Some(folder) if is_run_by_cargo => PathBuf::from(folder),
        _ => PathBuf::from(env!("CARGO_MANIFEST_DIR")),
    };
    root.pop();
    root
}

pub fn crate_folder(name: &str) -> PathBuf {
    root().join("crates").join(name)
}

/// Whether this checkout has the `contest` tool. The solvers work without it.
pub fn has_tool() -> bool {
    crate_folder("contest").is_dir()
}

/// Reads a file by its path from the workspace's root.
pub fn read(path: &str) -> Result<String> {
    fs::read_to_string(root().join(path)).with_context(|| format!("cannot read {path}"))
}

/// Returns the sorted names of the crates that solve a problem: those with a `samples` folder.
pub fn problems() -> Result<Vec<String>> {
    let crates = fs::read_dir(root().join("crates")).context("cannot read crates")?.flatten();
    let problems = crates.filter(|entry| entry.path().join("samples").is_dir());
    let mut names: Vec<String> =
        problems.map(|entry| entry.file_name().to_string_lossy().into()).collect();
    names.sort();
    Ok(names)
}

/// Returns a cargo command for this workspace. It keeps the current folder, so that a relative
/// `CARGO_TARGET_DIR` still points to the same place.
pub fn cargo(subcommand: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.arg(subcommand).arg("--manifest-path").arg(root().join("Cargo.toml"));
    cargo
}

/// Runs a cargo command, and fails if cargo does.
pub fn run_cargo(cargo: &mut Command) -> Result<()> {
    ensure!(cargo.status().context("cannot run cargo")?.success(), "cargo failed");
    Ok(())
}

/// Returns cargo's target folder, found from this program's own path, `TARGET/debug/xtask`.
pub fn target_folder() -> Result<PathBuf> {
    let program = env::current_exe()?;
    program.ancestors().nth(2).map(PathBuf::from).context("cannot find the target folder")
}
