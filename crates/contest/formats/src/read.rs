//! Tells which format a folder is in, and reads it.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use contest_files::{Entry, Folder, Kind, is_litter};
use contest_problem::{Checker, Doubt, ProblemAsRead};

use regex_lite::Regex;

use crate::{cms, dmoj, jury_programs, kattis, plain, polygon};

type Reader = fn(&Folder, &mut Vec<String>) -> Result<ProblemAsRead>;

/// The file that marks each format. A folder with none of them is a plain one.
const FORMATS: [(&str, Reader); 6] = [
    ("problem.xml", polygon::read),
    ("init.yml", dmoj::read),
    ("problem.yaml", kattis::read),
    ("domjudge-problem.ini", kattis::read),
    ("task.yaml", cms::read),
    ("task.yaml.orig", cms::read),
];

pub struct Loaded {
    pub problem: ProblemAsRead,
    /// What its user should know about the way that it was read.
    pub notes: Vec<String>,
    /// A file in a plain folder that looks like the settings of another judge.
    pub unread_settings: Option<String>,
}

/// With `skips_lone_inputs`, an input in a plain folder that has no answer is only noted.
pub fn read(mut folder: Folder, name: &str, skips_lone_inputs: bool) -> Result<Loaded> {
    while let Some(inner) = folder.only_folder() {
        folder = folder.below(inner);
    }
    let format = FORMATS.into_iter().find(|(mark, _)| folder.find(mark).is_some());
    if let Some(((one, _), _)) = format.zip(folder.find(plain::SETTINGS)) {
        bail!(tr!("two-formats", one, other = plain::SETTINGS));
    }
    let is_described = format.is_some() || folder.find(plain::SETTINGS).is_some();
    if !is_described {
        refuse_misplaced_settings(&folder)?;
    }
    let unread_settings = if is_described { None } else { settings_in(&folder, &[])? };
    let mut notes = Vec::new();
    let mut problem = match format {
        Some((_, read)) => read(&folder, &mut notes)?,
        None => plain::read(&folder, skips_lone_inputs, &mut notes)?,
    };
    ensure!(!problem.tests.all_tests().is_empty(), tr!("no-tests"));
    if let Some((mark, _)) = format {
        refuse_unused_checker(&folder, &problem, mark)?;
        let own: &[&str] = match mark {
            "problem.xml" => &["xml"],
            "init.yml" => &["yml"],
            _ => &["yaml", "ini", "toml"],
        };
        problem
            .doubts
            .extend(settings_in(&folder, own)?.map(|file| Doubt::OtherSettings(file.to_string())));
    }
    Ok(Loaded { problem: ProblemAsRead { name: name.into(), ..problem }, notes, unread_settings })
}

/// Polygon keeps a copy of a standard checker beside its settings, and that one is used.
fn refuse_unused_checker(folder: &Folder, problem: &ProblemAsRead, settings: &str) -> Result<()> {
    let compares_words = matches!(problem.checker, Checker::Words(how) if !how.is_testlib_standard);
    let checker =
        folder.files().find(|file| file.parent().is_empty() && jury_programs::is_checker(file));
    if let (Some(file), true, None) = (checker, compares_words, &problem.interactor) {
        bail!(tr!("checker-is-not-named", file = file.path, settings));
    }
    Ok(())
}

/// A folder called `tests` may be only a part of its problem, whose checker or settings lie above it.
pub fn check_folder_above(path: &Path, problem: &ProblemAsRead) -> Result<()> {
    let is_called_tests = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("tests"));
    let is_whole =
        path.join(plain::SETTINGS).exists() || matches!(problem.checker, Checker::Program(..));
    let (Some(above), true) = (path.parent(), is_called_tests && problem.is_folder && !is_whole)
    else {
        return Ok(());
    };
    for file in above.read_dir().into_iter().flatten().flatten() {
        if let Ok(entry) = Entry::on_disk(&file.path())
            && (jury_programs::is_checker(&entry) || marks().any(|mark| mark == entry.name()))
        {
            bail!(tr!("problem-is-above", file = entry.name(), folder = above.display()));
        }
    }
    Ok(())
}

fn marks() -> impl Iterator<Item = &'static str> {
    FORMATS.into_iter().map(|(mark, _)| mark).chain([plain::SETTINGS])
}

/// Whether it has settings or tests, and not just a student's programs.
pub fn holds_a_problem(folder: &Folder) -> bool {
    folder.files().any(|file| marks().any(|mark| mark == file.name()))
        || crate::pairs::find(folder.files(), true)
            .is_ok_and(|pairs| pairs.iter().any(|pair| pair.answer.is_some()))
}

/// Whether it is a whole contest, with no settings or statement of its own.
pub fn holds_a_round(folder: &Folder) -> bool {
    folder.files().any(|file| file.name() == "contest.xml")
        || has_two_described_folders(folder)
        || has_problems_side_by_side(folder)
}

fn describes_a_problem(file: &Entry) -> bool {
    marks().any(|mark| mark == file.name())
        || file.name() == "statement.md"
        || file.parent().ends_with("statement/")
}

