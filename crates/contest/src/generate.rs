//! `cargo xtask gen`.

use std::path::PathBuf;

use anyhow::Result;

use crate::problem::{Problem, by_group};
use crate::{files, problems, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, by name or by a part of it
    #[arg(value_parser = problems::find)]
    problem: &'static Problem,
    /// The folder to write to; no file in it is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let tests = args.problem.confirmed_tests()?;
    files::write(&tests.iter().flat_map(|test| test.files(args.out.join(&test.name))).collect())?;

    let folder = terminal::printable(&args.out.to_string_lossy());
    let mut summary = format!("{} tests are in {folder}\n", tests.len());
    for group in by_group(&tests) {
        summary += &format!("  {:<12}{:>3} tests", group[0].group, group.len());
        if let Some(points) = args.problem.points_per_test {
            summary += &format!(", {:>2} points", points * group.len() as u32);
        }
        summary += "\n";
    }
    terminal::print(&summary)
}
