//! Builds `contest`, and lets it run the command.

use std::ffi::OsString;
use std::fs::File;
use std::io::{IsTerminal, stderr};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::SystemTime;

use anyhow::{Context, Result};

use crate::workspace;

pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    for problem in workspace::problems()? {
        notice_new_files(&workspace::crate_folder(&problem));
    }
    let program = format!("debug/contest{}", std::env::consts::EXE_SUFFIX);
    let program = workspace::target_folder()?.join(program);
    let mut cargo = workspace::cargo("build");
    // The first build takes a while, so a person gets to watch it.
    let is_watched = !program.exists() && stderr().is_terminal();
    workspace::succeed(cargo.arg("--package=contest").args((!is_watched).then_some("--quiet")))?;

    let mut contest = Command::new(program);
    contest.args(arguments).env("CONTEST_CALLED_AS", "cargo xtask");
    become_program(contest).context("cannot run contest")
}

/// So that signals reach it.
#[cfg(unix)]
fn become_program(mut program: Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(&mut program))
}

#[cfg(not(unix))]
fn become_program(mut program: Command) -> std::io::Result<ExitCode> {
    Ok(ExitCode::from(program.status()?.code().unwrap_or(2) as u8))
}

/// Cargo rebuilds a crate when a file that it carries changes, but not when one is added.
/// A build script could tell it, but every user of the library would have to run that.
fn notice_new_files(problem: &Path) {
    let changed = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let setter = problem.join("src/setter/mod.rs");
    let folders = ["samples", "solutions", "statement"].map(|name| changed(&problem.join(name)));
    if folders.into_iter().max().flatten() > changed(&setter) {
        let _ = File::options()
            .write(true)
            .open(setter)
            .and_then(|f| f.set_modified(SystemTime::now()));
    }
}
