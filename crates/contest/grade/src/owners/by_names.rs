//! Finds each file's owner when there is no class list.
//!
//! The owner's name is in the first *step* of the path (a folder or file name) that is neither a
//! class nor a problem. Numbers are part of a name, and word order does not matter.
//! `misreadings.rs` then looks for signs that a name was read wrongly.

use std::collections::HashSet;

use super::misreadings::{self, GuessedFile};
use super::name::PersonName;
use super::owner::{Owner, Person, WhyUnclear};
use super::path::UploadPath;
use super::people::People;
use super::step::{Step, WordKind};

/// If any name ends in a larger number, we take all such numbers for IDs and not attempt numbers.
const MAX_ATTEMPT_NUMBER: u64 = 9;

/// Returns the people whom the paths name, and each path's owner, indexed like `paths`.
/// `has_layout` says whether the coach gave a `--layout` pattern.
pub fn find_owners(paths: &mut [UploadPath], has_layout: bool) -> (Vec<Person>, Vec<Owner>) {
    let mut names: Vec<Option<PersonName>> =
        paths.iter_mut().map(|path| find_name(path, has_layout)).collect();
    drop_attempt_numbers(paths, &mut names);
    let mut people = People::new(paths, &names);
    let mut owners = Vec::new();
    for (path, name) in paths.iter_mut().zip(&names) {
        owners.push(match name {
            Some(name) => {
                path.name_folder = path.steps[name.step_index].folder.clone();
                path.other_words = other_words(path, name);
                people.owner(path, name)
            }
            None if has_layout => {
                Owner::ask(WhyUnclear::OutsideLayout, Vec::new(), path.scope_of_file())
            }
            None => Owner::ask(WhyUnclear::NoName, Vec::new(), path.scope_of_file()),
        });
    }

    // Only guessed names are checked. A name that matched `--layout`, or the naming of a platform
    // such as Moodle, cannot have been misread.
    let mut guessed = Vec::new();
    for ((path, name), owner) in paths.iter().zip(&names).zip(&mut owners) {
        if let Some(name) = name
            && path.naming.is_none()
        {
            guessed.push(GuessedFile { path, name, owner });
        }
    }
    misreadings::ask(&mut guessed, &mut people);
    (people.all, owners)
}

/// Returns the owner's name in `path`. Words that look like a problem's label but turn out to be
/// part of the name, such as initials, lose their label in `path`.
fn find_name(path: &mut UploadPath, has_layout: bool) -> Option<PersonName> {
    if let Some(naming) = &path.naming {
        let step = Step::new(&naming.name, None, &[]);
        return PersonName::in_step(&step, naming.step)
            .or_else(|| PersonName::of_whole_step(&step, naming.step));
    }
    if has_layout {
        return None;
    }
    for index in 0..path.steps.len() {
        if path.steps[index].has_name() {
            path.clear_labels_in_name(index);
        }
        if let Some(name) = PersonName::in_step(&path.steps[index], index) {
            return Some(name);
        }
    }
    // No step has a name. But a folder that holds problems belongs to somebody, even if its own
    // name is also a problem's, as `Oscar` or `01` may be.
    let (outermost, below) = path.steps.split_first_mut()?;
    let may_be_name =
        outermost.words.iter().all(|word| matches!(word.kind, WordKind::Name | WordKind::Number));
    if !may_be_name || !below.iter().any(Step::is_a_problem) {
        return None;
    }
    for word in &mut outermost.words {
        word.label = None;
    }
    PersonName::in_step(outermost, 0)
}

/// Removes the numbers at the end of names, if they count attempts. We assume so if most numbered
/// names, and at least two, appear with the number 1. So `kim_1_A`, `kim_2_A` and `li_1_A` are two
/// pupils' attempts, while `user_1` and `user_2` stay two pupils. `names` is indexed like `paths`.
fn drop_attempt_numbers(paths: &[UploadPath], names: &mut [Option<PersonName>]) {
    let mut numbered_names = Vec::new();
    // A stem is a name without its number.
    let mut stems = HashSet::new();
    let mut stems_with_first_attempt = HashSet::new();
    for (path, name) in paths.iter().zip(names) {
        let Some(name) = name else { continue };
        let Some(number) = trailing_number(path, name) else { continue };
        if number > MAX_ATTEMPT_NUMBER {
            return;
        }
        let stem = name.key[..name.key.len() - 1].to_vec();
        if number == 1 {
            stems_with_first_attempt.insert(stem.clone());
        }
        stems.insert(stem);
        numbered_names.push(name);
    }
    let first_attempts = stems_with_first_attempt.len();
    if first_attempts >= 2 && 2 * first_attempts > stems.len() {
        for name in numbered_names {
            name.key.pop();
            name.written =
                name.written.trim_end_matches(|c: char| !c.is_alphabetic() && c != '.').into();
        }
    }
}

/// Returns the number at the end of `name`, if `name` was guessed from a file name and not a folder
/// name.
fn trailing_number(path: &UploadPath, name: &PersonName) -> Option<u64> {
    let [_, .., last_word] = &name.key[..] else { return None };
    let is_in_file_name = path.naming.is_none() && path.steps[name.step_index].folder.is_none();
    if is_in_file_name && name.written.ends_with(last_word) { last_word.parse().ok() } else { None }
}

/// Returns the words of `path` that may name somebody other than `name`, from the step of `name`
/// inwards.
fn other_words(path: &UploadPath, name: &PersonName) -> Vec<String> {
    if path.naming.as_ref().is_some_and(|naming| naming.is_certain) {
        return Vec::new();
    }
    let words = path.steps[name.step_index..].iter().flat_map(Step::name_words);
    words.filter(|word| !name.key.contains(&word.text)).map(|word| word.text.clone()).collect()
}
