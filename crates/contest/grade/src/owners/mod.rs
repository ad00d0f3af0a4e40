//! Whose a file is, and for which problem, from its path alone.
//!
//! A *step* is one name on a path, without its extension or a `(2)`. The rule is:
//!
//! 1. The folders that wrap the whole upload say nothing (`path.rs`).
//! 2. A platform's own naming, or the coach's `--layout`, gives the name (`platforms.rs`).
//! 3. With a class list, a file is a pupil's if a step names her, and no step has a surname
//!    that is only another pupil's, or another class (`by_list.rs`).
//! 4. Without a list, the name is the first step that is no class and no problem (`by_names.rs`),
//!    unless there is a sign that it was misread (`misreadings.rs`).
//! 5. All else is a question, with the nearest name as its suggestion (`nearest.rs`).
//!
//! A label that is misread needs no rule here: the program then fails, and is tried on the other
//! problems.

mod by_list;
mod by_names;
mod misreadings;
mod name;
mod nearest;
mod owner;
mod path;
mod people;
mod platforms;
mod step;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};

pub use self::misreadings::{Program, in_shared_folders};
pub use self::owner::{Group, Owner, Person, Unclear, Why};
pub use self::path::{Listing, Role};
pub use self::platforms::{Layout, extension_by_compiler};

use self::path::Path;
use self::platforms::Namings;
use crate::roster::Roster;
use crate::tasks::Task;

/// What the paths of an upload say.
pub struct Owners {
    /// All whom a file belongs to or is suggested for. With a list, these are its rows.
    pub people: Vec<Person>,
    /// One for each path, in order.
    pub readings: Vec<Reading>,
    /// The folders that wrap everything, each with a slash after it.
    pub root: String,
}

/// What one path says.
#[derive(Clone)]
pub struct Reading {
    pub owner: Owner,
    /// The tasks that it names.
    pub tasks: Vec<usize>,
    /// The task at the place that `2.py` or `Б.py` counts to, which is only ever suggested.
    pub task_by_place: Option<usize>,
    /// Without a list: the words of the path that may name somebody else.
    pub other_words: Vec<String>,
    /// The folder that gave the name, with a slash after it.
    pub folder: Option<String>,
}

pub fn read(
    upload: &Listing,
    tasks: &[Task],
    layout: Option<&Layout>,
    roster: &Roster,
) -> Result<Owners> {
    let namings = match layout {
        Some(layout) => Namings::of_layout(layout, tasks)?,
        None => Namings::of_platforms(tasks)?,
    };
    let wrappers = match layout {
        Some(_) => upload.wrappers_outside_layout(&namings),
        None => upload.wrappers(tasks),
    };
    let mut paths: Vec<Path> = upload
        .paths
        .iter()
        .map(|(text, role)| Path::new(text, *role, &wrappers, &namings, tasks))
        .collect();
    if layout.is_some() {
        let first = paths.iter().find(|path| path.role == Role::Program);
        let fits = paths.iter().any(|path| path.role == Role::Program && path.stated.is_some());
        ensure!(fits, tr!("layout-fits-nothing", path = first.map_or("", |path| &path.text)));
    }

    let (people, owners) = if roster.pupils.is_empty() {
        by_names::find_owners(&mut paths, layout.is_some())
    } else {
        let people = roster.pupils.iter().map(|one| Person::new(&one.name, one.class.clone()));
        (people.collect(), by_list::find_owners(&mut paths, &roster.pupils))
    };
    let reading = |(path, owner): (Path, Owner)| Reading {
        owner,
        tasks: path.tasks(),
        task_by_place: path
            .place()
            .filter(|&at| tasks.get(at).is_some_and(|task| !task.labels.is_empty())),
        other_words: path.other_words,
        folder: path.name_folder,
    };
    let readings = paths.into_iter().zip(owners).map(reading).collect();
    Ok(Owners { people, readings, root: wrappers.iter().map(|name| format!("{name}/")).collect() })
}
