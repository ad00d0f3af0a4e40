//! From what the user typed to a problem: one of ours, a folder or a zip.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use contest_files::Folder;
use contest_formats::Loaded;
use contest_judge::{CheckDepth, CheckedProblem, ReadyProblem};
use contest_problem::{Problem, ProblemAsRead, Setter};

use crate::options::Options;
use crate::{problems, terminal};

const SETTINGS_TO_WRITE: &str = include_str!("settings_to_write.toml").trim_ascii_end();

/// A folder that holds a problem wins over our names, and anything on disk over a mere fragment.
pub fn ours(name: &Path) -> Option<&'static Setter> {
    let text = name.to_string_lossy();
    let setter = if name.exists() { problems::by_word(&text) } else { problems::find(&text).ok() };
    setter.filter(|_| {
        !Folder::open(name, true).is_ok_and(|folder| contest_formats::holds_a_problem(&folder))
    })
}

/// What follows if a plain folder holds the settings of a judge that we do not know.
#[derive(Clone, Copy, PartialEq)]
pub enum Unread {
    Warns,
    /// The same, and an input with no answer is left out with a note, as suits a student's own folder.
    SkipsToo,
    Stops,
}

pub fn problem(name: &Path, unread: Unread, options: &Options) -> Result<ProblemAsRead> {
    problem_without(name, &[], unread, options)
}

/// The label and the files of each problem, if this is a folder of several.
pub fn round(name: &Path) -> Result<Option<Vec<(String, Folder)>>> {
    let folder = Folder::open(name, true).ok().filter(contest_formats::holds_a_round);
    folder.map(|folder| contest_formats::contest(folder, name.is_file())).transpose()
}

/// `others` are places that may lie in its folder and are no part of it, such as a class's work.
pub fn problem_without(
    name: &Path,
    others: &[&Path],
    unread: Unread,
    options: &Options,
) -> Result<ProblemAsRead> {
    if let Some(setter) = ours(name) {
        return Problem::of_crate(setter);
    }
    let known = problems::find(&name.to_string_lossy()).err().unwrap_or_default();
    ensure!(name.exists(), "{}: {known}", tr!("no-such-problem", name = name.display()));
    let whole = name.canonicalize()?;
    let own_name = if name.is_dir() { whole.file_name() } else { whole.file_stem() };
    let own_name = own_name.unwrap_or_default().to_string_lossy();
    let folder = Folder::open(name, true).and_then(|folder| folder.without(name, others));
    let problem = folder.and_then(|folder| from_folder(folder, &own_name, unread));
    let problem = problem.with_context(|| tr!("cannot-judge-by", path = name.display()))?;
    if options.checker.is_none() {
        contest_formats::check_folder_above(&whole, &problem)?;
    }
    Ok(problem)
}

pub fn from_folder(folder: Folder, name: &str, unread: Unread) -> Result<ProblemAsRead> {
    let Loaded { problem, notes, unread_settings } =
        contest_formats::read(folder, name, unread == Unread::SkipsToo)?;
    if let Some(file) = unread_settings {
        let stop = tr!("settings-unread-stop", file);
        ensure!(unread != Unread::Stops, "{stop}\n\n{SETTINGS_TO_WRITE}");
        terminal::tell(&tr!("settings-unread", file));
    }
    for note in &notes {
        terminal::tell(note);
    }
    Ok(problem)
}

/// The problem as the options change it.
pub fn adjusted(mut problem: ProblemAsRead, options: &Options) -> Result<ProblemAsRead> {
    options.apply(&mut problem)?;
    tell_default_time_limit(&problem);
    Ok(problem)
}

pub fn tell_default_time_limit<T>(problem: &Problem<T>) {
    if !problem.states_time_limit {
        let seconds = problem.limits.time.as_secs();
        terminal::tell(&tr!("import-no-time-limit", problem = problem.name, seconds));
    }
}

/// Stops unless a mark on the problem can be trusted.
pub fn checked(
    read: ProblemAsRead,
    reach: CheckDepth,
    options: &Options,
) -> Result<CheckedProblem> {
    let path = read.name.clone();
    let checked = ReadyProblem::new(read, &options.context())?.check(reach);
    checked.with_context(|| tr!("cannot-judge-by", path))
}

pub fn tell_doubts(checked: &CheckedProblem) {
    for text in checked.doubts() {
        terminal::tell(&tr!("doubt", problem = checked.problem.name, text));
    }
}

/// A problem that is to be written to `out`. The folder that an earlier run left there never wins
/// over one of our names.
pub fn for_export(name: &Path, out: &Path) -> Result<ProblemAsRead> {
    if let Some(setter) = problems::find(&name.to_string_lossy()).ok().filter(|_| name == out) {
        return Problem::of_crate(setter);
    }
    let read = problem(name, Unread::Warns, &Options::default())?;
    if read.setter.is_none() {
        check_outside(name, out)?;
    }
    Ok(read)
}

/// Fails if an export to `out` would land in the folder or the zip that it is made from.
pub fn check_outside(problem: &Path, out: &Path) -> Result<()> {
    let source = problem.canonicalize()?;
    let place = std::path::absolute(out)?;
    let nearest = place.ancestors().find_map(|folder| folder.canonicalize().ok());
    let is_inside = nearest.is_some_and(|folder| folder.starts_with(&source));
    let replaces_zip =
        out.with_added_extension("zip").canonicalize().is_ok_and(|zip| zip == source);
    ensure!(
        !is_inside && !replaces_zip,
        tr!("out-is-in-problem", out = out.display(), problem = problem.display())
    );
    Ok(())
}
