//! What one path says, once a pattern has been fitted to it.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::pattern::{Field, Fields, could_be_pupil};
use crate::tasks::{Task, tasks_in};
use crate::words::{is_filler, lone_letter, spans, words};

/// What the path of one file says.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub path: String,
    pub pupil: String,
    /// Where the pupil's name stands in the path.
    pub place: Range<usize>,
    /// A letter beside that name, if it was taken for a problem's label.
    pub letter: Option<char>,
    /// Whether the name is that of a folder, which is never spelled in two ways.
    pub is_folder: bool,
    pub class: Option<String>,
    pub id: Option<String>,
    /// The tasks that the rest of the path names.
    pub tasks: Vec<usize>,
    pub number: Option<String>,
    /// The path without the pupil, the class and the numbers.
    pub rest: String,
}

pub fn reading(path: &str, fields: &Fields, tasks: &[Task]) -> Reading {
    let place =
        |field| fields.iter().find(|(other, _)| *other == field).map(|(_, place)| place.clone());
    let text = |field| place(field).map(|place| path[place].to_string());
    let own = place(Field::Pupil).unwrap_or_default();
    let is_folder =
        path[own.end..].starts_with('/') && (own.start == 0 || path[..own.start].ends_with('/'));
    let pupil = if is_folder { &path[own.clone()] } else { without_fillers(&path[own.clone()]) };
    let letter = fields.iter().filter(|(field, _)| *field == Field::Problem).find_map(|(_, at)| {
        let between = &path[own.end.min(at.end)..own.start.max(at.start)];
        let is_beside = !between.contains(|c: char| c == '/' || c.is_alphanumeric());
        if is_beside { lone_letter(&path[at.clone()]) } else { None }
    });
    // Classes may lie in the folders of schools.
    let classes = fields.iter().rev().filter(|(field, _)| *field == Field::Class);
    let class = classes.map(|(_, at)| &path[at.clone()]).collect::<Vec<_>>().join("/");
    // The name of the pupil, with its initials, may be repeated in those of their files.
    let is_told = |at: &usize| {
        fields.iter().any(|(field, place)| *field != Field::Problem && place.contains(at))
    };
    let rest: String =
        path.char_indices().filter(|(at, _)| !is_told(at)).map(|(_, letter)| letter).collect();
    let rest = if could_be_pupil(pupil, tasks) { rest.replace(pupil, "") } else { rest };
    // The file's own name comes first, and then the folders above it. If that differs from what
    // the pattern took for the problem, the samples decide.
    let mut places = rest.rsplit('/').map(|name| {
        tasks_in(
            &crate::pattern::plain_path(&format!("{}.x", name.trim_end_matches([' ', '-']))),
            tasks,
        )
    });
    let stated = fields.iter().filter(|(field, _)| *field == Field::Problem);
    let mut tasks: BTreeSet<usize> =
        stated.flat_map(|(_, place)| tasks_in(&path[place.clone()], tasks)).collect();
    if tasks.is_empty() || path.contains('/') {
        tasks.extend(places.find(|found| !found.is_empty()).unwrap_or_default());
    }
    Reading {
        path: path.into(),
        pupil: pupil.into(),
        place: own,
        letter,
        is_folder,
        class: Some(class).filter(|class| !class.is_empty()),
        id: text(Field::Id),
        tasks: tasks.into_iter().collect(),
        number: text(Field::Number),
        rest,
    }
}

/// Drops words such as `task` and `copy` from the end of a name. A lone `V` is an initial.
fn without_fillers(name: &str) -> &str {
    let is_own =
        |span: &Range<usize>| span.len() == 1 || !is_filler(&words(&name[span.clone()]).concat());
    match spans(name).into_iter().rfind(is_own) {
        Some(last) if name[last.end..].contains(char::is_alphanumeric) => &name[..last.end],
        _ => name.trim_matches([' ', '_', '-']),
    }
}
