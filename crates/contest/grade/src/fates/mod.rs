//! After judging, decides each file's *fate*: the file counts, is outranked by a better attempt, is
//! skipped, or needs a question to the coach.
//!
//! A wrong result has many possible causes, but nearly always shows as a zero or an empty *cell*
//! (one pupil's result on one task). So if we are unsure of a file, and the file could raise the
//! points in some cell, we ask the coach about it.

mod fate;
mod pending;
mod scoreboard;

use std::collections::{HashMap, HashSet};

use anyhow::Result;

pub use self::fate::{AskReason, Fate};
pub use self::scoreboard::{ScoredAttempt, task_of};

use self::scoreboard::Scoreboard;
use crate::class::{Cell, Class};
use crate::mark::Mark;
use crate::support_files::{imported_names, module_name};
use crate::tasks::Task;

/// The fate of every file, and what those fates mean for the results table.
pub struct Accounting {
    /// Each file's fate, indexed like `class.submissions`.
    pub fates: Vec<Fate>,
    /// The best attempt for each cell that has one.
    pub best: HashMap<Cell, ScoredAttempt>,
    /// The cells whose points could change when the coach answers an open question.
    pub pending: HashSet<Cell>,
    /// The indices of the tasks that the results table shows, from left to right.
    pub columns: Vec<usize>,
}

impl Accounting {
    /// Decides every file's fate. Fails if the coach gave points that cannot be applied.
    ///
    /// `marks` holds the results of judging, indexed like `class.submissions`, with `None` for a
    /// file that was not to be judged. `imported` is the result of [`imported_files`].
    pub fn new(
        tasks: &[Task],
        class: &Class,
        marks: &[Option<Mark>],
        imported: &HashSet<usize>,
    ) -> Result<Accounting> {
        let mut board = Scoreboard::new(tasks, class, marks, imported)?;
        let mut fates: Vec<Fate> =
            (0..class.submissions.len()).map(|file| fate::of(&board, file)).collect();
        // This call compares each questioned file with the best attempts, questioned ones included,
        // so it must come before the `retain`.
        let mut pending = pending::cells_left_open(&board, &fates);
        // A questioned file does not count until the coach answers, so its cell becomes empty.
        board.best.retain(|_, best| !matches!(fates[best.file], Fate::Asked(_)));
        // If no question explains an empty cell, the solution may be in a file that we skipped.
        pending::ask_about_unused_files(&board, &mut fates, &mut pending);
        Ok(Accounting { fates, best: board.best, pending, columns: board.columns })
    }
}

/// Returns the indices of the files that another source of the same pupil imports, includes or is
/// linked with. Such a file is part of a program, and usually no attempt of its own.
pub fn imported_files(class: &Class, marks: &[Option<Mark>]) -> HashSet<usize> {
    let mut imported = HashSet::new();
    for files in class.files_by_pupil().iter().filter(|files| files.len() > 1) {
        let mut importers_by_module: HashMap<String, Vec<usize>> = HashMap::new();
        for &file in files {
            let mut modules = imported_names(&class.submissions[file].file);
            if let Some(Mark::Judged(judged)) = &marks[file] {
                modules.extend_from_slice(&judged.linked);
            }
            for module in modules {
                importers_by_module.entry(module).or_default().push(file);
            }
        }
        for &file in files {
            let importers = importers_by_module.get(&module_name(&class.submissions[file].file));
            if importers.is_some_and(|importers| importers.iter().any(|&importer| importer != file))
            {
                imported.insert(file);
            }
        }
    }
    imported
}
