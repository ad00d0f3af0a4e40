//! A problem's folder for DMOJ's judge.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use contest_problem::folder::Folder;
use contest_problem::{
    Checker, Comparison, Data, NamedFiles, PartialPoints, Problem, Protocol, SAMPLES, Spacing,
    TESTS, Test, TestGroup, tr,
};
use regex_lite::Regex;
use yaml_rust2::Yaml;

use crate::helpers;
use crate::package::{Entries, Package, is_subtask};
use crate::settings::{
    self, inherited, is_set, number, refuse_unknown_keys, refused, words, wrong,
};
use crate::statement::html;

const CASE_KEYS: &str = "batched dependencies in out points checker output_limit_length output_prefix_length wall_time_factor";
const ROOT_KEYS: &str =
    "archive file_io hints memory_limit pretest_test_cases test_cases time_limit unbuffered";
const SHIM: &str = "dmoj_checker.py";

pub fn read(folder: &Folder, _: &mut Vec<String>) -> Result<Problem> {
    let init = settings::yaml(folder, "init.yml")?;
    ensure!(!is_set(&init["interactive"]), settings::interactive());
    refuse_unknown_keys(&init, &format!("{CASE_KEYS} {ROOT_KEYS}"))?;
    let open = |name: &str| {
        Folder::open_zip(folder.find(name).with_context(|| tr!("no-such-file", file = name))?)
    };
    let archive =
        init["archive"].as_str().map(open).transpose()?.unwrap_or(Folder::new(Vec::new()));
    let listed = init["test_cases"]
        .as_vec()
        .cloned()
        .map_or_else(|| matched(&archive, &init["test_cases"]), Ok)?;
    let pretests =
        init["pretest_test_cases"].as_vec().into_iter().flatten().map(|case| (case, true));
    let mut reader = Reader { folder, archive: &archive, groups: Vec::new(), checker: None };
    for (case, is_pretest) in pretests.chain(listed.iter().map(|case| (case, false))) {
        reader.add(case, &init, is_pretest)?;
    }
    let Reader { mut groups, checker, .. } = reader;
    // A failure that costs no points makes DMOJ skip all that follows.
    let mut gates = Vec::new();
    for group in &mut groups {
        group.needs.extend(gates.clone());
        gates.extend((group.points == Some(0.0)).then(|| group.name.clone()));
    }
    let file = |key: &str| init["file_io"][key].as_str().unwrap_or_default();
    let mut problem = Problem {
        files: NamedFiles::new(file("input"), file("output"))?,
        ..Problem::with_tests(TestGroup::sum_of(groups))
    };
    read_checker(&mut problem, folder, checker.unwrap_or(&init["checker"]))?;
    settings::set_limits(
        &mut problem,
        number(&[&init], "time_limit")?,
        number(&[&init], "memory_limit")?.map(|kilobytes| kilobytes / 1024.0),
    )?;
    Ok(problem)
}

struct Reader<'a> {
    folder: &'a Folder,
    archive: &'a Folder,
    groups: Vec<TestGroup>,
    /// That of the tests so far. They must all have the same one.
    checker: Option<&'a Yaml>,
}

