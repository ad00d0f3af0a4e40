//! `contest grade`: judges a class's work, and writes the standings and a page for each pupil.
//!
//! The coach is the user who runs the command. A task is a problem as one column of the standings.
//! When grading cannot settle something, such as whose file this is, it asks the coach a question
//! in `decisions.csv`, and the next run applies the answers.

mod decisions_file;
mod tasks;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use contest_grade::{
    Class, Grading, GradingProgress, PathLayout, RESULTS_LIST, Roster, Standings, Store, Task,
    Upload, pages, tables, words,
};
use contest_run::{RunContext, Sandbox};
use contest_texts::{Texts, error_text, printable};

use self::decisions_file::{DecisionsFile, read_table};
use self::tasks::{LabelledProblem, TaskLoader};
use crate::options::Options;
use crate::writing::{self, OutputFiles};
use crate::{load, terminal};

const INDEX_PAGE: &str = "index.html";
const STANDINGS_PAGE: &str = "standings.html";
const RESULTS_CSV: &str = "results.csv";
const RESULTS_JSON: &str = "results.json";

/// Grading does not search for a small edit that fixes a failing program, unless `--search` is
/// given.
const DEFAULT_SEARCH_SECONDS: f64 = 0.0;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "FOLDER|ZIP")]
    work: PathBuf,
    #[arg(long, value_name = "DIR", required_unless_present = "list")]
    out: Option<PathBuf>,
    #[arg(long, value_name = "LABEL=PROBLEM", value_parser = parse_labelled_problem)]
    problem: Vec<LabelledProblem>,
    #[arg(long, value_name = "FOLDER|ZIP")]
    problems: Option<PathBuf>,
    #[arg(long)]
    list: bool,
    #[arg(long, value_name = "PATTERN", value_parser = PathLayout::parse)]
    layout: Option<PathLayout>,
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

/// Parses `LABEL=PROBLEM`. The label, such as `A`, is what the pupils call the problem.
fn parse_labelled_problem(text: &str) -> Result<LabelledProblem, String> {
    match text.split_once('=') {
        Some((label, name)) if !words(label).is_empty() && !name.is_empty() => {
            Ok(LabelledProblem { label: label.into(), name: name.into() })
        }
        _ => Err(tr!("expected-label")),
    }
}

pub fn run(args: &Args) -> Result<()> {
    let tasks = load_tasks(args)?;
    let roster = read_roster(args.pupils.as_deref())?;
    let upload = Upload::read(&args.work, &non_work_paths(args), args.options.pypy)?;
    let class = Class::new(upload, &tasks, args.layout.as_ref(), &roster)?;
    let mut decisions = DecisionsFile::open(args.decisions.as_deref(), args.out.as_deref())?;
    let decided_class = decisions.applied_to(&class, &tasks)?;
    // With `--list`, only show how the files were matched to pupils and tasks.
    let out = match &args.out {
        Some(out) if !args.list => out,
        _ => {
            print_roster_note(&roster)?;
            return terminal::print(&printable(&decided_class.listing(&tasks)));
        }
    };

    check_output(&decided_class, out, args.force)?;
    let search_time = args.options.search_time(DEFAULT_SEARCH_SECONDS);
    let mut grading = Grading::new(&tasks, run_context(args)?, search_time);
    // The store caches finished reports between runs, and `--fresh` ignores that cache.
    let store = Store::new(out, args.fresh)?;
    let mut standings = grading.grade(decided_class, &store, print_progress)?;
    if args.accept_suggestions && decisions.accept_suggestions(&standings.questions())? {
        standings = grading.grade(decisions.applied_to(&class, &tasks)?, &store, print_progress)?;
    }
    // Read the previous results before they are overwritten, to report the marks that changed.
    let earlier_results = std::fs::read(out.join(RESULTS_JSON)).unwrap_or_default();
    write_results(&standings, out, args)?;
    print_roster_note(&roster)?;
    print_summary(&standings, out, tables::changes(&earlier_results, &standings))?;
    decisions.ask(&standings.questions())
}

fn load_tasks(args: &Args) -> Result<Vec<Task>> {
    let mut excluded = vec![args.work.as_path()];
    excluded.extend(args.out.as_deref());
    let loader = TaskLoader {
        round: args.problems.as_deref(),
        labelled: &args.problem,
        excluded,
        options: &args.options,
    };
    loader.load()
}

