//! Writes a problem for DMOJ: an `init.yml`, with the tests and the checker beside it.
//!
//! DMOJ calls a test a *case*, and a subtask a *batch*. An *award* is our unit of scoring: some
//! points, with the tests and the needed groups that must all pass to earn them.

use anyhow::Result;
use contest_problem::{Checker, Comparison, GroupName, Test};

use crate::export::awards::{self, Award};
use crate::export::package::{Entries, Package};
use crate::export::sources::{language_of, needed_files};
use crate::settings::is_subtask;
use crate::statement::html;

pub fn write(package: &Package) -> Result<Entries> {
    let mut entries = Entries::new();
    let limits = package.problem.limits;
    let mut init = format!(
        "# The judge takes its limits from the site, so enter these two there: seconds and KB.\n\
         time_limit: {}\nmemory_limit: {}\n",
        limits.time.as_secs_f64(),
        limits.memory / 1024,
    );
    if !suits_standard_checker(package)? {
        let files = needed_files(&package.checker)?;
        init += &checker_setting(&package.checker.main, &files)?;
        entries.extend(files);
    }
    init += "test_cases:\n";
    if package.is_scored {
        init += &scored_cases(package);
    } else {
        let award = awards::pass_or_fail(package);
        init += &batch(award.points, &[], &award.tests);
    }
    entries.insert("init.yml".into(), init.into());
    for test in package.all_tests() {
        entries.extend(test.files(&format!("tests/{}", test.full_name()))?);
    }
    if !package.statements.is_empty() {
        entries.insert("statement.html".into(), html::page(&package.statements, None)?.into());
    }
    for solution in &package.solutions {
        let folder = solution.verdict().map_or("other".into(), |verdict| verdict.to_string());
        let path = format!("solutions/{folder}/{}", solution.file_name);
        entries.insert(path, solution.source.clone());
    }
    Ok(entries)
}

/// Returns the items of `test_cases` as YAML. The tests without points come last, because DMOJ
/// skips all later tests when one of those fails.
fn scored_cases(package: &Package) -> String {
    let mut scored = String::new();
    let mut unscored = String::new();
    // One item for each batch written so far: the name of its subtask, or `None` if the batch only
    // wraps one test that has dependencies. DMOJ's number for a batch is its index here plus 1.
    let mut batch_subtasks: Vec<Option<&GroupName>> = Vec::new();
    for group in package.groups.iter().chain([&package.samples]) {
        for award in awards::of_group(package, group) {
            if award.points == 0.0 {
                unscored.extend(award.tests.iter().map(|test| single_case(test, 0.0)));
            } else if is_subtask(group) {
                scored += &batch_with_needs(&award, &batch_subtasks);
                batch_subtasks.push(Some(&group.name));
            } else if award.needs.is_empty() {
                scored += &single_case(award.tests[0], award.points);
            } else {
                scored += &batch_with_needs(&award, &batch_subtasks);
                batch_subtasks.push(None);
            }
        }
    }
    scored + &unscored
}

/// Returns the batch for `award` as YAML. `batch_subtasks` names the subtask of each earlier batch.
///
/// In DMOJ a batch can depend only on earlier batches. If `award` needs a group that is not such a
/// batch, we copy that group's tests into the new batch.
fn batch_with_needs(award: &Award, batch_subtasks: &[Option<&GroupName>]) -> String {
    let mut dependencies = Vec::new();
    let mut tests = Vec::new();
    for needed in &award.needs {
        match batch_subtasks.iter().position(|subtask| *subtask == Some(&needed.name)) {
            Some(index) => dependencies.push(index + 1),
            None => tests.extend(&needed.tests),
        }
    }
    tests.extend(&award.tests);
    batch(award.points, &dependencies, &tests)
}

fn batch(points: f64, dependencies: &[usize], tests: &[&Test]) -> String {
    let mut text = format!("- points: {points}\n");
    if !dependencies.is_empty() {
        text += &format!("  dependencies: {dependencies:?}\n");
    }
    text += "  batched:\n";
    for test in tests {
        text += &format!("  - {{{}}}\n", files_of(test));
    }
    text
}

fn single_case(test: &Test, points: f64) -> String {
    format!("- {{{}, points: {points}}}\n", files_of(test))
}

/// The keys `in` and `out` of a case. A test's name has only letters, digits and hyphens, so it
/// needs no quotes.
fn files_of(test: &Test) -> String {
    format!("in: tests/{0}.in, out: tests/{0}.ans", test.full_name())
}

/// Whether DMOJ's standard checker would give the same verdicts as we do.
///
/// That checker requires each word to be on the right line, while our default comparison ignores
/// line breaks. So the two agree only if every answer has at most one word.
fn suits_standard_checker(package: &Package) -> Result<bool> {
    if !matches!(package.problem.checker, Checker::Words(comparison) if comparison == Comparison::default())
    {
        return Ok(false);
    }
    for test in package.all_tests() {
        if test.answer.bytes()?.trim_ascii().iter().any(u8::is_ascii_whitespace) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Returns the `checker` line of `init.yml`, for a checker that consists of `files` and whose main
/// source is `main`. DMOJ calls such a separate program "bridged".
fn checker_setting(main: &str, files: &Entries) -> Result<String> {
    let language = language_of(main)?.in_dmoj;
    let mut names: Vec<&String> = files.keys().collect();
    // The main source comes first.
    names.sort_by_key(|name| *name != main);
    Ok(format!(
        "checker: {{name: bridged, args: {{files: {names:?}, lang: {language}, type: testlib}}}}\n"
    ))
}
