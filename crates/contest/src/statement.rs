//! `contest statement`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use contest_formats::statement::{Statement, html, text};
use contest_problem::{Lang, Problem, Setter, tr};

use crate::writing::Output;
use crate::{problems, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = problems::find)]
    problem: &'static Setter,
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn run(args: &Args, lang: Lang) -> Result<()> {
    // A file that is called .pdf and holds HTML would not open.
    let extension = args
        .out
        .as_ref()
        .and_then(|path| path.extension())
        .unwrap_or_default()
        .to_ascii_lowercase();
    ensure!(
        ["pdf", "doc", "docx", "odt"].iter().all(|other| extension != *other),
        tr!("statement-is-html")
    );
    let problem = Problem::of_crate(args.problem)?;
    let statement = Statement::new(&problem, lang, true)?;
    match &args.out {
        Some(path) => Output::default()
            .file(path, html::page(&[statement]).into(), html::MARK)
            .write(args.force),
        None => terminal::print(&terminal::wrap(&text::render(&statement), 0)),
    }
}
