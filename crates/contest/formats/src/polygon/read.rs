//! Reads `problem.xml` and `contest.xml`.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use contest_files::{Data, Folder};
use contest_problem::{
    Acceptance, Checker, Comparison, DialogueStyle, Doubt, Example, Expected, Grader, GroupName,
    Input, Interactor, JuryProgram, NamedFiles, PartialPoints, PlannedTest, ProblemAsRead,
    Protocol, Rule, Spacing, Test, TestGroup, TestKind, Verdict,
};

use crate::settings::{self, amount, refused, wrong};
use crate::xml::{self, Element, attribute};
use crate::{cms, jury_programs};

/// The elements that bear on a mark, each with the children and the attributes that it may have.
const KNOWN: [(&str, &str, &str); 7] = [
    (
        "problem",
        "assets checker documents executable files interactor judging materials names properties \
         solution solutions statements stresses tags testset tutorials",
        "revision short-name url",
    ),
    (
        "judging",
        "testset",
        "cpu-name cpu-speed input-file output-file run-count treat-points-from-checker-as-percent",
    ),
    (
        "testset",
        "answer-path-pattern groups input-path-pattern memory-limit output-path-pattern test-count tests time-limit",
        "name",
    ),
    ("test", "", "cmd description from-file group method points sample testset verdict"),
    ("group", "dependencies", "feedback-policy name points points-policy"),
    ("assets", "asset checker interactor programs solution solutions validator validators", ""),
    ("checker", "binary copy source testset", "name type"),
];

pub fn read(folder: &Folder, _: &mut Vec<String>) -> Result<ProblemAsRead> {
    let root = xml::read(folder, "problem.xml")?;
    let judging = |name| xml::first(&root, "judging").and_then(|judging| attribute(judging, name));
    ensure!(judging("run-count").is_none_or(|count| count == "1"), refused("run-count"));
    ensure!(xml::find(&root, "tag", "value", "run-twice").is_none(), refused("run-twice"));
    for (tag, children, attributes) in KNOWN {
        for element in xml::all(&root, tag).into_iter().chain((root.name == tag).then_some(&root)) {
            xml::refuse_unknown(element, children, attributes)?;
        }
    }
    // A checker and a validator have tests of their own.
    let set = xml::find(xml::first(&root, "judging").unwrap_or(&root), "testset", "name", "tests")
        .ok_or_else(|| wrong("<testset>"))?;
    let mut tests = read_tests(folder, &root, set)?;
    name_groups_to_checker(folder, &root, set, &mut tests)?;
    let count = tests.len();
    let lacks_answers = tests.iter().any(|test| test.answer.is_none());
    let has_points = tests.iter().any(|test| test.points > 0.0)
        || xml::all(set, "group").iter().any(|group| attribute(group, "points").is_some());

    let conf = folder.text(cms::SETTINGS_PATH)?.unwrap_or_default();
    let for_cms = if has_points || conf.starts_with(cms::UNSCORED_MARK) {
        None
    } else {
        cms::scoring_in(&conf)?
    };
    let (tests, partial) = match (for_cms, judging("treat-points-from-checker-as-percent")) {
        (Some((kind, parameters)), _) => {
            (cms::scored(tests, &kind, &parameters)?, PartialPoints::OutOf(1.0))
        }
        (None, Some("true")) => (read_groups(set, tests, true)?, PartialPoints::OutOf(100.0)),
        (None, _) => (read_groups(set, tests, false)?, PartialPoints::Points),
    };

    let mut problem = ProblemAsRead::new(tests);
    problem.title =
        xml::first(&root, "name").and_then(|name| attribute(name, "value")).map(String::from);
    problem.checker = read_checker(folder, &root, partial)?;
    let [input, output] = ["input-file", "output-file"].map(|key| judging(key).unwrap_or_default());
    problem.files = NamedFiles::new(input, output)?;
    if let Some(interactor) = xml::first(&root, "interactor") {
        let path = source_of(interactor)
            .with_context(|| tr!("helper-has-no-source", file = "<interactor>"))?;
        let program = jury_programs::jury_program(folder, path)?;
        problem.interactor = Some(Interactor { program, style: DialogueStyle::Testlib });
        // With an interactor, the names of files are those of its own two.
        problem.files = NamedFiles::default();
    }
    problem.graders = graders(folder, &root)?;
    problem.solution_files = problem.files.clone();
    problem.states_max_score = problem.full_score().is_some();
    problem.examples = examples(folder, &root);
    if lacks_answers
        && let Some(path) = xml::find(&root, "solution", "tag", "main").and_then(source_of)
    {
        let mut solution = jury_programs::jury_program(folder, path)?;
        // Polygon runs it on Windows, where this is the format of a `long long`.
        if let Some(text) = folder.text(path)?.filter(|text| text.contains("%I64")) {
            solution.files[0].1 = text.replace("%I64", "%ll").into();
        }
        problem.solution = Some(solution);
    }
    let next = numbered(&setting(set, "input-path-pattern")?, count + 1).unwrap_or_default();
    problem.doubts.extend(folder.find(&next).map(|file| Doubt::UnlistedTest(file.path.clone())));
    let limit = |tag| amount(&setting(set, tag)?, tag);
    let megabytes = limit("memory-limit")? / f64::from(1 << 20);
    settings::set_limits(&mut problem, Some(limit("time-limit")? / 1000.0), Some(megabytes))?;
    Ok(problem)
}

