//! `contest statement`: prints the statement of a problem, or of each problem in a round (a folder
//! or zip of several), or writes the statements as an HTML page.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use contest_formats::statement::{Statement, html, text};
use contest_judge::ReadyProblem;
use contest_problem::ProblemAsRead;
use contest_texts::{Lang, error_text, printable};

use crate::load::{self, LoadPolicy};
use crate::options::Options;
use crate::terminal;
use crate::writing::OutputFiles;

#[derive(clap::Args)]
pub struct Args {
    problem: PathBuf,
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[arg(long, requires = "out")]
    force: bool,
}

/// A problem whose statement is to be shown.
struct TitledProblem {
    /// What goes before the title, such as `A. ` in a round. A single problem has no prefix.
    prefix: String,
    ready: ReadyProblem,
}

pub fn run(args: &Args, lang: Lang) -> Result<()> {
    // We write only HTML, and an HTML file named `.pdf` or `.doc` would not open properly.
    ensure!(!args.out.as_deref().is_some_and(has_document_extension), tr!("statement-is-html"));
    // The errors are gathered, so that one message lists every problem that cannot be shown.
    let mut errors = Vec::new();
    let problems = load_problems(&args.problem, &mut errors)?;
    let statements = statements_of(&problems, lang, &mut errors);
    ensure!(errors.is_empty(), errors.join("\n"));
    if let Some(path) = &args.out {
        let page = html::page(&statements, args.title.as_deref())?;
        return OutputFiles::default()
            .file(path, page.into(), html::GENERATOR_TAG)
            .write(args.force);
    }
    let mut parts: Vec<String> = args.title.iter().cloned().collect();
    parts.extend(statements.iter().map(text::render));
    terminal::print(&printable(&terminal::wrap(&parts.join("\n\n"), 0)))
}

/// Whether the path's extension is that of a PDF or of a word processor.
fn has_document_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["pdf", "doc", "docx", "odt"].iter().any(|format| extension.eq_ignore_ascii_case(format))
}

/// Returns the statement of each problem. If one cannot be built, the reason goes to `errors`.
fn statements_of<'a>(
    problems: &'a [TitledProblem],
    lang: Lang,
    errors: &mut Vec<String>,
) -> Vec<Statement<'a>> {
    let mut statements = Vec::new();
    for TitledProblem { prefix, ready } in problems {
        match Statement::new(&ready.problem, lang, true) {
            Ok(mut statement) => {
                statement.title.insert_str(0, prefix);
                statements.push(statement);
            }
            Err(error) => {
                errors.extend(error_text(&error).lines().map(|line| format!("{prefix}{line}")))
            }
        }
    }
    statements
}

/// Loads a single problem or a round. A round's unreadable problems are added to `errors`.
fn load_problems(path: &Path, errors: &mut Vec<String>) -> Result<Vec<TitledProblem>> {
    let Some(round) = load::round(path)? else {
        let problem = load::problem(path, LoadPolicy::Warn, &Options::default())?;
        return Ok(vec![TitledProblem { prefix: String::new(), ready: prepare_samples(problem)? }]);
    };
    let mut problems = Vec::new();
    for (label, folder) in round {
        match load::from_folder(folder, &label, LoadPolicy::Warn).and_then(prepare_samples) {
            Ok(ready) => problems.push(TitledProblem { prefix: format!("{label}. "), ready }),
            Err(error) => errors.push(format!("{label}. {}", error_text(&error))),
        }
    }
    Ok(problems)
}

/// Prepares the problem with only its samples, since a statement shows no other test. For an
/// interactive problem, also records the dialogue on each sample.
fn prepare_samples(problem: ProblemAsRead) -> Result<ReadyProblem> {
    ensure!(!problem.statements.is_empty(), tr!("no-statement", problem = problem.name));
    let samples = problem.map(|test| if test.is_sample() { Some(test) } else { None });
    let mut ready = ReadyProblem::new(samples, &Options::default().context())?;
    ready.record_samples()?;
    Ok(ready)
}
