//! `contest gen`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use contest_problem::{Lang, Test, say, tr};

use crate::writing::Output;
use crate::{load, terminal};

#[derive(clap::Args)]
pub struct Args {
    problem: PathBuf,
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args, lang: Lang) -> Result<()> {
    let jury = load::complete(&args.problem, &args.out)?;
    let problem = &jury.problem;
    let tests: Vec<Test> = problem.test_set().into_iter().cloned().collect();
    problem.setter.map_or(Ok(()), |setter| setter.confirm(&tests))?;
    let mut files = BTreeMap::new();
    for test in &tests {
        // In a package, two groups may each have a test of one name.
        let is_shared =
            tests.iter().any(|other| other.name == test.name && other.group != test.group);
        let name =
            if is_shared { format!("{}-{}", test.group, test.name) } else { test.name.clone() };
        files.extend(test.files(&name.replace(['/', '\\'], "-"))?);
    }
    ensure!(files.len() == 2 * tests.len(), tr!("tests-share-a-name"));
    Output::default()
        .folder(&args.out, &format!(".contest-gen-{}", problem.name), files)
        .write(args.force)?;

    let texts = problem.texts(lang)?;
    let mut summary =
        say!(texts, "tests-written", count = tests.len(), folder = args.out.display()) + "\n";
    for run in tests.chunk_by(|a, b| a.group == b.group) {
        summary += &format!(
            "  {:<11} {}",
            texts.group_name(&run[0].group),
            say!(texts, "tests", count = run.len())
        );
        let group = problem.tests.all_groups().into_iter().find(|group| group.name == run[0].group);
        summary.extend(
            group
                .and_then(|group| group.points)
                .map(|points| format!(", {}", say!(texts, "points", count = points))),
        );
        summary += "\n";
    }
    terminal::print(&terminal::printable(&summary))
}
