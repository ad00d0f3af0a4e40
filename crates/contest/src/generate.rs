//! `contest gen`.

use std::path::PathBuf;

use anyhow::Result;
use contest_problem::{Setter, by_group};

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

pub fn run(args: &Args) -> Result<()> {
    let tests = args.problem.tests()?;
    args.problem.confirm(&tests)?;
    let files = tests.iter().flat_map(|test| test.files(&test.name)).collect();
    Output::default()
        .folder(&args.out, &format!(".contest-gen-{}", args.problem.name), files)
        .write(args.force)?;

    let folder = terminal::printable(&args.out.to_string_lossy());
    let mut summary = format!("{} tests are in {folder}\n", tests.len());
    for group in by_group(&tests) {
        summary += &format!("  {:<12}{:>3} tests", group[0].group, group.len());
        if let Some(points) = group[0].points {
            summary += &format!(", {:>2} points", points * group.len() as u32);
        }
        summary += "\n";
    }
    terminal::print(&summary)
}
