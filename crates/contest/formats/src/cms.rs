//! CMS: tasks with a `task.yaml`, and its ways to score, which Polygon packages may name too.

use anyhow::{Result, ensure};
use contest_problem::folder::Folder;
use contest_problem::{
    Checker, Comparison, GroupName, NamedFiles, PlannedTest, ProblemAsRead, Protocol, Rule,
    Spacing, TestGroup, TestKind,
};
use regex_lite::Regex;
use yaml_rust2::Yaml;

use crate::settings::{self, amount, is_set, number, refused, words, wrong};
use crate::{helpers, pairs};

pub fn read(folder: &Folder, _: &mut Vec<String>) -> Result<ProblemAsRead> {
    let task = settings::yaml(folder, "task.yaml")?;
    let has = |start: &str| folder.files().any(|file| file.path.starts_with(start));
    if has("check/manager") || has("cor/manager") || has("sol/stub.") {
        return Err(settings::interactive());
    } else if has("sol/grader.") {
        return Err(refused("sol/grader"));
    }
    if let Some(key) = ["output_only", "task_type", "output_optional_testcases"]
        .into_iter()
        .find(|&key| is_set(&task[key]) && task[key].as_str() != Some("Batch"))
    {
        return Err(refused(key));
    }
    let files = folder
        .files()
        .filter(|file| ["input/", "output/"].iter().any(|start| file.path.starts_with(start)));
    let tests = pairs::find(files, false)?
        .into_iter()
        .map(|pair| pair.test(TestKind::Secret, pair.name.trim_start_matches("input/")));
    let tests: Vec<PlannedTest> = tests.collect::<Result<_>>()?;
    let subtasks = subtasks_in(&folder.text("gen/GEN")?.unwrap_or_default())?;
    let tests = match task["score_type"].as_str() {
        Some(kind) => scored(tests, kind, &task["score_type_parameters"])?,
        None if is_set(&subtasks) => scored(tests, "GroupMin", &subtasks)?,
        None => {
            let each =
                number(&[&task], "total_value")?.unwrap_or(100.0) / tests.len().max(1) as f64;
            scored(tests, "Sum", &Yaml::Real(each.to_string()))?
        }
    };
    let programs = Folder::new(
        folder
            .files()
            .filter(|file| ["check/", "cor/"].contains(&file.parent()))
            .cloned()
            .collect(),
    );
    let checker = helpers::named(&programs, &["checker", "correttore"])?
        .map(|program| Checker::Program(program, Protocol::Cms));
    let mut problem = ProblemAsRead {
        title: task["title"].as_str().or(task["nome"].as_str()).map(String::from),
        files: NamedFiles::new(
            task["infile"].as_str().unwrap_or_default(),
            task["outfile"].as_str().unwrap_or_default(),
        )?,
        checker: checker.unwrap_or(Checker::Words(Comparison {
            spacing: Spacing::Lines,
            ..Comparison::default()
        })),
        ..ProblemAsRead::new(tests)
    };
    let either = |new, old| anyhow::Ok(number(&[&task], new)?.or(number(&[&task], old)?));
    settings::set_limits(
        &mut problem,
        either("time_limit", "timeout")?,
        either("memory_limit", "memlimit")?,
    )?;
    Ok(problem)
}

/// In `gen/GEN`, `#ST: 30` opens a subtask, and each command or `#COPY:` after it is one test.
fn subtasks_in(script: &str) -> Result<Yaml> {
    let mut subtasks: Vec<(f64, usize)> = Vec::new();
    for line in script.lines() {
        let (command, comment) = line.split_once('#').unwrap_or((line, ""));
        if let Some(points) = comment.trim().strip_prefix("ST:") {
            subtasks.push((amount(points, "#ST")?, 0));
        } else if !command.trim().is_empty() || comment.trim().starts_with("COPY:") {
            match subtasks.last_mut() {
                Some((_, count)) => *count += 1,
                None => subtasks.push((0.0, 1)),
            }
        }
    }
    let pairs: Vec<String> =
        subtasks.iter().map(|(points, count)| format!("[{points}, {count}]")).collect();
    if script.contains("ST:") {
        settings::parse_yaml(&format!("[{}]", pairs.join(", ")))
    } else {
        Ok(Yaml::Null)
    }
}

/// Each subtask is its points, and then either how many tests it takes or a pattern for their names.
pub fn scored(
    mut tests: Vec<PlannedTest>,
    kind: &str,
    parameters: &Yaml,
) -> Result<TestGroup<PlannedTest>> {
    const SETTING: &str = "score_type_parameters";
    let rule = match kind {
        "GroupMin" => Rule::Least,
        "GroupMul" => Rule::Product,
        "Sum" => {
            let each = amount(&words(parameters).concat(), SETTING)?;
            for test in &mut tests {
                test.points = each;
            }
            return Ok(TestGroup::sum_of(vec![TestGroup::test_by_test(GroupName::Tests, tests)]));
        }
        _ => return Err(refused(kind)),
    };
    let mut groups = Vec::new();
    let mut next = 0;
    let mut is_used = vec![false; tests.len()];
    for (subtask, name) in parameters.as_vec().ok_or_else(|| wrong(SETTING))?.iter().zip(1..) {
        let chosen: Vec<usize> = match &subtask[1] {
            Yaml::Integer(count @ 0..=1_000_000) => {
                next += *count as usize;
                (next - *count as usize..next).collect()
            }
            Yaml::String(pattern) => {
                let pattern = Regex::new(&format!("^(?:{pattern})")).map_err(|_| wrong(SETTING))?;
                // CMS names the tests 000, 001 and so on.
                (0..tests.len()).filter(|at| pattern.is_match(&format!("{at:03}"))).collect()
            }
            _ => return Err(wrong(SETTING)),
        };
        let points = amount(&words(&subtask[0]).concat(), SETTING)?;
        ensure!(next <= tests.len() && (points == 0.0 || !chosen.is_empty()), wrong(SETTING));
        let mut own = Vec::new();
        for at in chosen {
            is_used[at] = true;
            own.push(tests[at].clone());
        }
        let mut group = TestGroup::subtask(GroupName::Own(format!("{name}")), points, own);
        group.scoring.rule = rule.clone();
        groups.push(group);
    }
    let rest = tests.into_iter().zip(is_used).filter(|(_, is_used)| !is_used).map(|(test, _)| test);
    groups.push(TestGroup::unscored(GroupName::Tests, rest.collect()));
    Ok(TestGroup::sum_of(groups))
}

/// The way to score that a Polygon package's `cms_conf.py` names. It is read as text, never run.
pub fn scoring_in(script: &str) -> Result<Option<(String, Yaml)>> {
    let script: String = script
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'))
        .collect::<Vec<_>>()
        .join(" ")
        .replace("\\\"", "\"");
    let Some(kind) = Regex::new(r#"score_type\b\W+(\w+)"#)?.captures(&script) else {
        return Ok(None);
    };
    let value = Regex::new(
        r#"score_type_parameters\b[^:=]*[:=][^\[\d]*([\d.]+|\[\s*(?:\[(?:"[^"]*"|'[^']*'|[^\]])*\][\s,]*)*\])"#,
    )?;
    let parameters = value.captures(&script).ok_or_else(|| wrong("score_type_parameters"))?;
    Ok(Some((kind[1].into(), settings::parse_yaml(&parameters[1])?)))
}
