//! `contest bundle`.

mod compact;
mod cuts;
mod inline;
mod joining;
mod reader;
mod short_names;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use contest_problem::Limits;
use contest_run::{Mode, Program, interrupt};
use contest_texts::excerpt;

use crate::options::Options;
use crate::writing::Output;
use crate::{problems, terminal};

/// What Codeforces takes.
const MAX_BYTES: usize = 64_000;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "PROBLEM|FILE.rs")]
    problem: PathBuf,
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[arg(long, num_args = 2, value_names = ["INPUT", "OUTPUT"], action = clap::ArgAction::Set)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    files: Option<Vec<String>>,
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { problem, out, files, force } = args;
    let source = if problem.extension().is_some_and(|end| end.eq_ignore_ascii_case("rs")) {
        let path = problem.display();
        ensure!(files.is_none(), tr!("usage-conflict", argument = "--files", other = path));
        let place = out.as_ref().and_then(|out| out.canonicalize().ok());
        ensure!(
            place.is_none() || place != problem.canonicalize().ok(),
            tr!("file-in-the-way", path)
        );
        let source = joining::own_program(problem)?;
        let size = source.len();
        ensure!(size < MAX_BYTES, tr!("bundle-too-large", size, most = MAX_BYTES));
        try_to_build(problem, &source)?;
        source
    } else {
        ensure!(files.as_ref().is_none_or(|two| two[0] != two[1]), tr!("file-names-equal"));
        let setter = problems::find(&problem.to_string_lossy()).map_err(anyhow::Error::msg)?;
        joining::solution(setter, files.as_deref())?
    };
    match out {
        Some(path) => Output::default().file(path, source.into(), joining::MARK).write(*force),
        None => terminal::print(&source),
    }
}

/// On a machine with no `rustc`, the bundle stays untried.
fn try_to_build(path: &Path, bundle: &str) -> Result<()> {
    let source = Options::default().source(path, Limits::default())?.alone(bundle)?;
    if let Ok(Err(messages)) = Program::build(&source, Mode::Draft) {
        // The bundle keeps the lines of the user's file, so the messages may name that.
        let messages = messages.replace(&*source.path.to_string_lossy(), &path.to_string_lossy());
        bail!("{}\n{}", tr!("bundle-does-not-build", file = path.display()), excerpt(&messages));
    }
    interrupt::check()
}
