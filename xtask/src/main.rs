//! `cargo xtask`: runs the development tasks of this repository, called chores here, such as
//! building the solvers (the crates that each solve one contest problem). It also accepts the
//! subcommands of the `contest` tool, which it builds and then runs.

mod bench;
mod build;
mod check_samples;
mod hand_over;
mod new;
mod terminal;
mod workspace;

use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};

use self::terminal::print;

/// A task that `cargo xtask` does by itself.
struct Chore {
    name: &'static str,
    /// The arguments, as the help shows them.
    arguments: &'static str,
    about: &'static str,
}

const CHORES: [Chore; 5] = [
    Chore { name: "build", arguments: "", about: "Build release binaries of the solvers" },
    Chore {
        name: "check-samples",
        arguments: "[PROBLEM]",
        about: "Build, then run each solver on its samples",
    },
    Chore {
        name: "bench",
        arguments: "[FILTER]",
        about: "Run the benchmarks whose names match a regular expression, and print ratios",
    },
    Chore {
        name: "plot",
        arguments: "",
        about: "Measure how the Oscar splitter's time grows, and print an SVG plot",
    },
    Chore { name: "new", arguments: "NAME", about: "Start a problem in crates/NAME" },
];

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        let _ = terminal::write(std::io::stderr(), &format!("error: {error:#}\n"));
        ExitCode::from(2)
    })
}

fn help() -> String {
    let mut help = String::from("Usage: cargo xtask TASK\n\nChores of this checkout:\n");
    for Chore { name, arguments, about } in CHORES {
        help += &format!("  {:<25}{about}\n", format!("{name} {arguments}"));
    }
    if workspace::has_tool() {
        help += "\nThese build the `contest` tool and run it. Add --help to one to learn more:\n";
        help += &format!("  {}\n", hand_over::COMMANDS.join(", "));
    }
    help
}

fn run() -> Result<ExitCode> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    let (task, task_arguments) = match skip_global_options(&words) {
        [] => ("help", &[][..]),
        ["help", task, ..] => (*task, &["--help"][..]),
        [task, rest @ ..] => (*task, rest),
    };
    if ["help", "-h", "--help"].contains(&task) {
        print(&help())?;
        return Ok(ExitCode::SUCCESS);
    }
    if hand_over::COMMANDS.contains(&task) || ["-V", "--version"].contains(&task) {
        return hand_over::run(&arguments);
    }
    match CHORES.iter().find(|chore| chore.name == task) {
        Some(chore) => run_chore(chore, task_arguments),
        None => bail!("there is no task {task:?}\n\n{}", help().trim_end()),
    }
}

/// Skips leading `--lang` and `--languages` options, which `contest` accepts before its subcommand.
fn skip_global_options<'a>(mut words: &'a [&'a str]) -> &'a [&'a str] {
    loop {
        words = match words {
            ["--lang" | "--languages", _value, rest @ ..] => rest,
            [option, rest @ ..] if option.starts_with("--lang") && option.contains('=') => rest,
            _ => return words,
        };
    }
}

fn run_chore(chore: &Chore, arguments: &[&str]) -> Result<ExitCode> {
    let usage = format!("cargo xtask {} {}", chore.name, chore.arguments);
    let wrong_usage = || anyhow!("wrong arguments\n  help: {usage}");
    let argument = match *arguments {
        ["-h" | "--help"] => {
            print(&format!("{}\n\nUsage: {usage}\n", chore.about))?;
            return Ok(ExitCode::SUCCESS);
        }
        [] => None,
        ["--", argument] => Some(argument),
        [argument] if !argument.starts_with('-') => Some(argument),
        _ => bail!(wrong_usage()),
    };
    match (chore.name, argument) {
        ("build", None) => build::run()?,
        ("check-samples", problem) => return check_samples::run(problem),
        ("bench", filter) => bench::run(filter)?,
        ("plot", None) => bench::plot()?,
        ("new", Some(name)) => new::run(name)?,
        _ => bail!(wrong_usage()),
    }
    Ok(ExitCode::SUCCESS)
}
