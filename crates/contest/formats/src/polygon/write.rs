//! Writes a Polygon package that includes every input and answer. The judges ejudge and CMS import
//! this format too, each with quirks that this file allows for.

use anyhow::Result;
use contest_problem::{JuryProgram, Protocol, TestGroup, Verdict};
use contest_texts::Lang;
use minijinja::Value;
use serde::Serialize;

use crate::export::package::{Entries, Package};
use crate::export::sources::{TESTLIB, language_of, needed_files};
use crate::export::{Format, add_below, polygon_serves};
use crate::settings::is_subtask;
use crate::statement::{Statement, html, latex};
use crate::{cms, template};

/// The values for the template `problem.xml`.
#[derive(Serialize)]
struct ProblemXml<'a> {
    name: &'a str,
    title: &'a str,
    statements: Vec<StatementXml<'a>>,
    input_file: &'a str,
    output_file: &'a str,
    milliseconds: u128,
    memory_bytes: u64,
    tests: Vec<TestXml>,
    /// If this list is empty, the template also omits the points of the tests.
    groups: Vec<GroupXml>,
    /// The names of the headers and modules that the checker and the interactor need.
    resources: Vec<String>,
    checker: SourceXml,
    checker_style: &'static str,
    /// The name of the checker's copy at the package's root.
    checker_copy: &'a str,
    interactor: Option<SourceXml>,
    validators: Vec<SourceXml>,
    solutions: Vec<SolutionXml>,
}

#[derive(Serialize)]
struct StatementXml<'a> {
    /// The language that we declare to the judge. For ejudge it may be false: see
    /// [`statements_xml`].
    language: &'static str,
    /// The folder under `statements`, which is named after the true language.
    folder: &'static str,
    title: &'a str,
}

#[derive(Serialize)]
struct TestXml {
    name: String,
    /// The number of the test's group.
    group: usize,
    points: String,
    is_sample: bool,
}

#[derive(Serialize)]
struct GroupXml {
    number: usize,
    policy: &'static str,
    points: String,
    /// The numbers of the groups that must pass for this group to score.
    needs: Vec<usize>,
}

#[derive(Serialize)]
struct SourceXml {
    file: String,
    /// Polygon's name for the source's language.
    kind: &'static str,
}

#[derive(Serialize)]
struct SolutionXml {
    tag: &'static str,
    source: SourceXml,
}

/// Returns the files of the package. `format` must be Polygon, ejudge or CMS.
pub fn write(package: &Package, format: Format) -> Result<Entries> {
    // A Polygon package also gets the files for CMS, if CMS can judge the problem.
    let is_for_cms = format == Format::Cms
        || (format == Format::Polygon && polygon_serves(package, Format::Cms)?);
    let mut entries = Entries::new();
    let mut checker = package.checker.clone();
    if is_for_cms {
        entries.insert(cms::CHECKER_PATH.into(), cms::checker(package)?);
        entries.insert(cms::SETTINGS_PATH.into(), cms::settings(package).into());
        // The original checker must not overwrite the one that was adapted for CMS.
        if cms::CHECKER_PATH == format!("files/{}", checker.main) {
            checker = checker.renamed("checker.cpp");
        }
    }
    // Polygon keeps a copy of the checker at the package's root.
    if let Some(source) = package.checker.source() {
        entries.insert(package.checker.main.clone(), source.bytes()?);
    }
    // ejudge gets no validators. It never runs them, and would try to build them without their
    // headers.
    let validators = if format == Format::Ejudge { Vec::new() } else { package.validators() };
    let interactor = package.problem.interactor.as_ref().map(|interactor| &interactor.program);
    for program in validators.iter().chain(interactor).chain([&checker]) {
        add_below(&mut entries, "files", needed_files(program)?);
    }
    for (test, number) in package.all_tests().zip(1..) {
        entries.insert(format!("tests/{number:02}"), test.input.bytes()?);
        entries.insert(format!("tests/{number:02}.a"), test.answer.bytes()?);
    }
    for statement in &package.statements {
        add_statement(&mut entries, statement)?;
    }
    for solution in &package.solutions {
        entries.insert(format!("solutions/{}", solution.file_name), solution.source.clone());
    }
    let xml = problem_xml(package, format, &checker, &validators)?;
    entries.insert("problem.xml".into(), xml.into());
    Ok(entries)
}

fn add_statement(entries: &mut Entries, statement: &Statement) -> Result<()> {
    let language = language_name(statement.lang());
    let mut files = statement.pictures.clone();
    files.insert("problem.tex".into(), latex::polygon(statement)?.into());
    for (sample, number) in statement.samples.iter().zip(1..) {
        files.insert(format!("example.{number:02}"), sample.input.clone().into());
        files.insert(format!("example.{number:02}.a"), sample.answer.clone().into());
    }
    add_below(entries, &format!("statements/{language}"), files);
    let page = html::page(std::slice::from_ref(statement), None)?;
    entries.insert(format!("statements/.html/{language}/problem.html"), page.into());
    Ok(())
}

fn language_name(lang: Lang) -> &'static str {
    match lang {
        Lang::En => "english",
        Lang::Ru => "russian",
        Lang::Kk => "kazakh",
    }
}

