//! Kattis and DOMjudge packages. We read the `legacy` format and `2025-09`, and write `legacy`.

use anyhow::{Result, bail, ensure};
use contest_problem::folder::Folder;
use contest_problem::{
    Acceptance, Checker, Comparison, Helper, Problem, Protocol, Rule, SAMPLES, Sign, TESTS, Test,
    TestGroup, Verdict, rounded, tr,
};
use yaml_rust2::Yaml;

use crate::package::{Entries, Package, Program, is_subtask};
use crate::pairs::{self, Pair};
use crate::settings::{
    self, amount, group_name, inherited, is_set, number, refuse_unknown_keys, refused, words, wrong,
};
use crate::statement::{html, latex};
use crate::{bundle, helpers};

/// What the format's reference tools use.
const DEFAULT_MEGABYTES: f64 = 2048.0;
const GROUP_KEYS: &str = "accept_score description full_feedback grader_flags grading hint input_validator_args input_validator_flags \
    input_visualizer_args max_score on_reject output_validator_args output_validator_flags output_visualizer_args range reject_score \
    require_pass score_aggregation";

pub fn read(folder: &Folder, notes: &mut Vec<String>) -> Result<Problem> {
    let config = settings::yaml(folder, "problem.yaml")?;
    let ini = folder.text("domjudge-problem.ini")?.unwrap_or_default();
    let from_ini = |key: &str| {
        let (_, value) = ini
            .lines()
            .filter_map(|line| line.split_once('='))
            .find(|(name, _)| name.trim() == key)?;
        Some(value.trim().trim_matches(['\'', '"']).to_string()).filter(|value| !value.is_empty())
    };
    let kinds = [words(&config["type"]), words(&config["validation"])].concat();
    let is = |kind: &str| kinds.iter().any(|other| other == kind);
    ensure!(
        !is("interactive") && !is("multi-pass") && from_ini("special_run").is_none(),
        settings::interactive()
    );
    let validator =
        program_in(folder, "output_validators", notes)?.or(Some(folder.below("output_validator"))
            .filter(|own| own.files().next().is_some())
            .map(|own| helpers::helper_of_folder(&own, "output_validator"))
            .transpose()?);
    let has = |part: &str| folder.files().any(|file| format!("^{}", file.path).contains(part));
    let refusals = [
        (is("submit-answer"), "type: submit-answer"),
        (has("^include/"), "include/"),
        (has(".files/"), ".files/"),
        (has("^static_validator"), "static_validator"),
        (
            config["grading"]["objective"].as_str().or(config["scoring"]["objective"].as_str())
                == Some("min"),
            "objective: min",
        ),
        (is_set(&config["constants"]) && validator.is_some(), "constants"),
        (is_set(&config["languages"]) && config["languages"].as_str() != Some("all"), "languages"),
        (from_ini("special_compare").is_some() && validator.is_none(), "special_compare"),
    ];
    refusals
        .into_iter()
        .find(|(applies, _)| *applies)
        .map_or(Ok(()), |(_, setting)| Err(refused(setting)))?;
    refuse_unknown_keys(&config["grading"], "objective show_test_data_groups")?;
    ensure!(
        validator.is_some() || !is("custom"),
        tr!("helper-has-no-source", file = "output_validators")
    );

    let is_legacy = config["problem_format_version"]
        .as_str()
        .is_none_or(|version| version.starts_with("legacy"));
    let flags = [
        words(&config["validator_flags"]),
        Vec::from_iter(
            from_ini("special_compare_args")
                .iter()
                .flat_map(|flags| flags.split_whitespace().map(String::from)),
        ),
    ]
    .concat();
    let gives_score = is("scoring") && (is("score") || !is_legacy);
    let data = folder.below("data");
    let pairs = pairs::find(
        data.files().filter(|file| ["sample", "secret"].contains(&file.parts()[0])),
        false,
    )?;
    let reader = Reader { data: &data, flags, is_legacy, is_scored: is("scoring"), gives_score };
    let mut problem =
        Problem::with_tests(reader.group("", &pairs.iter().collect::<Vec<_>>(), &[], None)?);
    if problem.tests.all_groups().iter().any(|group| matches!(group.rule, Rule::Grader(_))) {
        problem.grader =
            Some(program_in(folder, "graders", notes)?.ok_or_else(|| wrong("grading: custom"))?);
    }
    let words = Checker::Words(Comparison { ignores_case: true, ..Comparison::default() });
    problem.checker = validator
        .map_or(words, |program| Checker::Program(program, Protocol::Kattis { gives_score }));
    let name = &config["name"];
    problem.title = name
        .as_str()
        .or(name["ru"].as_str())
        .or(name["en"].as_str())
        .map(String::from)
        .or(from_ini("name"));
    let time = folder
        .text(".timelimit")?
        .or(from_ini("timelimit"))
        .map(|text| amount(&text, "timelimit"))
        .transpose()?;
    let limit = |key| number(&[&config["limits"]], key);
    settings::set_limits(
        &mut problem,
        limit("time_limit")?.or(time),
        limit("memory")?.or(Some(DEFAULT_MEGABYTES)),
    )?;
    Ok(problem)
}