/// They are the resources that are compiled with a solution.
fn graders(folder: &Folder, root: &Element) -> Result<Vec<Grader>> {
    let mut files = Vec::new();
    for file in xml::all(root, "file") {
        if xml::find(file, "asset", "name", "solution").is_some() {
            let is_run = xml::find(file, "stage", "name", "run").is_some();
            ensure!(!is_run, refused("<stage name=\"run\">"));
            files.push(folder.file(attribute(file, "path").unwrap_or_default())?);
        }
    }
    let graders = jury_programs::graders(&files)?;
    // The files of a language that we do not run bear on no program of ours, but a header does.
    let has_header = files.iter().any(|file| ["h", "hpp"].contains(&&*file.extension()));
    ensure!(!has_header || !graders.is_empty(), refused("<stage name=\"compile\">"));
    Ok(graders)
}

fn examples(folder: &Folder, root: &Element) -> Vec<Example> {
    use Verdict::{Accepted, MemoryLimit, TimeLimit, WrongAnswer};
    let example = |solution: &Element| {
        let verdicts = match attribute(solution, "tag")? {
            "main" | "accepted" => vec![Accepted],
            "wrong-answer" | "presentation-error" => vec![WrongAnswer],
            "time-limit-exceeded" => vec![TimeLimit],
            "memory-limit-exceeded" => vec![MemoryLimit],
            "time-limit-exceeded-or-accepted" => vec![TimeLimit, Accepted],
            "time-limit-exceeded-or-memory-limit-exceeded" => vec![TimeLimit, MemoryLimit],
            "rejected" => Verdict::FAILURES.into(),
            _ => return None,
        };
        jury_programs::example(folder, source_of(solution)?, Expected::Verdicts(verdicts)).ok()
    };
    xml::all(root, "solution").into_iter().filter_map(example).collect()
}

/// Old versions of testlib refuse these arguments, so only a checker that asks for them gets them.
fn name_groups_to_checker(
    folder: &Folder,
    root: &Element,
    set: &Element,
    tests: &mut [PlannedTest],
) -> Result<()> {
    let Some(path) = xml::first(root, "checker").and_then(source_of) else { return Ok(()) };
    let source = folder.text(path)?.unwrap_or_default();
    let words = ["checker.group", "checker.testset", "--group", "--testset"];
    if words.iter().any(|word| source.contains(word)) {
        let listed = xml::all(set, "test");
        for (index, test) in tests.iter_mut().enumerate() {
            test.checker_arguments = vec!["--testset".into(), "tests".into()];
            if let Some(group) = listed.get(index).and_then(|test| attribute(test, "group")) {
                test.checker_arguments.extend(["--group".into(), group.into()]);
            }
        }
    }
    Ok(())
}