impl<'a> Reader<'a> {
    /// A case inherits each key from its batch, and then from the root.
    fn test(&mut self, levels: &[&'a Yaml], is_pretest: bool) -> Result<Test> {
        refuse_unknown_keys(levels[0], CASE_KEYS)?;
        let checker = inherited(levels, "checker");
        ensure!(*self.checker.get_or_insert(checker) == checker, refused("checker (test_cases)"));
        let file = |key| {
            let path = Some(inherited(levels, key))
                .filter(|path| is_set(path))
                .map(|path| words(path).join(" "));
            path.map(|path| {
                self.folder
                    .find(&path)
                    .or(self.archive.find(&path))
                    .with_context(|| tr!("no-such-file", file = path))
            })
            .transpose()
        };
        let input = file("in")?;
        let answer = file("out")?;
        let name =
            input.or(answer).ok_or_else(|| wrong("test_cases"))?.name().trim_end_matches(".in");
        let (group, name) =
            name.strip_prefix("samples-").map_or((TESTS, name), |name| (SAMPLES, name));
        let data = |file: Option<&contest_problem::folder::Entry>| {
            file.map_or(Ok(Data::from("")), |file| {
                file.check_readable().map(|()| Data::WholeLines(file.clone()))
            })
        };
        let points = if is_pretest { 0.0 } else { number(levels, "points")?.unwrap_or(1.0) };
        Ok(Test { points, ..Test::new(group, name, data(input)?, data(answer)?) })
    }

    fn add(&mut self, case: &'a Yaml, init: &'a Yaml, is_pretest: bool) -> Result<()> {
        let Some(batch) = case["batched"].as_vec() else {
            let test = self.test(&[case, init], is_pretest)?;
            let kind = if test.points > 0.0 {
                TESTS
            } else if test.group == SAMPLES {
                SAMPLES
            } else {
                "pretests"
            };
            // Cases of one kind in a row make one group.
            let last = self.groups.pop_if(|last| last.name.starts_with(kind));
            let earlier = self.groups.iter().filter(|group| group.name.starts_with(kind)).count();
            let name = if earlier == 0 { kind.into() } else { format!("{kind} {}", earlier + 1) };
            let tests = last.into_iter().flat_map(|last| last.tests).chain([test]).collect();
            self.groups.push(TestGroup::test_by_test(&name, tests));
            return Ok(());
        };
        refuse_unknown_keys(case, CASE_KEYS)?;
        let mut tests: Vec<Test> = batch
            .iter()
            .map(|one| self.test(&[one, case, init], is_pretest))
            .collect::<Result<_>>()?;
        let position = 1 + self.groups.iter().filter(|group| is_subtask(group)).count();
        let needs = words(&case["dependencies"]);
        ensure!(
            needs
                .iter()
                .all(|need| need.parse().is_ok_and(|need: usize| (1..position).contains(&need))),
            wrong("dependencies")
        );
        let points = tests
            .iter()
            .map(|test| test.points)
            .reduce(f64::min)
            .ok_or_else(|| wrong("batched"))?;
        tests
            .iter_mut()
            .filter(|test| test.group != SAMPLES)
            .for_each(|test| test.group = position.to_string());
        self.groups.push(TestGroup {
            tests,
            needs,
            ..TestGroup::subtask(&position.to_string(), points, Vec::new())
        });
        Ok(())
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
            let part = |name| {
                found.name(name).map(|part| contest_problem::folder::natural_order(part.as_str()).0)
            };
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

fn read_checker(problem: &mut Problem, folder: &Folder, setting: &Yaml) -> Result<()> {
    let name = setting.as_str().or(setting["name"].as_str()).unwrap_or("standard");
    let arguments = &setting["args"];
    let lines = Comparison { spacing: Spacing::FilledLines, ..Comparison::default() };
    let error = 10f64.powi(-(number(&[arguments], "precision")?.unwrap_or(6.0) as i32));
    problem.checker = Checker::Words(
        match (name, arguments["error_mode"].as_str().or(arguments["split_on"].as_str())) {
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
            ("bridged", _) => {
                refuse_unknown_keys(
                    arguments,
                    "compiler_time_limit feedback files lang memory_limit time_limit type",
                )?;
                let protocol = match arguments["type"].as_str().unwrap_or("default") {
                    "default" | "testlib" => Protocol::Testlib(PartialPoints::Points),
                    "cms" => Protocol::Cms,
                    other => return Err(refused(&format!("type: {other}"))),
                };
                let files = words(&arguments["files"]);
                let main = files
                    .iter()
                    .find(|file| !file.ends_with(".h"))
                    .ok_or_else(|| wrong("files"))?;
                problem.checker = Checker::Program(helpers::helper(folder, main)?, protocol);
                return Ok(());
            }
            _ if name.ends_with(".py") => {
                let mut helper = helpers::helper(folder, name)?;
                let options = [
                    std::mem::replace(&mut helper.main, SHIM.into()),
                    if is_set(arguments) { python(arguments) } else { "{}".into() },
                ];
                helper.files.push((SHIM.into(), include_str!("dmoj_checker.py").into()));
                for test in problem.tests.all_tests_mut() {
                    test.checker_options = [&[test.points.to_string()], &options[..]].concat();
                }
                problem.checker = Checker::Program(helper, Protocol::Cms);
                return Ok(());
            }
            _ => return Err(refused(&format!("checker: {name}"))),
        },
    );
    Ok(())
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
        Yaml::Hash(keys) => format!(
            "{{{}}}",
            keys.iter()
                .map(|(key, value)| format!("{}: {}", python(key), python(value)))
                .collect::<Vec<_>>()
                .join(", ")
        ),
        _ => "None".into(),
    }
}

pub fn write(package: &Package) -> Result<Entries> {
    let Package { problem, samples, groups, .. } = package;
    // A test's name has only letters, digits and hyphens, so it needs no quotes.
    let files = |test: &Test| format!("in: tests/{0}.in, out: tests/{0}.ans", test.full_name());
    let alone = |test: &Test| format!("- {{{}, points: {}}}\n", files(test), test.points);
    let batch = |heading: String, tests: Vec<&Test>| {
        format!(
            "- {heading}\n  batched:\n{}",
            tests.into_iter().map(|test| format!("  - {{{}}}\n", files(test))).collect::<String>()
        )
    };
    let cases: String = if package.is_scored {
        // DMOJ stops at a failure that costs no points, so such groups and the samples come last.
        // A batch repeats the tests of those among them that it needs.
        let (paid, free): (Vec<&TestGroup>, Vec<_>) =
            groups.iter().partition(|group| group.points > Some(0.0));
        let group = |group: &&TestGroup| {
            if !is_subtask(group) {
                return group.tests.iter().map(alone).collect();
            }
            let needed = package.with_needs(group);
            let mut needs = Vec::new();
            let mut tests = Vec::new();
            tests.extend(package.samples_needed_by(&needed));
            for one in needed {
                match paid.iter().position(|other| other.name == one.name && one.name != group.name)
                {
                    Some(at) => needs.push(at + 1),
                    None => tests.extend(&one.tests),
                }
            }
            batch(
                format!("points: {}\n  dependencies: {needs:?}", group.points.unwrap_or(0.0)),
                tests,
            )
        };
        paid.iter().chain(&free).map(group).chain(samples.iter().map(alone)).collect()
    } else {
        batch("points: 100".into(), samples.iter().chain(package.tests()).collect())
    };
    let mut entries = Entries::new();
    let init = format!(
        "# The judge takes its limits from the site, so enter these two there: seconds and KB.\n\
         time_limit: {}\nmemory_limit: {}\n{}test_cases:\n{cases}",
        problem.limits.time.as_secs_f64(),
        problem.limits.memory >> 10,
        write_checker(problem, &mut entries)?
    );
    for test in samples.iter().chain(package.tests()) {
        entries.extend(test.files(&format!("tests/{}", test.full_name()))?);
    }
    entries.insert("init.yml".into(), init.into());
    entries.extend(
        (!package.statements.is_empty())
            .then(|| ("statement.html".into(), html::page(&package.statements).into())),
    );
    entries.extend(package.programs.iter().map(|program| {
        (format!("solutions/{}/{}", program.verdict(), program.file_name), program.source.clone())
    }));
    Ok(entries)
}

/// The setting that names the checker. Its files go into `entries`.
fn write_checker(problem: &Problem, entries: &mut Entries) -> Result<String> {
    ensure!(problem.files.are_streams(), tr!("format-lacks", format = "DMOJ", setting = "files"));
    let helper = match &problem.checker {
        Checker::Words(how) if *how == Comparison::default() => return Ok(String::new()),
        Checker::Words(how) => crate::polygon::own_checker(how),
        Checker::Program(helper, _) => helper.clone(),
    };
    ensure!(
        helper.main.ends_with(".cpp"),
        tr!("format-lacks", format = "DMOJ", setting = helper.main)
    );
    let mut names = Vec::new();
    for (name, data) in
        helper.files.iter().filter(|(name, _)| *name == helper.main || name.ends_with(".h"))
    {
        entries.insert(name.clone(), data.bytes()?);
        names.push(name);
    }
    Ok(format!(
        "checker: {{name: bridged, args: {{files: {names:?}, lang: CPP17, type: testlib}}}}\n"
    ))
}
