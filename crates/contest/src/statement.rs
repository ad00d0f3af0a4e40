//! `contest statement`.

use std::path::PathBuf;

use anyhow::Result;
use contest_formats::statement::{Statement, html, text};
use contest_problem::{Lang, Problem, Setter};

use crate::output::Output;
use crate::{problems, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, by name or by a part of it
    #[arg(value_parser = problems::find)]
    problem: &'static Setter,
    /// Write one HTML page to this file instead of printing
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace an earlier page at FILE
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn run(args: &Args, lang: Lang) -> Result<()> {
    let problem = Problem::new(args.problem)?;
    let statement = Statement::new(&problem, lang, true)?;
    match &args.out {
        Some(path) => Output::default()
            .file(path, html::page(&[statement]).into(), html::MARK)
            .write(args.force),
        None => terminal::print(&terminal::wrap(&text::render(&statement), 0)),
    }
}
