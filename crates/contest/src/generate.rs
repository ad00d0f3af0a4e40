//! `contest gen`: writes a problem's tests to a folder, as `.in` and `.ans` files.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use contest_judge::ReadyProblem;
use contest_problem::{Problem, ReportRow, Test};
use contest_texts::{Lang, Texts, columns, printable};

use crate::options::Options;
use crate::writing::OutputFiles;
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
    let problem = load::for_export(&args.problem, &args.out)?;
    // This builds the problem's programs, and generates any missing inputs and answers.
    let ready = ReadyProblem::new(problem, &Options::default().context())?;
    ready.validate_tests()?;
    // A doubt is a warning that the problem may be faulty or misread.
    for doubt in &ready.problem.doubts {
        terminal::print_to_stderr(&doubt.to_string());
    }
    let problem = &ready.problem;
    let tests = problem.test_set();
    // A built-in problem's answers are cross-checked by a second solution, if it has one.
    if let Some(setter) = problem.setter {
        setter.confirm(tests.iter().copied())?;
    }
    let rows = rows_without_samples(problem);
    // This file lists what we wrote, so that a later run knows which files it may replace.
    let list_name = format!(".contest-gen-{}", problem.name);
    OutputFiles::default()
        .folder(&args.out, &list_name, test_files(&rows, &tests)?)
        .write(args.force)?;

    let texts = problem.texts(lang)?;
    let heading = say!(texts, "tests-written", count = tests.len(), folder = args.out.display());
    terminal::print(&printable(&format!("{heading}\n{}", group_table(problem, &rows, &texts))))
}

/// Returns a row of tests for each group. Samples are omitted, and so are rows that become empty.
fn rows_without_samples(problem: &Problem) -> Vec<ReportRow<'_, Test>> {
    let mut rows = problem.tests.rows();
    for row in &mut rows {
        row.tests.retain(|test| !test.is_sample());
    }
    rows.retain(|row| !row.tests.is_empty());
    rows
}

/// Returns the contents of each test's input file and answer file, keyed by file name.
fn test_files(rows: &[ReportRow<Test>], all_tests: &[&Test]) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for row in rows {
        for test in &row.tests {
            // Tests in different groups may share a name. The group's name then tells them apart.
            let is_shared = all_tests.iter().filter(|other| other.name == test.name).count() > 1;
            let name =
                if is_shared { format!("{}-{}", row.name, test.name) } else { test.name.clone() };
            files.extend(test.files(&name.replace(['/', '\\'], "-"))?);
        }
    }
    ensure!(files.len() == 2 * all_tests.len(), tr!("tests-share-a-name"));
    Ok(files)
}

/// A line for each group, with its number of tests and its points.
fn group_table(problem: &Problem, rows: &[ReportRow<Test>], texts: &Texts) -> String {
    let groups = problem.tests.all_groups();
    let mut table = Vec::new();
    for row in rows {
        let points = match row.group.and_then(|index| groups[index].scoring.points) {
            Some(points) => say!(texts, "points", count = points),
            None => String::new(),
        };
        let test_count = say!(texts, "tests", count = row.tests.len());
        table.push(vec![format!("  {}", row.name.in_words(texts)), test_count, points]);
    }
    columns(&table, &[])
}