fn setting(set: &Element, tag: &str) -> Result<String> {
    Ok(xml::first(set, tag).and_then(Element::get_text).ok_or_else(|| wrong(tag))?.trim().into())
}

fn source_of(program: &Element) -> Option<&str> {
    attribute(xml::first(program, "source")?, "path")
}

fn read_tests(folder: &Folder, root: &Element, set: &Element) -> Result<Vec<PlannedTest>> {
    let listed = xml::all(set, "test");
    let mut tests = Vec::new();
    let mut generators = HashMap::new();
    for index in 0..amount(&setting(set, "test-count")?, "test-count")? as usize {
        let own = |name| listed.get(index).and_then(|test| attribute(test, name));
        let path_by = |tag| numbered(&setting(set, tag)?, index + 1).ok_or_else(|| wrong(tag));
        let path = path_by("input-path-pattern")?;
        let answer = folder.find(&path_by("answer-path-pattern")?).map(Data::of).transpose()?;
        let input = match (folder.find(&path), own("cmd").and_then(shlex::split).as_deref()) {
            (Some(file), _) => Input::Given(Data::of(file)?),
            (None, Some([name, arguments @ ..])) => {
                if !generators.contains_key(name) {
                    generators.insert(name.clone(), Arc::new(generator(folder, root, name)?));
                }
                Input::Generated {
                    generator: generators[name].clone(),
                    arguments: arguments.iter().take_while(|word| *word != ">").cloned().collect(),
                    file: own("from-file").map(String::from),
                }
            }
            _ => bail!(tr!("no-such-file", file = path)),
        };
        let points = own("points").map_or(Ok(0.0), |points| amount(points, "points"))?;
        let is_sample = own("sample") == Some("true") && points == 0.0;
        let kind = if is_sample { TestKind::Sample } else { TestKind::Secret };
        let name = path.rsplit('/').next().unwrap_or_default();
        tests.push(Test { points, ..Test::of(kind, name, input, answer) });
    }
    Ok(tests)
}

/// A command names a generator by the stem of its source.
fn generator(folder: &Folder, root: &Element, name: &str) -> Result<JuryProgram> {
    let is_it = |path: &&str| {
        let file = path.rsplit('/').next().unwrap_or_default();
        file.rsplit_once('.').is_some_and(|(stem, _)| stem == name.trim_end_matches(".exe"))
    };
    let source = xml::all(root, "executable").into_iter().filter_map(source_of).find(is_it);
    jury_programs::jury_program(
        folder,
        source.with_context(|| tr!("helper-has-no-source", file = name))?,
    )
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
    Some(format!("{before}{number:0width$}{after}"))
}

/// `is_per_cent` is whether the checker's points are per cent of a test's.
fn read_groups(
    set: &Element,
    tests: Vec<PlannedTest>,
    is_per_cent: bool,
) -> Result<TestGroup<PlannedTest>> {
    let listed = xml::all(set, "test");
    let mut sorted: Vec<(GroupName, Vec<PlannedTest>)> = Vec::new();
    for (index, test) in tests.into_iter().enumerate() {
        let name = match listed.get(index).and_then(|test| attribute(test, "group")) {
            None | Some("") if test.is_sample() => GroupName::Samples,
            None | Some("") => GroupName::Tests,
            Some(name) => GroupName::Own(name.into()),
        };
        match sorted.iter_mut().find(|(other, _)| *other == name) {
            Some((_, tests)) => tests.push(test),
            None => sorted.push((name, vec![test])),
        }
    }
    let mut groups = Vec::new();
    for (name, tests) in sorted {
        let mut group = TestGroup::test_by_test(name, tests);
        if let GroupName::Own(name) = &group.name
            && let Some(own) = xml::find(set, "group", "name", name)
        {
            read_policy(&mut group, own, is_per_cent)?;
        }
        groups.push(group);
    }
    name_the_samples(&mut groups);
    Ok(TestGroup::sum_of(groups))
}

