//! `contest judge`: runs one program on a problem's tests, and explains a failure.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use contest_diagnose::{Evidence, isolate_from_shadowing_file};
use contest_formats::EXTRA_TESTS;
use contest_judge::{
    CheckDepth, CheckedProblem, Effort, Plan, ReadyChecker, ReadyProblem, Results, Summary,
    judge_all,
};
use contest_problem::{GroupName, Problem, ProblemAsRead, Test, TestGroup, TestKind, Verdict};
use contest_report::Wording;
use contest_run::{CompileError, Program};
use contest_texts::Lang;

use crate::load::LoadPolicy;
use crate::options::{Options, within};
use crate::report::{ReportOptions, Screen};
use crate::{custom_input, load, terminal};

/// How many random tests run after the problem's own tests, unless `--stress` gives a number.
const DEFAULT_RANDOM_TESTS: u32 = 200;
const DEFAULT_SEED: u64 = 1;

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
    report_options: ReportOptions,
    #[command(flatten)]
    options: Options,
}

/// Returns whether the program was accepted.
pub fn run(args: &Args, lang: Lang) -> Result<bool> {
    let mut checked = load::checked(read_problem(args)?, CheckDepth::FewTests, &args.options)?;
    let chosen_tests = chosen_tests(args, &checked)?;
    let random_tests = random_tests(args, &checked)?;
    let mut wording = Wording::new(&checked.problem, args.report_options.lang(lang))?;
    // The caveat warns the user that the output was not compared with any answer.
    let mut caveat = None;
    // `source` is what generates and answers new inputs. Without it, the user's input has no answer
    // to check the output against.
    if args.input.is_some() && checked.source.is_none() {
        checked.checker = ReadyChecker::Absent;
        wording.has_answers = false;
        caveat = Some(say!(wording.texts, "input-has-no-answer"));
    }
    let screen = Screen::new(wording, &args.report_options);
    let problem = &checked.problem;
    let program = match build(args, &checked)? {
        Ok(program) => program,
        Err(error) => {
            return screen.show_compile_error(&problem.name, compile_error_summary(problem, error));
        }
    };
    let plan = plan(args, chosen_tests.as_ref().unwrap_or(&problem.tests), &random_tests);
    let results = judge_all(&checked, &program, &plan, |test, verdict| {
        screen.show_first_failure(test, verdict)
    })?;
    show_results(args, &screen, &results, caveat.as_deref())?;
    let mut evidence = Evidence::of(&checked, &program, &results);
    if chosen_tests.is_some() {
        // The user chose the inputs, so remove both ways for the diagnosis to generate others.
        evidence.source = None;
        evidence.setter = None;
    }
    let report = screen.diagnose(&evidence, &args.options)?;
    show_notes(args, &screen, &checked, &results)?;
    screen.finish(&problem.name, &report, caveat)
}

fn read_problem(args: &Args) -> Result<ProblemAsRead> {
    let needs_test_set = !args.samples && args.input.is_none();
    let mut problem = match load::built_in(&args.problem) {
        // Generating the test set takes a while, so it is skipped if it will not be run.
        Some(setter) if !needs_test_set => Problem::of_crate_with(setter, Vec::new())?,
        _ => load::problem(&args.problem, LoadPolicy::Lenient, &args.options)?,
    };
    args.options.apply(&mut problem)?;
    Ok(problem)
}

/// Compiles the source file, or wraps the command after `--` as a program. The outer error is a
/// failure of ours, and the inner error is the program's compile error.
fn build(args: &Args, ready: &ReadyProblem) -> Result<Result<Program, CompileError>> {
    let problem = &ready.problem;
    let Some(path) = &args.source else {
        return Ok(Ok(Program::from_command(&args.command)?.with_files(&problem.files)));
    };
    let mut source = args.options.source(path, problem.limits)?;
    // A plain folder of tests follows no judge's rules, so a source in an encoding that the
    // compiler rejects is converted to UTF-8.
    if problem.is_folder {
        source = source.in_compilable_encoding()?;
    }
    let source = source.with_graders(&problem.graders)?;
    let mut program = match contest_run::compile(&source, ready.context.jobs)? {
        Ok(program) => program,
        Err(error) => return Ok(Err(error)),
    };
    // A file such as `random.py` beside a Python program shadows the standard module of that name.
    // If that harms the program, it is run from an empty folder instead.
    if let Some((isolated_program, file)) = isolate_from_shadowing_file(ready, &program)? {
        terminal::print_to_stderr(&tr!("note-shadowed", file));
        program = isolated_program;
    }
    Ok(Ok(program.with_files(&problem.files)))
}

