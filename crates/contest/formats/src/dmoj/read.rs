//! Reads `init.yml`, and the archive of tests that it names.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use contest_files::{Data, Entry, Folder, natural_order};
use contest_problem::{
    Acceptance, Checker, Comparison, DialogueStyle, Doubt, Grader, GroupName, Input, Interactor,
    JuryProgram, NamedFiles, PartialPoints, PlannedTest, ProblemAsRead, Protocol, Rule, Spacing,
    Test, TestGroup, TestKind,
};
use regex_lite::Regex;
use yaml_rust2::Yaml;

use crate::jury_programs;
use crate::settings::{
    self, inherited, is_set, number, refuse_unknown_keys, refused, words, wrong,
};

const CASE_KEYS: &str = "batched dependencies in out points checker output_limit_length output_prefix_length wall_time_factor";
const ROOT_KEYS: &str = "archive file_io hints interactive memory_limit pretest_test_cases signature_grader \
    test_cases time_limit unbuffered";
const PROGRAM_KEYS: &str = "compiler_time_limit feedback files lang memory_limit type";
const SHIM: &str = "dmoj_checker.py";

pub fn read(folder: &Folder, _: &mut Vec<String>) -> Result<ProblemAsRead> {
    let init = settings::yaml(folder, "init.yml")?;
    refuse_unknown_keys(&init, &format!("{CASE_KEYS} {ROOT_KEYS}"))?;
    let archive = match init["archive"].as_str() {
        Some(name) => Folder::open_archive(folder.file(name)?, |_| true)?,
        None => Folder::new(Vec::new()),
    };
    let cases = &init["test_cases"];
    let listed = cases.as_vec().cloned().map_or_else(|| matched(&archive, cases), Ok)?;
    let pretests =
        init["pretest_test_cases"].as_vec().into_iter().flatten().map(|case| (case, true));
    let mut reader = Reader { folder, archive: &archive, groups: Vec::new(), checker: None };
    for (case, is_pretest) in pretests.chain(listed.iter().map(|case| (case, false))) {
        reader.add(case, &init, is_pretest)?;
    }
    let Reader { mut groups, checker, .. } = reader;
    // A failure that costs no points makes DMOJ skip all that follows.
    let mut always_run = Vec::new();
    let mut gates = Vec::new();
    for group in &mut groups {
        let may_be_skipped = !group.scoring.needs.is_empty();
        group.scoring.needs.extend_from_slice(&always_run);
        group.scoring.gates.clone_from(&gates);
        if group.scoring.points == Some(0.0) {
            if may_be_skipped { &mut gates } else { &mut always_run }.push(group.name.clone());
        }
    }
    let file = |key: &str| init["file_io"][key].as_str().unwrap_or_default();
    let mut problem = ProblemAsRead::new(TestGroup::sum_of(groups));
    let listed = problem.tests.all_tests();
    let is_listed = |file: &Entry| {
        listed.iter().any(|test| matches!(&test.input, Input::Given(Data::WholeLines(own)) if own.name() == file.name()))
    };
    let mut inputs = folder.files().chain(archive.files()).filter(|file| file.extension() == "in");
    let unlisted = inputs.find(|file| !is_listed(file));
    problem.doubts.extend(unlisted.map(|file| Doubt::UnlistedTest(file.path.clone())));
    problem.files = NamedFiles::new(file("input"), file("output"))?;
    problem.checker =
        read_checker(&mut problem.tests, folder, checker.unwrap_or(&init["checker"]))?;
    if is_set(&init["interactive"]) {
        problem.interactor =
            Some(interactor(folder, &init["interactive"], is_set(&init["unbuffered"]))?);
    }
    if is_set(&init["signature_grader"]) {
        problem.graders = graders(folder, &init["signature_grader"])?;
    }
    problem.limits.output =
        number(&[&init], "output_limit_length")?.map(|bytes| (bytes as u64).min(512 << 20));
    let megabytes = number(&[&init], "memory_limit")?.map(|kilobytes| kilobytes / 1024.0);
    settings::set_limits(&mut problem, number(&[&init], "time_limit")?, megabytes)?;
    Ok(problem)
}

