//! `contest package`: exports a problem, or a round of several problems, in the format of another
//! judge. Each problem is written both as a folder and as a zip.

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
use crate::load::{self, LoadPolicy};
use crate::options::Options;
use crate::terminal;
use crate::writing::OutputFiles;

/// The file that lists what we wrote to a folder, so that a later run knows what it may replace.
/// Its name has no leading dot, since Kattis allows no hidden files.
const FILE_LIST: &str = "contest-files.txt";
/// The comment in each zip that we write. A later run replaces a zip only if it has this comment.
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
        let entry = Format::NAMED.into_iter().find(|(name, _)| *name == typed);
        let (_, format) = entry.expect("clap allows only these names");
        format
    })
}

/// One problem's package, and the folder that it goes to.
struct PlannedPackage {
    folder: PathBuf,
    export: Export,
}

pub fn run(args: &Args) -> Result<()> {
    let name = args.out.file_name().with_context(|| tr!("out-needs-name"))?;
    // Rebuilding the path drops a trailing slash.
    let out = args.out.with_file_name(name);
    let packages = if load::built_in(&args.problem).is_none()
        && let Some(round) = load::round(&args.problem)?
    {
        plan_round(round, &out, args)?
    } else {
        let problem = load::for_export(&args.problem, &args.out)?;
        vec![PlannedPackage { folder: out, export: export(problem, args)? }]
    };
    write(packages, args)
}

/// Exports each problem of `round` in memory, and assigns it a folder in `out` named after its
/// label, such as `A`. The error lists every problem that cannot be exported.
fn plan_round(
    round: Vec<(String, Folder)>,
    out: &Path,
    args: &Args,
) -> Result<Vec<PlannedPackage>> {
    load::check_outside(&args.problem, out)?;
    let mut packages: Vec<PlannedPackage> = Vec::new();
    let mut errors = Vec::new();
    for (label, files) in round {
        // Kattis wants a name in lower case.
        let name =
            if args.format == Format::Kattis { label.to_ascii_lowercase() } else { label.clone() };
        let folder = out.join(&name);
        let is_plain_name = Path::new(&name).components().eq([Component::Normal(name.as_ref())]);
        let is_taken = packages.iter().any(|package| package.folder == folder);
        ensure!(is_plain_name && !is_taken, tr!("label-is-no-folder", label));
        let problem = load::from_folder(files, &label, LoadPolicy::Warn);
        match problem.and_then(|problem| export(problem, args)) {
            Ok(mut export) => {
                for note in &mut export.notes {
                    note.insert_str(0, &format!("{label}. "));
                }
                packages.push(PlannedPackage { folder, export });
            }
            Err(error) => errors.push(format!("{label}. {}", error_text(&error))),
        }
        // An error in one problem does not stop the loop, but Ctrl-C must.
        contest_run::interrupt::check()?;
    }
    ensure!(errors.is_empty(), errors.join("\n"));
    Ok(packages)
}

/// Checks that the problem is sound, and converts it to the files of a package.
fn export(problem: ProblemAsRead, args: &Args) -> Result<Export> {
    let mut checked = load::checked(problem, CheckDepth::FewTests, &Options::default())?;
    // An interactive problem's statement needs a recorded dialogue for each sample.
    checked.record_samples()?;
    checked.validate_tests()?;
    checked.run_references_on_all()?;
    load::print_doubts(&checked);
    let has_points = checked.problem.full_score().is_some();
    ensure!(has_points || !args.scored, tr!("no-points", problem = checked.problem.name));

    let is_kattis = args.format == Format::Kattis;
    // A built-in problem (one with a `setter`) is exported to Kattis as pass/fail unless `--scored`
    // is given. Any other problem keeps its points, since its author chose them.
    let is_pass_fail_by_default = is_kattis && checked.problem.setter.is_some();
    let is_scored = args.scored || (has_points && !is_pass_fail_by_default);
    if is_kattis && is_scored {
        // A Kattis package files each solution in a folder named after its result, and any solution
        // that earns a point counts as accepted. So we need the failing solutions' scores.
        score_failing_solutions(&mut checked)?;
    }
    contest_formats::write(&Package::new(&checked.problem, is_scored)?, args.format)
}

/// Writes all of the packages, or none.
fn write(packages: Vec<PlannedPackage>, args: &Args) -> Result<()> {
    let mut output = OutputFiles::default();
    let mut scripts = Vec::new();
    let mut all_notes = Vec::new();
    let mut summary = String::new();
    for PlannedPackage { folder, export: Export { entries, notes } } in packages {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let archive = folder.with_added_extension("zip");
        all_notes.extend(notes);
        // Importers expect the files at the root of the zip. Kattis's own `.kpp` archive has them
        // inside a folder instead.
        output = output.file(&archive, zip(&entries, "")?, ZIP_COMMENT);
        if args.format == Format::Kattis {
            let zip_with_folder = zip(&entries, &format!("{name}/"))?;
            output = output.file(&folder.with_added_extension("kpp"), zip_with_folder, ZIP_COMMENT);
            if !is_valid_kattis_name(&name) {
                all_notes.push(tr!("package-name"));
            }
        }
        scripts.extend(entries.keys().filter(|path| is_script(path)).map(|path| folder.join(path)));
        summary += &tr!("package-written", folder = folder.display(), archive = archive.display());
        summary += "\n";
        output = output.folder(&folder, FILE_LIST, entries);
    }
    output.write(args.force)?;
    for script in scripts {
        contest_run::make_executable(&script)
            .with_context(|| tr!("cannot-write", path = script.display()))?;
    }
    for note in &all_notes {
        terminal::print_to_stderr(note);
    }
    terminal::print(&printable(&summary))
}

fn is_valid_kattis_name(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

/// Whether Kattis runs the file as a program, so that it has to be executable.
fn is_script(path: &str) -> bool {
    path.ends_with("/build") || path.ends_with("/run")
}

/// Zips the entries, with `prefix` before each path. Dates and permissions are fixed, so that the
/// same entries always give the same bytes.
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
