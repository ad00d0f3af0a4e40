//! `cargo xtask`: the chores of a checkout. Every other command goes to `contest`.

mod bench;
mod build;
mod check_samples;
mod hand_over;
mod new;
mod workspace;

use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use contest_io::terminal::{print, tell};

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
        tell(&format!("error: {error:#}"));
        ExitCode::from(2)
    })
}

fn run() -> Result<ExitCode> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let mut words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    if let ["help", command] = words[..] {
        words = vec![command, "--help"];
    }
    let Some((name, usage, about)) =
        CHORES.into_iter().find(|chore| words.first() == Some(&chore.0))
    else {
        if matches!(words[..], [] | ["help" | "-h" | "--help"]) {
            let lines = CHORES.map(|(name, usage, about)| {
                format!("  {:<25}{about}\n", format!("{name} {usage}"))
            });
            print(&format!("Chores of this checkout:\n{}\n", lines.concat()))?;
        }
        return hand_over::run(&arguments);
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
        ("bench", filter) => bench::report(&["table", filter.unwrap_or("")])?,
        ("plot", None) => bench::report(&["plot"])?,
        ("new", Some(name)) => new::run(name)?,
        _ => bail!(wrong_usage()),
    }
    Ok(ExitCode::SUCCESS)
}
