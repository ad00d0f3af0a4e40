//! A path as steps, below the folders that wrap the whole upload.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::owner::Group;
use super::platforms::{Namings, Stated};
use super::step::{Kind, Label, Step, place_of_number};
use crate::tasks::Task;
use crate::words::is_class;

/// What a path leads to.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Program,
    /// Any other file that a person handed in.
    Paper,
    /// Its path ends with a slash.
    EmptyFolder,
    /// What a tool or a system made.
    Litter,
}

/// The whole path of everything that was handed in.
pub struct Listing {
    pub paths: Vec<(String, Role)>,
}

impl Listing {
    /// The folders, one inside another, that hold every program and have no other folder beside them.
    fn common_folders(&self) -> Vec<&str> {
        let mut common: Vec<&str> = self.programs().next().map(folders_of).unwrap_or_default();
        for (path, role) in self.paths.iter().filter(|(_, role)| *role != Role::Litter) {
            let folders = folders_of(path);
            let shared =
                common.iter().zip(&folders).take_while(|(one, other)| one == other).count();
            if shared < folders.len() || *role == Role::Program {
                common.truncate(shared);
            }
        }
        common
    }

    /// The common folders that say nothing. The last folder that may be a person's is not among them,
    /// since the upload may be one pupil's. Nor is a problem's folder.
    pub(super) fn wrappers(&self, tasks: &[Task]) -> Vec<&str> {
        let mut wrappers = self.common_folders();
        let step = |name: &str| Step::new(name, None, tasks);
        if let Some(problem) = wrappers.iter().position(|name| step(name).is_a_problem()) {
            wrappers.truncate(problem);
        }
        let may_be_name = |name: &String| {
            let step = step(name);
            step.has_name()
                || step.words.iter().any(|word| word.kind == Kind::Number && word.label.is_none())
        };
        while !wrappers.is_empty() {
            let mut below =
                self.programs().flat_map(|path| plain_names(path).split_off(wrappers.len()));
            if below.any(|name| may_be_name(&name)) {
                break;
            }
            wrappers.pop();
        }
        wrappers
    }

    /// The common folders below which the coach's layout finds the most names.
    pub(super) fn wrappers_outside_layout(&self, layout: &Namings) -> Vec<&str> {
        let mut wrappers = self.common_folders();
        let names_below = |&depth: &usize| {
            let read = |path| layout.read(&plain_names(path)[depth..].join("/"));
            let names: HashSet<String> =
                self.programs().filter_map(read).map(|stated| stated.name).collect();
            names.len()
        };
        wrappers.truncate((0..=wrappers.len()).max_by_key(names_below).unwrap_or(0));
        wrappers
    }

    fn programs(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().filter(|(_, role)| *role == Role::Program).map(|(path, _)| &**path)
    }
}

fn folders_of(path: &str) -> Vec<&str> {
    let mut names: Vec<&str> = path.split('/').collect();
    names.pop();
    names
}

/// The names on a path, without an extension or the `(2)` of a second download.
fn plain_names(path: &str) -> Vec<String> {
    static FOLDER_END: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)( *\(\d\d?\))*(\.tar)?(\.(zip|tgz|gz|rar|7z|xz|bz2))?$")
            .expect("it is valid")
    });
    static FILE_END: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)( *\(\d\d?\))*(\.tar)?(\.[a-z0-9+]{1,8}(\.txt)?)?$").expect("it is valid")
    });
    let without = |end: &Regex, name: &str| match name.find(['.', '(']) {
        Some(_) => end.replace(name, "").into_owned(),
        None => name.into(),
    };
    let folder = |name: &&str| with_joined_class(without(&FOLDER_END, name));
    let mut names: Vec<String> = folders_of(path).iter().map(folder).collect();
    names.push(without(&FILE_END, path.rsplit('/').next().unwrap_or(path)));
    names
}

/// In the folder `Ким Дина 7 А`, the letter is her class's and no problem's.
fn with_joined_class(name: String) -> String {
    static CLASS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"([ _,(](?:[5-9]|1[0-2]))[ -]([А-ЯӘ])($|[ )])").expect("it is valid")
    });
    if name.contains(char::is_numeric) { CLASS.replace(&name, "$1$2$3").into() } else { name }
}

