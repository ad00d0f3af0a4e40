//! `cargo xtask`. This file only dispatches: each command has a module.

mod bench;
mod build;
mod bundle;
mod check_samples;
mod files;
mod generate;
mod interrupt;
mod judge;
mod package;
mod problem;
mod problems;
mod samples;
mod terminal;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

/// Builds, checks, benchmarks, judges and exports the three problems.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = AFTER_HELP)]
enum Command {
    /// Build release binaries of the solvers
    Build,
    /// Build, then run each solver on its samples
    CheckSamples(check_samples::Args),
    /// Run the benchmarks, then print each result beside its baselines
    Bench(bench::Args),
    /// Print an SVG plot of the Oscar growth benchmarks, as last measured
    Plot,
    /// Write a problem's test set as .in and .ans files
    Gen(generate::Args),
    /// Judge a solution, and show the smallest input found that breaks it
    Judge(judge::Args),
    /// Print our solution as one Rust file to paste into a judge
    Bundle(bundle::Args),
    /// Write a Kattis problem package, as a folder and as a zip file
    Package(package::Args),
}

const AFTER_HELP: &str = "\
PROBLEM is stepan-pens, runner-up or oscar-votes, or any part that fits only one.

Exit status: 0 all good, 1 a check or a solution failed, 2 wrong usage or the
command could not do its job.";

/// What a command that did its job found.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Passed,
    Failed,
}

fn main() -> ExitCode {
    let done = |()| Status::Passed;
    let result = match Command::parse() {
        Command::Build => build::run().map(done),
        Command::CheckSamples(args) => check_samples::run(&args),
        Command::Bench(args) => bench::run(&args).map(done),
        Command::Plot => bench::plot::run().map(done),
        Command::Gen(args) => generate::run(&args).map(done),
        Command::Judge(args) => judge::run(&args),
        Command::Bundle(args) => bundle::run(&args).map(done),
        Command::Package(args) => package::run(&args).map(done),
    };
    match result {
        Ok(Status::Passed) => ExitCode::SUCCESS,
        Ok(Status::Failed) => ExitCode::from(1),
        Err(error) => {
            terminal::tell(&format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
