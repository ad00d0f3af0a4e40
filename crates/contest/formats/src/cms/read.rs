//! Reads `task.yaml` and `gen/GEN`.

use anyhow::{Result, bail, ensure};
use contest_problem::folder::Folder;
use contest_problem::{
    Checker, Comparison, Expected, NamedFiles, PlannedTest, ProblemAsRead, Protocol, Spacing,
    TestGroup, TestKind, Verdict, tr,
};
use yaml_rust2::Yaml;

use super::scoring::scored;
use crate::settings::{self, amount, is_set, number, refuse_unknown_keys, refused};
use crate::{helpers, pairs};

/// Those that we obey, and those that only rule a contest: tokens, feedback and the like.
const KEYS: &str = "author authors difficulty feedback_level infile max_submission_number \
    max_user_test_number memlimit memory_limit min_submission_interval min_user_test_interval \
    n_input name nome nome_breve num_processes outfile primary_language public_testcases risultati \
    score_mode score_precision score_type score_type_parameters syllabuslevel tags task_type \
    time_limit timeout title token_gen_initial token_gen_interval token_gen_max token_gen_number \
    token_gen_time token_initial token_max token_max_number token_min_interval token_mode \
    token_total total_value user_io version";

pub fn read(folder: &Folder, _: &mut Vec<String>) -> Result<ProblemAsRead> {
    let task = settings::yaml(folder, "task.yaml")?;
    let has = |start: &str| folder.files().any(|file| file.path.starts_with(start));
    ensure!(
        !has("check/manager") && !has("cor/manager") && !has("sol/stub."),
        settings::interactive()
    );
    ensure!(!has("sol/grader."), refused("sol/grader"));
    ensure!(
        !is_set(&task["task_type"]) || task["task_type"].as_str() == Some("Batch"),
        refused("task_type")
    );
    let mut known = task.clone();
    // Empty values of these are common, and change nothing.
    if let Yaml::Hash(keys) = &mut known {
        keys.retain(|_, value| !matches!(value.as_str(), Some("" | "False")));
    }
    refuse_unknown_keys(&known, KEYS)?;

    let script = Script::parse(&folder.text("gen/GEN")?.unwrap_or_default())?;
    let mut problem = ProblemAsRead::new(groups(&task, &script, given_tests(folder)?)?);
    problem.title = task["title"].as_str().or(task["nome"].as_str()).map(String::from);
    let programs = folder.files().filter(|file| ["check/", "cor/"].contains(&file.parent()));
    let programs = Folder::new(programs.cloned().collect());
    problem.checker = match helpers::named(&programs, &["checker", "correttore"])? {
        Some(program) => Checker::Program(program, Protocol::Cms),
        None => Checker::Words(Comparison { spacing: Spacing::Lines, ..Comparison::default() }),
    };
    // Without these keys CMS wants `input.txt` and `output.txt`, which people often overlook.
    problem.takes_any_files = task["infile"].is_badvalue() && task["outfile"].is_badvalue();
    if !problem.takes_any_files {
        let name = |key: &str, usual| {
            if task[key].is_badvalue() { usual } else { task[key].as_str().unwrap_or_default() }
        };
        problem.files =
            NamedFiles::new(name("infile", "input.txt"), name("outfile", "output.txt"))?;
    }
    problem.solution_files = problem.files.clone();
    for file in folder.below("sol").files().filter(|file| helpers::is_source(file)) {
        if ["solution.", "soluzione."].iter().any(|start| file.path.starts_with(start)) {
            let right = Expected::verdict(Verdict::Accepted);
            problem
                .examples
                .extend(helpers::example(folder, &format!("sol/{}", file.path), right).ok());
        }
    }
    let either = |new, old| anyhow::Ok(number(&[&task], new)?.or(number(&[&task], old)?));
    settings::set_limits(
        &mut problem,
        either("time_limit", "timeout")?,
        either("memory_limit", "memlimit")?,
    )?;
    Ok(problem)
}

fn given_tests(folder: &Folder) -> Result<Vec<PlannedTest>> {
    let files = folder
        .files()
        .filter(|file| ["input/", "output/"].iter().any(|start| file.path.starts_with(start)));
    let pairs = pairs::find(files, false)?;
    pairs
        .iter()
        .map(|pair| pair.test(TestKind::Secret, pair.name.trim_start_matches("input/")))
        .collect()
}

/// CMS goes by `score_type` if `n_input` stands beside it, and else by `gen/GEN`.
fn groups(
    task: &Yaml,
    script: &Script,
    mut tests: Vec<PlannedTest>,
) -> Result<TestGroup<PlannedTest>> {
    let stated = number(&[task], "n_input")?.map(|count| count as usize);
    let kind = if stated.is_some() || script.lines.is_empty() {
        task["score_type"].as_str()
    } else {
        None
    };
    let count = match (kind, script.lines.len()) {
        (None, count @ 1..) => count,
        _ => stated.unwrap_or(tests.len()),
    };
    if tests.len() < count {
        bail!(tr!("no-such-file", file = format!("input/input{}.txt", tests.len())));
    }
    // Any others are left over from an earlier version of the task.
    tests.truncate(count);
    let mut root = match kind {
        Some(kind) => scored(tests, kind, &task["score_type_parameters"])?,
        None if !script.subtasks.is_empty() => {
            let pair = |&(points, count): &(f64, i64)| {
                Yaml::Array(vec![Yaml::Real(points.to_string()), Yaml::Integer(count)])
            };
            scored(tests, "GroupMin", &Yaml::Array(script.subtasks.iter().map(pair).collect()))?
        }
        None => {
            let each = number(&[task], "total_value")?.unwrap_or(100.0) / count.max(1) as f64;
            scored(tests, "Sum", &Yaml::Real(each.to_string()))?
        }
    };
    let decimals = number(&[task], "score_precision")?.unwrap_or(0.0).min(6.0) as i32;
    let unit = 10f64.powi(decimals);
    root.scoring.decimals = Some(decimals);
    root.scoring.points = root.scoring.points.map(|most| (most * unit).round_ties_even() / unit);
    Ok(root)
}

/// `gen/GEN`, in which `#ST: 30` opens a subtask, and each command or `#COPY:` is one test.
#[derive(Default)]
struct Script {
    lines: Vec<String>,
    /// The points of each, and how many tests it has.
    subtasks: Vec<(f64, i64)>,
}

impl Script {
    fn parse(text: &str) -> Result<Script> {
        let mut script = Script::default();
        for line in text.lines() {
            let (command, comment) = line.split_once('#').unwrap_or((line, ""));
            if let Some(points) = comment.trim().strip_prefix("ST:") {
                if script.subtasks.is_empty() && !script.lines.is_empty() {
                    script.subtasks.push((0.0, script.lines.len() as i64));
                }
                script.subtasks.push((amount(points, "#ST")?, 0));
            } else if !command.trim().is_empty() || comment.trim().starts_with("COPY:") {
                script.lines.push(line.into());
                if let Some((_, count)) = script.subtasks.last_mut() {
                    *count += 1;
                }
            }
        }
        Ok(script)
    }
}
