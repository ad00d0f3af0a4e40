//! Loads the problem that the user names: a built-in problem (described by a `Setter`), a folder or
//! a zip. A folder or zip may also hold a round: several problems, each with a label such as `A`.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use contest_files::Folder;
use contest_formats::Loaded;
use contest_judge::{CheckDepth, CheckedProblem, ReadyProblem};
use contest_problem::{Problem, ProblemAsRead, Setter};

use crate::options::Options;
use crate::{problems, terminal};

/// An example of our `problem.toml`, shown when a folder has a settings file that we cannot read.
const EXAMPLE_SETTINGS: &str = include_str!("settings_to_write.toml").trim_ascii_end();

/// How to treat a plain folder of tests that cannot be read in full.
#[derive(Clone, Copy, PartialEq)]
pub enum LoadPolicy {
    /// A settings file in an unknown judge's format is an error, because ignoring it could give
    /// wrong marks.
    Strict,
    /// A settings file in an unknown judge's format is ignored with a warning.
    Warn,
    /// Like `Warn`, and an input with no answer file is skipped with a note. This suits a student's
    /// own folder of tests.
    Lenient,
}

/// Returns the built-in problem that `name` refers to, if any. A problem on disk at the path `name`
/// takes precedence. If anything else exists at that path, `name` must match a whole word of the
/// built-in name, and not just a substring.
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

/// If `path` holds a round, returns the label and the files of each of its problems.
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
    // A user who names only a problem's `tests` folder would miss the checker beside it, and get
    // wrong verdicts. `--checker` makes that harmless.
    if options.checker.is_none() {
        contest_formats::refuse_tests_folder_of_larger_problem(&full_path, &problem)?;
    }
    Ok(problem)
}

/// Reads the problem in `folder`, and prints any notes and warnings about how it was read.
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

/// Builds the problem's programs and tests, and runs its sanity checks. Fails if the checks show
/// that verdicts on this problem could not be trusted.
pub fn checked(
    problem: ProblemAsRead,
    depth: CheckDepth,
    options: &Options,
) -> Result<CheckedProblem> {
    let name = problem.name.clone();
    let ready = ReadyProblem::new(problem, &options.context())?;
    ready.check(depth).with_context(|| tr!("cannot-judge-by", path = name))
}

/// Prints the doubts (reasons to suspect that the problem is faulty) that have been found so far.
pub fn print_doubts(checked: &CheckedProblem) {
    for doubt in checked.doubts() {
        terminal::print_to_stderr(&tr!("doubt", problem = checked.problem.name, text = doubt));
    }
}

/// Loads the problem `name` for export to `out`. If the two are equal and name a built-in problem,
/// that problem is loaded, because a folder at `out` is only the output of an earlier export.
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

/// Fails if an export to `out` would write inside the folder `problem`, or over the zip `problem`.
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