/// The summary of a program that does not compile. In a scored problem it gets zero points.
fn compile_error_summary(problem: &Problem, error: CompileError) -> Summary {
    let score = problem.full_score().map(|max_score| (0.0, max_score));
    Summary { score, ..Summary::not_compiled(problem.limits, error) }
}

fn plan<'a>(args: &Args, tests: &'a TestGroup, random_tests: &'a [Test]) -> Plan<'a> {
    Plan {
        tests,
        random_tests,
        effort: if args.all { Effort::EveryTest } else { Effort::Quick },
        always_stress: args.all || args.stress.is_some(),
        shows_progress: true,
        is_for_jury: false,
    }
}

/// Shows the verdict and the table of groups. If the program ran without failing but there is a
/// `caveat` (no answer to compare with), the caveat is shown instead, since "accepted" would
/// mislead.
fn show_results(
    args: &Args,
    screen: &Screen,
    results: &Results,
    caveat: Option<&str>,
) -> Result<()> {
    let is_accepted = results.summary.verdict == Verdict::Accepted;
    if is_accepted && let Some(caveat) = caveat {
        screen.show_text(caveat)?;
    } else {
        screen.show_verdict(&results.summary)?;
        screen.show_table(&results.summary)?;
    }
    if is_accepted {
        show_accepted_run(args, screen, results)?;
    }
    Ok(())
}

/// With `--input`, shows the run on that input. Otherwise shows the standard error of the first run
/// that wrote any.
fn show_accepted_run(args: &Args, screen: &Screen, results: &Results) -> Result<()> {
    for (test, outcome) in results.runs() {
        if args.input.is_some() {
            return screen.show_sections(screen.wording.run("heading-input", test, outcome)?);
        }
        if !outcome.stderr.trim().is_empty() {
            return screen.show_sections(vec![screen.wording.stderr_section(test, outcome)]);
        }
    }
    Ok(())
}

/// Shows notes on the problem itself: that only a random test caught the failure, that the exceeded
/// time limit was only our default, and any reason to suspect that the problem is faulty.
fn show_notes(
    args: &Args,
    screen: &Screen,
    checked: &CheckedProblem,
    results: &Results,
) -> Result<()> {
    if results.summary.failed_test.as_ref().is_some_and(|test| test.kind == TestKind::Random) {
        let can_add_tests = checked.problem.is_folder && args.problem.is_dir();
        let extra_tests = if can_add_tests { Some(args.problem.join(EXTRA_TESTS)) } else { None };
        screen.show_weak_tests_note(extra_tests.as_deref())?;
    }
    if results.runs().iter().any(|(_, outcome)| outcome.verdict == Verdict::TimeLimit) {
        load::warn_of_default_time_limit(&checked.problem);
    }
    load::print_doubts(checked);
    Ok(())
}

/// The tests that `--input` or `--samples` chooses in place of the problem's whole test set.
fn chosen_tests(args: &Args, ready: &ReadyProblem) -> Result<Option<TestGroup>> {
    if let Some(path) = &args.input {
        ensure!(ready.problem.interactor.is_none(), tr!("flag-needs-source", flag = "--input"));
        let test = custom_input::read(path, ready.source.as_deref())?;
        return Ok(Some(TestGroup::unscored(GroupName::Named("input".into()), vec![test])));
    }
    if !args.samples {
        return Ok(None);
    }
    let samples: Vec<Test> = ready.problem.samples().into_iter().cloned().collect();
    ensure!(!samples.is_empty(), tr!("no-samples", problem = ready.problem.name));
    Ok(Some(TestGroup::unscored(GroupName::Samples, samples)))
}

/// The random tests. `--stress` and `--seed` are errors for a problem that cannot generate any.
fn random_tests(args: &Args, ready: &ReadyProblem) -> Result<Vec<Test>> {
    let count = args.stress.unwrap_or(DEFAULT_RANDOM_TESTS);
    if count == 0 || args.samples || args.input.is_some() {
        return Ok(Vec::new());
    }
    let tests = match &ready.source {
        Some(source) => source.random_tests(count, args.seed.unwrap_or(DEFAULT_SEED))?,
        None => Vec::new(),
    };
    if tests.is_empty() {
        ensure!(args.stress.is_none(), tr!("flag-needs-source", flag = "--stress"));
        ensure!(args.seed.is_none(), tr!("flag-needs-source", flag = "--seed"));
    }
    Ok(tests)
}
