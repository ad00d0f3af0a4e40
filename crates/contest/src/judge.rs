//! `contest judge`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use contest_diagnose::{Evidence, without_shadows};
use contest_formats::EXTRA_TESTS;
use contest_judge::{
    CheckDepth, Effort, Plan, ReadyChecker, ReadyProblem, Results, Summary, judge_all,
};
use contest_problem::{GroupName, Problem, ProblemAsRead, Test, TestGroup, TestKind, Verdict};
use contest_report::Wording;
use contest_run::{CompileError, Program};
use contest_texts::Lang;

use crate::load::Unread;
use crate::options::{Options, within};
use crate::report::{Screen, Showing};
use crate::{load, own_input, terminal};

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
    let mut ready = load::checked(read_problem(args)?, CheckDepth::FewTests, &args.options)?;
    let some_tests = some_tests(args, &ready)?;
    let random_tests = random_tests(args, &ready)?;
    let mut wording = Wording::new(&ready.problem, args.showing.lang(lang))?;
    let mut caveat = None;
    if args.input.is_some() && ready.source.is_none() {
        ready.checker = ReadyChecker::Absent;
        wording.has_answers = false;
        caveat = Some(say!(wording.texts, "input-has-no-answer"));
    }
    let screen = Screen::new(wording, &args.showing);
    let problem = &ready.problem;
    let program = match build(args, &ready)? {
        Ok(program) => program,
        Err(error) => {
            let score = problem.full_score().map(|most| (0.0, most));
            let summary = Summary { score, ..Summary::not_compiled(problem.limits, error) };
            return screen.not_compiled(&problem.name, summary);
        }
    };
    let plan = Plan {
        tests: some_tests.as_ref().unwrap_or(&problem.tests),
        random_tests: &random_tests,
        effort: if args.all { Effort::EveryTest } else { Effort::Quick },
        always_stress: args.all || args.stress.is_some(),
        shows_progress: true,
        is_for_jury: false,
    };
    let results =
        judge_all(&ready, &program, &plan, |test, verdict| screen.first_failure(test, verdict))?;
    show_results(args, &screen, &results, caveat.as_deref())?;
    let mut evidence = Evidence::of(&ready, &program, &results);
    if some_tests.is_some() {
        // The user asked about these inputs, and no others.
        evidence.source = None;
        evidence.setter = None;
    }
    let report = screen.diagnose(&evidence, &args.options)?;
    if results.summary.failed_test.as_ref().is_some_and(|test| test.kind == TestKind::Random) {
        let takes_more = problem.is_folder && args.problem.is_dir();
        screen.tests_miss_it(takes_more.then(|| args.problem.join(EXTRA_TESTS)).as_deref())?;
    }
    if results.runs().iter().any(|(_, outcome)| outcome.verdict == Verdict::TimeLimit) {
        load::tell_default_time_limit(problem);
    }
    load::tell_doubts(&ready);
    screen.finish(&problem.name, &report, caveat)
}

fn read_problem(args: &Args) -> Result<ProblemAsRead> {
    let needs_test_set = !args.samples && args.input.is_none();
    let mut problem = match load::ours(&args.problem) {
        Some(setter) if !needs_test_set => Problem::of_crate_with(setter, Vec::new())?,
        _ => load::problem(&args.problem, Unread::SkipsToo, &args.options)?,
    };
    args.options.apply(&mut problem)?;
    Ok(problem)
}

fn build(args: &Args, ready: &ReadyProblem) -> Result<Result<Program, CompileError>> {
    let problem = &ready.problem;
    let Some(path) = &args.source else {
        return Ok(Ok(Program::from_command(&args.command)?.with_files(&problem.files)));
    };
    let mut source = args.options.source(path, problem.limits)?;
    if problem.is_folder {
        source = source.in_any_encoding()?;
    }
    let mut program =
        match contest_run::compile(&source.with_graders(&problem.graders)?, ready.context.jobs)? {
            Ok(program) => program,
            Err(error) => return Ok(Err(error)),
        };
    if let Some((alone, file)) = without_shadows(ready, &program)? {
        terminal::tell(&tr!("note-shadowed", file));
        program = alone;
    }
    Ok(Ok(program.with_files(&problem.files)))
}

/// With a `caveat` there was no answer to compare with, so a run that ends well is not called accepted.
fn show_results(
    args: &Args,
    screen: &Screen,
    results: &Results,
    caveat: Option<&str>,
) -> Result<()> {
    let is_accepted = results.summary.verdict == Verdict::Accepted;
    if let (Some(caveat), true) = (caveat, is_accepted) {
        screen.lines(caveat)?;
    } else {
        screen.verdict(&results.summary)?;
        screen.table(&results.summary)?;
    }
    let runs = results.runs();
    let shown =
        runs.iter().find(|(_, outcome)| args.input.is_some() || !outcome.stderr.trim().is_empty());
    match shown {
        Some((test, outcome)) if is_accepted && args.input.is_some() => {
            screen.sections(screen.wording.run("heading-input", test, outcome)?)
        }
        Some((test, outcome)) if is_accepted => {
            screen.sections(vec![screen.wording.stderr_on(test, outcome)])
        }
        _ => Ok(()),
    }
}

/// The samples or the user's input, if only those are to be run.
fn some_tests(args: &Args, ready: &ReadyProblem) -> Result<Option<TestGroup>> {
    if let Some(path) = &args.input {
        ensure!(ready.problem.interactor.is_none(), tr!("flag-needs-source", flag = "--input"));
        let test = own_input::read(path, ready.source.as_deref())?;
        return Ok(Some(TestGroup::unscored(GroupName::Own("input".into()), vec![test])));
    }
    if !args.samples {
        return Ok(None);
    }
    let samples: Vec<Test> = ready.problem.samples().into_iter().cloned().collect();
    ensure!(!samples.is_empty(), tr!("no-samples", problem = ready.problem.name));
    Ok(Some(TestGroup::unscored(GroupName::Samples, samples)))
}

fn random_tests(args: &Args, ready: &ReadyProblem) -> Result<Vec<Test>> {
    let count = args.stress.unwrap_or(STRESS_TESTS);
    if count == 0 || args.samples || args.input.is_some() {
        return Ok(Vec::new());
    }
    let tests = match &ready.source {
        Some(source) => source.random_tests(count, args.seed.unwrap_or(1))?,
        None => Vec::new(),
    };
    if tests.is_empty() {
        ensure!(args.stress.is_none(), tr!("flag-needs-source", flag = "--stress"));
        ensure!(args.seed.is_none(), tr!("flag-needs-source", flag = "--seed"));
    }
    Ok(tests)
}
