//! Works out from a file's path alone which pupil the file belongs to, and which problem it is for.
//!
//! A *step* is one folder or file name on a path, without its extension or a copy number such as
//! `(2)`. A *label* is a word that names a problem, such as `A`. The rules are:
//!
//! 1. The outer folders that wrap the whole upload are ignored (`path_list.rs`).
//! 2. If the path follows the naming of a platform such as Moodle, or the coach's `--layout`
//!    pattern, that gives the pupil's name (`naming.rs`).
//! 3. With a class list, a file belongs to the pupil whom a step names, unless some step has
//!    another pupil's surname or another class (`by_list.rs`).
//! 4. Without a list, the name is the first step that is neither a class nor a problem
//!    (`by_names.rs`), unless there is a sign that we misread it (`misreadings.rs`,
//!    `shared_folders.rs`).
//! 5. In every other case we ask the coach, and suggest the most similar name (`nearest.rs`).
//!
//! A misread label needs no rule here: the program then fails, and the judge tries it on the other
//! problems.

mod by_list;
mod by_names;
mod layout;
mod list_index;
mod misreadings;
mod name;
mod naming;
mod nearest;
mod owner;
mod path;
mod path_list;
mod people;
mod platforms;
mod shared_folders;
mod step;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};

pub use self::layout::PathLayout;
pub use self::owner::{Owner, Person, QuestionScope, UnclearOwner, WhyUnclear};
pub use self::path::PathRole;
pub use self::path_list::PathList;
pub use self::platforms::extension_by_compiler;
pub use self::shared_folders::{OwnedProgram, in_shared_folders};

use self::naming::NamingSchemes;
use self::path::UploadPath;
use crate::roster::Roster;
use crate::tasks::Task;

/// The people, owners and tasks that were read from the paths of an upload.
pub struct Owners {
    /// Everybody who owns a file or is suggested as an owner. With a class list, this is indexed
    /// like `roster.pupils`.
    pub people: Vec<Person>,
    /// What was read from each path, indexed like `PathList::paths`.
    pub readings: Vec<PathReading>,
    /// The path of the outer folders that wrap the whole upload, such as `work/day1/`. May be
    /// empty.
    pub root: String,
}

/// The owner and the tasks that were read from one path.
#[derive(Clone)]
pub struct PathReading {
    pub owner: Owner,
    /// The tasks that the path names.
    pub tasks: Vec<usize>,
    /// The task that a number or letter in the path counts to: `2.py` and `Б.py` both give the
    /// second task. We only suggest this task to the coach, and never assume it.
    pub task_by_position: Option<usize>,
    /// The words of the path that may be the name of somebody other than the owner. Empty with a
    /// class list.
    pub other_words: Vec<String>,
    /// The path of the folder that gave the owner's name, ending in a slash. `None` with a class
    /// list.
    pub name_folder: Option<String>,
}

impl PathReading {
    fn new(path: UploadPath, owner: Owner, tasks: &[Task]) -> PathReading {
        let is_labelled =
            |&task: &usize| tasks.get(task).is_some_and(|task| !task.labels.is_empty());
        PathReading {
            owner,
            tasks: path.tasks(),
            task_by_position: path.task_position().filter(is_labelled),
            other_words: path.other_words,
            name_folder: path.name_folder,
        }
    }
}

/// Reads each path of `upload` by the module's rules. Fails if `layout` matches no program's path.
pub fn read(
    upload: &PathList,
    tasks: &[Task],
    layout: Option<&PathLayout>,
    roster: &Roster,
) -> Result<Owners> {
    let schemes = match layout {
        Some(layout) => NamingSchemes::of_layout(layout, tasks)?,
        None => NamingSchemes::of_platforms(tasks)?,
    };
    let wrappers = match layout {
        Some(_) => upload.wrappers_outside_layout(&schemes),
        None => upload.wrappers(tasks),
    };
    let mut paths = Vec::new();
    for (text, role) in &upload.paths {
        paths.push(UploadPath::new(text, *role, &wrappers, &schemes, tasks));
    }
    if layout.is_some() {
        let first_program =
            paths.iter().find(|path| path.is_program()).map_or("", |path| &path.text);
        let fits = paths.iter().any(|path| path.is_program() && path.naming.is_some());
        ensure!(fits, tr!("layout-fits-nothing", path = first_program));
    }

    let (people, owners) = if roster.pupils.is_empty() {
        by_names::find_owners(&mut paths, layout.is_some())
    } else {
        let people =
            roster.pupils.iter().map(|pupil| Person::new(&pupil.name, pupil.class.clone()));
        (people.collect(), by_list::find_owners(&mut paths, &roster.pupils))
    };
    let readings = paths
        .into_iter()
        .zip(owners)
        .map(|(path, owner)| PathReading::new(path, owner, tasks))
        .collect();
    Ok(Owners { people, readings, root: wrappers.iter().map(|name| format!("{name}/")).collect() })
}
