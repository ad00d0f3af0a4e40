//! The `contest` command. This file only dispatches: each subcommand has a module.

mod bundle;
mod files;
mod generate;
mod judge;
mod judging;
mod output;
mod package;
mod problems;
mod terminal;
mod wording;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

/// Judges solutions to contest problems, and exports the problems to other judges.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Judge a solution, and show the smallest input found that breaks it
    Judge(judge::Args),
    /// Write a problem's test set as .in and .ans files
    Gen(generate::Args),
    /// Print our solution as one Rust file to paste into a judge
    Bundle(bundle::Args),
    /// Write a problem package for a judge, as a folder and as a zip file
    Package(package::Args),
}

const EXIT_STATUS: &str = "\
Exit status: 0 all good, 1 a check or a solution failed, 2 wrong usage or the
command could not do its job.";

fn parse() -> Command {
    let name = terminal::called_as();
    let after_help = format!(
        "PROBLEM is one of {}, or any part that fits only one.\n\n{EXIT_STATUS}",
        problems::names(problems::ALL)
    );
    let command = Command::command().bin_name(&name).after_help(after_help);
    let command =
        command.mut_subcommand("judge", |judge| judge.override_usage(judge::usage(&name)));
    Command::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
}

fn main() -> ExitCode {
    contest_judge::launch_if_asked();
    let done = |()| true;
    let passed = match parse() {
        Command::Judge(args) => judge::run(&args),
        Command::Gen(args) => generate::run(&args).map(done),
        Command::Bundle(args) => bundle::run(&args).map(done),
        Command::Package(args) => package::run(&args).map(done),
    };
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            terminal::tell(&format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
