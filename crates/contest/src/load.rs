//! From what the user typed to a problem: one of ours, a folder or a zip.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use contest_formats::Loaded;
use contest_judge::Jury;
use contest_problem::folder::Folder;
use contest_problem::{Problem, Setter, tr};

use crate::options::Options;
use crate::{problems, terminal};

/// A whole word of one of our names means our problem. A folder wins over a mere fragment.
pub fn ours(name: &Path) -> Option<&'static Setter> {
    let text = name.to_string_lossy();
    problems::by_word(&text).or_else(|| problems::find(&text).ok().filter(|_| !name.exists()))
}

pub fn problem(name: &Path) -> Result<Problem> {
    if let Some(setter) = ours(name) {
        return Problem::new(setter);
    }
    let known = problems::find(&name.to_string_lossy()).err().unwrap_or_default();
    ensure!(name.exists(), "{}: {known}", tr!("no-such-problem", name = name.display()));
    let whole = name.canonicalize()?;
    let own_name = if name.is_dir() { whole.file_name() } else { whole.file_stem() };
    let problem = Folder::open(name, true)
        .and_then(|folder| from_folder(folder, &own_name.unwrap_or_default().to_string_lossy()));
    problem.with_context(|| tr!("cannot-judge-by", path = name.display()))
}

pub fn from_folder(folder: Folder, name: &str) -> Result<Problem> {
    let Loaded { problem, notes } = contest_formats::read(folder, name)?;
    notes.iter().for_each(|note| terminal::tell(note));
    Ok(problem)
}

/// The problem as the options change it.
pub fn adjusted(mut problem: Problem, options: &Options) -> Result<Problem> {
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
pub fn complete(name: &Path, out: &Path) -> Result<Jury> {
    let setter = problems::find(&name.to_string_lossy()).ok().filter(|_| name == out);
    Jury::new(setter.map_or_else(|| problem(name), Problem::new)?, &None, Options::default().jobs())
}
