//! Reads a problem in any format, and refuses a folder that we would probably misread.
//!
//! A *package* is a problem in another judge's format. A *plain folder* is our own format: test
//! files, and perhaps a `problem.toml`.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use contest_files::{Entry, Folder};
use contest_problem::{Checker, Doubt, ProblemAsRead};
use regex_lite::Regex;

use crate::detect::{SourceFormat, has_settings_name, settings_names};
use crate::{jury_programs, pairs, plain};

/// The extensions of files in which a judge might keep its settings.
const SETTINGS_EXTENSIONS: [&str; 10] =
    ["cfg", "conf", "config", "ini", "json", "properties", "toml", "xml", "yaml", "yml"];
/// Matches the words which suggest that a file sets points or limits.
const JUDGING_WORDS: &str =
    r"(?i)(^|[^a-z])(scor(e|ing)|points|marks|subtask|(time|mem|memory)[ _-]?limit)";

/// A problem that was read from a folder, with the remarks to show to the user.
pub struct Loaded {
    /// The problem. Some of its inputs and answers may still have to be generated.
    pub problem: ProblemAsRead,
    /// Remarks on how the folder was read, in the language of the command.
    pub notes: Vec<String>,
    /// The path of a file in a plain folder that looks like another judge's settings, which we
    /// ignored.
    pub unread_settings: Option<String>,
}

/// Reads the problem in `folder`, whatever its format, and calls it `name`.
///
/// An input that has no answer is normally an error. In a plain folder, `skips_lone_inputs` skips
/// such an input and adds a note.
pub fn read(mut folder: Folder, name: &str, skips_lone_inputs: bool) -> Result<Loaded> {
    // Step inside any folders that only wrap the problem, as in most zips.
    while let Some(inner) = folder.only_folder() {
        folder = folder.below(inner);
    }
    let mut loaded = match SourceFormat::detect(&folder) {
        Some((settings_file, format)) => read_package(&folder, settings_file, format)?,
        None => read_plain_folder(&folder, skips_lone_inputs)?,
    };
    loaded.problem.name = name.into();
    Ok(loaded)
}

fn read_package(folder: &Folder, settings_file: &str, format: SourceFormat) -> Result<Loaded> {
    if folder.find(plain::SETTINGS_FILE).is_some() {
        bail!(tr!("two-formats", one = settings_file, other = plain::SETTINGS_FILE));
    }
    let mut notes = Vec::new();
    let mut problem = format.read(folder, &mut notes)?;
    require_tests(&problem)?;
    refuse_unused_checker(folder, &problem, settings_file)?;
    if let Some(file) = find_foreign_settings(folder, format.settings_extensions())? {
        problem.doubts.push(Doubt::OtherSettings(file));
    }
    Ok(Loaded { problem, notes, unread_settings: None })
}

fn read_plain_folder(folder: &Folder, skips_lone_inputs: bool) -> Result<Loaded> {
    let mut unread_settings = None;
    if folder.find(plain::SETTINGS_FILE).is_none() {
        refuse_misplaced_settings(folder)?;
        unread_settings = find_foreign_settings(folder, &[])?;
    }
    let mut notes = Vec::new();
    let problem = plain::read(folder, skips_lone_inputs, &mut notes)?;
    require_tests(&problem)?;
    Ok(Loaded { problem, notes, unread_settings })
}

fn require_tests(problem: &ProblemAsRead) -> Result<()> {
    ensure!(!problem.tests.all_tests().is_empty(), tr!("no-tests"));
    Ok(())
}

/// Fails if a checker's source lies at the root of the package, but the settings name no checker.
///
/// A standard testlib checker is exempt: Polygon keeps a copy of it at the root, and we replace it
/// with a built-in comparison.
fn refuse_unused_checker(
    folder: &Folder,
    problem: &ProblemAsRead,
    settings_file: &str,
) -> Result<()> {
    let names_no_checker =
        matches!(problem.checker, Checker::Words(comparison) if !comparison.is_testlib_standard);
    let is_root_checker =
        |file: &&Entry| file.parent().is_empty() && jury_programs::is_checker(file);
    if names_no_checker
        && problem.interactor.is_none()
        && let Some(checker) = folder.files().find(is_root_checker)
    {
        bail!(tr!("checker-is-not-named", file = checker.path, settings = settings_file));
    }
    Ok(())
}

/// Fails if the user gave `path` to the `tests` folder of a problem, while the problem's checker or
/// settings lie in the parent folder. `problem` is what was read from `path`.
pub fn refuse_tests_folder_of_larger_problem(path: &Path, problem: &ProblemAsRead) -> Result<()> {
    let is_called_tests = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("tests"));
    let is_self_contained =
        path.join(plain::SETTINGS_FILE).exists() || matches!(problem.checker, Checker::Program(..));
    if !is_called_tests || !problem.is_folder || is_self_contained {
        return Ok(());
    }
    let Some(parent) = path.parent() else { return Ok(()) };
    let Ok(siblings) = parent.read_dir() else { return Ok(()) };
    for sibling in siblings.flatten() {
        if let Ok(file) = Entry::on_disk(&sibling.path())
            && (jury_programs::is_checker(&file) || has_settings_name(&file))
        {
            bail!(tr!("problem-is-above", file = file.name(), folder = parent.display()));
        }
    }
    Ok(())
}

/// Fails if `folder` has a settings file under a wrong name, or whole problems in its subfolders.
/// If we read it as a plain folder, we would score by rules that the author did not mean.
fn refuse_misplaced_settings(folder: &Folder) -> Result<()> {
    // A problem has only one `statement.md`, so a second one reveals a second problem.
    let second_statement = folder.files().filter(|file| file.name() == "statement.md").nth(1);
    for file in folder.files().filter(|file| !pairs::is_in_non_test_folder(&file.path)) {
        let lowercase = file.name().to_lowercase();
        // The settings file that this file would be, if we ignored letter case and a final `.txt`.
        let intended_name =
            settings_names().find(|name| *name == lowercase.trim_end_matches(".txt"));
        if file.parent().is_empty() {
            if let Some(name) = intended_name {
                bail!(tr!("settings-misnamed", file = file.path, name));
            }
            if plain::parses_as_settings(file) {
                bail!(tr!("settings-misnamed", file = file.path, name = plain::SETTINGS_FILE));
            }
        }
        let is_second_statement = second_statement.is_some_and(|second| second.path == file.path);
        if intended_name.is_some() || is_second_statement {
            bail!(tr!("problems-inside", file = file.path));
        }
    }
    Ok(())
}

/// Returns the path of a file that mentions points or limits, and so may hold an unknown judge's
/// settings. Skips files with the `expected_extensions`, which belong to the package's own format.
fn find_foreign_settings(folder: &Folder, expected_extensions: &[&str]) -> Result<Option<String>> {
    let judging_words = Regex::new(JUDGING_WORDS)?;
    for file in folder.files() {
        let name = file.name().to_lowercase();
        let extension = name.rsplit('.').next().unwrap_or_default();
        let may_be_settings = SETTINGS_EXTENSIONS.contains(&extension)
            && !expected_extensions.contains(&extension)
            && !name.starts_with("statement")
            && !pairs::is_in_non_test_folder(&file.path);
        if may_be_settings && file.text().is_ok_and(|text| judging_words.is_match(&text)) {
            return Ok(Some(file.path.clone()));
        }
    }
    Ok(None)
}
