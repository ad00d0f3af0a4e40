//! Where the workspace is, and how to call cargo in it.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn root() -> PathBuf {
    // Cargo says where we are now. The compiled-in path goes stale in a copied checkout.
    let run_by_cargo = env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "contest");
    let folder = env::var_os("CARGO_MANIFEST_DIR").filter(|_| run_by_cargo);
    let mut root = PathBuf::from(folder.unwrap_or(env!("CARGO_MANIFEST_DIR").into()));
    root.pop();
    root.pop();
    root
}

pub fn crate_folder(name: &str) -> PathBuf {
    root().join("crates").join(name)
}

/// It stays in the caller's folder, which a relative `CARGO_TARGET_DIR` is measured from.
pub fn cargo(subcommand: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.arg(subcommand).arg("--manifest-path").arg(root().join("Cargo.toml"));
    cargo
}

/// Runs cargo, and parses each line that it prints as JSON.
pub fn json_from(cargo: &mut Command) -> Result<Vec<serde_json::Value>> {
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo failed");
    let values = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    values.collect::<Result<_, _>>().context("cannot read what cargo printed")
}

pub fn target_folder() -> Result<PathBuf> {
    let metadata = json_from(cargo("metadata").args(["--no-deps", "--format-version=1"]))?;
    let folder = metadata.first().and_then(|metadata| metadata["target_directory"].as_str());
    folder.map(PathBuf::from).context("cargo named no target folder")
}
