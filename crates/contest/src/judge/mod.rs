//! `contest judge`.

mod json;
mod own_input;
mod save;
mod screen;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use contest_judge::{CompileError, Judge, NamedFiles, Plan, Program, Report, interrupt, languages};
use contest_problem::{Lang, Limits, Problem, Test, Verdict};

use self::screen::Screen;
use crate::judging::Judging;
use crate::wording::Wording;
use crate::{import, terminal};

const STRESS_TESTS: u32 = 200;

pub fn usage(name: &str) -> String {
    format!(
        "{name} judge [OPTIONS] <PROBLEM> <SOURCE>\n       {name} judge [OPTIONS] <PROBLEM> -- <COMMAND>..."
    )
}

#[derive(clap::Args)]
pub struct Args {
    /// The problem, by name or by a part of it; or a folder or zip of tests
    problem: PathBuf,
    /// A source file in C++, Python, Pascal, Java, C, C#, Go, JavaScript or Rust
    #[arg(required_unless_present = "command")]
    source: Option<PathBuf>,
    /// Any program and its arguments, run without a shell
    #[arg(last = true, conflicts_with_all = ["source", "pypy"])]
    command: Vec<OsString>,
    /// Run the samples alone
    #[arg(long, conflicts_with_all = ["input", "stress"])]
    samples: bool,
    /// Run one input of your own, or `-` for standard input, beside our answer
    #[arg(long, value_name = "FILE", conflicts_with = "stress")]
    input: Option<PathBuf>,
    /// Random small cases to try after the test set [default: 200, if all else passed]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000))]
    stress: Option<u32>,
    /// The seed of the random cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Run every test, whatever has failed
    #[arg(long)]
    all: bool,
    /// Keep the failing input and its answer in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// The program reads and writes these files; `-` is the standard stream
    #[arg(long, num_args = 2, value_names = ["INPUT", "OUTPUT"], value_parser = file_name)]
    #[arg(action = clap::ArgAction::Set)]
    files: Option<Vec<String>>,
    /// Print one JSON object instead of the report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    judging: Judging,
}

/// A path could lead out of the test's own folder, to a file of the user's.
fn file_name(text: &str) -> Result<String, &'static str> {
    let is_plain = Path::new(text).file_name().is_some_and(|name| name == text);
    is_plain.then(|| text.to_string()).ok_or("expected a file name with no folder")
}

/// Whether the program was accepted.
pub fn run(args: &Args, lang: Lang) -> Result<bool> {
    let problem = import::problem(&args.problem, lang)?;
    let wording = Wording::new(&problem, if args.json { Lang::En } else { lang })?;
    let limits = args.judging.limits(problem.limits);
    let own_tests = own_tests(args, &problem)?;
    let screen = Screen::new(&wording, !args.json, args.save.is_none());
    let report = match program(args, limits)? {
        Ok(program) => examine(args, &problem, &own_tests, program, &screen)?,
        Err(error) => {
            let report = Report::not_compiled(limits, error);
            screen.verdict(&report)?;
            screen.sections(wording.failure(&report)?)?;
            report
        }
    };
    interrupt::check()?;
    if args.json {
        terminal::print(&json::render(&wording, &report)?)?;
    }
    if let (Some(folder), Some(failure)) = (&args.save, &report.failure) {
        save::save(folder, &wording, &failure.test)?;
    }
    Ok(report.verdict == Verdict::Accepted)
}

/// The user's input, or the random cases.
fn own_tests(args: &Args, problem: &Problem) -> Result<Vec<Test>> {
    match (&args.input, problem.setter) {
        (Some(path), setter) => Ok(vec![own_input::read(
            path,
            setter.context("--input needs a problem with a solver")?,
        )?]),
        (None, Some(setter)) if !args.samples => {
            setter.random_tests(args.stress.unwrap_or(STRESS_TESTS), args.seed)
        }
        _ => Ok(Vec::new()),
    }
}

fn program(args: &Args, limits: Limits) -> Result<Result<Program, CompileError>> {
    let name = |index: usize| Some(args.files.as_ref()?[index].clone()).filter(|name| name != "-");
    let files = NamedFiles { input: name(0), output: name(1) };
    ensure!(
        files.input.is_none() || files.input != files.output,
        "--files needs two different names"
    );
    let mut program = match &args.source {
        None => Ok(Program::from_command(&args.command)?),
        Some(source) => {
            let language = languages::of(source, args.judging.pypy).with_context(|| {
                let known = languages::ALL.map(|language| format!(".{}", language.extensions[0]));
                format!(
                    "cannot tell the language of {}\n  help: use {}, or put any command after `--`",
                    source.display(),
                    known.join(", ")
                )
            })?;
            contest_judge::compile(source, language, limits, None)?
        }
    };
    if let Ok(program) = &mut program {
        program.files = files;
    }
    Ok(program)
}

fn examine(
    args: &Args,
    problem: &Problem,
    own_tests: &[Test],
    program: Program,
    screen: &Screen,
) -> Result<Report> {
    let is_whole = !args.samples && args.input.is_none();
    let samples = problem.samples.iter().filter(|_| args.input.is_none());
    let tests: Vec<_> =
        samples.chain(problem.tests.iter().filter(|_| is_whole)).chain(own_tests).collect();
    ensure!(!tests.is_empty(), "{} has no samples", problem.name);
    let limits = args.judging.limits(problem.limits);
    let plan = Plan {
        tests,
        limits,
        jobs: args.judging.jobs(),
        setter: problem.setter.filter(|_| is_whole),
        past_limits: args.all,
        always_stress: args.all || args.stress.is_some(),
        shows_progress: true,
    };
    let mut judge = Judge::new(plan, program)?;
    let mut report = judge.test(|test, verdict| screen.first_failure(test, verdict))?;
    screen.verdict(&report)?;
    screen.table(&report)?;
    judge.explain(&mut report)?;
    screen.failure(&report)?;
    if args.input.is_some() && report.failure.is_none() {
        screen.sections(screen.wording.run(
            "heading-input",
            &own_tests[0],
            &judge.outcomes()[0],
        )?)?;
    }
    judge.inspect(&mut report)?;
    screen.sections(screen.wording.findings(&report))?;
    Ok(report)
}