fn problem_xml(
    package: &Package,
    format: Format,
    checker: &JuryProgram,
    validators: &[JuryProgram],
) -> Result<String> {
    let problem = package.problem;
    // CMS reads points only from `cms_conf.py`, so we omit them from its `problem.xml`.
    let shows_points = package.is_scored && format != Format::Cms;
    let interactor = problem.interactor.as_ref().map(|interactor| &interactor.program);
    let xml = ProblemXml {
        name: &problem.name,
        title: package.title(),
        statements: statements_xml(package, format),
        input_file: problem.files.input.as_deref().unwrap_or_default(),
        output_file: problem.files.output.as_deref().unwrap_or_default(),
        milliseconds: problem.limits.time.as_millis(),
        memory_bytes: problem.limits.memory,
        tests: tests_xml(package),
        groups: if shows_points { groups_xml(package) } else { Vec::new() },
        resources: resources(package)?,
        checker: source_xml(&checker.main)?,
        checker_style: if package.protocol == Protocol::Cms { "cms" } else { "testlib" },
        checker_copy: &package.checker.main,
        interactor: interactor.map(|program| source_xml(&program.main)).transpose()?,
        validators: validators
            .iter()
            .map(|program| source_xml(&program.main))
            .collect::<Result<_>>()?,
        solutions: solutions_xml(package)?,
    };
    template::fill(
        include_str!("problem.xml"),
        template::escape_markup,
        Value::from(minijinja::value::Serde(xml)),
    )
}

/// Returns the statements to list in `problem.xml`.
///
/// ejudge shows only a statement that is listed as Russian, and cannot parse the word "kazakh". So
/// for ejudge we list a single statement as Russian: the Russian one, or else the first.
fn statements_xml<'a>(package: &'a Package, format: Format) -> Vec<StatementXml<'a>> {
    let mut listed = Vec::new();
    for statement in &package.statements {
        let folder = language_name(statement.lang());
        listed.push(StatementXml { language: folder, folder, title: &statement.title });
    }
    if format == Format::Ejudge {
        let russian = language_name(Lang::Ru);
        listed.sort_by_key(|statement| statement.language != russian);
        listed.truncate(1);
        for statement in &mut listed {
            statement.language = russian;
        }
    }
    listed
}

/// Returns each group that has tests, with its number. The samples are group 0. We number the
/// groups because ejudge accepts only numbers as their names.
fn numbered_groups<'a>(package: &'a Package) -> impl Iterator<Item = (usize, &'a TestGroup)> {
    package.all_groups().enumerate().filter(|(_, group)| !group.tests.is_empty())
}

fn tests_xml(package: &Package) -> Vec<TestXml> {
    let mut tests = Vec::new();
    for (number, group) in numbered_groups(package) {
        for (index, test) in group.tests.iter().enumerate() {
            // A subtask is all or nothing, and we store its full points in each of its tests. In
            // Polygon the tests must add up to the group's points, so only the last test keeps
            // them.
            let is_last = index + 1 == group.tests.len();
            let points = if is_subtask(group) && !is_last { 0.0 } else { test.points };
            tests.push(TestXml {
                name: test.full_name().to_string(),
                group: number,
                points: points.to_string(),
                is_sample: test.is_sample(),
            });
        }
    }
    tests
}

fn groups_xml(package: &Package) -> Vec<GroupXml> {
    let mut groups = Vec::new();
    for (number, group) in numbered_groups(package) {
        let needed = numbered_groups(package)
            .filter(|(_, earlier)| group.scoring.needs.contains(&earlier.name));
        groups.push(GroupXml {
            number,
            policy: if is_subtask(group) { "complete-group" } else { "each-test" },
            // Each test of a subtask carries the subtask's points. For `each-test`, ejudge reads
            // this number as the points of each test.
            points: group.tests[0].points.to_string(),
            needs: needed.map(|(number, _)| number).collect(),
        });
    }
    groups
}

/// Returns the names of the headers and modules that the checker and the interactor need.
///
/// ejudge copies only testlib.h and the last resource. So testlib.h goes first, which leaves the
/// last place to another file.
fn resources(package: &Package) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for program in package.judging_programs() {
        for name in needed_files(program)?.into_keys() {
            if name != program.main && !names.contains(&name) {
                names.push(name);
            }
        }
    }
    names.sort_by_key(|name| name != TESTLIB);
    Ok(names)
}

fn solutions_xml(package: &Package) -> Result<Vec<SolutionXml>> {
    let mut solutions = Vec::new();
    for solution in &package.solutions {
        let tag = match solution.verdict() {
            Some(Verdict::Accepted) if solutions.is_empty() => "main",
            Some(Verdict::Accepted) => "accepted",
            Some(Verdict::WrongAnswer) => "wrong-answer",
            Some(Verdict::TimeLimit) => "time-limit-exceeded",
            // There is no tag for a crash.
            _ => "rejected",
        };
        solutions.push(SolutionXml { tag, source: source_xml(&solution.file_name)? });
    }
    Ok(solutions)
}

fn source_xml(file: &str) -> Result<SourceXml> {
    Ok(SourceXml { file: file.into(), kind: language_of(file)?.in_polygon })
}
