//! `contest grade`.

mod decisions_file;
mod tasks;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use contest_grade::{
    Class, Grading, Layout, Progress, RESULTS_LIST, Roster, Standings, Store, Upload, pages,
    tables, words,
};
use contest_run::{RunContext, Sandbox};
use contest_texts::{Texts, error_text, printable};

use self::decisions_file::{DecisionsFile, read_table};
use self::tasks::Problems;
use crate::options::Options;
use crate::writing::{self, Output};
use crate::{load, terminal};

const TABLE: &str = "results.csv";
const JSON: &str = "results.json";

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "FOLDER|ZIP")]
    work: PathBuf,
    #[arg(long, value_name = "DIR", required_unless_present = "list")]
    out: Option<PathBuf>,
    #[arg(long, value_name = "LABEL=PROBLEM", value_parser = parse_label)]
    problem: Vec<(String, PathBuf)>,
    #[arg(long, value_name = "FOLDER|ZIP")]
    problems: Option<PathBuf>,
    #[arg(long)]
    list: bool,
    #[arg(long, value_name = "PATTERN", value_parser = Layout::parse)]
    layout: Option<Layout>,
    #[arg(long, value_name = "FILE")]
    pupils: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    decisions: Option<PathBuf>,
    #[arg(long, conflicts_with = "list")]
    accept_suggestions: bool,
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[arg(long)]
    fresh: bool,
    #[arg(long)]
    no_sandbox: bool,
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    options: Options,
}

fn parse_label(text: &str) -> Result<(String, PathBuf), String> {
    match text.split_once('=') {
        Some((label, path)) if !words(label).is_empty() && !path.is_empty() => {
            Ok((label.into(), path.into()))
        }
        _ => Err(tr!("expected-label")),
    }
}

pub fn run(args: Args) -> Result<()> {
    let class_places = [&args.work].into_iter().chain(&args.out).map(PathBuf::as_path).collect();
    let problems = Problems {
        contest: args.problems.as_deref(),
        labelled: &args.problem,
        class_places,
        options: &args.options,
    };
    let tasks = problems.tasks()?;
    let roster = match &args.pupils {
        Some(path) => read_table(path)
            .and_then(|bytes| Roster::parse(&bytes))
            .with_context(|| tr!("cannot-read", file = path.display()))?,
        None => Roster::default(),
    };
    let upload = Upload::read(&args.work, &other_places(&args), args.options.pypy)?;
    let class = Class::new(upload, &tasks, args.layout.as_ref(), &roster)?;
    let mut sheet = DecisionsFile::open(args.decisions.as_deref(), args.out.as_deref())?;
    let decided = sheet.applied_to(&class, &tasks)?;
    let note = if roster.note.is_empty() { Vec::new() } else { vec![roster.note] };
    let (Some(out), false) = (&args.out, args.list) else {
        print_lines(note)?;
        return terminal::print(&printable(&decided.listing(&tasks)));
    };

    check_output(&decided, out, args.force)?;
    let mut grading = Grading::new(&tasks, confined_shop(&args)?, args.options.search(0.0));
    let store = Store::new(out, args.fresh)?;
    let mut standings = grading.grade(decided, &store, tell_progress)?;
    if args.accept_suggestions && sheet.accept(&standings.questions())? {
        standings = grading.grade(sheet.applied_to(&class, &tasks)?, &store, tell_progress)?;
    }
    let earlier = std::fs::read(out.join(JSON)).unwrap_or_default();
    write_results(&standings, out, &args)?;
    print_lines(note)?;
    summarise(&standings, out, tables::changes(&earlier, &standings))?;
    sheet.ask(&standings.questions())
}

/// The places that are not work, though they may lie among it.
fn other_places(args: &Args) -> Vec<&Path> {
    let tests = args.problem.iter().map(|(_, path)| path).filter(|path| load::ours(path).is_none());
    let named = [&args.problems, &args.out, &args.pupils, &args.decisions].into_iter().flatten();
    tests.chain(named).map(PathBuf::as_path).collect()
}

/// Fails now if the results could not be written, so that the long part is not done for nothing.
fn check_output(class: &Class, out: &Path, force: bool) -> Result<()> {
    let names = ["index.html", "standings.html", TABLE, JSON].into_iter().chain(class.pages());
    let stand_ins = names.map(|name| (name.to_string(), b"\0".to_vec()));
    Output::default().folder(out, RESULTS_LIST, stand_ins.collect()).check(force)?;
    writing::check_writable(out)
}

fn confined_shop(args: &Args) -> Result<RunContext> {
    let mut context = args.options.context();
    if !args.no_sandbox {
        let mut private = other_places(args);
        private.push(&args.work);
        let cannot_confine = |error| anyhow!(tr!("cannot-confine", reason = error_text(&error)));
        context.sandbox = Some(Arc::new(Sandbox::new(&private).map_err(cannot_confine)?));
    }
    Ok(context)
}

fn tell_progress(Progress { done, all, file, verdict }: Progress) {
    let verdict = verdict.map_or("?".into(), |verdict| verdict.to_string());
    terminal::tell(&format!("{done}/{all} {verdict:<3} {file}"));
}

fn write_results(standings: &Standings, out: &Path, args: &Args) -> Result<()> {
    let mut files = pages::render(standings, args.title.as_deref())?;
    files.insert(TABLE.into(), tables::csv(standings, Texts::of_messages())?);
    files.insert(JSON.into(), tables::json(standings)?);
    Output::default().folder(out, RESULTS_LIST, files).keeping_edits_inside().write(args.force)
}

fn summarise(standings: &Standings, out: &Path, changes: Vec<String>) -> Result<()> {
    let page = out.join("index.html");
    let mut lines = vec![tr!(
        "grade-written",
        pupils = standings.pupil_count(),
        skipped = standings.skipped_count(),
        page = page.display()
    )];
    lines.extend(
        standings.copies().iter().map(|files| tr!("same-program", files = files.join(", "))),
    );
    lines.extend(changes);
    lines.extend(standings.long_faults());
    lines.extend(
        standings.doubts().iter().map(|one| tr!("doubt", problem = one.problem, text = one.text)),
    );
    let review = standings.review();
    if !review.is_empty() {
        lines.push(format!("{}:", tr!("heading-review")));
    }
    lines.extend(review.iter().map(|remark| format!("  {}: {}", remark.file, remark.text)));
    print_lines(lines)
}

fn print_lines(lines: Vec<String>) -> Result<()> {
    terminal::print(&printable(&lines.into_iter().map(|line| line + "\n").collect::<String>()))
}
