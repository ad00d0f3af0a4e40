//! A path as steps, below the folders that wrap the whole upload.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::naming::{NamingMatch, NamingSchemes};
use super::owner::QuestionScope;
use super::step::{Label, Step, WordKind, position_of_number};
use crate::tasks::Task;
use crate::words::is_class;

/// What a path leads to.
#[derive(Clone, Copy, PartialEq)]
pub enum PathRole {
    Program,
    /// Any other file that a person handed in.
    Document,
    /// A folder with nothing in it but litter. Its path ends with a slash.
    EmptyFolder,
    /// What a tool or a system made.
    Litter,
}

pub fn folders_of(path: &str) -> Vec<&str> {
    let mut names: Vec<&str> = path.split('/').collect();
    names.pop();
    names
}

/// The names on a path, without an extension or the `(2)` of a second download.
pub fn plain_names(path: &str) -> Vec<String> {
    static FOLDER_END: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)( *\(\d\d?\))*(\.tar)?(\.(zip|tgz|gz|rar|7z|xz|bz2))?$")
            .expect("it is valid")
    });
    static FILE_END: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)( *\(\d\d?\))*(\.tar)?(\.[a-z0-9+]{1,8}(\.txt)?)?$").expect("it is valid")
    });
    let without_end = |end: &Regex, name: &str| match name.find(['.', '(']) {
        Some(_) => end.replace(name, "").into_owned(),
        None => name.into(),
    };
    let folder = |name: &&str| with_joined_class(without_end(&FOLDER_END, name));
    let mut names: Vec<String> = folders_of(path).iter().map(folder).collect();
    names.push(without_end(&FILE_END, path.rsplit('/').next().unwrap_or(path)));
    names
}

/// Makes `Ким Дина 7А` of the folder `Ким Дина 7 А`, whose letter is her class's and no problem's.
fn with_joined_class(name: String) -> String {
    static CLASS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"([ _,(](?:[5-9]|1[0-2]))[ -]([А-ЯӘ])($|[ )])").expect("it is valid")
    });
    if name.contains(char::is_numeric) { CLASS.replace(&name, "$1$2$3").into() } else { name }
}

pub struct UploadPath {
    /// The whole path, as it is written.
    pub text: String,
    pub role: PathRole,
    /// What a platform's naming or the coach's layout says. The steps hold only what is left.
    pub naming: Option<NamingMatch>,
    /// The steps below the wrappers, from the outermost.
    pub steps: Vec<Step>,
    /// The innermost wrapper, if it is named for a class.
    pub wrapper_class: Option<String>,
    /// The words that may name somebody else. `by_names` sets them once it has found the name.
    pub other_words: Vec<String>,
    /// The folder that gave the name, which `by_names` sets too.
    pub name_folder: Option<String>,
}

/// A platform's number for a pupil.
pub struct PlatformId<'a> {
    /// The folder within which the platform gave out its numbers.
    pub folder: &'a str,
    pub number: &'a str,
}

impl UploadPath {
    pub fn new(
        text: &str,
        role: PathRole,
        wrappers: &[&str],
        schemes: &NamingSchemes,
        tasks: &[Task],
    ) -> UploadPath {
        let depth = wrappers
            .iter()
            .zip(folders_of(text))
            .take_while(|(wrapper, folder)| *wrapper == folder)
            .count();
        let below = plain_names(text)[depth..].join("/");
        let naming = schemes.read(&below);
        let rest = naming.as_ref().map_or(&below, |naming| &naming.rest);
        let mut folder_ends = text.match_indices('/').skip(depth);
        let mut steps = Vec::new();
        for name in rest.split('/') {
            let folder = folder_ends.next().map(|(end, _)| text[..=end].to_string());
            steps.push(Step::new(name, folder, tasks));
        }
        let wrapper_class = wrappers.last().filter(|name| is_class(name));
        UploadPath {
            text: text.into(),
            role,
            naming,
            steps,
            wrapper_class: wrapper_class.map(|name| name.to_string()),
            other_words: Vec::new(),
            name_folder: None,
        }
    }

    pub fn is_program(&self) -> bool {
        self.role == PathRole::Program
    }

    /// The class that the layout gives, or else the innermost one on the path.
    pub fn class(&self) -> Option<&str> {
        self.class_among(&self.steps)
    }

    /// The class that the layout gives, or else the innermost one down to the step of the pupil's
    /// name. Inside a pupil's folder, `7a` is more likely an exercise.
    pub fn class_down_to(&self, name_step: usize) -> Option<&str> {
        self.class_among(&self.steps[..=name_step])
    }

    fn class_among<'a>(&'a self, steps: &'a [Step]) -> Option<&'a str> {
        let by_layout = self.naming.as_ref().and_then(|naming| naming.class.as_deref());
        by_layout.or_else(|| steps.iter().rev().find_map(Step::class))
    }

    pub fn platform_id(&self) -> Option<PlatformId<'_>> {
        let naming = self.naming.as_ref()?;
        let folder = self.steps[..naming.step].last().and_then(|step| step.folder.as_deref());
        Some(PlatformId { folder: folder.unwrap_or_default(), number: naming.id.as_deref()? })
    }

    /// Takes the labels off the words that belong to a person's name in the step with this index.
    pub fn claim_labels_for_name(&mut self, index: usize) {
        let (outer, rest) = self.steps.split_at_mut(index);
        if let Some((step, inner)) = rest.split_first_mut() {
            step.claim_labels_for_name(outer, inner);
        }
    }

    /// The tasks that the innermost step with a label names, and those of each problem's folder.
    pub fn tasks(&self) -> Vec<usize> {
        let mut tasks = Vec::new();
        for step in self.steps.iter().rev() {
            if tasks.is_empty() || step.is_a_problem() {
                tasks.extend(step.labels().flat_map(Label::tasks));
            }
        }
        tasks.sort_unstable();
        tasks.dedup();
        tasks
    }

    /// The position among the tasks, counted from 0, that the innermost `Б` or "задача 2" gives, or
    /// else the last number in the file's name.
    pub fn task_position(&self) -> Option<usize> {
        for label in self.steps.iter().rev().flat_map(Step::labels) {
            if let Label::Position(position) = label {
                return Some(*position);
            }
        }
        let number = self.steps.last()?.words.iter().rfind(|word| word.kind == WordKind::Number)?;
        position_of_number(&number.text)
    }

    /// The scope of a question about the name in `step`: all files with that folder or that
    /// spelling.
    pub fn scope_of_name(&self, step: &Step) -> QuestionScope {
        if let Some(folder) = &step.folder {
            return QuestionScope::Folder(folder.clone());
        }
        if !step.has_name() {
            return self.scope_of_file();
        }
        let name_words =
            step.words.iter().filter(|word| word.label.is_none() && word.kind != WordKind::Filler);
        let spelling: Vec<&str> = name_words.map(|word| &*word.text).chain(self.class()).collect();
        QuestionScope::Spelling(spelling.join(" "))
    }

    /// The scope of a question about all files in the folder `step`, or about this file alone if
    /// `step` is no folder.
    pub fn scope_of_folder(&self, step: &Step) -> QuestionScope {
        match &step.folder {
            Some(folder) => QuestionScope::Folder(folder.clone()),
            None => self.scope_of_file(),
        }
    }

    /// The scope of a question that no other file shares.
    pub fn scope_of_file(&self) -> QuestionScope {
        QuestionScope::File(self.text.clone())
    }
}