/// The first program in a folder of them. Each is a file, or a folder of its own.
fn program_in(package: &Folder, name: &str, notes: &mut Vec<String>) -> Result<Option<Helper>> {
    let folder = package.below(name);
    let mut programs: Vec<&str> = folder
        .files()
        .filter(|file| file.path.contains('/') || helpers::is_source(file))
        .map(|file| file.parts()[0])
        .collect();
    programs.sort_unstable();
    programs.dedup();
    let Some(&first) = programs.first() else {
        return folder.files().next().map(|_| helpers::helper_of_folder(&folder, name)).transpose();
    };
    notes.extend(
        (programs.len() > 1).then(|| tr!("note-first-program", folder = name, file = first)),
    );
    let of_folder = |_| helpers::helper_of_folder(&folder.below(first), first);
    helpers::helper(&folder, first).or_else(of_folder).map(Some)
}

struct Reader<'a> {
    data: &'a Folder,
    /// What the checker gets on every test.
    flags: Vec<String>,
    is_legacy: bool,
    is_scored: bool,
    gives_score: bool,
}

impl Reader<'_> {
    fn settings(&self, folder: &str) -> Result<Yaml> {
        let newer = format!("{folder}test_group.yaml");
        let own = settings::yaml(
            self.data,
            &if self.data.find(&newer).is_some() {
                newer
            } else {
                format!("{folder}testdata.yaml")
            },
        )?;
        refuse_unknown_keys(&own, GROUP_KEYS).map(|()| own)
    }

    /// `path` is that of a folder within `data`, with a `/` at its end. `share` is what a group
    /// of the newer format is worth if it does not say.
    fn group(
        &self,
        path: &str,
        pairs: &[&Pair],
        above: &[&Yaml],
        share: Option<f64>,
    ) -> Result<TestGroup> {
        let own = self.settings(path)?;
        let levels = [&[&own], above].concat();
        // In the newer format, only a folder with settings is a group.
        let child = |pair: &Pair| {
            let folder = format!("{path}{}/", pair.input.path[path.len()..].split_once('/')?.0);
            (self.is_legacy
                || path.is_empty()
                || !self.is_scored
                || self.data.find(&format!("{folder}test_group.yaml")).is_some())
            .then_some(folder)
        };
        let mut folders: Vec<String> = pairs.iter().filter_map(|pair| child(pair)).collect();
        folders.sort();
        folders.dedup();
        let mut direct: Vec<&Pair> =
            pairs.iter().copied().filter(|pair| child(pair).is_none()).collect();
        // A judge runs them in the order of their bytes, and where it stops may decide the points.
        if self.is_scored {
            direct.sort_by_key(|pair| &pair.input.path);
        }
        let name = name_of(path, folders.is_empty());
        let tests =
            direct.into_iter().map(|pair| self.test(pair, &levels)).collect::<Result<_>>()?;
        let mut group = TestGroup { name, tests, ..TestGroup::default() };
        let is_newer = self.is_scored && !self.is_legacy && path.starts_with("secret/");
        let most =
            if is_newer { number(&[&own], "max_score")?.or(share).or(Some(100.0)) } else { None };
        let rule = own["score_aggregation"].as_str().unwrap_or(if path == "secret/" {
            "sum"
        } else {
            "pass-fail"
        });
        let stated: Vec<Option<f64>> = folders
            .iter()
            .map(|folder| number(&[&self.settings(folder)?], "max_score"))
            .collect::<Result<_>>()?;
        let unstated = group.tests.len() + stated.iter().filter(|points| points.is_none()).count();
        let each = most.map(|most| {
            if rule == "sum" {
                (most - stated.iter().flatten().sum::<f64>()).max(0.0) / unstated.max(1) as f64
            } else {
                most
            }
        });
        for folder in &folders {
            let inside: Vec<&Pair> =
                pairs.iter().copied().filter(|pair| pair.input.path.starts_with(folder)).collect();
            group.subgroups.push(self.group(folder, &inside, &levels, each)?);
        }
        if let Some(each) = each {
            group.tests.iter_mut().for_each(|test| test.points = each);
            group.needs = words(&own["require_pass"])
                .iter()
                .map(|need| name_of(&format!("{}/", need.trim_end_matches('/')), true))
                .collect();
            ensure!(
                words(&own["require_pass"]).iter().all(|need| self
                    .data
                    .files()
                    .any(|file| file.path.starts_with(&format!("{need}/")))),
                wrong("require_pass")
            );
            ensure!(["sum", "min", "pass-fail"].contains(&rule), wrong("score_aggregation"));
            (group.points, group.rule) =
                (most, if rule == "sum" { Rule::Sum } else { Rule::Least });
        } else if self.is_scored && self.is_legacy {
            self.score_as_legacy(&mut group, &levels, path.is_empty())?;
        } else if self.is_scored && path.is_empty() {
            return Ok(TestGroup::sum_of(group.subgroups));
        }
        Ok(group)
    }

    fn test(&self, pair: &Pair, levels: &[&Yaml]) -> Result<Test> {
        let own = settings::yaml(self.data, &format!("{}.yaml", pair.name))?;
        refuse_unknown_keys(&own, GROUP_KEYS)?;
        let levels = [&[&own], levels].concat();
        let parts = pair.input.parts();
        let flags = ["output_validator_flags", "output_validator_args"]
            .map(|key| words(inherited(&levels, key)));
        let row = match parts[..] {
            ["sample", ..] => SAMPLES,
            [_, group, _, ..]
                if self.is_legacy
                    || !self.is_scored
                    || self.data.find(&format!("secret/{group}/test_group.yaml")).is_some() =>
            {
                group_name(group)
            }
            _ => TESTS,
        };
        Ok(Test {
            checker_options: [self.flags.clone(), flags.concat()].concat(),
            ..pair.test(row, pair.name.rsplit('/').next().unwrap_or_default())?
        })
    }

    fn score_as_legacy(
        &self,
        group: &mut TestGroup,
        levels: &[&Yaml],
        is_root: bool,
    ) -> Result<()> {
        ensure!(
            number(levels, "reject_score").is_ok_and(|points| points.unwrap_or(0.0) == 0.0),
            refused("reject_score")
        );
        let each = number(levels, "accept_score")?.unwrap_or(1.0);
        group.tests.iter_mut().for_each(|test| test.points = each);
        group.stops_at_failure = inherited(levels, "on_reject").as_str() != Some("continue");
        let flags = words(inherited(levels, "grader_flags"));
        let mut is_any = false;
        group.acceptance = Acceptance::Every;
        if inherited(levels, "grading").as_str() == Some("custom") {
            group.rule = Rule::Grader(flags);
        } else {
            for flag in &flags {
                match &**flag {
                    "sum" => group.rule = Rule::Sum,
                    "avg" => group.rule = Rule::Mean,
                    "min" => group.rule = Rule::Least,
                    "max" => group.rule = Rule::Greatest,
                    "always_accept" => group.acceptance = Acceptance::Always,
                    "first_error" | "no_errors" | "worst_error" => {
                        group.acceptance = Acceptance::Every
                    }
                    "accept_if_any_accepted" => is_any = true,
                    "ignore_sample" => group
                        .subgroups
                        .iter_mut()
                        .filter(|one| is_root && one.name == SAMPLES)
                        .for_each(|one| one.points = None),
                    _ => bail!(refused(flag)),
                }
            }
        }
        if is_any && group.acceptance == Acceptance::Every {
            group.acceptance = Acceptance::Any;
        }
        let parts: Vec<f64> = group
            .tests
            .iter()
            .map(|test| test.points)
            .chain(group.subgroups.iter().filter_map(|one| one.points))
            .collect();
        let computed = group.rule.combine(&parts);
        // Where a program decides the points, only `range` tells how many there can be.
        let stated =
            words(inherited(levels, "range")).get(1).and_then(|most| amount(most, "range").ok());
        let is_open = self.gives_score || matches!(group.rule, Rule::Grader(_));
        group.points = Some(rounded(stated.filter(|_| is_open).unwrap_or(computed)));
        Ok(())
    }
}

