//! `contest gen`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use contest_judge::ReadyProblem;
use contest_texts::{Lang, columns, printable};

use crate::options::Options;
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
    let read = load::for_export(&args.problem, &args.out)?;
    let ready = ReadyProblem::new(read, &Options::default().context())?;
    ready.validate_tests()?;
    for doubt in &ready.problem.doubts {
        terminal::tell(&doubt.to_string());
    }
    let problem = &ready.problem;
    let tests = problem.test_set();
    if let Some(setter) = problem.setter {
        setter.confirm(tests.iter().copied())?;
    }
    let mut rows = problem.tests.rows();
    for row in &mut rows {
        row.tests.retain(|test| !test.is_sample());
    }
    rows.retain(|row| !row.tests.is_empty());
    let mut files = BTreeMap::new();
    for row in &rows {
        for test in &row.tests {
            // In a package, two groups may each have a test of one name.
            let is_shared = tests.iter().filter(|other| other.name == test.name).count() > 1;
            let name =
                if is_shared { format!("{}-{}", row.name, test.name) } else { test.name.clone() };
            files.extend(test.files(&name.replace(['/', '\\'], "-"))?);
        }
    }
    ensure!(files.len() == 2 * tests.len(), tr!("tests-share-a-name"));
    Output::default()
        .folder(&args.out, &format!(".contest-gen-{}", problem.name), files)
        .write(args.force)?;

    let texts = problem.texts(lang)?;
    let groups = problem.tests.all_groups();
    let mut table = Vec::new();
    for row in rows {
        let points = row.group.and_then(|at| groups[at].scoring.points);
        let points = points.map_or(String::new(), |count| say!(texts, "points", count));
        let count = say!(texts, "tests", count = row.tests.len());
        table.push(vec![format!("  {}", row.name.in_words(&texts)), count, points]);
    }
    let written = say!(texts, "tests-written", count = tests.len(), folder = args.out.display());
    terminal::print(&printable(&format!("{written}\n{}", columns(&table, &[]))))
}