/// Two folders have settings or a statement, and neither lies inside the other.
fn has_two_described_folders(folder: &Folder) -> bool {
    let described = folder.files().filter(|file| describes_a_problem(file));
    let places: BTreeSet<&str> =
        described.map(|file| file.parent().trim_end_matches("statement/")).collect();
    places.first().is_some_and(|first| places.iter().any(|other| !other.starts_with(first)))
}

/// Several folders have tests, and what only a problem has lies in one of them, not above them.
/// Folders with only tests are problems too if they are called A, B and so on. Otherwise they are the groups of one problem.
fn has_problems_side_by_side(folder: &Folder) -> bool {
    const PARTS_OF_A_PROBLEM: [&str; 6] =
        ["test", "tests", "sample", "samples", "example", "examples"];
    let is_own = |file: &Entry| describes_a_problem(file) || jury_programs::is_source(file);
    let Ok(tests) = crate::pairs::find(folder.files(), true) else { return false };
    let tops: BTreeSet<&str> =
        tests.iter().filter_map(|test| test.folders.first()).map(String::as_str).collect();
    let is_inside = |file: &Entry| tops.contains(file.parts()[0]);
    tops.len() > 1
        && !tops.iter().any(|top| PARTS_OF_A_PROBLEM.contains(&&*top.to_lowercase()))
        && (folder.files().any(is_own) || tops.iter().all(|top| is_label(top)))
        && folder.files().filter(|file| is_own(file)).all(is_inside)
}

fn is_label(name: &str) -> bool {
    name.chars().count() == 1 && name.chars().all(char::is_uppercase)
}

/// Taken for a plain folder of tests, these would give marks by rules that nobody meant.
fn refuse_misplaced_settings(folder: &Folder) -> Result<()> {
    let mut statements = folder.files().filter(|file| file.name() == "statement.md");
    let second_statement = statements.nth(1);
    for file in folder.files().filter(|file| !crate::pairs::is_aside(&file.path)) {
        let name = file.name().to_lowercase();
        let mark = marks().find(|mark| *mark == name.trim_end_matches(".txt"));
        let reads_as_ours = || plain::are_settings(file).then_some(plain::SETTINGS);
        if file.parent().is_empty()
            && let Some(mark) = mark.or_else(reads_as_ours)
        {
            bail!(tr!("settings-misnamed", file = file.path, name = mark));
        }
        let is_second = second_statement.is_some_and(|second| second.path == file.path);
        ensure!(mark.is_none() && !is_second, tr!("problems-inside", file = file.path));
    }
    Ok(())
}

/// A file of a kind that settings are kept in, which speaks of points or limits. Those with the
/// package's `own` extensions do not count.
fn settings_in(folder: &Folder, own: &[&str]) -> Result<Option<String>> {
    const KINDS: [&str; 10] =
        ["cfg", "conf", "config", "ini", "json", "properties", "toml", "xml", "yaml", "yml"];
    let of_judging = Regex::new(
        r"(?i)(^|[^a-z])(scor(e|ing)|points|marks|subtask|(time|mem|memory)[ _-]?limit)",
    )?;
    for file in folder.files() {
        let name = file.name().to_lowercase();
        let kind = name.rsplit('.').next().unwrap_or_default();
        let is_of_a_kind = KINDS.contains(&kind) && !own.contains(&kind);
        let is_statement = name.starts_with("statement") || crate::pairs::is_aside(&file.path);
        if is_of_a_kind && !is_statement && file.text().is_ok_and(|text| of_judging.is_match(&text))
        {
            return Ok(Some(file.path.clone()));
        }
    }
    Ok(None)
}

/// The label and the files of each problem of a contest.
pub fn contest(mut folder: Folder, is_zip: bool) -> Result<Vec<(String, Folder)>> {
    let is_contest = |inner: &Folder| {
        inner.find("contest.xml").is_some()
            || is_zip
                && inner.only_folder().is_none()
                && inner.files().all(|file| file.path.contains('/') || file.extension() != "in")
    };
    if let Some(inner) = folder.only_folder().map(|name| folder.below(name)).filter(is_contest) {
        folder = inner;
    }
    if folder.find("contest.xml").is_some() {
        return polygon::contest(&folder);
    }
    let mut problems: Vec<(String, Folder)> = Vec::new();
    for entry in folder.entries().iter().filter(|entry| !is_litter(&entry.path)) {
        let top = entry.parts()[0];
        let is_deeper = entry.path.contains('/');
        if !is_deeper && entry.kind == Kind::Unsafe {
            // It may be a link to a problem's folder, which the round must not lose in silence.
            entry.check_readable()?;
        } else if !is_deeper && entry.kind == Kind::File && entry.extension() == "zip" {
            // `contest package` writes a folder, and the same as a zip beside it.
            let label = &top[..top.len() - ".zip".len()];
            if folder.below(label).entries().is_empty() {
                let inner = Folder::open_archive(entry, |_| true)
                    .with_context(|| tr!("cannot-read", file = top));
                problems.push((label.into(), inner?));
            }
        } else if is_deeper
            && problems.iter().all(|(label, _)| label != top)
            && !crate::pairs::is_aside(&entry.path[..=top.len()])
        {
            problems.push((top.into(), folder.below(top)));
        }
    }
    ensure!(!problems.is_empty(), tr!("no-problems"));
    Ok(problems)
}
