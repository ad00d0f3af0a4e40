//! Splits a path of the upload into *steps* (folder and file names), and reads the class and the
//! tasks from them.
//!
//! The *wrappers*, which are the outer folders that hold the whole upload, give no steps. A *label*
//! is a word that names a problem, such as `A`. A question's *scope* says which files share one
//! question to the coach.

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
    /// A folder that is empty or holds only litter. Its path ends with a slash.
    EmptyFolder,
    /// A file that a tool or the system made.
    Litter,
}

/// Returns the names of the folders on `path`, from the outermost.
pub fn folders_of(path: &str) -> Vec<&str> {
    let mut names: Vec<&str> = path.split('/').collect();
    names.pop();
    names
}

/// Returns the folder and file names on `path`, each without its extension or the `(2)` that a
/// browser adds to a second download.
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

/// Joins a class's year and letter in a folder name, so that the letter is not read as a label:
/// `Ким Дина 7 А` becomes `Ким Дина 7А`.
fn with_joined_class(name: String) -> String {
    static CLASS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"([ _,(](?:[5-9]|1[0-2]))[ -]([А-ЯӘ])($|[ )])").expect("it is valid")
    });
    if name.contains(char::is_numeric) { CLASS.replace(&name, "$1$2$3").into() } else { name }
}

/// One path of the upload, split into steps.
pub struct UploadPath {
    /// The whole path, as it is written.
    pub text: String,
    pub role: PathRole,
    /// The pupil's name and details, if the path matches the naming of a platform such as Moodle,
    /// or the coach's `--layout`. The matched text is blanked out of `steps`.
    pub naming: Option<NamingMatch>,
    /// The steps below the wrappers, from the outermost.
    pub steps: Vec<Step>,
    /// The innermost wrapper, if it is named for a class.
    pub wrapper_class: Option<String>,
    /// The words that may name somebody other than the owner. Only `by_names` fills this in.
    pub other_words: Vec<String>,
    /// The path of the folder that gave the owner's name. Only `by_names` fills this in.
    pub name_folder: Option<String>,
}

/// The numeric ID that a platform such as Moodle gave a pupil.
pub struct PlatformId<'a> {
    /// The folder of the platform's download. IDs are comparable only within one such folder.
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

    /// Returns the school class that `--layout` gives, or else the innermost class on the path.
    pub fn class(&self) -> Option<&str> {
        self.class_among(&self.steps)
    }

    /// Like [`Self::class`], but ignores the steps below index `name_step`, which has the pupil's
    /// name. Inside a pupil's folder, `7a` is more likely an exercise than a class.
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

    /// Clears the labels that are really part of a person's name, such as initials, in
    /// `steps[index]`.
    pub fn clear_labels_in_name(&mut self, index: usize) {
        let (outer, rest) = self.steps.split_at_mut(index);
        if let Some((step, inner)) = rest.split_first_mut() {
            step.clear_labels_in_name(outer, inner);
        }
    }

    /// Returns the indices of the tasks that the path names, sorted. The innermost step that names
    /// a task counts, and so does any outer folder that names only a problem.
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

    /// Returns the position among the tasks, counted from 0, that the path hints at. The hint is
    /// the innermost label such as `Б` (the second letter) or "task 2", or else the last number in
    /// the file's name.
    pub fn task_position(&self) -> Option<usize> {
        for label in self.steps.iter().rev().flat_map(Step::labels) {
            if let Label::Position(position) = label {
                return Some(*position);
            }
        }
        let number = self.steps.last()?.words.iter().rfind(|word| word.kind == WordKind::Number)?;
        position_of_number(&number.text)
    }

    /// Returns the scope of a question about the name in `step`. If `step` is a folder, the files
    /// in it share the question. Otherwise the files that spell the name the same way do.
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
