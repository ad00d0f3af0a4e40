//! Polygon's package format, which ejudge and CMS import too.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use contest_problem::folder::Folder;
use contest_problem::{
    Acceptance, Checker, Comparison, Data, Helper, Lang, NamedFiles, PartialPoints, Problem,
    Protocol, Recipe, Rule, SAMPLES, Spacing, TESTS, Test, TestGroup, Verdict, tr,
};

use crate::package::{Entries, Package, is_subtask};
use crate::settings::{self, amount, group_name, refused, wrong};
use crate::statement::{html, latex};
use crate::xml::{self, Element, attribute, element, with_text};
use crate::{cms, helpers};

const CMS_HEADING: &str =
    "# For CMS. Each pair is the points for a run of tests that must all pass, and its length.";

pub fn read(folder: &Folder, _: &mut Vec<String>) -> Result<Problem> {
    let root = xml::read(folder, "problem.xml")?;
    let judging = |name| xml::first(&root, "judging").and_then(|judging| attribute(judging, name));
    ensure!(
        xml::first(&root, "interactor").is_none()
            && judging("run-count").is_none_or(|count| count == "1"),
        settings::interactive()
    );
    ensure!(
        xml::all(&root, "stage").iter().all(|stage| attribute(stage, "name") != Some("compile")),
        refused("<stage name=\"compile\">")
    );
    let set = xml::all(&root, "testset")
        .into_iter()
        .find(|set| attribute(set, "name") == Some("tests"))
        .ok_or_else(|| wrong("<testset>"))?;
    let tests = read_tests(folder, &root, set)?;
    let conf = folder.text("files/cms_conf.py")?.filter(|conf| !conf.starts_with(CMS_HEADING));
    let has_points = tests.iter().any(|test| test.0.points > 0.0)
        || xml::all(set, "group").iter().any(|group| attribute(group, "points").is_some());
    let for_cms =
        conf.filter(|_| !has_points).map(|conf| cms::scoring_in(&conf)).transpose()?.flatten();
    let partial = match judging("treat-points-from-checker-as-percent") {
        _ if for_cms.is_some() => PartialPoints::OutOf(1.0),
        Some("true") => PartialPoints::OutOf(100.0),
        _ => PartialPoints::Points,
    };
    let tests = match for_cms {
        Some((kind, parameters)) => {
            cms::scored(tests.into_iter().map(|test| test.0).collect(), &kind, &parameters)?
        }
        None => read_groups(set, tests)?,
    };
    let lacks_answers =
        tests.all_tests().iter().any(|test| matches!(test.answer, Data::ToBeMade(_)));
    let main = xml::all(&root, "solution")
        .into_iter()
        .find(|solution| attribute(solution, "tag") == Some("main"));
    let names = xml::all(&root, "name");
    let files = NamedFiles::new(
        judging("input-file").unwrap_or_default(),
        judging("output-file").unwrap_or_default(),
    )?;
    let mut problem = Problem {
        title: names.first().and_then(|name| attribute(name, "value")).map(String::from),
        checker: read_checker(folder, &root, partial)?,
        solution: main
            .and_then(source_of)
            .filter(|_| lacks_answers)
            .map(|path| helpers::helper(folder, path))
            .transpose()?,
        solution_files: files.clone(),
        files,
        ..Problem::with_tests(tests)
    };
    let limit = |tag| amount(&setting(set, tag)?, tag);
    settings::set_limits(
        &mut problem,
        Some(limit("time-limit")? / 1000.0),
        Some(limit("memory-limit")? / f64::from(1 << 20)),
    )?;
    Ok(problem)
}

fn setting(set: &Element, tag: &str) -> Result<String> {
    Ok(xml::first(set, tag).and_then(Element::get_text).ok_or_else(|| wrong(tag))?.trim().into())
}

fn source_of(program: &Element) -> Option<&str> {
    attribute(xml::first(program, "source")?, "path")
}

