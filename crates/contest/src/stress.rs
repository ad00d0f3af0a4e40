//! `contest stress`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use contest_diagnose::stress::{Found, Stress};
use contest_files::Entry;
use contest_judge::{Inputs, ReadyProblem, Summary};
use contest_problem::{Checker, Comparison, ProblemAsRead, Shape, TestGroup, Verdict};
use contest_report::Wording;
use contest_run::{CompileError, Program, parallel};
use contest_texts::{Lang, Texts, excerpt};

use crate::options::{Options, within};
use crate::report::{Screen, Showing};
use crate::terminal;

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
    showing: Showing,
    #[command(flatten)]
    options: Options,
}

/// Whether no failure was found.
pub fn run(args: &Args, lang: Lang) -> Result<bool> {
    let shape = args.shape.as_deref().map(read_shape).transpose()?;
    let mut problem = ProblemAsRead::new(TestGroup::default());
    args.options.apply(&mut problem)?;
    let compares_plainly =
        matches!(problem.checker, Checker::Words(how) if how == Comparison::default());
    let needs_answers = !compares_plainly || args.showing.reveal;
    ensure!(args.against.is_some() || !needs_answers, tr!("flag-needs-against"));

    let context = args.options.context();
    let limits = problem.limits;
    let paths = [&args.source, &args.against, &args.generator, &args.validator];
    let paths: Vec<&PathBuf> = paths.into_iter().flatten().collect();
    let mut built = parallel::map(context.jobs, &paths, |path| {
        contest_run::compile(&args.options.source(path, limits)?, 1)
    })?;
    let program = match &args.source {
        Some(_) => built.remove(0),
        None => Ok(Program::from_command(&args.command)?),
    };
    let mut next = |path: &Option<PathBuf>| {
        path.as_ref().map(|path| trusted(path, built.remove(0))).transpose()
    };
    let against = next(&args.against)?;
    let inputs =
        Inputs { shape, generator: next(&args.generator)?, validator: next(&args.validator)? };

    let path = args.source.as_deref().unwrap_or_else(|| Path::new(&args.command[0]));
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut screen = Screen::new(Wording::new(&problem, args.showing.lang(lang))?, &args.showing);
    let program = match program {
        Ok(program) => program.with_files(&problem.files),
        Err(error) => return screen.not_compiled(&name, Summary::not_compiled(limits, error)),
    };
    let ready = ReadyProblem::new(problem, &context)?;
    let judge = ready.judge(&program);
    let stress = Stress { inputs, against, runs: args.runs, seed: args.seed };
    let found = stress.run(&judge)?;
    if args.generator.is_some() && found.runs >= 10 && found.different <= (found.runs / 50).max(1) {
        terminal::tell(&tr!("generator-repeats", runs = found.runs, count = found.different));
    }

    let reach = reach(&found, args, &screen.wording.texts);
    screen.wording.has_answers = found.has_answer;
    screen.verdict(&found.summary)?;
    if found.summary.verdict == Verdict::Accepted {
        screen.lines(&format!("{reach}\n{}", screen.wording.figures(&found.summary).join("\n")))?;
    } else if found.compared < found.runs && args.against.is_some() {
        screen.lines(&reach)?;
    }
    let mut report = screen.diagnose(&found.evidence(judge, &found.results()), &args.options)?;
    if let Some(failure) = &mut report.diagnosis.failure {
        failure.seed = stress.seed_of(&found, &failure.test.input);
        if let Some(seed) = failure.seed {
            screen.lines(&format!("\n{}", say!(screen.wording.texts, "generator-seed", seed)))?;
        }
    }
    screen.finish(&name, &report, Some(reach))
}

/// The user gives either the shape itself or the name of its file.
fn read_shape(given: &str) -> Result<Shape> {
    // Every shape has an equals sign, and hardly any file's name does.
    if given.contains('=') && !Path::new(given).is_file()
        || given.contains("..") && !given.contains('/')
    {
        return Shape::parse(given);
    }
    Shape::parse(&Entry::on_disk(Path::new(given))?.text()?)
}

/// A program that is not on trial has to build.
fn trusted(path: &Path, built: Result<Program, CompileError>) -> Result<Program> {
    let heading = tr!("helper-does-not-build", file = path.display());
    built.map_err(|error| anyhow!("{heading}\n{}", excerpt(&error.messages)))
}

/// How many inputs were tried, and how far the answers were compared.
fn reach(found: &Found, args: &Args, texts: &Texts) -> String {
    let Found { runs, compared, max_words: words, .. } = found;
    let key = match args.against {
        None => "stress-alone",
        Some(_) if compared == runs => "stress-compared-all",
        Some(_) => "stress-compared-some",
    };
    say!(texts, key, runs, compared, words)
}
