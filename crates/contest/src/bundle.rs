//! `contest bundle`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use contest_formats::bundle;
use contest_problem::Setter;

use crate::output::Output;
use crate::{problems, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, by name or by a part of it
    #[arg(value_parser = problems::find)]
    problem: &'static Setter,
    /// Write to this file instead of printing
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Make the program read and write these files, not the standard streams
    #[arg(long, num_args = 2, value_names = ["INPUT", "OUTPUT"], action = clap::ArgAction::Set)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    files: Option<Vec<String>>,
    /// Replace an earlier bundle at FILE
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let source = match &args.files {
        None => bundle::solution(args.problem)?,
        Some(names) => {
            ensure!(names[0] != names[1], "--files needs two different names");
            bundle::solution_with_files(args.problem, &names[0], &names[1])?
        }
    };
    match &args.out {
        Some(path) => {
            Output::default().file(path, source.into(), bundle::FIRST_LINE).write(args.force)
        }
        None => terminal::print(&source),
    }
}
