//! `contest statement`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use contest_formats::statement::{Statement, html, text};
use contest_judge::ReadyProblem;
use contest_problem::ProblemAsRead;
use contest_texts::{Lang, error_text, printable};

use crate::load::{self, Unread};
use crate::options::Options;
use crate::terminal;
use crate::writing::Output;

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

pub fn run(args: &Args, lang: Lang) -> Result<()> {
    // A file that is called .pdf and holds HTML would not open.
    let extension = args.out.as_ref().and_then(|path| path.extension()).unwrap_or_default();
    let is_other =
        ["pdf", "doc", "docx", "odt"].iter().any(|other| extension.eq_ignore_ascii_case(other));
    ensure!(!is_other, tr!("statement-is-html"));
    let mut problems = Vec::new();
    let mut errors = Vec::new();
    match load::round(&args.problem)? {
        None => problems.push((
            String::new(),
            with_samples(load::problem(&args.problem, Unread::Warns, &Options::default())?)?,
        )),
        Some(round) => {
            for (label, folder) in round {
                match load::from_folder(folder, &label, Unread::Warns).and_then(with_samples) {
                    Ok(problem) => problems.push((format!("{label}. "), problem)),
                    Err(error) => errors.push(format!("{label}. {}", error_text(&error))),
                }
            }
        }
    }
    let mut statements = Vec::new();
    for (label, ready) in &problems {
        match Statement::new(&ready.problem, lang, true) {
            Ok(mut statement) => {
                statement.title.insert_str(0, label);
                statements.push(statement);
            }
            Err(error) => {
                errors.extend(error_text(&error).lines().map(|line| format!("{label}{line}")))
            }
        }
    }
    ensure!(errors.is_empty(), errors.join("\n"));
    let parts: Vec<String> =
        args.title.iter().cloned().chain(statements.iter().map(text::render)).collect();
    match &args.out {
        Some(path) => Output::default()
            .file(path, html::page(&statements, args.title.as_deref())?.into(), html::MARK)
            .write(args.force),
        None => terminal::print(&printable(&terminal::wrap(&parts.join("\n\n"), 0))),
    }
}

/// Only the samples are shown, so no other test is made.
fn with_samples(read: ProblemAsRead) -> Result<ReadyProblem> {
    ensure!(!read.statements.is_empty(), tr!("no-statement", problem = read.name));
    let samples = read.map(|test| test.is_sample().then_some(test));
    let mut ready = ReadyProblem::new(samples, &Options::default().context())?;
    ready.record_samples()?;
    Ok(ready)
}
