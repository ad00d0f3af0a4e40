//! `contest judge`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use contest_judge::program::Program;
use contest_judge::{diagnose, interrupt, shrink, suite};
use contest_problem::{Limits, Setter, Test, Verdict};

use crate::report::{self, Report};
use crate::{files, json, problems, terminal};

pub fn usage(name: &str) -> String {
    format!(
        "{name} judge [OPTIONS] <PROBLEM> <SOURCE>\n       {name} judge [OPTIONS] <PROBLEM> -- <COMMAND>..."
    )
}

#[derive(clap::Args)]
pub struct Args {
    /// The problem, by name or by a part of it
    #[arg(value_parser = problems::find)]
    problem: &'static Setter,
    /// A source file in Rust, C, C++, Java or Python
    #[arg(required_unless_present = "command")]
    source: Option<PathBuf>,
    /// Any program and its arguments, run without a shell
    #[arg(last = true, conflicts_with_all = ["source", "files"])]
    command: Vec<OsString>,
    /// How many random small cases to try after the test set
    #[arg(long, value_name = "N", default_value_t = 200)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=100_000))]
    stress: u32,
    /// The seed of the random cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Time for one test, by the clock [default: the problem's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Memory for one test [default: the problem's]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// Go on after three time-outs
    #[arg(long)]
    all: bool,
    /// Keep the failing input and its answer in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// The program reads and writes these files, not the standard streams
    #[arg(long, num_args = 2, value_names = ["INPUT", "OUTPUT"], value_parser = file_name)]
    #[arg(action = clap::ArgAction::Set)]
    files: Option<Vec<String>>,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds from 0.001 to 3600")
}

/// A path could lead out of the test's own folder, to a file of the user's.
fn file_name(text: &str) -> Result<String, &'static str> {
    let is_plain = Path::new(text).file_name().is_some_and(|name| name == text);
    is_plain.then(|| text.to_string()).ok_or("expected a file name with no folder")
}

pub fn run(args: &Args) -> Result<bool> {
    let limits = Limits {
        time: args.time_limit.unwrap_or(Duration::from_secs(args.problem.seconds)),
        memory: args.memory_limit.unwrap_or(args.problem.megabytes) << 20,
    };
    let files = args.files.as_ref().map(|names| [names[0].clone(), names[1].clone()]);
    ensure!(
        files.as_ref().is_none_or(|[input, output]| input != output),
        "--files needs two different names"
    );
    let program = match &args.source {
        Some(source) => Program::from_source(source, files, limits)?,
        None => Ok(Program::from_command(&args.command)?),
    };
    let report = match program {
        Ok(program) => examine(args, &program, limits)?,
        Err(messages) => Report::compile_error(args.problem, limits, messages)?,
    };
    interrupt::check()?;
    terminal::print(&if args.json { json::render(&report) } else { report.render() })?;
    if let (Some(folder), Some(failure)) = (&args.save, &report.failure) {
        save(folder, args.problem, &failure.test)?;
    }
    Ok(report.verdict == Verdict::Accepted)
}

fn examine(args: &Args, program: &Program, limits: Limits) -> Result<Report> {
    let problem = args.problem;
    let mut tests = problem.samples()?;
    tests.extend(problem.tests()?);
    tests.extend(problem.random_tests(args.stress, args.seed)?);
    let outcomes = suite::run(program, &tests, limits, args.all)?;

    let mut report = Report::new(problem, limits, &tests, &outcomes)?;
    let results = tests.iter().zip(&outcomes);
    let failures = results.clone().filter(|(_, outcome)| outcome.verdict == report.verdict);
    if report.verdict != Verdict::Accepted
        && let Some((test, outcome)) = failures.min_by_key(|(test, _)| test.input.len())
    {
        let (test, outcome) = shrink::shrink(problem, program, limits, test, outcome)?;
        let explanation = problem.explanation(&test.input, &report.texts)?.unwrap_or_default();
        report.failure = Some(report::Failure { test, outcome, explanation });
        report.mistakes = diagnose::likely_mistakes(problem, &results.collect::<Vec<_>>());
    }
    Ok(report)
}

/// Takes the first number that is free, or that holds this very input already.
fn save(folder: &Path, problem: &Setter, test: &Test) -> Result<()> {
    let numbered = (1..).map(|n| {
        test.files(&format!("{}-{n}", problem.name)).map(|(name, bytes)| (folder.join(name), bytes))
    });
    let fits = |(path, bytes): &(PathBuf, Vec<u8>)| {
        path.symlink_metadata().is_err() || files::holds(path, bytes)
    };
    let files =
        numbered.take(1_000_000).find(|files| files.iter().all(fits)).context("no free name")?;
    let saved = format!("Saved as {} and {}", files[0].0.display(), files[1].0.display());
    files::write(&files.into(), &Default::default())?;
    terminal::tell(&saved);
    Ok(())
}
