//! Tells what the topmost folders of a class's work stand for.

use super::names::{is_a_task, pupil_in, stem, tasks_in};
use super::tasks::Task;
use crate::tree::{Entry, Kind, is_litter};

#[derive(PartialEq)]
pub enum Layout {
    /// A folder for each pupil, or flat files.
    ByPupil,
    /// A folder for each problem, and the pupils inside.
    ByProblem,
    /// This one folder holds everything.
    Wrapped(String),
}

pub fn of(entries: &[Entry], programs: &[&Entry], tasks: &[Task]) -> Layout {
    let names_a_pupil = |name: &str| {
        pupil_in(name, tasks_in(name, tasks).last().map(|&task| &tasks[task])).is_some()
    };
    let has_pupil_below = |entry: &&&Entry| {
        let parts = entry.parts();
        let is_in_problem = parts.len() > 2 && is_a_task(parts[1], tasks);
        match parts[1 + usize::from(is_in_problem)..] {
            [] => false,
            [file] => names_a_pupil(stem(file)),
            [folder, ..] => names_a_pupil(folder),
        }
    };
    // Unless the pupils are named further down, even one folder is a pupil's, and so is "Oscar".
    if programs.iter().any(|entry| !entry.path.contains('/'))
        || 2 * programs.iter().filter(has_pupil_below).count() <= programs.len()
    {
        return Layout::ByPupil;
    }
    let first = programs[0].parts()[0];
    // Another folder beside it, even with no program, is another pupil's.
    let is_beside = |entry: &Entry| {
        (entry.kind == Kind::Folder || entry.path.contains('/'))
            && entry.kind != Kind::Unsafe
            && !is_litter(&entry.path)
            && entry.parts()[0] != first
    };
    if programs.iter().all(|entry| is_a_task(entry.parts()[0], tasks)) {
        Layout::ByProblem
    } else if entries.iter().any(is_beside) {
        Layout::ByPupil
    } else {
        Layout::Wrapped(first.to_string())
    }
}
