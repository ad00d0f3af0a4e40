//! The one step that looks at the finished marks, and accounts for every file.
//!
//! We cannot list the causes of a wrong mark, but nearly all of them end in a zero or in an empty
//! cell. So a file that gives no sure mark is asked about whenever a cell could gain by it.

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

/// The marks of a class, with each file accounted for.
pub struct Accounting {
    /// One for each file.
    pub fates: Vec<Fate>,
    /// The best attempt for each cell that has one.
    pub best: HashMap<Cell, ScoredAttempt>,
    /// The cells that an open question could change.
    pub pending: HashSet<Cell>,
    /// The tasks that have a column.
    pub columns: Vec<usize>,
}

impl Accounting {
    /// `marks` has a mark for each file that was to be judged. `imported` is from
    /// [`used_by_others`].
    pub fn new(
        tasks: &[Task],
        class: &Class,
        marks: &[Option<Mark>],
        imported: &HashSet<usize>,
    ) -> Result<Accounting> {
        let mut board = Scoreboard::new(tasks, class, marks, imported)?;
        let mut fates: Vec<Fate> =
            (0..class.submissions.len()).map(|file| fate::of(&board, file)).collect();
        let mut pending = pending::cells_left_open(&board, &fates);
        // A file that is asked about does not count yet.
        board.best.retain(|_, best| !matches!(fates[best.file], Fate::Asked(_)));
        pending::ask_about_unused_files(&board, &mut fates, &mut pending);
        Ok(Accounting { fates, best: board.best, pending, columns: board.columns })
    }
}

/// The files that another source of the same pupil imports, includes or is linked with.
pub fn used_by_others(class: &Class, marks: &[Option<Mark>]) -> HashSet<usize> {
    let mut used = HashSet::new();
    for files in class.files_by_pupil().iter().filter(|files| files.len() > 1) {
        let mut users_by_module: HashMap<String, Vec<usize>> = HashMap::new();
        for &file in files {
            let mut modules = imported_names(&class.submissions[file].file);
            if let Some(Mark::Judged(judged)) = &marks[file] {
                modules.extend_from_slice(&judged.linked);
            }
            for module in modules {
                users_by_module.entry(module).or_default().push(file);
            }
        }
        for &file in files {
            let users = users_by_module.get(&module_name(&class.submissions[file].file));
            if users.is_some_and(|users| users.iter().any(|&user| user != file)) {
                used.insert(file);
            }
        }
    }
    used
}
