//! Builds the `contest` tool, and runs it with the arguments that `cargo xtask` was given.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::io::{IsTerminal, stderr};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};

use crate::workspace;

/// The subcommands of `contest`.
pub const COMMANDS: [&str; 10] = [
    "statement",
    "judge",
    "stress",
    "hint",
    "solution",
    "grade",
    "check",
    "gen",
    "bundle",
    "package",
];

pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    ensure!(workspace::has_tool(), "this command belongs to crates/contest, which is not here");
    let program = workspace::target_folder()?.join(format!("debug/contest{EXE_SUFFIX}"));
    let mut cargo = workspace::cargo("build");
    cargo.arg("--package=contest");
    // The first build takes a while, so a person at a terminal is shown its progress.
    let shows_progress = !program.exists() && stderr().is_terminal();
    if !shows_progress {
        cargo.arg("--quiet");
    }
    workspace::run_cargo(&mut cargo)?;

    let mut contest = Command::new(program);
    // The variable makes the tool call itself `cargo xtask` in its help and suggested commands.
    contest.args(arguments).env("CONTEST_CALLED_AS", "cargo xtask");
    become_program(contest).context("cannot run contest")
}

/// Replaces this process with the program, so that signals reach the program directly.
#[cfg(unix)]
fn become_program(mut program: Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(&mut program))
}

/// Runs the program, and passes on its exit status.
#[cfg(not(unix))]
fn become_program(mut program: Command) -> std::io::Result<ExitCode> {
    Ok(ExitCode::from(program.status()?.code().unwrap_or(2) as u8))
}