struct Reader<'a> {
    folder: &'a Folder,
    archive: &'a Folder,
    groups: Vec<TestGroup<PlannedTest>>,
    /// That of the tests so far. They must all have the same one.
    checker: Option<&'a Yaml>,
}

impl<'a> Reader<'a> {
    fn file(&self, levels: &[&Yaml], key: &str) -> Result<Option<&'a Entry>> {
        let value = inherited(levels, key);
        if !is_set(value) {
            return Ok(None);
        }
        let path = words(value).join(" ");
        let file = self.folder.find(&path).or(self.archive.find(&path));
        let file = file.with_context(|| tr!("no-such-file", file = path))?;
        file.check_readable()?;
        Ok(Some(file))
    }

    /// A case inherits each key from its batch, and then from the root.
    fn test(&mut self, levels: &[&'a Yaml], is_pretest: bool) -> Result<PlannedTest> {
        refuse_unknown_keys(levels[0], CASE_KEYS)?;
        let checker = inherited(levels, "checker");
        ensure!(*self.checker.get_or_insert(checker) == checker, refused("checker (test_cases)"));
        let limit = "output_limit_length";
        let is_common = *inherited(levels, limit) == levels[levels.len() - 1][limit];
        ensure!(is_common, refused("output_limit_length (test_cases)"));
        let input = self.file(levels, "in")?;
        let answer = self.file(levels, "out")?;
        let name =
            input.or(answer).ok_or_else(|| wrong("test_cases"))?.name().trim_end_matches(".in");
        let (kind, name) = match name.strip_prefix("samples-") {
            Some(name) => (TestKind::Sample, name),
            None => (TestKind::Secret, name),
        };
        let data = |file: Option<&Entry>| {
            file.map_or(Data::from(""), |file| Data::WholeLines(file.clone()))
        };
        let points = if is_pretest { 0.0 } else { number(levels, "points")?.unwrap_or(1.0) };
        Ok(Test { points, ..Test::of(kind, name, Input::Given(data(input)), Some(data(answer))) })
    }

    fn add(&mut self, case: &'a Yaml, init: &'a Yaml, is_pretest: bool) -> Result<()> {
        let Some(batch) = case["batched"].as_vec() else {
            let test = self.test(&[case, init], is_pretest)?;
            self.add_alone(test);
            return Ok(());
        };
        refuse_unknown_keys(case, CASE_KEYS)?;
        // DMOJ takes the points away from a pretest that stands alone, but not from a batch of them.
        let mut tests = Vec::new();
        for one in batch {
            tests.push(self.test(&[one, case, init], false)?);
        }
        let position =
            1 + self.groups.iter().filter(|group| group.scoring.rule == Rule::Least).count();
        let points = tests.iter().map(|test| test.points).reduce(f64::min);
        let points = points.ok_or_else(|| wrong("batched"))?;
        let mut group =
            TestGroup::subtask(GroupName::Own(position.to_string()), points, Vec::new());
        group.tests = tests;
        for need in words(&case["dependencies"]) {
            let is_earlier = need.parse().is_ok_and(|need: usize| (1..position).contains(&need));
            ensure!(is_earlier, wrong("dependencies"));
            group.scoring.needs.push(GroupName::Own(need));
        }
        self.groups.push(group);
        Ok(())
    }

    /// Cases of one kind in a row make one group.
    fn add_alone(&mut self, test: PlannedTest) {
        let kind = if test.points > 0.0 {
            GroupName::Tests
        } else if test.is_sample() {
            GroupName::Samples
        } else {
            GroupName::Own("pretests".into())
        };
        let is_alike =
            |group: &TestGroup<PlannedTest>| group.name.to_string().starts_with(&kind.to_string());
        let mut tests = self.groups.pop_if(|last| is_alike(last)).unwrap_or_default().tests;
        tests.push(test);
        let name = match self.groups.iter().filter(|group| is_alike(group)).count() {
            0 => kind,
            earlier => GroupName::Own(format!("{kind} {}", earlier + 1)),
        };
        self.groups.push(TestGroup::test_by_test(name, tests));
    }
}

