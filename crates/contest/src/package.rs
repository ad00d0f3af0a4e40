//! `contest package`.

use std::io::{Cursor, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use contest_export::kattis;
use contest_problem::{Lang, Problem, Setter, say};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::output::Output;
use crate::{problems, terminal};

/// Kattis allows no hidden file.
const FILE_LIST: &str = "contest-files.txt";
const ZIP_COMMENT: &str = "Written by contest package";

#[derive(clap::Args)]
pub struct Args {
    /// The problem, by name or by a part of it
    #[arg(value_parser = problems::find)]
    problem: &'static Setter,
    /// The package's folder; DIR.zip goes beside it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Give points test by test instead of pass or fail
    #[arg(long)]
    scored: bool,
    /// Replace the package that this command wrote there before
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args, lang: Lang) -> Result<()> {
    let problem = Problem::new(args.problem)?;
    ensure!(
        problem.full_score().is_some() || !args.scored,
        "{} has no points, so it cannot be --scored",
        problem.name
    );
    let name = args.out.file_name().context("--out must end in the package's name")?;
    let folder = args.out.with_file_name(name);
    let archive = folder.with_added_extension("zip");

    let entries = kattis::entries(args.problem, &problem, args.scored)?;
    let output = Output::default().file(&archive, zip(&entries)?, ZIP_COMMENT);
    output.folder(&folder, FILE_LIST, entries).write(args.force)?;

    let texts = problem.texts(lang)?;
    if !name
        .as_encoded_bytes()
        .iter()
        .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    {
        terminal::tell(&say!(texts, "package-name"));
    }
    let written =
        say!(texts, "package-written", folder = folder.display(), archive = archive.display())
            + "\n";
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
    for (path, bytes) in entries {
        zip.start_file(path, options)?;
        zip.write_all(bytes)?;
    }
    zip.set_comment(ZIP_COMMENT)?;
    Ok(zip.finish()?.into_inner())
}
