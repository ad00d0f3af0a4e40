//! Reads `task.yaml` and `gen/GEN`.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use contest_files::{Data, Entry, Folder};
use contest_problem::{
    Checker, Comparison, DialogueStyle, Doubt, Expected, Grader, Input, Interactor, JuryProgram,
    NamedFiles, PlannedTest, ProblemAsRead, Protocol, Spacing, Test, TestGroup, TestKind, Verdict,
};
use yaml_rust2::Yaml;

use super::scoring::scored;
use crate::pairs::Pair;
use crate::settings::{self, amount, number, refuse_unknown_keys, refused, wrong};
use crate::{jury_programs, pairs};

/// Those that we obey, and those that only rule a contest: tokens, feedback and the like.
const KEYS: &str = "author authors controller_memory_limit controller_process_limit controller_time_limit \
    controller_wall_time_limit interactive_concurrent difficulty feedback_level infile max_submission_number \
    max_user_test_number memlimit memory_limit min_submission_interval min_user_test_interval \
    n_input name nome nome_breve num_processes outfile primary_language public_testcases risultati \
    score_mode score_precision score_type score_type_parameters syllabuslevel tags task_type \
    time_limit timeout title token_gen_initial token_gen_interval token_gen_max token_gen_number \
    token_gen_time token_initial token_max token_max_number token_min_interval token_mode \
    token_total total_value user_io version";

pub fn read(folder: &Folder, _: &mut Vec<String>) -> Result<ProblemAsRead> {
    let file = if folder.find("task.yaml").is_some() { "task.yaml" } else { "task.yaml.orig" };
    let task = settings::yaml(folder, file)?;
    let kind = task["task_type"].as_str();
    ensure!(matches!(kind, None | Some("Batch" | "Communication")), refused("task_type"));
    ensure!(number(&[&task], "num_processes")?.unwrap_or(1.0) == 1.0, refused("num_processes"));
    let mut known = task.clone();
    // Empty values of these are common, and change nothing.
    if let Yaml::Hash(keys) = &mut known {
        keys.retain(|_, value| !matches!(value.as_str(), Some("" | "False")));
    }
    refuse_unknown_keys(&known, KEYS)?;

    let script = Script::parse(&folder.text("gen/GEN")?.unwrap_or_default())?;
    let programs = folder.files().filter(|file| ["check/", "cor/"].contains(&file.parent()));
    let programs = Folder::new(programs.cloned().collect());
    let manager = jury_programs::named(&programs, &["manager"])?;
    let mut tests = given_tests(folder, manager.is_some())?;
    if tests.is_empty() {
        // The `gen/GEN` that is made from it has another form than CMS's own.
        ensure!(folder.find("gen/cases.gen").is_none(), refused("gen/cases.gen"));
        tests = script.tests(folder)?;
    }
    let names: Vec<String> = tests.iter().map(|test| test.name.clone()).collect();
    let mut problem = ProblemAsRead::new(groups(&task, &script, tests)?);
    let listed = problem.tests.all_tests();
    let unlisted = names.iter().find(|name| listed.iter().all(|test| test.name != **name));
    problem.doubts.extend(unlisted.map(|name| Doubt::UnlistedTest(name.to_string())));
    problem.title = task["title"].as_str().or(task["nome"].as_str()).map(String::from);
    problem.checker = match jury_programs::named(&programs, &["checker", "correttore"])? {
        Some(program) => Checker::Program(program, Protocol::Cms),
        None => Checker::Words(Comparison { spacing: Spacing::Lines, ..Comparison::default() }),
    };
    let solutions = folder.below("sol");
    let stem = if manager.is_some() { "stub" } else { "grader" };
    problem.graders = jury_programs::graders(&jury_programs::grader_files(&solutions, &[stem]))?;
    let name = task["name"].as_str().or(task["nome_breve"].as_str());
    for grader in &mut problem.graders {
        grader.module = name
            .filter(|name| name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)))
            .map(String::from);
        if grader.program.main.ends_with(".pas") {
            let units = solutions.files().filter(|file| file.path.ends_with("lib.pas"));
            grader
                .program
                .files
                .extend(units.map(|file| (file.name().into(), Data::Raw(file.clone()))));
        }
    }
    let has_stub = !problem.graders.is_empty();
    if !has_stub {
        let empty = |main: &str| Grader {
            is_driver: false,
            ..Grader::new(JuryProgram { main: main.into(), files: Vec::new() })
        };
        problem.graders = ["eval.c", "eval.cpp", "eval.pas"].map(empty).into();
    }
    for grader in &mut problem.graders {
        grader.symbol = Some("EVAL");
    }
    if let Some(program) = manager {
        let has_stub_pipes = task["user_io"].as_str().map_or(has_stub, |kind| kind == "fifo_io");
        problem.interactor =
            Some(Interactor { program, style: DialogueStyle::Cms { has_stub_pipes } });
    } else {
        let name = |key: &str, usual| {
            if task[key].is_badvalue() { usual } else { task[key].as_str().unwrap_or_default() }
        };
        problem.files =
            NamedFiles::new(name("infile", "input.txt"), name("outfile", "output.txt"))?;
        // Without these keys CMS wants the two usual files, which people often overlook.
        problem.files.are_optional = task["infile"].is_badvalue() && task["outfile"].is_badvalue();
    }
    problem.solution_files = problem.files.clone();
    for file in solutions.files().filter(|file| jury_programs::is_source(file)) {
        if ["solution.", "soluzione."].iter().any(|start| file.path.starts_with(start)) {
            let right = Expected::verdict(Verdict::Accepted);
            problem
                .examples
                .extend(jury_programs::example(folder, &format!("sol/{}", file.path), right).ok());
        }
    }
    if problem.interactor.is_none() {
        // The one in C++ is the likeliest to be quick, and to have a grader.
        let first = problem.examples.iter().min_by_key(|example| !example.name.ends_with(".cpp"));
        problem.solution = first.map(|example| example.program.clone());
    }
    let either = |new, old| anyhow::Ok(number(&[&task], new)?.or(number(&[&task], old)?));
    let seconds = either("time_limit", "timeout")?;
    settings::set_limits(&mut problem, seconds, either("memory_limit", "memlimit")?)?;
    Ok(problem)
}

