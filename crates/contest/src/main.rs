//! The `contest` command, which judges solutions, grades a class and exports problems.
//!
//! This file only dispatches. Each subcommand has a module with its `Args` and its `run`, and the
//! other modules hold what several subcommands share.
//!
//! Words used throughout the crate:
//! - A *built-in problem* is compiled into this command, and a `Setter` describes it. Any other
//!   problem is read from a folder or a zip.
//! - A *round* is a folder or a zip of several problems. Each has a *label*, such as `A`.
//! - A *jury program* comes with a problem: a checker, validator, generator or interactor.
//! - *Sanity checks* test the problem itself, before any verdict on it is trusted.
//! - A *doubt* is a warning that a problem may be faulty or misread. It does not stop judging.
//! - The *coach* runs `contest grade` on the work of the *pupils*.
//! - `tr!(key, ...)` looks up a message in the user's language. `say!(texts, key, ...)` looks one
//!   up in the given `texts`. The messages are in the `.ftl` files of `contest-texts`.

#[macro_use]
extern crate contest_texts;

mod bundle;
mod check;
mod custom_input;
mod generate;
mod grade;
mod help;
mod hint;
mod judge;
mod load;
mod locale;
mod options;
mod package;
mod problems;
mod report;
mod solution;
mod statement;
mod stress;
mod terminal;
mod writing;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use contest_run::languages;
use contest_texts::{Lang, Texts, error_text};

use crate::terminal::EXIT_ERROR;

/// The exit status when a program, or one of a problem's solutions, fails its tests.
const EXIT_FAILED: u8 = 1;

// No command or option has a doc comment, because its help is in `texts`, in three languages.
#[derive(Parser)]
#[command(version)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    #[arg(long, global = true, value_parser = locale::parse)]
    lang: Option<Lang>,
    #[arg(long, global = true, value_name = "FILE")]
    languages: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    Statement(statement::Args),
    Judge(judge::Args),
    Stress(stress::Args),
    Hint(hint::Args),
    Solution(solution::Args),
    Grade(grade::Args),
    Check(check::Args),
    Gen(generate::Args),
    Bundle(bundle::Args),
    Package(package::Args),
}

fn main() -> ExitCode {
    // The runner starts this same executable as a helper process, for example to launch a judged
    // program. In such a process this call does the helper's work and never returns.
    contest_run::launch_if_asked();
    // The language is set before clap runs, because the help and usage errors are translated.
    let lang = locale::from_arguments().unwrap_or_else(locale::from_system);
    Texts::set_message_lang(lang);
    match run(help::parse(), lang) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(EXIT_FAILED),
        Err(error) => {
            if !terminal::is_closed_pipe(&error) {
                terminal::print_to_stderr(&tr!("error", message = error_text(&error)));
            }
            ExitCode::from(EXIT_ERROR)
        }
    }
}

/// Returns whether the program or the problem passed. A command that judges neither always passes.
fn run(cli: CommandLine, lang: Lang) -> Result<bool> {
    if let Some(path) = &cli.languages {
        // `--languages` names a file that defines more programming languages.
        languages::own::load(path, &languages::ALL)
            .with_context(|| tr!("cannot-read", file = path.display()))?;
    }
    match cli.command {
        Command::Judge(args) => return judge::run(&args, lang),
        Command::Stress(args) => return stress::run(&args, lang),
        Command::Check(args) => return check::run(&args, lang),
        Command::Statement(args) => statement::run(&args, lang)?,
        Command::Hint(args) => hint::run(&args, lang)?,
        Command::Solution(args) => solution::run(&args)?,
        Command::Grade(args) => grade::run(&args)?,
        Command::Gen(args) => generate::run(&args, lang)?,
        Command::Bundle(args) => bundle::run(&args)?,
        Command::Package(args) => package::run(&args)?,
    }
    Ok(true)
}
