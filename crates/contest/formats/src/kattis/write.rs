//! Writes a package in the `legacy` format.

use anyhow::Result;
use contest_problem::{
    Checker, Comparison, Expected, Protocol, Sign, Spacing, Test, TestGroup, Verdict,
};

use super::scripts;
use crate::export::awards;
use crate::export::package::{Entries, Package, Solution};
use crate::settings::is_subtask;
use crate::statement::{html, latex};

/// The flags of a folder that earns the sum of its parts, even if some of them fail.
const SUM_OF_PASSED: &str = "sum accept_if_any_accepted";
/// The flags of a folder that earns what its worst test does.
const WORST_TEST: &str = "min";

pub fn write(package: &Package) -> Result<Entries> {
    let mut entries = Entries::new();
    let default_flags = default_validator_flags(package)?;
    entries.insert("problem.yaml".into(), metadata(package, default_flags.as_deref()).into());
    if default_flags.is_none() {
        entries.extend(scripts::output_validator(&package.checker, package.protocol)?);
    }
    for (validator, number) in package.kattis_validators().iter().zip(1..) {
        entries.extend(scripts::input_validator(validator, number)?);
    }
    // The legacy format has no place for a time limit. This file is DOMjudge's.
    let seconds = package.problem.limits.time.as_secs_f64();
    entries.insert(".timelimit".into(), format!("{seconds}\n").into());
    add_statements(&mut entries, package)?;
    for solution in &package.programs {
        if let Some(Filing { folder, heading }) = filing(package, solution)? {
            let source = [heading.as_bytes(), &solution.source].concat();
            entries.insert(format!("submissions/{folder}/{}", solution.file_name), source);
        }
    }
    add_tests(&mut entries, "data/sample", &package.samples.tests)?;
    if package.is_scored {
        add_scored_tests(&mut entries, package)?;
    } else {
        add_tests(&mut entries, "data/secret", tests_unlike_samples(package)?)?;
    }
    Ok(entries)
}

fn add_statements(entries: &mut Entries, package: &Package) -> Result<()> {
    for statement in &package.statements {
        let path = format!("problem_statement/problem.{}.tex", statement.lang().code());
        entries.insert(path, latex::kattis(statement)?.into());
        for (name, bytes) in &statement.pictures {
            if latex::is_printable(name) {
                entries.insert(format!("problem_statement/{name}"), bytes.clone());
            }
        }
    }
    // DOMjudge shows this page.
    if !package.statements.is_empty() {
        entries.insert("problem.html".into(), html::page(&package.statements, None)?.into());
    }
    Ok(())
}

fn add_tests<'a>(
    entries: &mut Entries,
    folder: &str,
    tests: impl IntoIterator<Item = &'a Test>,
) -> Result<()> {
    for test in tests {
        entries.extend(test.files(&format!("{folder}/{}", test.name))?);
    }
    Ok(())
}

/// With no points at stake, a test that repeats a sample adds nothing.
fn tests_unlike_samples<'a>(package: &'a Package) -> Result<Vec<&'a Test>> {
    let mut shown = Vec::new();
    for sample in &package.samples.tests {
        shown.push(sample.input.bytes()?);
    }
    let mut tests = Vec::new();
    for test in package.secret_tests() {
        if !shown.contains(&test.input.bytes()?) {
            tests.push(test);
        }
    }
    Ok(tests)
}

/// Where a solution goes under `submissions`.
struct Filing {
    folder: &'static str,
    /// A line to put above its source, or nothing.
    heading: String,
}

/// `None` for a solution that may fail in any way, since Kattis has no folder for that.
fn filing(package: &Package, solution: &Solution) -> Result<Option<Filing>> {
    let folder = match (solution.verdict(), &solution.expected) {
        (Some(Verdict::Accepted), _) => "accepted",
        (Some(Verdict::WrongAnswer), _) => "wrong_answer",
        (Some(Verdict::TimeLimit), _) => "time_limit_exceeded",
        (Some(Verdict::RuntimeError | Verdict::MemoryLimit), _) => "run_time_error",
        (_, Expected::Points(0.0) | Expected::Verdicts(_)) => return Ok(None),
        _ => "partially_accepted",
    };
    let mut filing = Filing { folder, heading: String::new() };
    // Kattis calls whatever earns a point accepted. DOMjudge does not know the folder for that, and
    // goes by a comment instead. The score of a slow program depends on the machine.
    match solution.mistake {
        Some(mistake) if package.is_scored && matches!(mistake.sign, Sign::Slow { .. }) => {
            filing.folder = "partially_accepted";
        }
        Some(mistake) if package.is_scored => {
            let mut points = 0.0;
            for test in package.secret_tests() {
                if mistake.solution.solves(test)? {
                    points += test.points;
                }
            }
            if points > 0.0 {
                filing.folder = "partially_accepted";
                filing.heading = format!("// @EXPECTED_SCORE@: {points}\n");
            }
        }
        _ => {}
    }
    Ok(Some(filing))
}

/// What `testdata.yaml` says of one folder. DOMjudge inherits no setting, so each file is whole.
struct FolderScoring {
    max_score: f64,
    /// What each test in the folder earns.
    accept_score: f64,
    flags: &'static str,
}