fn given_tests(folder: &Folder, needs_no_answers: bool) -> Result<Vec<PlannedTest>> {
    let files =
        folder.files().filter(|file| matches!(file.parts()[..], ["input" | "output", _, ..]));
    let test = |pair: &Pair| pair.test(TestKind::Secret, pair.name.trim_start_matches("input/"));
    pairs::find(files, needs_no_answers)?.iter().map(test).collect()
}

/// CMS goes by `score_type` if `n_input` stands beside it, and else by `gen/GEN`.
fn groups(
    task: &Yaml,
    script: &Script,
    mut tests: Vec<PlannedTest>,
) -> Result<TestGroup<PlannedTest>> {
    let stated = number(&[task], "n_input")?.map(|count| count as usize);
    let kind = task["score_type"].as_str().filter(|_| stated.is_some() || script.lines.is_empty());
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
            if let Some((points, _)) =
                script.subtasks.iter().find(|(points, count)| *points > 0.0 && *count == 0)
            {
                bail!("gen/GEN: {}", tr!("group-has-no-tests", group = format!("#ST: {points}")));
            }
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

/// CMS runs it in the task's folder, where it may read the samples from the statement. So it gets
/// the files of the task's subfolders, but for the large ones.
fn generator_of(folder: &Folder) -> Result<Option<JuryProgram>> {
    let Some(mut generator) =
        jury_programs::named(&folder.below("gen"), &["generator", "generatore"])?
    else {
        return Ok(None);
    };
    let is_small = |file: &&Entry| file.size <= 1 << 20 && file.check_readable().is_ok();
    for file in folder.files().filter(is_small).filter(|file| file.path.contains('/')) {
        generator.files.push((file.path.clone(), Data::Raw(file.clone())));
    }
    Ok(Some(generator))
}

impl Script {
    /// The tests of a task that holds none, and has to make them.
    fn tests(&self, folder: &Folder) -> Result<Vec<PlannedTest>> {
        // A task whose tests are all copies needs no generator.
        let generator = generator_of(folder).ok().flatten().map(Arc::new);
        let mut tests = Vec::new();
        for (number, line) in self.lines.iter().enumerate() {
            let (command, comment) = line.split_once('#').unwrap_or((line, ""));
            let input = if command.trim().is_empty() {
                Input::Given(Data::of(folder.file(comment.trim()["COPY:".len()..].trim())?)?)
            } else {
                let lacks = || tr!("helper-has-no-source", file = "gen/generator");
                let arguments = shlex::split(command).ok_or_else(|| wrong("gen/GEN"))?;
                Input::Generated {
                    generator: generator.clone().with_context(lacks)?,
                    arguments,
                    file: None,
                }
            };
            tests.push(Test::of(TestKind::Secret, &format!("input{number}"), input, None));
        }
        Ok(tests)
    }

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
