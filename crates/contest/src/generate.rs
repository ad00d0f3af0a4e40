//! `contest gen`.

use std::path::PathBuf;

use anyhow::Result;
use contest_problem::{Lang, Setter, by_group, say};

use crate::output::Output;
use crate::{problems, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, by name or by a part of it
    #[arg(value_parser = problems::find)]
    problem: &'static Setter,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace the tests that this command wrote there before
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args, lang: Lang) -> Result<()> {
    let tests = args.problem.tests()?;
    args.problem.confirm(&tests)?;
    let files = tests.iter().flat_map(|test| test.files(&test.name)).collect();
    Output::default()
        .folder(&args.out, &format!(".contest-gen-{}", args.problem.name), files)
        .write(args.force)?;

    let (texts, folder) =
        (args.problem.texts(lang)?, terminal::printable(&args.out.to_string_lossy()));
    let mut summary = say!(texts, "tests-written", count = tests.len(), folder = folder) + "\n";
    for group in by_group(&tests) {
        summary +=
            &format!("  {:<12}{}", group[0].group, say!(texts, "tests", count = group.len()));
        if let Some(points) = group[0].points {
            summary += &format!(", {}", say!(texts, "points", count = points * group.len() as u32));
        }
        summary += "\n";
    }
    terminal::print(&summary)
}