/// Each test, and the name of the group that it scores in.
fn read_tests<'a>(
    folder: &Folder,
    root: &Element,
    set: &'a Element,
) -> Result<Vec<(Test, &'a str)>> {
    let (listed, mut tests, mut generators) =
        (xml::all(set, "test"), Vec::new(), Vec::<(String, Arc<Helper>)>::new());
    for index in 0..amount(&setting(set, "test-count")?, "test-count")? as usize {
        let own = |name| listed.get(index).and_then(|test| attribute(test, name));
        let [input, answer] = ["input-path-pattern", "answer-path-pattern"]
            .map(|tag| numbered(&setting(set, tag)?, index + 1).ok_or_else(|| wrong(tag)));
        let path = input?;
        let answer = folder.find(&answer?).map_or(Ok(Data::ToBeMade(Recipe::Solved)), Data::of)?;
        let input = match (folder.find(&path), own("cmd").and_then(shlex::split).as_deref()) {
            (Some(file), _) => Data::of(file)?,
            (None, Some([name, arguments @ ..])) => {
                if generators.iter().all(|(known, _)| known != name) {
                    let is_it = |path: &&str| {
                        path.rsplit('/')
                            .next()
                            .and_then(|file| file.rsplit_once('.'))
                            .is_some_and(|(stem, _)| stem == name.trim_end_matches(".exe"))
                    };
                    let source =
                        xml::all(root, "executable").into_iter().filter_map(source_of).find(is_it);
                    generators.push((
                        name.clone(),
                        Arc::new(helpers::helper(
                            folder,
                            source.with_context(|| tr!("helper-has-no-source", file = name))?,
                        )?),
                    ));
                }
                let generator = generators
                    .iter()
                    .find(|(known, _)| known == name)
                    .map(|(_, helper)| helper.clone())
                    .context("no generator")?;
                let arguments = arguments.iter().take_while(|word| *word != ">").cloned().collect();
                Data::ToBeMade(Recipe::Generated {
                    generator,
                    arguments,
                    number: own("from-file").map(String::from),
                })
            }
            _ => anyhow::bail!(tr!("no-such-file", file = path)),
        };
        let points = own("points").map_or(Ok(0.0), |points| amount(points, "points"))?;
        let group = group_name(own("group").unwrap_or(TESTS));
        let row = if own("sample") == Some("true") && points == 0.0 { SAMPLES } else { group };
        tests.push((
            Test {
                points,
                ..Test::new(row, path.rsplit('/').next().unwrap_or_default(), input, answer)
            },
            group,
        ));
    }
    Ok(tests)
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
    Some(format!("{before}{number:0width$}{after}"))
}

fn read_groups(set: &Element, tests: Vec<(Test, &str)>) -> Result<TestGroup> {
    let mut groups: Vec<TestGroup> = Vec::new();
    for (test, name) in tests {
        match groups.iter_mut().find(|group| group.name == name) {
            Some(group) => group.tests.push(test),
            None => groups.push(TestGroup {
                name: name.into(),
                tests: vec![test],
                ..TestGroup::default()
            }),
        }
    }
    for group in &mut groups {
        group.points = TestGroup::test_by_test("", group.tests.clone()).points;
        let Some(own) = xml::all(set, "group")
            .into_iter()
            .find(|own| attribute(own, "name").map(group_name) == Some(&group.name))
        else {
            continue;
        };
        group.needs = xml::all(own, "dependency")
            .into_iter()
            .filter_map(|need| Some(group_name(attribute(need, "group")?).into()))
            .collect();
        match attribute(own, "points-policy") {
            None | Some("each-test") => {}
            Some("complete-group") => {
                group.points = attribute(own, "points")
                    .map(|points| amount(points, "points"))
                    .transpose()?
                    .or(group.points);
                (group.rule, group.acceptance) = (Rule::Product, Acceptance::Every);
            }
            Some(policy) => return Err(refused(policy)),
        }
    }
    Ok(TestGroup::sum_of(groups))
}