/// Reads the list of pupils from `--pupils`. Without that option the roster is empty.
fn read_roster(path: Option<&Path>) -> Result<Roster> {
    let Some(path) = path else { return Ok(Roster::default()) };
    read_table(path)
        .and_then(|bytes| Roster::parse(&bytes))
        .with_context(|| tr!("cannot-read", file = path.display()))
}

/// Returns the paths on the command line that are not pupils' work, though they may be inside the
/// work folder.
fn non_work_paths(args: &Args) -> Vec<&Path> {
    let mut paths = Vec::new();
    for problem in &args.problem {
        if load::built_in(&problem.name).is_none() {
            paths.push(problem.name.as_path());
        }
    }
    for path in [&args.problems, &args.out, &args.pupils, &args.decisions] {
        paths.extend(path.as_deref());
    }
    paths
}

/// Checks that the results can be written to `out`, so that a mistake shows before the slow
/// judging.
fn check_output(class: &Class, out: &Path, force: bool) -> Result<()> {
    let names =
        [INDEX_PAGE, STANDINGS_PAGE, RESULTS_CSV, RESULTS_JSON].into_iter().chain(class.pages());
    // The real contents are not known yet. A zero byte stands in, since it differs from any earlier
    // result and so counts as a change.
    let placeholders = names.map(|name| (name.to_string(), b"\0".to_vec()));
    OutputFiles::default().folder(out, RESULTS_LIST, placeholders.collect()).check(force)?;
    writing::check_writable(out)
}

/// Returns the context in which the pupils' programs run. Its sandbox hides the tests, the results
/// and the other pupils' work.
fn run_context(args: &Args) -> Result<RunContext> {
    let mut context = args.options.context();
    if !args.no_sandbox {
        let mut hidden = non_work_paths(args);
        hidden.push(&args.work);
        let sandbox = Sandbox::new(&hidden)
            .map_err(|error| anyhow!(tr!("cannot-confine", reason = error_text(&error))))?;
        context.sandbox = Some(Arc::new(sandbox));
    }
    Ok(context)
}

fn print_progress(GradingProgress { done, all, file, verdict }: GradingProgress) {
    let verdict = verdict.map_or("?".into(), |verdict| verdict.to_string());
    terminal::print_to_stderr(&format!("{done}/{all} {verdict:<3} {file}"));
}

fn write_results(standings: &Standings, out: &Path, args: &Args) -> Result<()> {
    let mut files = pages::render(standings, args.title.as_deref())?;
    files.insert(RESULTS_CSV.into(), tables::csv(standings, Texts::of_messages())?);
    files.insert(RESULTS_JSON.into(), tables::json(standings)?);
    OutputFiles::default()
        .folder(out, RESULTS_LIST, files)
        .with_backups_beside_files()
        .write(args.force)
}

/// Prints the note on how the roster was interpreted, if there is one.
fn print_roster_note(roster: &Roster) -> Result<()> {
    if roster.note.is_empty() {
        return Ok(());
    }
    print_lines(std::slice::from_ref(&roster.note))
}

/// Prints where the results are, and everything in them that needs the coach's attention.
fn print_summary(standings: &Standings, out: &Path, changed_marks: Vec<String>) -> Result<()> {
    let mut lines = vec![tr!(
        "grade-written",
        pupils = standings.pupil_count(),
        skipped = standings.skipped_count(),
        page = out.join(INDEX_PAGE).display()
    )];
    for files in standings.copies() {
        lines.push(tr!("same-program", files = files.join(", ")));
    }
    lines.extend(changed_marks);
    // A question shows only the first line of an error, so longer errors are printed here in full.
    lines.extend(standings.multiline_faults());
    for doubt in standings.doubts() {
        lines.push(tr!("doubt", problem = doubt.problem, text = doubt.text));
    }
    let remarks = standings.review();
    if !remarks.is_empty() {
        lines.push(format!("{}:", tr!("heading-review")));
    }
    lines.extend(remarks.iter().map(|remark| format!("  {}: {}", remark.file, remark.text)));
    print_lines(&lines)
}

fn print_lines(lines: &[String]) -> Result<()> {
    let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    terminal::print(&printable(&text))
}
