//! `contest stress`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use contest_judge::stress::{Found, Stress};
use contest_judge::wording::{Wording, excerpt};
use contest_judge::{Program, Report, parallel};
use contest_problem::folder::Entry;
use contest_problem::{Lang, Problem, Shape, TestGroup, Texts, Verdict, say, tr};

use crate::options::{Options, within};
use crate::report::{Screen, Showing};

#[derive(clap::Args)]
pub struct Args {
    source: PathBuf,
    #[arg(long, value_name = "SLOW")]
    against: Option<PathBuf>,
    #[arg(
        long,
        value_name = "TEXT|FILE",
        required_unless_present = "generator",
        allow_hyphen_values = true
    )]
    shape: Option<String>,
    #[arg(long = "gen", value_name = "PROGRAM")]
    generator: Option<PathBuf>,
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
    // Every shape has an equals sign, and hardly any file's name does.
    let text = |given: &String| {
        if given.contains('=') && !Path::new(given).is_file()
            || given.contains("..") && !given.contains('/')
        {
            Ok(given.clone())
        } else {
            Entry::on_disk(Path::new(given))?.text()
        }
    };
    let shape = args.shape.as_ref().map(|given| Shape::parse(&text(given)?)).transpose()?;
    let mut problem = Problem::with_tests(TestGroup::default());
    args.options.apply(&mut problem)?;
    let compares_its_own_way = !matches!(problem.checker, contest_problem::Checker::Words(how) if how == Default::default());
    ensure!(
        args.against.is_some() || !compares_its_own_way && !args.showing.reveal,
        tr!("flag-needs-against")
    );

    let jobs = args.options.jobs();
    let limits = problem.limits;
    let paths = [Some(&args.source), args.against.as_ref(), args.generator.as_ref()];
    let mut built = parallel::map(jobs, &paths, |path| {
        path.map(|path| args.options.compile(path, limits, 1)).transpose()
    })?;
    let mut trusted = |at: usize| -> Result<Option<Program>> {
        let does_not_build = |messages: String| {
            anyhow!(
                "{}\n{}",
                tr!(
                    "helper-does-not-build",
                    file = paths[at].map_or(Path::new(""), |path| path).display()
                ),
                excerpt(&messages)
            )
        };
        built[at].take().transpose().map_err(|error| does_not_build(error.messages))
    };
    let against = trusted(1)?;
    let generator = trusted(2)?;
    let name = args.source.file_stem().unwrap_or_default().to_string_lossy();
    let mut screen = Screen::new(Wording::new(&problem, args.showing.lang(lang))?, &args.showing);
    let mut program = match built.swap_remove(0).ok_or_else(|| anyhow!("no source"))? {
        Ok(program) => program,
        Err(error) => return screen.not_compiled(&name, Report::not_compiled(limits, error)),
    };
    let found = Stress { shape, generator, against, runs: args.runs, seed: args.seed, jobs }
        .run(problem.clone(), &mut program)?;
    let mut report = found.report.clone();
    let reach = reach(&found, args, &screen.wording.texts);
    screen.wording.has_answers = found.has_answer;
    screen.verdict(&report)?;
    if report.verdict == Verdict::Accepted {
        screen.lines(&[reach.clone(), screen.wording.figures(&report).join("\n")].join("\n"))?;
    } else if found.compared.0 < found.runs() && args.against.is_some() {
        screen.lines(&reach)?;
    }
    screen.diagnose(&found.judge(program, jobs), &mut report, &args.options)?;
    screen.finish(&name, &report, Some(reach))
}

/// How many inputs were tried, and how far the answers were compared.
fn reach(found: &Found, args: &Args, texts: &Texts) -> String {
    let runs = found.runs();
    let (compared, words) = found.compared;
    let key = match args.against {
        None => "stress-alone",
        Some(_) if compared == runs => "stress-compared-all",
        Some(_) => "stress-compared-some",
    };
    say!(texts, key, runs = runs, compared = compared, words = words)
}
