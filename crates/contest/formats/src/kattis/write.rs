//! Writes a package in Kattis's `legacy` format, which DOMjudge reads too.
//!
//! Kattis calls a checker an *output validator*, and has a default one that compares words.

use anyhow::Result;
use contest_problem::{
    Checker, Comparison, Expected, Mistake, Protocol, Sign, Spacing, Test, TestGroup, Verdict,
};

use super::scripts;
use crate::export::awards;
use crate::export::package::{Entries, Package, PackagedSolution};
use crate::settings::is_subtask;
use crate::statement::{html, latex, tex_limits};

/// The `grader_flags` of a folder that earns the sum of its subfolders, even if some of them fail.
const SUM_OF_PASSED: &str = "sum accept_if_any_accepted";
/// The `grader_flags` of a folder that earns the points of its worst test.
const WORST_TEST: &str = "min";
/// The folder under `submissions` for a solution that earns some of the points.
const PARTIALLY_ACCEPTED: &str = "partially_accepted";

pub fn write(package: &Package) -> Result<Entries> {
    let mut entries = Entries::new();
    let validator_flags = default_validator_flags(package)?;
    entries.insert("problem.yaml".into(), problem_yaml(package, validator_flags.as_deref()).into());
    if validator_flags.is_none() {
        entries.extend(scripts::output_validator(&package.checker, package.protocol)?);
    }
    for (validator, number) in package.kattis_validators().iter().zip(1..) {
        entries.extend(scripts::input_validator(validator, number)?);
    }
    // The legacy format cannot state a time limit, but DOMjudge reads one from `.timelimit`.
    let seconds = package.problem.limits.time.as_secs_f64();
    entries.insert(".timelimit".into(), format!("{seconds}\n").into());
    add_statements(&mut entries, package)?;
    for solution in &package.solutions {
        if let Some(SubmissionPlace { folder, heading }) = submission_place(package, solution)? {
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
            if tex_limits::can_include(name) {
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

/// Returns the secret tests, except those whose input equals a sample's. In a problem without
/// points, a test that repeats a sample adds nothing.
fn tests_unlike_samples<'a>(package: &'a Package) -> Result<Vec<&'a Test>> {
    let mut sample_inputs = Vec::new();
    for sample in &package.samples.tests {
        sample_inputs.push(sample.input.bytes()?);
    }
    let mut tests = Vec::new();
    for test in package.secret_tests() {
        if !sample_inputs.contains(&test.input.bytes()?) {
            tests.push(test);
        }
    }
    Ok(tests)
}

/// Where a solution goes under `submissions`.
struct SubmissionPlace {
    folder: &'static str,
    /// A comment line to put above the solution's source. It is empty if none is needed.
    heading: String,
}

/// Chooses the folder for `solution`. Returns `None` if the solution may get several verdicts or is
/// only known to score 0, because Kattis has no folder for those cases.
fn submission_place(
    package: &Package,
    solution: &PackagedSolution,
) -> Result<Option<SubmissionPlace>> {
    let folder = match (solution.verdict(), &solution.expected) {
        (Some(Verdict::Accepted), _) => "accepted",
        (Some(Verdict::WrongAnswer), _) => "wrong_answer",
        (Some(Verdict::TimeLimit), _) => "time_limit_exceeded",
        (Some(Verdict::RuntimeError | Verdict::MemoryLimit), _) => "run_time_error",
        (_, Expected::Points(0.0) | Expected::Verdicts(_)) => return Ok(None),
        _ => PARTIALLY_ACCEPTED,
    };
    let mut place = SubmissionPlace { folder, heading: String::new() };
    // In a built-in problem, each wrong solution makes a known `mistake`. If it earns any points,
    // Kattis wants it in `partially_accepted`. DOMjudge does not know that folder, and reads the
    // expected score from a comment in the source.
    if package.is_scored
        && let Some(mistake) = solution.mistake
    {
        if matches!(mistake.sign, Sign::Slow { .. }) {
            // The score of a slow solution depends on the machine, so it cannot be stated.
            place.folder = PARTIALLY_ACCEPTED;
        } else {
            let points = score_of(mistake, package)?;
            if points > 0.0 {
                place.folder = PARTIALLY_ACCEPTED;
                place.heading = format!("// @EXPECTED_SCORE@: {points}\n");
            }
        }
    }
    Ok(Some(place))
}

/// Returns the total points of the tests that the wrong solution of `mistake` still passes.
fn score_of(mistake: &Mistake, package: &Package) -> Result<f64> {
    let mut points = 0.0;
    for test in package.secret_tests() {
        if mistake.solution.solves(test)? {
            points += test.points;
        }
    }
    Ok(points)
}

/// The contents of one folder's `testdata.yaml`. In DOMjudge a folder inherits no settings, so each
/// file states all of them.
struct FolderScoring {
    max_score: f64,
    /// What each test in the folder earns.
    accept_score: f64,
    /// The value of `grader_flags`, which says how the folder combines the scores within it.
    flags: &'static str,
}

impl FolderScoring {
    /// The scoring of a folder whose points all come from its subfolders.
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

/// Adds the secret tests with their scoring.
///
/// Kattis gives `accept_score` for each test of a folder, but DOMjudge gives it once for the whole
/// folder. So each award (a set of tests that must all pass to earn some points) becomes a folder
/// that earns the points of its worst test. The two judges agree on such a folder.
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

/// Adds `group` as `folder`. A subtask is a single award, and fills `folder` itself. In any other
/// group each test is an award, and gets a subfolder.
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
        let award_folder = if is_subtask(group) {
            folder.into()
        } else {
            format!("{folder}/{}", award.tests[0].name)
        };
        let scoring = FolderScoring {
            max_score: award.points,
            accept_score: award.points,
            flags: WORST_TEST,
        };
        scoring.add_to(entries, &award_folder, package);
        // The format has no dependencies, so the folder repeats the tests of the needed groups.
        add_tests(entries, &award_folder, award.required_tests())?;
    }
    Ok(())
}

/// Whether the checker may give partial points for a test. We pass each test's points to such a
/// checker, through `output_validator_flags`.
fn checker_gives_score(package: &Package) -> bool {
    let checker = &package.problem.checker;
    package.is_scored
        && matches!(checker, Checker::Program(_, Protocol::Testlib(_) | Protocol::Cms))
}

/// Returns the text of `problem.yaml`. `validator_flags` holds the flags for Kattis's default
/// validator, or is `None` if the package has its own checker.
fn problem_yaml(package: &Package, validator_flags: Option<&[String]>) -> String {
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
    match validator_flags {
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

/// Returns the flags that make Kattis's default validator compare outputs as we do, or `None` if no
/// flags can.
fn default_validator_flags(package: &Package) -> Result<Option<Vec<String>>> {
    let Checker::Words(comparison) = &package.problem.checker else { return Ok(None) };
    let mut has_latin_letters = false;
    let mut is_ascii = true;
    for test in package.all_tests() {
        let answer = test.answer.bytes()?;
        has_latin_letters |= answer.iter().any(u8::is_ascii_alphabetic);
        is_ascii &= answer.is_ascii();
    }
    // Kattis's validator can ignore case only in Latin letters.
    let folds_non_latin_case = comparison.ignores_case && !comparison.is_like_kattis && !is_ascii;
    if comparison.spacing != Spacing::Free || folds_non_latin_case {
        return Ok(None);
    }
    let mut flags = tolerance_flags(comparison);
    if !comparison.ignores_case && has_latin_letters {
        flags.insert(0, "case_sensitive".into());
    }
    Ok(Some(flags))
}

fn tolerance_flags(comparison: &Comparison) -> Vec<String> {
    let mut flags = Vec::new();
    if comparison.absolute_error == comparison.relative_error {
        flags.extend(comparison.absolute_error.map(|error| format!("float_tolerance {error:e}")));
    } else {
        flags.extend(
            comparison.absolute_error.map(|error| format!("float_absolute_tolerance {error:e}")),
        );
        flags.extend(
            comparison.relative_error.map(|error| format!("float_relative_tolerance {error:e}")),
        );
    }
    flags
}
