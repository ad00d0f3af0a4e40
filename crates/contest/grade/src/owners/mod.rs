//! Whose a file is, and for which problem, from its path alone.
//!
//! A *step* is one name on a path, without its extension or a `(2)`. The rule is:
//!
//! 1. The folders that wrap the whole upload say nothing (`path_list.rs`).
//! 2. A platform's own naming, or the coach's `--layout`, gives the name (`naming.rs`).
//! 3. With a class list, a file is a pupil's if a step names her, and no step has a surname
//!    that is only another pupil's, or another class (`by_list.rs`).
//! 4. Without a list, the name is the first step that is no class and no problem (`by_names.rs`),
//!    unless there is a sign that it was misread (`misreadings.rs`, `shared_folders.rs`).
//! 5. All else is a question, with the nearest name as its suggestion (`nearest.rs`).
//!
//! A label that is misread needs no rule here: the program then fails, and is run on the other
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

/// What the paths of an upload say.
pub struct Owners {
    /// Everybody whom a file belongs to or is suggested for. With a class list, these are its rows.
    pub people: Vec<Person>,
    /// One for each path, in order.
    pub readings: Vec<PathReading>,
    /// The folders that wrap everything, each with a slash after it.
    pub root: String,
}

/// What one path says.
#[derive(Clone)]
pub struct PathReading {
    pub owner: Owner,
    /// The tasks that the path names.
    pub tasks: Vec<usize>,
    /// The second task for `2.py` or `Б.py`, and so on. This task is only ever suggested.
    pub task_by_position: Option<usize>,
    /// Without a list: the words of the path that may name somebody else.
    pub other_words: Vec<String>,
    /// Without a list: the folder that gave the name, with a slash after it.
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

/// Reads each path by the rule above. Fails if the coach's `layout` fits no program.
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
