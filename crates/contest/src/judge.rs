//! `contest judge`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use contest_judge::wording::Wording;
use contest_judge::{Effort, Judge, Jury, Plan, Program, Report};
use contest_problem::{Lang, Problem, SAMPLES, Test, TestGroup, tr};

use crate::options::{Options, within};
use crate::report::{Screen, Showing};
use crate::{load, own_input};

const STRESS_TESTS: u32 = 200;

#[derive(clap::Args)]
pub struct Args {
    problem: PathBuf,
    #[arg(required_unless_present = "command")]
    source: Option<PathBuf>,
    #[arg(last = true, conflicts_with_all = ["source", "pypy", "reveal"])]
    command: Vec<OsString>,
    #[arg(long, conflicts_with_all = ["input", "stress"])]
    samples: bool,
    #[arg(long, value_name = "FILE", conflicts_with = "stress")]
    input: Option<PathBuf>,
    #[arg(long, value_name = "N", value_parser = within(0..=100_000u32))]
    stress: Option<u32>,
    #[arg(long, value_name = "S", value_parser = within(0..=u64::MAX))]
    seed: Option<u64>,
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    options: Options,
}

/// Whether the program was accepted.
pub fn run(args: &Args, lang: Lang) -> Result<bool> {
    let jury = Jury::new(
        load::adjusted(load::problem(&args.problem)?, &args.options)?,
        &None,
        args.options.jobs(),
    )?;
    let problem = &jury.problem;
    let some_tests = some_tests(args, problem)?;
    let random_tests = random_tests(args, problem)?;
    let screen = Screen::new(Wording::new(problem, args.showing.lang(lang))?, &args.showing);
    let program = match &args.source {
        Some(source) => args.options.compile(source, problem.limits, args.options.jobs())?,
        None => Ok(Program::from_command(&args.command)?),
    };
    let program = match program {
        Ok(program) => program,
        Err(error) => {
            return screen.not_compiled(&problem.name, Report::not_compiled(problem.limits, error));
        }
    };
    let plan = Plan {
        tests: some_tests.as_ref().unwrap_or(&problem.tests),
        random_tests: &random_tests,
        jobs: args.options.jobs(),
        effort: if args.all { Effort::EveryTest } else { Effort::Quick },
        always_stress: args.all || args.stress.is_some(),
        shows_progress: true,
    };
    let mut judge = Judge::new(&jury, plan, program);
    let mut report = judge.test(|test, verdict| screen.first_failure(test, verdict))?;
    screen.verdict(&report)?;
    screen.table(&report)?;
    if let Some((test, outcome)) =
        judge.results().first().filter(|(_, outcome)| args.input.is_some() && !outcome.failed())
    {
        screen.sections(screen.wording.run("heading-input", test, outcome)?)?;
    }
    screen.diagnose(&judge, &mut report, &args.options)?;
    screen.finish(&problem.name, &report, None)
}

/// The samples or the user's input, if only those are to be run.
fn some_tests(args: &Args, problem: &Problem) -> Result<Option<TestGroup>> {
    if let Some(path) = &args.input {
        let source = problem
            .source
            .as_deref()
            .with_context(|| tr!("flag-needs-source", flag = "--input"))?;
        return Ok(Some(TestGroup::unscored("input", vec![own_input::read(path, source)?])));
    }
    let samples: Vec<Test> = problem.samples().into_iter().cloned().collect();
    ensure!(!args.samples || !samples.is_empty(), tr!("no-samples", problem = problem.name));
    Ok(args.samples.then(|| TestGroup::unscored(SAMPLES, samples)))
}

fn random_tests(args: &Args, problem: &Problem) -> Result<Vec<Test>> {
    let count =
        if args.samples || args.input.is_some() { 0 } else { args.stress.unwrap_or(STRESS_TESTS) };
    let tests = problem
        .source
        .as_ref()
        .map_or(Ok(Vec::new()), |source| source.random_tests(count, args.seed.unwrap_or(1)))?;
    let asked_by = args.stress.map(|_| "--stress").or(args.seed.map(|_| "--seed"));
    ensure!(
        count == 0 || !tests.is_empty() || asked_by.is_none(),
        tr!("flag-needs-source", flag = asked_by.unwrap_or_default())
    );
    Ok(tests)
}