fn read_checker(folder: &Folder, root: &Element, partial: PartialPoints) -> Result<Checker> {
    let Some(checker) = xml::first(root, "checker") else {
        return Ok(Checker::Words(Comparison::default()));
    };
    let words = Comparison { skips_byte_order_mark: true, ..Comparison::default() };
    let name = attribute(checker, "name")
        .and_then(|name| name.strip_prefix("std::")?.strip_suffix(".cpp"));
    Ok(Checker::Words(match name.unwrap_or_default() {
        "wcmp" | "ncmp" | "icmp" | "hcmp" | "caseicmp" | "casencmp" | "casewcmp" => words,
        "yesno" | "nyesno" => Comparison { ignores_case: true, ..words },
        "lcmp" => Comparison { spacing: Spacing::Lines, ..words },
        "fcmp" => Comparison { spacing: Spacing::ExactLines, ..words },
        "uncmp" => Comparison { any_order: true, ..words },
        "rcmp4" => words.within(1e-4),
        "rcmp6" | "dcmp" => words.within(1e-6),
        "rcmp9" => words.within(1e-9),
        "rcmp" | "acmp" => Comparison { absolute_error: Some(1.5e-6), ..words },
        "rncmp" => Comparison { absolute_error: Some(1.5e-5), ..words },
        _ => {
            let copy = xml::first(checker, "copy").and_then(|copy| attribute(copy, "path"));
            let path =
                source_of(checker).into_iter().chain(copy).find(|path| folder.find(path).is_some());
            let path = path.with_context(|| {
                tr!("helper-has-no-source", file = source_of(checker).unwrap_or("<checker>"))
            })?;
            match comparison_of(&folder.text(path)?.unwrap_or_default()) {
                Some(how) => how,
                None => {
                    return Ok(Checker::Program(
                        helpers::helper(folder, path)?,
                        Protocol::Testlib(partial),
                    ));
                }
            }
        }
    }))
}

/// Our own checker, set up to compare in this way.
pub(crate) fn own_checker(how: &Comparison) -> Helper {
    let source = include_str!("check.cpp")
        .replace("TOLERANCE = -1", &format!("TOLERANCE = {:e}", how.absolute_error.unwrap_or(-1.0)))
        .replace("IGNORES_CASE = false", &format!("IGNORES_CASE = {}", how.ignores_case));
    Helper { main: "check.cpp".into(), files: vec![("check.cpp".into(), source.into())] }
}

/// How a checker compares, if it is ours and nobody has edited it. That saves needing a compiler.
/// Any other is built, so an edit to `check.cpp` leaves older packages readable all the same.
fn comparison_of(source: &str) -> Option<Comparison> {
    /// A hash of the checker that the second release wrote.
    const RELEASED: u64 = 0x99a9_68b0_51ca_734d;
    let source = source.replace("\r\n", "\n");
    let error = source
        .split_once("TOLERANCE = ")
        .and_then(|(_, rest)| rest.split_once(';')?.0.parse().ok())
        .filter(|&error: &f64| error >= 0.0);
    let how = Comparison {
        ignores_case: source.contains("IGNORES_CASE = true"),
        absolute_error: error,
        relative_error: error,
        ..Comparison::default()
    };
    let hash = source
        .bytes()
        .fold(0u64, |hash, byte| hash.wrapping_mul(0x100_0000_01b3).wrapping_add(byte.into()));
    (hash == RELEASED || own_checker(&how).source()?.text() == source).then_some(how)
}

/// The label and the files of each problem that `contest.xml` lists.
pub(crate) fn contest(folder: &Folder) -> Result<Vec<(String, Folder)>> {
    let problem = |problem: &Element| {
        let (label, url) = attribute(problem, "index")
            .zip(attribute(problem, "url"))
            .ok_or_else(|| wrong("<problem>"))?;
        let name = url.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        Ok((label.to_uppercase(), folder.below(&format!("problems/{name}"))))
    };
    xml::all(&xml::read(folder, "contest.xml")?, "problem").into_iter().map(problem).collect()
}