pub struct Path {
    /// The whole of it, as it is written.
    pub text: String,
    pub role: Role,
    /// What a platform's naming or the coach's layout says. The steps hold only what is left.
    pub stated: Option<Stated>,
    /// Those below the wrappers, from the outermost.
    pub steps: Vec<Step>,
    /// The class that the innermost wrapper is.
    pub wrapper_class: Option<String>,
    /// The next two are for `Reading`, and are set once the name has been found.
    pub other_words: Vec<String>,
    pub name_folder: Option<String>,
}

impl Path {
    pub fn new(
        text: &str,
        role: Role,
        wrappers: &[&str],
        namings: &Namings,
        tasks: &[Task],
    ) -> Path {
        let depth =
            wrappers.iter().zip(folders_of(text)).take_while(|(one, other)| *one == other).count();
        let below = plain_names(text)[depth..].join("/");
        let stated = namings.read(&below);
        let rest = stated.as_ref().map_or(&below, |stated| &stated.rest);
        let mut folder_ends = text.match_indices('/').skip(depth);
        let mut step = |name: &str| {
            let folder = folder_ends.next().map(|(end, _)| text[..=end].to_string());
            Step::new(name, folder, tasks)
        };
        let steps = rest.split('/').map(&mut step).collect();
        let wrapper_class = wrappers.last().filter(|name| is_class(name));
        Path {
            text: text.into(),
            role,
            stated,
            steps,
            wrapper_class: wrapper_class.map(|name| name.to_string()),
            other_words: Vec::new(),
            name_folder: None,
        }
    }

    /// The one that the layout gives, or else the innermost.
    pub fn class(&self) -> Option<&str> {
        let stated = self.stated.as_ref().and_then(|stated| stated.class.as_deref());
        stated.or_else(|| self.steps.iter().rev().find_map(Step::class))
    }

    /// The folder in which a platform gave out the number, and that number.
    pub fn id(&self) -> Option<(&str, &str)> {
        let stated = self.stated.as_ref()?;
        let above = self.steps[..stated.step].last().and_then(|step| step.folder.as_deref());
        Some((above.unwrap_or_default(), stated.id.as_deref()?))
    }

    /// Takes the labels off the words in this step that belong to a name.
    pub fn claim_labels_for_name(&mut self, at: usize) {
        let (earlier, rest) = self.steps.split_at_mut(at);
        if let Some((step, later)) = rest.split_first_mut() {
            step.claim_labels_for_name(earlier, later);
        }
    }

    /// The tasks that the innermost step with a label names, and those of each problem's folder.
    pub fn tasks(&self) -> Vec<usize> {
        let mut tasks = Vec::new();
        for step in self.steps.iter().rev() {
            if tasks.is_empty() || step.is_a_problem() {
                for label in step.labels() {
                    if let Label::Tasks(named) = label {
                        tasks.extend(named);
                    }
                }
            }
        }
        tasks.sort_unstable();
        tasks.dedup();
        tasks
    }

    /// The innermost place among the tasks that it gives, or else the last number in the file's name.
    pub fn place(&self) -> Option<usize> {
        for label in self.steps.iter().rev().flat_map(Step::labels) {
            if let Label::Place(place) = label {
                return Some(*place);
            }
        }
        let number = self.steps.last()?.words.iter().rfind(|word| word.kind == Kind::Number)?;
        place_of_number(&number.text)
    }

    /// The files that share a question with this one, if it is about the name in that step.
    pub fn group(&self, step: &Step) -> Group {
        if let Some(folder) = &step.folder {
            return Group::Folder(folder.clone());
        }
        if !step.has_name() {
            return self.alone();
        }
        let spelled =
            step.words.iter().filter(|word| word.label.is_none() && word.kind != Kind::Filler);
        let words: Vec<&str> = spelled.map(|word| &*word.text).chain(self.class()).collect();
        Group::Spelling(words.join(" "))
    }

    pub fn alone(&self) -> Group {
        Group::File(self.text.clone())
    }
}
