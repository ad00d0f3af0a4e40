//! From what the user typed to a problem: one of ours, a folder or a zip.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use contest_formats::Loaded;
use contest_judge::ReadyProblem;
use contest_problem::folder::Folder;
use contest_problem::{Problem, ProblemAsRead, Setter, tr};

use crate::options::Options;
use crate::{problems, terminal};

/// A whole word of one of our names means our problem. A folder wins over a mere fragment.
pub fn ours(name: &Path) -> Option<&'static Setter> {
    let text = name.to_string_lossy();
    if name.exists() { problems::by_word(&text) } else { problems::find(&text).ok() }
}

pub fn of_crate(setter: &'static Setter) -> Result<ProblemAsRead> {
    Ok(Problem::of_crate(setter)?.into_read())
}

pub fn problem(name: &Path) -> Result<ProblemAsRead> {
    if let Some(setter) = ours(name) {
        return of_crate(setter);
    }
    let known = problems::find(&name.to_string_lossy()).err().unwrap_or_default();
    ensure!(name.exists(), "{}: {known}", tr!("no-such-problem", name = name.display()));
    let whole = name.canonicalize()?;
    let own_name = if name.is_dir() { whole.file_name() } else { whole.file_stem() };
    let problem = Folder::open(name, true)
        .and_then(|folder| from_folder(folder, &own_name.unwrap_or_default().to_string_lossy()));
    problem.with_context(|| tr!("cannot-judge-by", path = name.display()))
}

pub fn from_folder(folder: Folder, name: &str) -> Result<ProblemAsRead> {
    let Loaded { problem, notes } = contest_formats::read(folder, name)?;
    for note in &notes {
        terminal::tell(note);
    }
    Ok(problem)
}

/// The problem as the options change it.
pub fn adjusted(mut problem: ProblemAsRead, options: &Options) -> Result<ProblemAsRead> {
    options.apply(&mut problem)?;
    if !problem.names_its_time_limit {
        terminal::tell(&tr!(
            "import-no-time-limit",
            problem = problem.name,
            seconds = problem.limits.time.as_secs()
        ));
    }
    Ok(problem)
}

/// A problem with all its inputs and answers, to be written to `out`. The folder that an
/// earlier run left there never wins over a fragment of one of our names.
pub fn complete(name: &Path, out: &Path) -> Result<ReadyProblem> {
    let read = match problems::find(&name.to_string_lossy()) {
        Ok(setter) if name == out => of_crate(setter)?,
        _ => problem(name)?,
    };
    ReadyProblem::new(read, &None, Options::default().jobs())
}