fn read_policy(group: &mut TestGroup<PlannedTest>, own: &Element, is_per_cent: bool) -> Result<()> {
    group.scoring.is_capped_by_needs = is_per_cent;
    let needs = xml::all(own, "dependency").into_iter().filter_map(|need| attribute(need, "group"));
    group.scoring.needs = needs.map(|name| GroupName::Own(name.into())).collect();
    match attribute(own, "points-policy") {
        None | Some("each-test") => {}
        Some("complete-group") => {
            if let Some(points) = attribute(own, "points") {
                group.scoring.points = Some(amount(points, "points")?);
            }
            if is_per_cent {
                // The group earns its points times its lowest share.
                for test in &mut group.tests {
                    test.points = group.scoring.points.unwrap_or(0.0);
                }
                group.scoring.rule = Rule::Least;
            } else {
                group.scoring.rule = Rule::Product;
                group.scoring.acceptance = Acceptance::Every;
            }
        }
        Some(policy) => bail!(refused(policy)),
    }
    Ok(())
}

/// The first group that holds only samples, and no points, is shown as the samples.
fn name_the_samples(groups: &mut [TestGroup<PlannedTest>]) {
    let is_it = |group: &&mut TestGroup<PlannedTest>| {
        group.scoring.points == Some(0.0) && group.tests.iter().all(Test::is_sample)
    };
    let Some(samples) = groups.iter_mut().find(is_it) else { return };
    let old_name = std::mem::replace(&mut samples.name, GroupName::Samples);
    for need in groups.iter_mut().flat_map(|group| &mut group.scoring.needs) {
        if *need == old_name {
            *need = GroupName::Samples;
        }
    }
}

fn read_checker(folder: &Folder, root: &Element, partial: PartialPoints) -> Result<Checker> {
    let Some(checker) = xml::first(root, "checker") else {
        return Ok(Checker::Words(Comparison::default()));
    };
    if let Some(how) = attribute(checker, "name").and_then(standard_checker) {
        return Ok(Checker::Words(how));
    }
    let copy = xml::first(checker, "copy").and_then(|copy| attribute(copy, "path"));
    let path = source_of(checker).into_iter().chain(copy).find(|path| folder.find(path).is_some());
    let path = path.with_context(|| {
        tr!("helper-has-no-source", file = source_of(checker).unwrap_or("<checker>"))
    })?;
    let protocol = if attribute(checker, "type") == Some("cms") {
        Protocol::Cms
    } else {
        Protocol::Testlib(partial)
    };
    Ok(Checker::Program(jury_programs::jury_program(folder, path)?, protocol))
}

/// Those that come with testlib need no compiler.
fn standard_checker(name: &str) -> Option<Comparison> {
    let words = Comparison { is_testlib_standard: true, ..Comparison::default() };
    let one_word = Comparison { reads_one_word: true, ..words };
    Some(match name.strip_prefix("std::")?.strip_suffix(".cpp")? {
        "wcmp" | "ncmp" | "hcmp" | "caseicmp" | "casencmp" | "casewcmp" => words,
        "icmp" => one_word,
        "yesno" => Comparison { ignores_case: true, ..one_word },
        "nyesno" => Comparison { ignores_case: true, ..words },
        "lcmp" => Comparison { spacing: Spacing::Lines, ..words },
        "fcmp" => Comparison { spacing: Spacing::ExactLines, ..words },
        "uncmp" => Comparison { any_order: true, ..words },
        "rcmp4" => words.within(1e-4),
        "rcmp6" => words.within(1e-6),
        "dcmp" => one_word.within(1e-6),
        "rcmp9" => words.within(1e-9),
        "rcmp" | "acmp" => Comparison { absolute_error: Some(1.5e-6), ..one_word },
        "rncmp" => Comparison { absolute_error: Some(1.5e-5), ..words },
        _ => return None,
    })
}

/// The label and the files of each problem that `contest.xml` lists.
pub fn contest(folder: &Folder) -> Result<Vec<(String, Folder)>> {
    let mut problems = Vec::new();
    for problem in xml::all(&xml::read(folder, "contest.xml")?, "problem") {
        let (Some(label), Some(url)) = (attribute(problem, "index"), attribute(problem, "url"))
        else {
            bail!(wrong("<problem>"));
        };
        let name = url.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        problems.push((label.to_uppercase(), folder.below(&format!("problems/{name}"))));
    }
    Ok(problems)
}
