//! `contest stress`: runs a program on random inputs, and compares it with a slow solution.
//!
//! The inputs come from a generator program (`--gen`) or from a shape (`--shape`), which is a short
//! description of the input's layout and limits.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use contest_diagnose::Report;
use contest_diagnose::stress::{Stress, StressResult};
use contest_files::Entry;
use contest_judge::{Inputs, ReadyProblem, Summary};
use contest_problem::{Checker, Comparison, Limits, ProblemAsRead, Shape, TestGroup, Verdict};
use contest_report::Wording;
use contest_run::{CompileError, Program, parallel};
use contest_texts::{Lang, Texts, excerpt};

use crate::options::{Options, within};
use crate::report::{ReportOptions, Screen};
use crate::terminal;

/// With fewer runs than this, repeated inputs say nothing about the generator.
const MIN_RUNS_TO_NOTICE_REPEATS: usize = 10;
/// A generator probably ignores its seed if it gives at most one distinct input per this many runs.
const RUNS_PER_NEW_INPUT: usize = 50;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required_unless_present = "command")]
    source: Option<PathBuf>,
    #[arg(last = true, conflicts_with = "source")]
    command: Vec<OsString>,
    #[arg(long, value_name = "SLOW")]
    against: Option<PathBuf>,
    #[arg(long, value_name = "TEXT|FILE", allow_hyphen_values = true)]
    #[arg(required_unless_present = "generator")]
    shape: Option<String>,
    #[arg(long = "gen", value_name = "PROGRAM")]
    generator: Option<PathBuf>,
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<PathBuf>,
    #[arg(long, value_name = "N", value_parser = within(1..=1_000_000u32), default_value_t = 500)]
    runs: u32,
    #[arg(long, value_name = "S", value_parser = within(0..=u64::MAX), default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    report_options: ReportOptions,
    #[command(flatten)]
    options: Options,
}

/// The programs that the command line names, once they are compiled.
struct StressPrograms {
    /// A compile error in the solution is a verdict, and so does not stop the command.
    solution: Result<Program, CompileError>,
    slow_solution: Option<Program>,
    generator: Option<Program>,
    validator: Option<Program>,
}

/// Returns whether the program passed every run.
pub fn run(args: &Args, lang: Lang) -> Result<bool> {
    let shape = args.shape.as_deref().map(read_shape).transpose()?;
    let problem = problem_without_tests(args)?;
    let context = args.options.context();
    let StressPrograms { solution, slow_solution, generator, validator } =
        compile_all(args, problem.limits, context.jobs)?;

    let path = args.source.as_deref().unwrap_or_else(|| Path::new(&args.command[0]));
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut screen =
        Screen::new(Wording::new(&problem, args.report_options.lang(lang))?, &args.report_options);
    let solution = match solution {
        Ok(program) => program.with_files(&problem.files),
        Err(error) => {
            return screen.show_compile_error(&name, Summary::not_compiled(problem.limits, error));
        }
    };
    let ready = ReadyProblem::new(problem, &context)?;
    // This only pairs the solution with the limits and the checker. `stress.run` does the judging.
    let judge = ready.judge(&solution);
    let inputs = Inputs { shape, generator, validator };
    let stress = Stress { inputs, against: slow_solution, runs: args.runs, seed: args.seed };
    let outcome = stress.run(&judge)?;
    if args.generator.is_some() {
        warn_if_inputs_repeat(&outcome);
    }

    let coverage = describe_coverage(&outcome, args, &screen.wording.texts);
    screen.wording.has_answers = outcome.has_answer;
    show_outcome(&screen, &outcome, args, &coverage)?;
    let mut report =
        screen.diagnose(&outcome.evidence(judge, &outcome.results()), &args.options)?;
    add_generator_seed(&screen, &mut report, &stress, &outcome)?;
    screen.finish(&name, &report, Some(coverage))
}

/// Parses `--shape`, whose value is either the text of a shape or the path of a file that holds
/// one.
fn read_shape(argument: &str) -> Result<Shape> {
    // Every shape contains an equals sign, and hardly any file name does.
    let has_equals_sign = argument.contains('=') && !Path::new(argument).is_file();
    // `..` with no slash is a range such as `1..9`, and not a parent folder.
    let has_range = argument.contains("..") && !argument.contains('/');
    if has_equals_sign || has_range {
        return Shape::parse(argument);
    }
    Shape::parse(&Entry::on_disk(Path::new(argument))?.text()?)
}