/// A group is called by its path within `secret`.
fn name_of(path: &str, has_only_tests: bool) -> String {
    match path.strip_prefix("secret/") {
        _ if path == "sample/" => SAMPLES.into(),
        Some(inside) if has_only_tests || !inside.is_empty() => {
            group_name(inside.trim_end_matches('/')).into()
        }
        _ => String::new(),
    }
}

pub fn write(package: &Package) -> Result<Entries> {
    let Package { problem, statements, samples, .. } = package;
    let mut entries = Entries::from([("problem.yaml".into(), metadata(package)?.into())]);
    let mut add = |path: &str, bytes: Vec<u8>| entries.insert(path.to_string(), bytes);
    for statement in statements {
        add(
            &format!("problem_statement/problem.{}.tex", statement.lang().code()),
            latex::kattis(statement).into(),
        );
    }
    // The page and the time limit are for DOMjudge. The legacy format has no place for a time limit.
    add(".timelimit", format!("{}\n", problem.limits.time.as_secs_f64()).into());
    if let Some(setter) = problem.setter {
        add("problem.html", html::page(statements).into());
        add("input_validators/validator.rs", bundle::validator(setter)?.into());
    }
    for program in &package.programs {
        let (folder, heading) = expectation(package, program);
        add(
            &format!("submissions/{folder}/{}", program.file_name),
            [heading.as_bytes(), &program.source].concat(),
        );
    }
    add_tests(&mut entries, "data/sample", samples)?;
    if package.is_scored {
        add_scored_tests(&mut entries, package)?;
    } else {
        // With no points at stake, a test that repeats a sample adds nothing.
        let shown: Vec<Vec<u8>> =
            samples.iter().map(|sample| sample.input.bytes()).collect::<Result<_>>()?;
        let is_new = |test: &&Test| !test.input.bytes().is_ok_and(|input| shown.contains(&input));
        add_tests(&mut entries, "data/secret", package.tests().filter(is_new))?;
    }
    Ok(entries)
}

