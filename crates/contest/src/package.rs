//! `contest package`.

use std::io::{Cursor, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use contest_files::Folder;
use contest_formats::{Entries, Export, Format, Package};
use contest_judge::CheckDepth;
use contest_problem::ProblemAsRead;
use contest_texts::{error_text, printable};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::check::solutions::score_failing_solutions;
use crate::load::{self, Unread};
use crate::options::Options;
use crate::terminal;
use crate::writing::Output;

/// Kattis allows no hidden file.
const FILE_LIST: &str = "contest-files.txt";
const ZIP_COMMENT: &str = "Written by contest package";

#[derive(clap::Args)]
pub struct Args {
    problem: PathBuf,
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, value_parser = format_parser(), default_value = "kattis")]
    format: Format,
    #[arg(long)]
    scored: bool,
    #[arg(long)]
    force: bool,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::NAMED.map(|(name, _)| name)).map(|typed| {
        let named = Format::NAMED.into_iter().find(|(name, _)| *name == typed);
        named.expect("clap allows only these names").1
    })
}

/// One problem's package, and the folder that it goes to.
struct Planned {
    folder: PathBuf,
    export: Export,
}

pub fn run(args: &Args) -> Result<()> {
    let name = args.out.file_name().with_context(|| tr!("out-needs-name"))?;
    let out = args.out.with_file_name(name);
    let round =
        if load::ours(&args.problem).is_some() { None } else { load::round(&args.problem)? };
    let packages = match round {
        Some(round) => plan_round(round, &out, args)?,
        None => vec![Planned {
            export: export(load::for_export(&args.problem, &args.out)?, args)?,
            folder: out,
        }],
    };
    write(packages, args)
}

/// Each problem gets a folder of its label in `out`. The error names every problem that has one.
fn plan_round(round: Vec<(String, Folder)>, out: &Path, args: &Args) -> Result<Vec<Planned>> {
    load::check_outside(&args.problem, out)?;
    let mut packages: Vec<Planned> = Vec::new();
    let mut errors = Vec::new();
    for (label, files) in round {
        // Kattis wants a name in small letters.
        let name =
            if args.format == Format::Kattis { label.to_ascii_lowercase() } else { label.clone() };
        let folder = out.join(&name);
        let is_one_step = Path::new(&name).components().eq([Component::Normal(name.as_ref())]);
        ensure!(
            is_one_step && packages.iter().all(|other| other.folder != folder),
            tr!("label-is-no-folder", label)
        );
        match load::from_folder(files, &label, Unread::Warns).and_then(|read| export(read, args)) {
            Ok(mut export) => {
                for note in &mut export.notes {
                    note.insert_str(0, &format!("{label}. "));
                }
                packages.push(Planned { folder, export });
            }
            Err(error) => errors.push(format!("{label}. {}", error_text(&error))),
        }
        contest_run::interrupt::check()?;
    }
    ensure!(errors.is_empty(), errors.join("\n"));
    Ok(packages)
}

/// Checks the problem as `grade` would, and lays it out.
fn export(read: ProblemAsRead, args: &Args) -> Result<Export> {
    let mut checked = load::checked(read, CheckDepth::FewTests, &Options::default())?;
    checked.record_samples()?;
    checked.validate_tests()?;
    checked.run_references_on_all()?;
    load::tell_doubts(&checked);
    let has_points = checked.problem.full_score().is_some();
    ensure!(has_points || !args.scored, tr!("no-points", problem = checked.problem.name));

    // A folder's points are those that its author wrote down, so they are always kept.
    let is_kattis = args.format == Format::Kattis;
    let is_scored = args.scored || has_points && (!is_kattis || checked.problem.setter.is_none());
    if is_kattis && is_scored {
        // Kattis calls whatever earns a point accepted, so a verdict alone does not tell the folder.
        score_failing_solutions(&mut checked)?;
    }
    contest_formats::write(&Package::new(&checked.problem, is_scored)?, args.format)
}

/// Writes all of the packages, or none.
fn write(packages: Vec<Planned>, args: &Args) -> Result<()> {
    let mut output = Output::default();
    let mut scripts = Vec::new();
    let mut all_notes = Vec::new();
    let mut written = String::new();
    for Planned { folder, export: Export { entries, notes } } in packages {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let archive = folder.with_added_extension("zip");
        all_notes.extend(notes);
        // Importers look for the files at the zip's root. Kattis alone wants the folder inside.
        output = output.file(&archive, zip(&entries, "")?, ZIP_COMMENT);
        if args.format == Format::Kattis {
            let wrapped = zip(&entries, &format!("{name}/"))?;
            output = output.file(&folder.with_added_extension("kpp"), wrapped, ZIP_COMMENT);
            if !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
                all_notes.push(tr!("package-name"));
            }
        }
        scripts.extend(entries.keys().filter(|path| is_script(path)).map(|path| folder.join(path)));
        written += &tr!("package-written", folder = folder.display(), archive = archive.display());
        written += "\n";
        output = output.folder(&folder, FILE_LIST, entries);
    }
    output.write(args.force)?;
    for script in scripts {
        contest_run::make_executable(&script)
            .with_context(|| tr!("cannot-write", path = script.display()))?;
    }
    for note in &all_notes {
        terminal::tell(note);
    }
    terminal::print(&printable(&written))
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
