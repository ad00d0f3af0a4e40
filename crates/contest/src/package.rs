//! `contest package`.

use std::io::{Cursor, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use contest_formats::{Entries, Package, dmoj, kattis, polygon};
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
    /// The judge's format
    #[arg(long, value_enum, default_value_t = Format::Kattis)]
    format: Format,
    /// Give points test by test in a Kattis package; the other formats always do
    #[arg(long)]
    scored: bool,
    /// Replace the package that this command wrote there before
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Kattis and DOMjudge
    Kattis,
    /// ejudge and CMS
    Polygon,
    /// DMOJ
    Dmoj,
}

pub fn run(args: &Args, lang: Lang) -> Result<()> {
    let problem = Problem::new(args.problem)?;
    let (has_points, is_kattis) = (problem.full_score().is_some(), args.format == Format::Kattis);
    ensure!(has_points || !args.scored, "{} has no points, so it cannot be --scored", problem.name);
    let name = args.out.file_name().context("--out must end in the package's name")?;
    let (folder, name) = (args.out.with_file_name(name), name.to_string_lossy());
    let archive = folder.with_added_extension("zip");

    let package = Package::new(&problem, args.scored || has_points && !is_kattis)?;
    let entries = match args.format {
        Format::Kattis => kattis::entries(&package)?,
        Format::Polygon => polygon::entries(&package)?,
        Format::Dmoj => dmoj::entries(&package),
    };
    // Importers look for the files at the zip's root. Kattis alone wants the folder inside.
    let mut output = Output::default().file(&archive, zip(&entries, "")?, ZIP_COMMENT);
    if is_kattis {
        output = output.file(
            &folder.with_added_extension("kpp"),
            zip(&entries, &format!("{name}/"))?,
            ZIP_COMMENT,
        );
    }
    output.folder(&folder, FILE_LIST, entries).write(args.force)?;

    let texts = problem.texts(lang)?;
    if is_kattis && !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        terminal::tell(&say!(texts, "package-name"));
    }
    let written =
        say!(texts, "package-written", folder = folder.display(), archive = archive.display());
    terminal::print(&terminal::printable(&(written + "\n")))
}

/// Dates and permissions are fixed, so that the bytes are too.
fn zip(entries: &Entries, prefix: &str) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        zip.start_file(format!("{prefix}{path}"), options)?;
        zip.write_all(bytes)?;
    }
    zip.set_comment(ZIP_COMMENT)?;
    Ok(zip.finish()?.into_inner())
}