fn add_tests<'a>(
    entries: &mut Entries,
    folder: &str,
    tests: impl IntoIterator<Item = &'a Test>,
) -> Result<()> {
    tests.into_iter().try_for_each(|test| {
        test.files(&format!("{folder}/{}", test.name)).map(|files| entries.extend(files))
    })
}

/// The program's folder, and a line to put above its source.
fn expectation(package: &Package, program: &Program) -> (&'static str, String) {
    let folder = match program.verdict() {
        Verdict::Accepted => "accepted",
        Verdict::TimeLimit => "time_limit_exceeded",
        Verdict::RuntimeError | Verdict::MemoryLimit => "run_time_error",
        _ => "wrong_answer",
    };
    let Some(mistake) = program.mistake.filter(|_| package.is_scored) else {
        return (folder, String::new());
    };
    // Kattis calls whatever earns a point accepted. DOMjudge does not know this folder, and
    // goes by the comment instead. The score of a slow program depends on the machine.
    if matches!(mistake.sign, Sign::Slow { .. }) {
        return ("partially_accepted", String::new());
    }
    match package.points_of(package.tests().filter(|test| mistake.solution.solves(test))) {
        0.0 => (folder, String::new()),
        points => ("partially_accepted", format!("// @EXPECTED_SCORE@: {points}\n")),
    }
}

