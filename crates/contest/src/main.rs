//! The `contest` command. This file only dispatches: each subcommand has a module.

mod bundle;
mod files;
mod generate;
mod grade;
mod hint;
mod import;
mod judge;
mod judging;
mod locale;
mod output;
mod package;
mod problems;
mod solution;
mod statement;
mod terminal;
mod tree;
mod wording;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use contest_problem::Lang;

/// Judges solutions to contest problems, and exports the problems to other judges.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of what people read: en, ru or kk [default: the locale's]
    #[arg(long, global = true, value_parser = locale::parse)]
    lang: Option<Lang>,
}

#[derive(Subcommand)]
enum Command {
    /// Print a problem's statement, or write it as one HTML page
    Statement(statement::Args),
    /// Judge a solution, and show the smallest input found that breaks it
    Judge(judge::Args),
    /// Print a hint
    Hint(hint::Args),
    /// Print a short solution
    Solution(solution::Args),
    /// Judge a whole class, and write a table and a page for each pupil
    Grade(grade::Args),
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

fn parse() -> Cli {
    let name = terminal::called_as();
    let after_help = format!(
        "PROBLEM is one of {}, or any part that fits only one.\n\n{EXIT_STATUS}",
        problems::names(problems::ALL)
    );
    let command = Cli::command().bin_name(&name).after_help(after_help);
    let command =
        command.mut_subcommand("judge", |judge| judge.override_usage(judge::usage(&name)));
    Cli::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
}

fn main() -> ExitCode {
    contest_judge::launch_if_asked();
    let done = |()| true;
    let Cli { command, lang } = parse();
    let lang = lang.unwrap_or_else(locale::language);
    let passed = match command {
        Command::Statement(args) => statement::run(&args, lang).map(done),
        Command::Hint(args) => hint::run(&args, lang).map(done),
        Command::Solution(args) => solution::run(&args).map(done),
        Command::Judge(args) => judge::run(&args, lang),
        Command::Grade(args) => grade::run(&args, lang).map(done),
        Command::Gen(args) => generate::run(&args, lang).map(done),
        Command::Bundle(args) => bundle::run(&args).map(done),
        Command::Package(args) => package::run(&args, lang).map(done),
    };
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::from(2),
        Err(error) => {
            terminal::tell(&format!("error: {}", wording::error(&error, lang)));
            ExitCode::from(2)
        }
    }
}