pub fn write(package: &Package) -> Result<Entries> {
    let checker = match &package.problem.checker {
        Checker::Words(how) => own_checker(how),
        Checker::Program(helper, _) => helper.clone(),
    };
    let mut entries =
        Entries::from([("problem.xml".into(), xml::write(&problem_xml(package, &checker.main))?)]);
    let mut add = |path: String, bytes: Vec<u8>| entries.insert(path, bytes);
    add(checker.main.clone(), checker.files[0].1.bytes()?);
    for (name, data) in checker.files.iter().filter(|(name, _)| {
        *name == checker.main || name.starts_with("testlib.") || name.ends_with(".h")
    }) {
        add(format!("files/{name}"), data.bytes()?);
    }
    add("files/cms_conf.py".into(), cms_settings(package).into());
    for (test, number) in package.samples.iter().chain(package.tests()).zip(1..) {
        add(format!("tests/{number:02}"), test.input.bytes()?);
        add(format!("tests/{number:02}.a"), test.answer.bytes()?);
    }
    for statement in &package.statements {
        let language = language(statement.lang());
        add(format!("statements/{language}/problem.tex"), latex::polygon(statement).into());
        add(
            format!("statements/.html/{language}/problem.html"),
            html::page(std::slice::from_ref(statement)).into(),
        );
        for (sample, number) in package.samples.iter().zip(1..) {
            add(format!("statements/{language}/example.{number:02}"), sample.input.bytes()?);
            add(format!("statements/{language}/example.{number:02}.a"), sample.answer.bytes()?);
        }
    }
    entries.extend(
        package
            .programs
            .iter()
            .map(|program| (format!("solutions/{}", program.file_name), program.source.clone())),
    );
    Ok(entries)
}

fn language(lang: Lang) -> &'static str {
    match lang {
        Lang::En => "english",
        Lang::Ru => "russian",
        Lang::Kk => "kazakh",
    }
}

/// CMS ignores `points`, and would share 100 evenly among all tests, the samples too.
fn cms_settings(package: &Package) -> String {
    let runs = |group: &TestGroup| match is_subtask(group) {
        true => vec![(group.points.unwrap_or(0.0), group.tests.len())],
        false => group.tests.iter().map(|test| (test.points, 1)).collect(),
    };
    let runs: Vec<_> = if package.is_scored {
        package.groups.iter().flat_map(runs).collect()
    } else {
        vec![(100.0, package.tests().count())]
    };
    let runs = [(0.0, package.samples.len())].into_iter().chain(runs).filter(|run| run.1 > 0);
    let runs: Vec<String> = runs.map(|(points, count)| format!("[{points}, {count}]")).collect();
    format!(
        "{CMS_HEADING}\ndatasets = {{\"tests\": {{\"score_type\": \"GroupMin\", \"score_type_parameters\": [{}]}}}}\n",
        runs.join(", ")
    )
}