impl FolderScoring {
    fn of_subfolders(max_score: f64, flags: &'static str) -> FolderScoring {
        FolderScoring { max_score, accept_score: 0.0, flags }
    }

    fn add_to(&self, entries: &mut Entries, folder: &str, package: &Package) {
        let FolderScoring { max_score, accept_score, flags } = self;
        let on_reject = if *flags == WORST_TEST { "break" } else { "continue" };
        let mut text = format!(
            "accept_score: {accept_score}\nrange: 0 {max_score}\ngrader_flags: {flags}\non_reject: {on_reject}\n"
        );
        if checker_gives_score(package) {
            text += &format!("output_validator_flags: '{accept_score}'\n");
        }
        entries.insert(format!("{folder}/testdata.yaml"), text.into());
    }
}

/// Kattis awards `accept_score` for each test of a folder, and DOMjudge once for the whole folder.
/// They agree if each award is a folder that earns what its worst test does.
fn add_scored_tests(entries: &mut Entries, package: &Package) -> Result<()> {
    let max_score = package.problem.full_score().unwrap_or(0.0);
    FolderScoring::of_subfolders(max_score, "sum ignore_sample").add_to(entries, "data", package);
    FolderScoring::of_subfolders(max_score, SUM_OF_PASSED).add_to(entries, "data/secret", package);
    if !package.samples.tests.is_empty() {
        FolderScoring::of_subfolders(0.0, "sum").add_to(entries, "data/sample", package);
    }
    let width = package.groups.len().to_string().len();
    for (group, number) in package.groups.iter().zip(1..) {
        let mut name = group.name.to_string();
        name.retain(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let folder = format!("data/secret/{number:0width$}-{name}");
        add_group(entries, package, group, folder.trim_end_matches('-'))?;
    }
    Ok(())
}

fn add_group(
    entries: &mut Entries,
    package: &Package,
    group: &TestGroup,
    folder: &str,
) -> Result<()> {
    if !is_subtask(group) {
        let max_score = group.scoring.points.unwrap_or(0.0);
        FolderScoring::of_subfolders(max_score, SUM_OF_PASSED).add_to(entries, folder, package);
    }
    for award in awards::of_group(package, group) {
        let own_folder = if is_subtask(group) {
            folder.into()
        } else {
            format!("{folder}/{}", award.tests[0].name)
        };
        let scoring = FolderScoring {
            max_score: award.points,
            accept_score: award.points,
            flags: WORST_TEST,
        };
        scoring.add_to(entries, &own_folder, package);
        add_tests(entries, &own_folder, award.required_tests())?;
    }
    Ok(())
}

/// Whether the checker may award a part of a test's points. It is then told what each test is worth.
fn checker_gives_score(package: &Package) -> bool {
    let checker = &package.problem.checker;
    package.is_scored
        && matches!(checker, Checker::Program(_, Protocol::Testlib(_) | Protocol::Cms))
}

/// `problem.yaml`. Without `default_flags`, the package has a checker of its own.
fn metadata(package: &Package, default_flags: Option<&[String]>) -> String {
    let title = package.title().replace('\'', "''").replace(char::is_control, " ");
    let mut text = format!("name: '{title}'\n");
    if let Some(setter) = package.problem.setter {
        text += &format!(
            "uuid: {}\n\
             # This format cannot name MIT OR Apache-2.0. Either licence is the permission, so there is nobody to ask.\n\
             license: permission\nrights_owner: The three-problems authors\n",
            setter.uuid
        );
    }
    text += &format!("limits:\n  memory: {}\n", package.problem.limits.megabytes());
    match default_flags {
        Some([]) => {}
        Some(flags) => text += &format!("validator_flags: {}\n", flags.join(" ")),
        None if checker_gives_score(package) => text += "validation: custom score\n",
        None => text += "validation: custom\n",
    }
    if package.is_scored {
        text += "type: scoring\ngrading:\n  show_test_data_groups: true\n";
    }
    text
}

/// The flags with which Kattis's own validator compares as we do, or `None` if it cannot.
fn default_validator_flags(package: &Package) -> Result<Option<Vec<String>>> {
    let Checker::Words(how) = &package.problem.checker else { return Ok(None) };
    let mut has_latin_letters = false;
    let mut is_ascii = true;
    for test in package.all_tests() {
        let answer = test.answer.bytes()?;
        has_latin_letters |= answer.iter().any(u8::is_ascii_alphabetic);
        is_ascii &= answer.is_ascii();
    }
    // That validator knows the case of Latin letters alone.
    let needs_other_letters = how.ignores_case && !how.is_like_kattis && !is_ascii;
    if how.spacing != Spacing::Free || needs_other_letters {
        return Ok(None);
    }
    let mut flags = tolerance_flags(how);
    if !how.ignores_case && has_latin_letters {
        flags.insert(0, "case_sensitive".into());
    }
    Ok(Some(flags))
}

fn tolerance_flags(how: &Comparison) -> Vec<String> {
    let mut flags = Vec::new();
    if how.absolute_error == how.relative_error {
        flags.extend(how.absolute_error.map(|error| format!("float_tolerance {error:e}")));
    } else {
        flags.extend(how.absolute_error.map(|error| format!("float_absolute_tolerance {error:e}")));
        flags.extend(how.relative_error.map(|error| format!("float_relative_tolerance {error:e}")));
    }
    flags
}
