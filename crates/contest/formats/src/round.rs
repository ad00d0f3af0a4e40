//! Tells a round from a single problem, and splits a round into its problems.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use contest_files::{Entry, EntryKind, Folder, is_litter};

use crate::detect::has_settings_name;
use crate::pairs::{self, LoneInputs};
use crate::{jury_programs, polygon};

/// A folder with one of these names is a part of a problem, never a whole problem.
const TEST_FOLDERS: [&str; 6] = ["test", "tests", "sample", "samples", "example", "examples"];

/// Whether a folder is a whole round, with no settings or statement of its own.
pub fn holds_a_round(folder: &Folder) -> bool {
    folder.files().any(|file| file.name() == polygon::CONTEST_FILE)
        || has_two_described_folders(folder)
        || has_problems_side_by_side(folder)
}

fn is_settings_or_statement(file: &Entry) -> bool {
    has_settings_name(file)
        || file.name() == "statement.md"
        || file.parent().ends_with("statement/")
}

/// Whether two folders have settings or a statement, and neither lies inside the other.
fn has_two_described_folders(folder: &Folder) -> bool {
    let described: BTreeSet<&str> = folder
        .files()
        .filter(|file| is_settings_or_statement(file))
        .map(|file| file.parent().trim_end_matches("statement/"))
        .collect();
    let Some(first) = described.first() else { return false };
    described.iter().any(|path| !path.starts_with(first))
}

/// Whether several top folders have tests, and are problems rather than the groups of one problem.
///
/// Settings, statements and sources tell which: in a round they all lie inside those folders.
/// Without any such file, the folders are problems only if they are called A, B and so on.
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

/// The label and the files of each problem of a round. `is_zip` says that `folder` is an archive.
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

/// Whether the only subfolder of a round is the round itself, rather than its only problem.
fn is_wrapped_round(inner: &Folder, is_zip: bool) -> bool {
    if inner.find(polygon::CONTEST_FILE).is_some() {
        return true;
    }
    let is_input_at_root = |file: &Entry| !file.path.contains('/') && file.extension() == "in";
    is_zip && inner.only_folder().is_none() && !inner.files().any(is_input_at_root)
}

/// Each subfolder and each zip at the root is one problem, labelled by its name.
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
            // This may be a link to a problem's folder, which the round must not lose in silence.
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
