//! Without a class list: the name is the first step that is no class and no problem.
//!
//! Numbers are a part of a name, and the same words in another order are the same name.
//! `misreadings.rs` has the signs that this reading may be wrong.

use std::collections::HashSet;

use super::misreadings::{self, File};
use super::name::{Name, name_in, name_of};
use super::owner::{Owner, Person, Why};
use super::path::Path;
use super::people::People;
use super::step::{Kind, Step};

/// The people that the paths name, and whose each path is.
pub fn find_owners(paths: &mut [Path], has_layout: bool) -> (Vec<Person>, Vec<Owner>) {
    let mut names: Vec<Option<Name>> =
        paths.iter_mut().map(|path| find_name(path, has_layout)).collect();
    drop_attempt_numbers(paths, &mut names);
    let mut people = People::new(paths, &names);
    let mut owners = Vec::new();
    for (path, name) in paths.iter_mut().zip(&names) {
        owners.push(match name {
            Some(name) => {
                path.name_folder = path.steps[name.step].folder.clone();
                path.other_words = other_words(path, name);
                people.owner(path, name)
            }
            None if has_layout => Owner::ask(Why::OutsideLayout, Vec::new(), path.alone()),
            None => Owner::ask(Why::NoName, Vec::new(), path.alone()),
        });
    }

    // Only a name that we have read ourselves can be misread.
    let mut files = Vec::new();
    for ((path, name), owner) in paths.iter().zip(&names).zip(&mut owners) {
        if let (Some(name), None) = (name, &path.stated) {
            files.push(File { path, name, owner });
        }
    }
    misreadings::ask(&mut files, &mut people);
    (people.all, owners)
}

fn find_name(path: &mut Path, has_layout: bool) -> Option<Name> {
    if let Some(stated) = &path.stated {
        let step = Step::new(&stated.name, None, &[]);
        let whole = name_of(&step, &step.words, stated.step);
        return name_in(&step, stated.step).or(whole);
    }
    if has_layout {
        return None;
    }
    for at in 0..path.steps.len() {
        if path.steps[at].has_name() {
            path.claim_labels_for_name(at);
        }
        if let Some(name) = name_in(&path.steps[at], at) {
            return Some(name);
        }
    }
    // A folder of problems is somebody's, even if it is called `Oscar` or `01`.
    let (first, below) = path.steps.split_first_mut()?;
    let is_word_or_number =
        first.words.iter().all(|word| matches!(word.kind, Kind::Name | Kind::Number));
    if !is_word_or_number || !below.iter().any(Step::is_a_problem) {
        return None;
    }
    first.words.iter_mut().for_each(|word| word.label = None);
    name_in(first, 0)
}

/// `user_1` and `user_2` are two pupils, but `kim_1_A` and `kim_2_A` are two attempts if others have
/// a first attempt too.
fn drop_attempt_numbers(paths: &[Path], names: &mut [Option<Name>]) {
    let mut numbered = Vec::new();
    for (path, name) in paths.iter().zip(names) {
        if let Some(name) = name
            && path.stated.is_none()
            && path.steps[name.step].folder.is_none()
            && let [_, .., last] = &name.key[..]
            && let Ok(number) = last.parse::<u64>()
            && name.written.ends_with(last)
        {
            numbered.push((name, number));
        }
    }
    let stem = |name: &Name| name.key[..name.key.len() - 1].to_vec();
    let stems: HashSet<_> = numbered.iter().map(|(name, _)| stem(name)).collect();
    let with_first: HashSet<_> =
        numbered.iter().filter(|(_, number)| *number == 1).map(|(name, _)| stem(name)).collect();
    let are_few = numbered.iter().all(|(_, number)| *number < 10);
    if are_few && with_first.len() >= 2 && 2 * with_first.len() > stems.len() {
        for (name, _) in numbered {
            name.key.pop();
            name.written =
                name.written.trim_end_matches(|c: char| !c.is_alphabetic() && c != '.').into();
        }
    }
}

/// The words that may be names in the steps from the pupil's own on, other than hers.
fn other_words(path: &Path, name: &Name) -> Vec<String> {
    if path.stated.as_ref().is_some_and(|stated| stated.is_certain) {
        return Vec::new();
    }
    let words = path.steps[name.step..].iter().flat_map(|step| &step.words);
    words
        .filter(|word| word.is_name() && !name.key.contains(&word.text))
        .map(|word| word.text.clone())
        .collect()
}