/// With no list of cases, DMOJ finds them in the archive by the numbers in their names.
fn matched(archive: &Folder, formats: &Yaml) -> Result<Vec<Yaml>> {
    const NUMBERS: &str = r".*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$";
    let text = |text: &str| Yaml::String(text.into());
    let mut batches: BTreeMap<_, (bool, BTreeMap<_, yaml_rust2::yaml::Hash>)> = BTreeMap::new();
    for (key, setting) in [("in", "input_format"), ("out", "output_format")] {
        let own = formats[setting].as_str();
        let pattern = Regex::new(&format!("(?i)^(?:{})", own.unwrap_or(NUMBERS)))
            .map_err(|_| refused(setting))?;
        let is_of_kind = |path: &str| {
            own.is_some() || path.starts_with(key) || path.contains(&format!(".{key}"))
        };
        for file in archive.files().filter(|file| is_of_kind(&file.path.to_lowercase())) {
            let Some(found) = pattern.captures(&file.path) else { continue };
            let part = |name| found.name(name).map(|part| natural_order(part.as_str()).0);
            let case = part("case").ok_or_else(|| wrong(setting))?;
            let (is_batch, cases) =
                batches.entry(part("batch").unwrap_or(case.clone())).or_default();
            *is_batch |= part("batch").is_some();
            cases.entry(case).or_default().insert(text(key), text(&file.path));
        }
    }
    let mut points = formats["case_points"].as_vec().map(|points| points.iter());
    let case = |(is_batch, cases): (bool, BTreeMap<_, yaml_rust2::yaml::Hash>)| {
        if let Some(half) =
            cases.values().find(|files| files.len() < 2).and_then(|files| files.values().next())
        {
            bail!(tr!("test-has-no-answer", file = half.as_str().unwrap_or_default()));
        }
        let batch =
            [(text("batched"), Yaml::Array(cases.values().cloned().map(Yaml::Hash).collect()))];
        let mut case = if is_batch {
            batch.into_iter().collect()
        } else {
            cases.into_values().next().unwrap_or_default()
        };
        if let Some(points) = &mut points {
            case.insert(text("points"), points.next().ok_or_else(|| wrong("case_points"))?.clone());
        }
        Ok(Yaml::Hash(case))
    };
    batches.into_values().map(case).collect()
}

fn read_checker(
    tests: &mut TestGroup<PlannedTest>,
    folder: &Folder,
    setting: &Yaml,
) -> Result<Checker> {
    let name = setting.as_str().or(setting["name"].as_str()).unwrap_or("standard");
    let arguments = &setting["args"];
    if name == "bridged" {
        return bridged(folder, arguments);
    }
    if !name.ends_with(".py") {
        return built_in(name, arguments).map(Checker::Words);
    }
    let mut jury_program = jury_programs::jury_program(folder, name)?;
    let own = std::mem::replace(&mut jury_program.main, SHIM.into());
    jury_program.files.push((SHIM.into(), include_str!("checker.py").into()));
    let arguments = if is_set(arguments) { python(arguments) } else { "{}".into() };
    let mut position = 0;
    let mut batches = 0;
    for group in &mut tests.subgroups {
        let mut batch = 0;
        if group.scoring.rule == Rule::Least {
            batches += 1;
            batch = batches;
            // A result that has not passed ends its batch, whatever its points.
            group.scoring.acceptance = Acceptance::AllButLast;
        }
        for test in &mut group.tests {
            let numbers = [test.points.to_string(), position.to_string(), batch.to_string()];
            test.checker_arguments = [&numbers[..], &[own.clone(), arguments.clone()]].concat();
            position += 1;
        }
    }
    Ok(Checker::Program(jury_program, Protocol::Dmoj))
}