fn problem_xml(package: &Package, checker: &str) -> Element {
    let problem = package.problem;
    let languages = || package.statements.iter().map(|one| (language(one.lang()), &*one.title));
    let titles =
        languages().chain(package.statements.is_empty().then_some(("english", package.title())));
    let names = titles
        .map(|(language, title)| element("name", &[("language", language), ("value", title)], []));
    let statements = languages().flat_map(|(language, _)| {
        let kinds = [
            (format!("statements/{language}/problem.tex"), "application/x-tex"),
            (format!("statements/.html/{language}/problem.html"), "text/html"),
        ];
        kinds.map(|(path, kind)| {
            element(
                "statement",
                &[("charset", "UTF-8"), ("language", language), ("path", &path), ("type", kind)],
                [],
            )
        })
    });
    let solutions = package.programs.iter().enumerate().map(|(index, program)| {
        let tag = match program.verdict() {
            Verdict::Accepted if index == 0 => "main",
            Verdict::Accepted => "accepted",
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::TimeLimit => "time-limit-exceeded",
            // There is no tag for a crash.
            _ => "rejected",
        };
        element("solution", &[("tag", tag)], [source(&format!("solutions/{}", program.file_name))])
    });
    let checker = element(
        "checker",
        &[("type", "testlib")],
        [source(&format!("files/{checker}")), element("copy", &[("path", checker)], [])],
    );
    let [input, output] = [&problem.files.input, &problem.files.output]
        .map(|name| name.as_deref().unwrap_or_default());
    let parts = [
        element("names", &[], names),
        element("statements", &[], statements),
        element("judging", &[("input-file", input), ("output-file", output)], [test_set(package)]),
        element("assets", &[], [checker, element("solutions", &[], solutions)]),
    ];
    element("problem", &[("revision", "1"), ("short-name", &problem.name)], parts)
}

fn source(path: &str) -> Element {
    let kind = match path.rsplit('.').next() {
        Some("c") => "c.gcc",
        Some("cs") => "csharp.mono",
        Some("go") => "go",
        Some("java") => "java11",
        Some("js") => "js",
        Some("pas" | "pp" | "dpr") => "pas.fpc",
        Some("py" | "py3") => "python.3",
        Some("rs") => "rust",
        _ => "cpp.g++17",
    };
    element("source", &[("path", path), ("type", kind)], [])
}

fn test_set(package: &Package) -> Element {
    // ejudge's scorer takes only numbers as the names of groups. The samples are group 0.
    let samples = TestGroup::unscored(SAMPLES, package.samples.clone());
    let all: Vec<&TestGroup> = [&samples].into_iter().chain(&package.groups).collect();
    let mut tests = Vec::new();
    let mut groups = Vec::new();
    for (number, group) in all.iter().enumerate().filter(|(_, group)| !group.tests.is_empty()) {
        let number = number.to_string();
        for (at, test) in group.tests.iter().enumerate() {
            // The tests of a subtask add up to its points, which are on its last one.
            let points = if is_subtask(group) && at + 1 < group.tests.len() {
                "0".into()
            } else {
                test.points.to_string()
            };
            let name = test.full_name();
            let mut attributes = vec![("description", &*name), ("method", "manual")];
            attributes.extend(
                [("group", &*number), ("points", &*points)]
                    .into_iter()
                    .filter(|_| package.is_scored),
            );
            attributes.extend((test.group == SAMPLES).then_some(("sample", "true")));
            tests.push(element("test", &attributes, []));
        }
        let needed = all
            .iter()
            .enumerate()
            .filter(|(_, other)| group.needs.contains(&other.name) && !other.tests.is_empty());
        let needs: Vec<_> = needed
            .map(|(number, _)| element("dependency", &[("group", &number.to_string())], []))
            .collect();
        // For `each-test`, ejudge reads `points` as those of each test, and without it pays none.
        let policy = if is_subtask(group) { "complete-group" } else { "each-test" };
        let points = group.tests[0].points.to_string();
        let attributes = [
            ("feedback-policy", "complete"),
            ("name", &number),
            ("points", &points),
            ("points-policy", policy),
        ];
        groups.push(element(
            "group",
            &attributes,
            (!needs.is_empty()).then(|| element("dependencies", &[], needs)),
        ));
    }
    let limits = package.problem.limits;
    let settings = [
        with_text("time-limit", limits.time.as_millis()),
        with_text("memory-limit", limits.memory),
        with_text("test-count", tests.len()),
        with_text("input-path-pattern", "tests/%02d"),
        with_text("answer-path-pattern", "tests/%02d.a"),
        element("tests", &[], tests),
    ];
    element(
        "testset",
        &[("name", "tests")],
        settings.into_iter().chain(package.is_scored.then(|| element("groups", &[], groups))),
    )
}
