//! Loads the problem that the user names: a built-in problem, a folder or a zip.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use contest_files::Folder;
use contest_formats::Loaded;
use contest_judge::{CheckDepth, CheckedProblem, ReadyProblem};
use contest_problem::{Problem, ProblemAsRead, Setter};

use crate::options::Options;
use crate::{problems, terminal};

/// An example of `problem.toml`, for the error about another judge's settings.
const EXAMPLE_SETTINGS: &str = include_str!("settings_to_write.toml").trim_ascii_end();

/// How to treat a plain folder of tests that cannot be read in full.
#[derive(Clone, Copy, PartialEq)]
pub enum LoadPolicy {
    /// The settings of an unknown judge are an error, because without them marks could be wrong.
    Strict,
    /// The settings of an unknown judge get a warning.
    Warn,
    /// Like `Warn`, but an input with no answer is skipped with a note, as suits a student's
    /// folder.
    Lenient,
}

/// The built-in problem that `name` stands for. A folder that holds a problem wins over a built-in
/// name, and anything on disk wins over a mere fragment of such a name.
pub fn built_in(name: &Path) -> Option<&'static Setter> {
    let text = name.to_string_lossy();
    let setter =
        if name.exists() { problems::by_word(&text)? } else { problems::find(&text).ok()? };
    let is_problem_on_disk =
        open(name).is_ok_and(|folder| contest_formats::holds_a_problem(&folder));
    if is_problem_on_disk { None } else { Some(setter) }
}

/// Opens a folder or a zip of problems. The user trusts those, so links in them are followed.
pub fn open(path: &Path) -> Result<Folder> {
    Folder::open(path, true)
}

/// The label and the files of each problem, if `path` holds a round of several problems.
pub fn round(path: &Path) -> Result<Option<Vec<(String, Folder)>>> {
    match open(path) {
        Ok(folder) if contest_formats::holds_a_round(&folder) => {
            Ok(Some(contest_formats::split_round(folder, path.is_file())?))
        }
        _ => Ok(None),
    }
}

/// Loads a built-in problem by its name, or any other problem by its path.
pub fn problem(name: &Path, policy: LoadPolicy, options: &Options) -> Result<ProblemAsRead> {
    problem_excluding(name, &[], policy, options)
}

/// Like [`problem`], but ignores the `excluded` paths, such as a class's work, which may lie in the
/// problem's folder.
pub fn problem_excluding(
    name: &Path,
    excluded: &[&Path],
    policy: LoadPolicy,
    options: &Options,
) -> Result<ProblemAsRead> {
    if let Some(setter) = built_in(name) {
        return Problem::of_crate(setter);
    }
    if !name.exists() {
        let candidates = problems::find(&name.to_string_lossy()).err().unwrap_or_default();
        bail!("{}: {candidates}", tr!("no-such-problem", name = name.display()));
    }
    let full_path = name.canonicalize()?;
    let problem_name = if name.is_dir() { full_path.file_name() } else { full_path.file_stem() };
    let problem_name = problem_name.unwrap_or_default().to_string_lossy();
    let problem = open(name)
        .and_then(|folder| from_folder(folder.without(name, excluded)?, &problem_name, policy))
        .with_context(|| tr!("cannot-judge-by", path = name.display()))?;
    if options.checker.is_none() {
        contest_formats::refuse_tests_folder_of_larger_problem(&full_path, &problem)?;
    }
    Ok(problem)
}

/// Reads the problem in `folder`, and prints the notes that reading it gave.
pub fn from_folder(folder: Folder, name: &str, policy: LoadPolicy) -> Result<ProblemAsRead> {
    let skips_unanswered_inputs = policy == LoadPolicy::Lenient;
    let Loaded { problem, notes, unread_settings } =
        contest_formats::read(folder, name, skips_unanswered_inputs)?;
    if let Some(file) = unread_settings {
        if policy == LoadPolicy::Strict {
            bail!("{}\n\n{EXAMPLE_SETTINGS}", tr!("settings-unread-stop", file));
        }
        terminal::print_to_stderr(&tr!("settings-unread", file));
    }
    for note in &notes {
        terminal::print_to_stderr(note);
    }
    Ok(problem)
}

/// Prints which time limit is assumed, if the problem states none.
pub fn warn_of_default_time_limit<T>(problem: &Problem<T>) {
    if !problem.states_time_limit {
        let seconds = problem.limits.time.as_secs();
        terminal::print_to_stderr(&tr!("import-no-time-limit", problem = problem.name, seconds));
    }
}

/// Prepares the problem and runs its sanity checks, which fail if its verdicts cannot be trusted.
pub fn checked(
    problem: ProblemAsRead,
    depth: CheckDepth,
    options: &Options,
) -> Result<CheckedProblem> {
    let name = problem.name.clone();
    let ready = ReadyProblem::new(problem, &options.context())?;
    ready.check(depth).with_context(|| tr!("cannot-judge-by", path = name))
}

/// Prints the doubts about the problem that have come up so far.
pub fn print_doubts(checked: &CheckedProblem) {
    for doubt in checked.doubts() {
        terminal::print_to_stderr(&tr!("doubt", problem = checked.problem.name, text = doubt));
    }
}

/// Loads a problem that is to be written to `out`. The folder that an earlier run left there never
/// wins over a built-in problem of the same name.
pub fn for_export(name: &Path, out: &Path) -> Result<ProblemAsRead> {
    if name == out
        && let Ok(setter) = problems::find(&name.to_string_lossy())
    {
        return Problem::of_crate(setter);
    }
    let loaded = problem(name, LoadPolicy::Warn, &Options::default())?;
    if loaded.setter.is_none() {
        check_outside(name, out)?;
    }
    Ok(loaded)
}

/// Fails if an export to `out` would land in the folder or the zip that it is made from.
pub fn check_outside(problem: &Path, out: &Path) -> Result<()> {
    let source = problem.canonicalize()?;
    let target = std::path::absolute(out)?;
    let nearest_existing = target.ancestors().find_map(|folder| folder.canonicalize().ok());
    let is_inside = nearest_existing.is_some_and(|folder| folder.starts_with(&source));
    let replaces_zip =
        out.with_added_extension("zip").canonicalize().is_ok_and(|zip| zip == source);
    ensure!(
        !is_inside && !replaces_zip,
        tr!("out-is-in-problem", out = out.display(), problem = problem.display())
    );
    Ok(())
}