/// Kattis pays `accept_score` for each test of a group, and DOMjudge once for the whole group.
/// They agree if a test that scores alone is a group of its own. DOMjudge inherits no setting,
/// so each file is whole. The format has no dependencies, so a subtask repeats the tests it needs.
fn add_scored_tests(entries: &mut Entries, package: &Package) -> Result<()> {
    let settings = |folder: &str, most: f64, own: f64, flags: &str| {
        let on_reject = if flags == "min" { "break" } else { "continue" };
        let text = format!(
            "accept_score: {own}\nrange: 0 {most}\ngrader_flags: {flags}\non_reject: {on_reject}\n"
        );
        (format!("{folder}/testdata.yaml"), text.into_bytes())
    };
    let most = package.problem.full_score().unwrap_or(0.0);
    let any = "sum accept_if_any_accepted";
    entries.extend([
        settings("data", most, 0.0, "sum ignore_sample"),
        settings("data/secret", most, 0.0, any),
    ]);
    entries.extend((!package.samples.is_empty()).then(|| settings("data/sample", 0.0, 0.0, "sum")));
    let width = package.groups.len().to_string().len();
    for (group, number) in package.groups.iter().zip(1..) {
        let name: String =
            group.name.chars().filter(|&c| c.is_ascii_alphanumeric() || "-_".contains(c)).collect();
        let folder = format!("data/secret/{number:0width$}-{name}");
        let most = group.points.unwrap_or(0.0);
        if is_subtask(group) {
            let needed = package.with_needs(group);
            let samples = package.samples_needed_by(&needed).iter();
            entries.extend([settings(&folder, most, most, "min")]);
            add_tests(entries, &folder, samples.chain(needed.iter().flat_map(|one| &one.tests)))?;
            continue;
        }
        entries.extend([settings(&folder, most, 0.0, any)]);
        for test in &group.tests {
            let own = format!("{folder}/{}", test.name);
            entries.extend([settings(&own, test.points, test.points, "sum")]);
            add_tests(entries, &own, [test])?;
        }
    }
    Ok(())
}

fn metadata(package: &Package) -> Result<String> {
    let problem = package.problem;
    let lacks = |setting: &str| tr!("format-lacks", format = "Kattis", setting = setting);
    let Checker::Words(how) = &problem.checker else { bail!(tr!("kattis-needs-validator")) };
    ensure!(problem.files.are_streams(), lacks("files"));
    let mut text =
        format!("name: '{}'\n", package.title().replace('\'', "''").replace(char::is_control, " "));
    if let Some(setter) = problem.setter {
        text += &format!(
            "uuid: {}\n\
             # This format cannot name MIT OR Apache-2.0. Either licence is the permission, so there is nobody to ask.\n\
             license: permission\nrights_owner: The three-problems authors\n",
            setter.uuid
        );
    }
    text += &format!("limits:\n  memory: {}\n", problem.limits.megabytes());
    // Letter case matters only if an answer has letters.
    let has_letters = |test: &&Test| {
        test.answer.bytes().is_ok_and(|answer| answer.iter().any(u8::is_ascii_alphabetic))
    };
    let case = (!how.ignores_case && problem.tests.all_tests().iter().any(has_letters))
        .then(|| "case_sensitive".to_string());
    let flags: Vec<String> = case
        .into_iter()
        .chain(how.absolute_error.map(|error| format!("float_tolerance {error:e}")))
        .collect();
    text.extend((!flags.is_empty()).then(|| format!("validator_flags: {}\n", flags.join(" "))));
    Ok(text
        + if package.is_scored {
            "type: scoring\ngrading:\n  show_test_data_groups: true\n"
        } else {
            ""
        })
}