fn built_in(name: &str, arguments: &Yaml) -> Result<Comparison> {
    let lines = Comparison { spacing: Spacing::FilledLines, ..Comparison::default() };
    let error = 10f64.powi(-(number(&[arguments], "precision")?.unwrap_or(6.0) as i32));
    Ok(match (name, arguments["error_mode"].as_str().or(arguments["split_on"].as_str())) {
        ("standard", _) => lines,
        ("identical", _) => Comparison { spacing: Spacing::Exact, ..lines },
        ("floats", None | Some("default")) => lines.within(error),
        ("floatsabs", _) | ("floats", Some("absolute")) => {
            Comparison { absolute_error: Some(error), ..lines }
        }
        ("floatsrel", _) | ("floats", Some("relative")) => {
            Comparison { relative_error: Some(error), ..lines }
        }
        ("unordered", _) | ("sorted", Some("whitespace")) => {
            Comparison { any_order: true, ..Comparison::default() }
        }
        ("sorted", _) => Comparison { any_order: true, ..lines },
        _ => bail!(refused(&format!("checker: {name}"))),
    })
}

fn main_of(folder: &Folder, arguments: &Yaml) -> Result<JuryProgram> {
    let files = words(&arguments["files"]);
    let main = files.iter().find(|file| !file.ends_with(".h"));
    jury_programs::jury_program(folder, main.ok_or_else(|| wrong("files"))?)
}

fn interactor(folder: &Folder, setting: &Yaml, unbuffers_program: bool) -> Result<Interactor> {
    refuse_unknown_keys(setting, &format!("{PROGRAM_KEYS} preprocessing_time unbuffered"))?;
    let is_testlib = match setting["type"].as_str().unwrap_or("default") {
        "default" => false,
        "testlib" => true,
        other => bail!(refused(&format!("type: {other}"))),
    };
    let unbuffers_jury = setting["unbuffered"].is_badvalue() || is_set(&setting["unbuffered"]);
    let style = DialogueStyle::Dmoj { is_testlib, unbuffers_jury, unbuffers_program };
    Ok(Interactor { program: main_of(folder, setting)?, style })
}

/// One entry file serves both C and C++.
fn graders(folder: &Folder, setting: &Yaml) -> Result<Vec<Grader>> {
    refuse_unknown_keys(setting, "allow_main entry header")?;
    let file = |key: &str| folder.file(setting[key].as_str().ok_or_else(|| wrong(key))?);
    let entry = file("entry")?;
    let header = file("header")?;
    ensure!(!header.name().contains(['"', '\n']), wrong("header"));
    let renaming =
        if is_set(&setting["allow_main"]) { "" } else { "#define main main_of_the_solution\n" };
    let grader = |main: &str| {
        let files = vec![
            (main.into(), Data::Raw(entry.clone())),
            (header.name().into(), Data::Raw(header.clone())),
        ];
        Grader {
            prelude: format!("#include \"{}\"\n{renaming}#line 1\n", header.name()),
            symbol: Some("SIGNATURE_GRADER"),
            ..Grader::new(JuryProgram { main: main.into(), files })
        }
    };
    Ok(vec![grader("grader.cpp"), grader("grader.c")])
}

/// A checker that is a program of its own.
fn bridged(folder: &Folder, arguments: &Yaml) -> Result<Checker> {
    refuse_unknown_keys(arguments, &format!("{PROGRAM_KEYS} time_limit"))?;
    let protocol = match arguments["type"].as_str().unwrap_or("default") {
        "default" | "testlib" => Protocol::Testlib(PartialPoints::Points),
        "cms" => Protocol::Cms,
        other => bail!(refused(&format!("type: {other}"))),
    };
    Ok(Checker::Program(main_of(folder, arguments)?, protocol))
}

/// A value as Python writes it.
fn python(value: &Yaml) -> String {
    match value {
        Yaml::Boolean(flag) => if *flag { "True" } else { "False" }.into(),
        Yaml::String(text) => format!("{text:?}"),
        Yaml::Integer(_) | Yaml::Real(_) => words(value).concat(),
        Yaml::Array(items) => {
            format!("[{}]", items.iter().map(python).collect::<Vec<_>>().join(", "))
        }
        Yaml::Hash(keys) => {
            let pairs = keys.iter().map(|(key, value)| python(key) + ": " + &python(value));
            format!("{{{}}}", Vec::from_iter(pairs).join(", "))
        }
        _ => "None".into(),
    }
}
