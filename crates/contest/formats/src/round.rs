//! Detects whether a folder is a round (a set of several problems), and splits a round into its
//! problems.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use contest_files::{Entry, EntryKind, Folder, is_litter};

use crate::detect::has_settings_name;
use crate::pairs::{self, LoneInputs};
use crate::{jury_programs, polygon};

/// A folder with one of these names is a part of a problem, never a whole problem.
const TEST_FOLDERS: [&str; 6] = ["test", "tests", "sample", "samples", "example", "examples"];

/// Whether `folder` holds several problems rather than one.
pub fn holds_a_round(folder: &Folder) -> bool {
    folder.files().any(|file| file.name() == polygon::CONTEST_FILE)
        || has_two_problem_folders(folder)
        || has_problems_side_by_side(folder)
}

fn is_settings_or_statement(file: &Entry) -> bool {
    has_settings_name(file)
        || file.name() == "statement.md"
        || file.parent().ends_with("statement/")
}

/// Whether `folder` contains two folders that each have settings or a statement, and neither of the
/// two lies inside the other.
fn has_two_problem_folders(folder: &Folder) -> bool {
    let problem_folders: BTreeSet<&str> = folder
        .files()
        .filter(|file| is_settings_or_statement(file))
        .map(|file| file.parent().trim_end_matches("statement/"))
        .collect();
    // The set is sorted, so a folder that contains all the others would come first.
    let Some(first) = problem_folders.first() else { return false };
    problem_folders.iter().any(|path| !path.starts_with(first))
}

/// Whether several top-level folders have tests, and are separate problems rather than the test
/// groups of one problem.
///
/// They are problems if all settings, statements and sources lie inside them. If there are no such
/// files, they are problems only if each is named by one capital letter: A, B and so on.
fn has_problems_side_by_side(folder: &Folder) -> bool {
    let Ok(tests) = pairs::find(folder.files(), LoneInputs::Keep) else { return false };
    let top_folders: BTreeSet<&str> =
        tests.iter().filter_map(|test| test.folders.first()).map(String::as_str).collect();
    let is_test_folder = |name: &&str| TEST_FOLDERS.contains(&name.to_lowercase().as_str());
    if top_folders.len() < 2 || top_folders.iter().any(is_test_folder) {
        return false;
    }
    let problem_files: Vec<&Entry> = folder
        .files()
        .filter(|file| is_settings_or_statement(file) || jury_programs::is_source(file))
        .collect();
    if problem_files.is_empty() {
        top_folders.iter().all(|name| is_capital_letter(name))
    } else {
        problem_files.iter().all(|file| top_folders.contains(file.parts()[0]))
    }
}

fn is_capital_letter(name: &str) -> bool {
    name.chars().count() == 1 && name.chars().all(char::is_uppercase)
}

/// Returns the label (such as `A`, or a folder's name) and the files of each problem in the round.
/// `is_zip` says whether `folder` came from an archive.
pub fn split_round(mut folder: Folder, is_zip: bool) -> Result<Vec<(String, Folder)>> {
    if let Some(name) = folder.only_folder() {
        let inner = folder.below(name);
        if is_wrapped_round(&inner, is_zip) {
            folder = inner;
        }
    }
    if folder.find(polygon::CONTEST_FILE).is_some() {
        return polygon::read_contest(&folder);
    }
    let problems = top_level_problems(&folder)?;
    ensure!(!problems.is_empty(), tr!("no-problems"));
    Ok(problems)
}

/// Whether `inner`, the only subfolder of a round, wraps the whole round. Otherwise `inner` is the
/// round's only problem.
fn is_wrapped_round(inner: &Folder, is_zip: bool) -> bool {
    if inner.find(polygon::CONTEST_FILE).is_some() {
        return true;
    }
    let is_input_at_root = |file: &Entry| !file.path.contains('/') && file.extension() == "in";
    is_zip && inner.only_folder().is_none() && !inner.files().any(is_input_at_root)
}

/// Treats each subfolder and each zip at the root as one problem, whose label is the name of that
/// subfolder or zip.
fn top_level_problems(folder: &Folder) -> Result<Vec<(String, Folder)>> {
    let mut problems: Vec<(String, Folder)> = Vec::new();
    for entry in folder.entries().iter().filter(|entry| !is_litter(&entry.path)) {
        let top_name = entry.parts()[0];
        if entry.path.contains('/') {
            let is_new = problems.iter().all(|(label, _)| label != top_name);
            if is_new && !pairs::is_in_non_test_folder(&format!("{top_name}/")) {
                problems.push((top_name.into(), folder.below(top_name)));
            }
        } else if entry.kind == EntryKind::Unsafe {
            // The entry may be a link to a problem's folder. Fail, rather than silently skip that
            // problem.
            entry.check_readable()?;
        } else if entry.kind == EntryKind::File && entry.extension() == "zip" {
            // `contest package` writes a folder and a zip of it side by side. Only the folder
            // counts.
            let label = &top_name[..top_name.len() - ".zip".len()];
            if folder.below(label).entries().is_empty() {
                let unpacked = Folder::open_archive(entry, |_| true)
                    .with_context(|| tr!("cannot-read", file = top_name))?;
                problems.push((label.into(), unpacked));
            }
        }
    }
    Ok(problems)
}