/// A problem that holds only the limits and the checker from the command line.
fn problem_without_tests(args: &Args) -> Result<ProblemAsRead> {
    let mut problem = ProblemAsRead::new(TestGroup::default());
    args.options.apply(&mut problem)?;
    let has_default_checker = match problem.checker {
        Checker::Words(comparison) => comparison == Comparison::default(),
        Checker::Program(..) => false,
    };
    // Checker options and `--reveal` need the right answers, which only `--against` can give.
    let needs_answers = !has_default_checker || args.report_options.reveal;
    ensure!(args.against.is_some() || !needs_answers, tr!("flag-needs-against"));
    Ok(problem)
}

/// Compiles, in parallel, every source that the command line names.
fn compile_all(args: &Args, limits: Limits, jobs: usize) -> Result<StressPrograms> {
    let paths = [&args.source, &args.against, &args.generator, &args.validator];
    let paths: Vec<&PathBuf> = paths.into_iter().flatten().collect();
    let mut builds = parallel::map(jobs, &paths, |path| {
        contest_run::compile(&args.options.source(path, limits)?, 1)
    })?;
    // The builds are taken from the front, in the order of `paths`.
    let solution = match &args.source {
        Some(_) => builds.remove(0),
        None => Ok(Program::from_command(&args.command)?),
    };
    Ok(StressPrograms {
        solution,
        slow_solution: take_jury_program(args.against.as_deref(), &mut builds)?,
        generator: take_jury_program(args.generator.as_deref(), &mut builds)?,
        validator: take_jury_program(args.validator.as_deref(), &mut builds)?,
    })
}

/// If `path` is given, removes its build from the front of `builds`. A jury program is the slow
/// solution, the generator or the validator, and its compile error stops the command.
fn take_jury_program(
    path: Option<&Path>,
    builds: &mut Vec<Result<Program, CompileError>>,
) -> Result<Option<Program>> {
    let Some(path) = path else { return Ok(None) };
    match builds.remove(0) {
        Ok(program) => Ok(Some(program)),
        Err(error) => {
            let heading = tr!("program-does-not-build", file = path.display());
            bail!("{heading}\n{}", excerpt(&error.messages))
        }
    }
}

fn warn_if_inputs_repeat(outcome: &StressResult) {
    let too_few_inputs = (outcome.runs / RUNS_PER_NEW_INPUT).max(1);
    if outcome.runs >= MIN_RUNS_TO_NOTICE_REPEATS && outcome.distinct_inputs <= too_few_inputs {
        terminal::print_to_stderr(&tr!(
            "generator-repeats",
            runs = outcome.runs,
            count = outcome.distinct_inputs
        ));
    }
}

/// Returns a sentence that says how many inputs were run, and on how many of them the output was
/// compared with the slow solution's.
fn describe_coverage(outcome: &StressResult, args: &Args, texts: &Texts) -> String {
    let StressResult { runs, compared, max_words, .. } = outcome;
    let key = match args.against {
        None => "stress-alone",
        Some(_) if compared == runs => "stress-compared-all",
        Some(_) => "stress-compared-some",
    };
    say!(texts, key, runs, compared, words = max_words)
}

/// Shows the verdict and the `coverage` sentence. After a failure, that sentence is shown only if
/// some outputs were not compared with the slow solution's.
fn show_outcome(
    screen: &Screen,
    outcome: &StressResult,
    args: &Args,
    coverage: &str,
) -> Result<()> {
    screen.show_verdict(&outcome.summary)?;
    if outcome.summary.verdict == Verdict::Accepted {
        let figures = screen.wording.figures(&outcome.summary).join("\n");
        screen.show_text(&format!("{coverage}\n{figures}"))?;
    } else if outcome.compared < outcome.runs && args.against.is_some() {
        screen.show_text(coverage)?;
    }
    Ok(())
}

/// Records and shows the seed from which the generator makes the failing input, if there is one.
fn add_generator_seed(
    screen: &Screen,
    report: &mut Report,
    stress: &Stress,
    outcome: &StressResult,
) -> Result<()> {
    let Some(failure) = &mut report.diagnosis.failure else { return Ok(()) };
    failure.seed = stress.seed_of(outcome, &failure.test.input);
    if let Some(seed) = failure.seed {
        screen.show_text(&format!("\n{}", say!(screen.wording.texts, "generator-seed", seed)))?;
    }
    Ok(())
}
