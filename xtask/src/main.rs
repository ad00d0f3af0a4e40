//! `cargo xtask`: the chores of a checkout. It hands the commands of `contest` over to that.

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

/// Each chore, its arguments, and what it does.
const CHORES: [(&str, &str, &str); 5] = [
    ("build", "", "Build release binaries of the solvers"),
    ("check-samples", "[PROBLEM]", "Build, then run each solver on its samples"),
    (
        "bench",
        "[FILTER]",
        "Run the benchmarks whose names match a regular expression, and print ratios",
    ),
    ("plot", "", "Measure how the Oscar splitter's time grows, and print an SVG plot"),
    ("new", "NAME", "Start a problem in crates/NAME"),
];

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        let _ = terminal::write(std::io::stderr(), &format!("error: {error:#}\n"));
        ExitCode::from(2)
    })
}

fn help() -> String {
    let mut help = String::from("Usage: cargo xtask TASK\n\nChores of this checkout:\n");
    for (name, usage, about) in CHORES {
        help += &format!("  {:<25}{about}\n", format!("{name} {usage}"));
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
    let mut words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    // The tool takes `--lang` and `--languages` before the command too.
    loop {
        match words[..] {
            ["--lang" | "--languages", _, ..] => drop(words.drain(..2)),
            [first, ..] if first.starts_with("--lang") && first.contains('=') => {
                words.remove(0);
            }
            _ => break,
        }
    }
    if let ["help", command, ..] = words[..] {
        words = vec![command, "--help"];
    }
    let word = words.first().copied().unwrap_or("help");
    if ["help", "-h", "--help"].contains(&word) {
        print(&help())?;
        return Ok(ExitCode::SUCCESS);
    }
    if hand_over::COMMANDS.contains(&word) || ["-V", "--version"].contains(&word) {
        return hand_over::run(&arguments);
    }
    let Some((name, usage, about)) = CHORES.into_iter().find(|chore| chore.0 == word) else {
        bail!("there is no task {word:?}\n\n{}", help().trim_end());
    };
    let usage = format!("cargo xtask {name} {usage}");
    let wrong_usage = || anyhow!("wrong arguments\n  help: {usage}");
    let argument = match words[1..] {
        ["-h" | "--help"] => {
            print(&format!("{about}\n\nUsage: {usage}\n"))?;
            return Ok(ExitCode::SUCCESS);
        }
        [] => None,
        ["--", argument] => Some(argument),
        [argument] if !argument.starts_with('-') => Some(argument),
        _ => bail!(wrong_usage()),
    };
    match (name, argument) {
        ("build", None) => build::run()?,
        ("check-samples", problem) => return check_samples::run(problem),
        ("bench", filter) => bench::run(filter)?,
        ("plot", None) => bench::plot()?,
        ("new", Some(name)) => new::run(name)?,
        _ => bail!(wrong_usage()),
    }
    Ok(ExitCode::SUCCESS)
}
