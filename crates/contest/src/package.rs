//! `contest package`.

use std::io::{Cursor, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use contest_formats::{Entries, Package, dmoj, kattis, polygon};
use contest_judge::Reach;
use contest_texts::printable;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::check::trying::score_failing_solutions;
use crate::options::Options;
use crate::writing::Output;
use crate::{load, terminal};

/// Kattis allows no hidden file.
const FILE_LIST: &str = "contest-files.txt";
const ZIP_COMMENT: &str = "Written by contest package";

#[derive(clap::Args)]
pub struct Args {
    problem: PathBuf,
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Kattis)]
    format: Format,
    #[arg(long)]
    scored: bool,
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Kattis,
    Polygon,
    Dmoj,
}

pub fn run(args: &Args) -> Result<()> {
    let read = load::for_export(&args.problem, &args.out)?;
    let has_place = read.interactor.is_none() || args.format == Format::Polygon;
    ensure!(has_place, tr!("cannot-package-interactive", problem = read.name));
    let mut ready = load::tried(read, Reach::FewTests, &Options::default())?;
    ready.record_samples()?;
    ready.validate_tests()?;
    ready.run_references_on_all()?;
    load::tell_doubts(&ready);
    let problem = &ready.problem;
    let has_points = problem.full_score().is_some();
    let is_kattis = args.format == Format::Kattis;
    ensure!(has_points || !args.scored, tr!("no-points", problem = problem.name));
    let name = args.out.file_name().with_context(|| tr!("out-needs-name"))?;
    let folder = args.out.with_file_name(name);
    let name = name.to_string_lossy();
    let archive = folder.with_added_extension("zip");

    // A folder's points are those that its author wrote down, so they are always kept.
    let is_scored = args.scored || has_points && (!is_kattis || problem.setter.is_none());
    if is_kattis && is_scored {
        // Kattis calls whatever earns a point accepted, so a verdict alone does not tell the folder.
        score_failing_solutions(&mut ready)?;
    }
    let problem = &ready.problem;
    let package = Package::new(problem, is_scored)?;
    let entries = match args.format {
        Format::Kattis => kattis::write(&package)?,
        Format::Polygon => polygon::write(&package)?,
        Format::Dmoj => dmoj::write(&package)?,
    };
    // Importers look for the files at the zip's root. Kattis alone wants the folder inside.
    let mut output = Output::default().file(&archive, zip(&entries, "")?, ZIP_COMMENT);
    if is_kattis {
        let wrapped = zip(&entries, &format!("{name}/"))?;
        output = output.file(&folder.with_added_extension("kpp"), wrapped, ZIP_COMMENT);
    }
    let scripts: Vec<PathBuf> =
        entries.keys().filter(|path| is_script(path)).map(|path| folder.join(path)).collect();
    output.folder(&folder, FILE_LIST, entries).write(args.force)?;
    for script in scripts {
        contest_run::make_executable(&script)
            .with_context(|| tr!("cannot-write", path = script.display()))?;
    }
    for note in &package.notes {
        terminal::tell(note);
    }

    let has_needs = package.groups.iter().any(|group| !group.scoring.needs.is_empty());
    let is_plain = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    for (applies, key) in [
        (package.statements.is_empty(), "package-lacks-statement"),
        (is_kattis && package.kattis_validators().is_empty(), "package-lacks-validator"),
        (args.format != Format::Dmoj && package.programs.is_empty(), "package-lacks-solution"),
        (args.format == Format::Polygon && has_needs, "package-cms-lacks-needs"),
        (is_kattis && !is_plain, "package-name"),
    ] {
        if applies {
            terminal::tell(&tr!(key));
        }
    }
    let written = tr!("package-written", folder = folder.display(), archive = archive.display());
    terminal::print(&printable(&(written + "\n")))
}

/// Kattis starts these as programs.
fn is_script(path: &str) -> bool {
    path.ends_with("/build") || path.ends_with("/run")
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
        let options = if is_script(path) { options.unix_permissions(0o755) } else { options };
        zip.start_file(format!("{prefix}{path}"), options)?;
        zip.write_all(bytes)?;
    }
    zip.set_comment(ZIP_COMMENT)?;
    Ok(zip.finish()?.into_inner())
}
