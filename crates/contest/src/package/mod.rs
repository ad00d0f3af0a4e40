//! `cargo xtask package`.

mod kattis;
mod statement;

use std::io::{Cursor, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::files::{self, Files};
use crate::problem::Problem;
use crate::{problems, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, by name or by a part of it
    #[arg(value_parser = problems::find)]
    problem: &'static Problem,
    /// The package's folder; DIR.zip goes beside it, and no file is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Give points test by test instead of pass or fail
    #[arg(long)]
    scored: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let problem = args.problem;
    let points = problem.points_per_test.filter(|_| args.scored);
    ensure!(
        points.is_some() == args.scored,
        "{} has no points, so it cannot be --scored",
        problem.name
    );
    let name = args.out.file_name().context("--out must end in the package's name")?;
    let folder = args.out.with_file_name(name);
    let archive = folder.with_added_extension("zip");

    let entries = kattis::entries(problem, points)?;
    let mut files = Files::from([(archive.clone(), zip(&entries)?)]);
    files.extend(entries.into_iter().map(|(path, text)| (folder.join(path), text.into_bytes())));
    files::write(&files)?;

    if !name
        .as_encoded_bytes()
        .iter()
        .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    {
        terminal::tell(
            "note: Kattis wants a folder name of only a-z and 0-9; rename it before you verify",
        );
    }
    let written = format!("The package is in {} and {}\n", folder.display(), archive.display());
    terminal::print(&terminal::printable(&written))
}

/// The files stand at the archive's root, where DOMjudge looks for them. Dates and
/// permissions are fixed, so that the bytes are too.
fn zip(entries: &kattis::Entries) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in entries {
        zip.start_file(path, options)?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
