//! Reads a CMS task that is described by `task.yaml`. Several keys and files have Italian synonyms.

use anyhow::{Result, bail, ensure};
use contest_files::Folder;
use contest_problem::{
    Checker, Comparison, DialogueStyle, Doubt, Example, Expected, Grader, Interactor, JuryProgram,
    NamedFiles, PlannedTest, ProblemAsRead, Protocol, Spacing, TestGroup, TestKind, Verdict,
};
use yaml_rust2::Yaml;

use super::gen_script::{GenScript, GenSubtask};
use super::scoring::{MAX_DECIMALS, ScoreType};
use crate::jury_programs;
use crate::pairs::{self, LoneInputs};
use crate::settings::{self, unsupported};
use crate::yaml::{self, has_key, number};

/// The keys that we implement, and the keys that cannot change a score, such as those for tokens
/// and feedback.
const KNOWN_KEYS: &str = "author authors controller_memory_limit controller_process_limit controller_time_limit \
    controller_wall_time_limit interactive_concurrent difficulty feedback_level infile max_submission_number \
    max_user_test_number memlimit memory_limit min_submission_interval min_user_test_interval \
    n_input name nome nome_breve num_processes outfile primary_language public_testcases risultati \
    score_mode score_precision score_type score_type_parameters syllabuslevel tags task_type \
    time_limit timeout title token_gen_initial token_gen_interval token_gen_max token_gen_number \
    token_gen_time token_initial token_max token_max_number token_min_interval token_mode \
    token_total total_value user_io version";
/// CMS's default for `total_value`.
const DEFAULT_MAX_SCORE: f64 = 100.0;

/// Reads the task whose `task.yaml` or `task.yaml.orig` is at the root of `folder`.
pub fn read(folder: &Folder) -> Result<ProblemAsRead> {
    let file = if folder.find("task.yaml").is_some() { "task.yaml" } else { "task.yaml.orig" };
    let task = yaml::read(folder, file)?;
    refuse_unsupported(&task)?;
    let script = GenScript::parse(&folder.text("gen/GEN")?.unwrap_or_default())?;
    let check_files = folder.files().filter(|file| matches!(file.parent(), "check/" | "cor/"));
    let check_folder = Folder::new(check_files.cloned().collect());
    // CMS calls an interactor a manager.
    let manager = jury_programs::find_by_stem(&check_folder, &["manager"])?;

    let tests = find_tests(folder, &script, manager.is_some())?;
    // Save the names, because `root_group` drops any tests that the settings do not count.
    let test_names: Vec<String> = tests.iter().map(|test| test.name.clone()).collect();
    let mut problem = ProblemAsRead::new(root_group(&task, &script, tests)?);
    problem.doubts.extend(first_unlisted(test_names, &problem.tests).map(Doubt::UnlistedTest));
    problem.title = task["title"].as_str().or(task["nome"].as_str()).map(String::from);
    problem.checker = checker(&check_folder)?;
    problem.examples = examples(folder);

    // A grader is compiled with the solution. In an interactive task, CMS calls it a stub.
    let grader_stem = if manager.is_some() { "stub" } else { "grader" };
    let graders = graders(folder, &task, grader_stem)?;
    if let Some(program) = manager {
        // Unless `user_io` says otherwise, a solution with a stub talks to the manager through
        // named pipes, and any other solution uses its standard streams.
        let has_stub_pipes = match task["user_io"].as_str() {
            Some(user_io) => user_io == "fifo_io",
            None => !graders.is_empty(),
        };
        let style = DialogueStyle::Cms { has_stub_pipes };
        problem.interactor = Some(Interactor { program, style });
    } else {
        problem.files = named_files(&task)?;
        problem.solution = reference_solution(&problem.examples);
    }
    problem.graders = with_eval_defined(graders);
    // A flag may change `files` later, but the reference solution keeps using these files.
    problem.solution_files = problem.files.clone();
    let seconds = number(&task, "time_limit")?.or(number(&task, "timeout")?);
    let megabytes = number(&task, "memory_limit")?.or(number(&task, "memlimit")?);
    settings::set_limits(&mut problem, seconds, megabytes)?;
    Ok(problem)
}

fn refuse_unsupported(task: &Yaml) -> Result<()> {
    let task_type = task["task_type"].as_str();
    ensure!(matches!(task_type, None | Some("Batch" | "Communication")), unsupported("task_type"));
    ensure!(number(task, "num_processes")?.unwrap_or(1.0) == 1.0, unsupported("num_processes"));
    // Tasks often set an unsupported key to an empty or false value. That changes nothing, so we
    // ignore such keys.
    let mut in_effect = task.clone();
    if let Yaml::Hash(entries) = &mut in_effect {
        entries.retain(|_, value| !matches!(value.as_str(), Some("" | "False")));
    }
    yaml::refuse_unknown_keys(&in_effect, KNOWN_KEYS)
}

/// Returns the tests in the folders `input` and `output`. If there are none, returns the tests that
/// `gen/GEN` generates.
fn find_tests(folder: &Folder, script: &GenScript, has_manager: bool) -> Result<Vec<PlannedTest>> {
    let files =
        folder.files().filter(|file| matches!(file.parts()[..], ["input" | "output", _, ..]));
    // A manager judges the solution itself, so an interactive task needs no answer files.
    let lone_inputs = if has_manager { LoneInputs::Keep } else { LoneInputs::Refuse };
    let pairs = pairs::find(files, lone_inputs)?;
    if pairs.is_empty() {
        // A `gen/GEN` that was derived from `gen/cases.gen` has a different syntax, which we cannot
        // parse.
        ensure!(folder.find("gen/cases.gen").is_none(), unsupported("gen/cases.gen"));
        return script.plan_tests(folder);
    }
    pairs
        .iter()
        .map(|pair| pair.to_test(TestKind::Secret, pair.name.trim_start_matches("input/")))
        .collect()
}

/// Returns the first of `test_names` that is not the name of any test in `root`.
fn first_unlisted(test_names: Vec<String>, root: &TestGroup<PlannedTest>) -> Option<String> {
    let listed = root.all_tests();
    test_names.into_iter().find(|name| listed.iter().all(|test| test.name != *name))
}

/// Sorts `tests` into scored groups, and returns the root group. Drops any tests beyond the number
/// that the settings give.
fn root_group(
    task: &Yaml,
    script: &GenScript,
    mut tests: Vec<PlannedTest>,
) -> Result<TestGroup<PlannedTest>> {
    let stated_count = number(task, "n_input")?.map(|count| count as usize);
    let stated_type = task["score_type"].as_str();
    // CMS scores by `gen/GEN`, unless `task.yaml` sets both `score_type` and `n_input`.
    let follows_script =
        !script.tests.is_empty() && (stated_type.is_none() || stated_count.is_none());
    let count =
        if follows_script { script.tests.len() } else { stated_count.unwrap_or(tests.len()) };
    if tests.len() < count {
        bail!(tr!("no-such-file", file = format!("input/input{}.txt", tests.len())));
    }
    // Any further tests are left over from an earlier version of the task.
    tests.truncate(count);
    let score_type = match stated_type {
        Some(name) if !follows_script => {
            ScoreType { name: name.into(), parameters: task["score_type_parameters"].clone() }
        }
        _ if !script.subtasks.is_empty() => score_by_subtasks(&script.subtasks)?,
        _ => {
            let max_score = number(task, "total_value")?.unwrap_or(DEFAULT_MAX_SCORE);
            let points_each = max_score / count.max(1) as f64;
            ScoreType { name: "Sum".into(), parameters: Yaml::Real(points_each.to_string()) }
        }
    };
    let mut root = score_type.group(tests)?;
    apply_score_precision(&mut root, task)?;
    Ok(root)
}

/// Converts the subtasks of `gen/GEN` to the score type `GroupMin`, whose parameters are one pair
/// `[points, number of tests]` for each subtask.
fn score_by_subtasks(subtasks: &[GenSubtask]) -> Result<ScoreType> {
    let mut parameters = Vec::new();
    for &GenSubtask { points, test_count } in subtasks {
        if points > 0.0 && test_count == 0 {
            bail!("gen/GEN: {}", tr!("group-has-no-tests", group = format!("#ST: {points}")));
        }
        let pair = vec![Yaml::Real(points.to_string()), Yaml::Integer(test_count as i64)];
        parameters.push(Yaml::Array(pair));
    }
    Ok(ScoreType { name: "GroupMin".into(), parameters: Yaml::Array(parameters) })
}

/// CMS rounds a score as Python does, with ties to even, and by default to whole points.
fn apply_score_precision(root: &mut TestGroup<PlannedTest>, task: &Yaml) -> Result<()> {
    let decimals = number(task, "score_precision")?.unwrap_or(0.0).min(MAX_DECIMALS as f64) as i32;
    root.scoring.decimals = Some(decimals);
    if let Some(max_score) = &mut root.scoring.points {
        let scale = 10f64.powi(decimals);
        *max_score = (*max_score * scale).round_ties_even() / scale;
    }
    Ok(())
}

/// The task's checker. Without one, CMS compares words line by line.
fn checker(check_folder: &Folder) -> Result<Checker> {
    Ok(match jury_programs::find_by_stem(check_folder, &["checker", "correttore"])? {
        Some(program) => Checker::Program(program, Protocol::Cms),
        None => Checker::Words(Comparison { spacing: Spacing::Lines, ..Comparison::default() }),
    })
}

/// Returns the graders `sol/STEM.*`, where `STEM` is `stem`.
fn graders(folder: &Folder, task: &Yaml, stem: &str) -> Result<Vec<Grader>> {
    let sol_folder = folder.below("sol");
    let mut graders = jury_programs::graders(&jury_programs::grader_files(&sol_folder, stem))?;
    // CMS renames the solution's file after the task, and a grader may import it by that name.
    let task_name = task["name"].as_str().or(task["nome_breve"].as_str());
    let module = task_name.filter(|name| is_plain_name(name));
    for grader in &mut graders {
        grader.module = module.map(String::from);
        if grader.program.main.ends_with(".pas") {
            let units = sol_folder.files().filter(|file| file.path.ends_with("lib.pas"));
            grader.program.files.extend(units.map(jury_programs::by_name));
        }
    }
    Ok(graders)
}

fn is_plain_name(name: &str) -> bool {
    name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
}

/// Makes solutions compile with the preprocessor symbol `EVAL`, as CMS does in C, C++ and Pascal.
///
/// Only a grader can define a symbol, so a task without graders gets an empty one for each of those
/// languages.
fn with_eval_defined(mut graders: Vec<Grader>) -> Vec<Grader> {
    if graders.is_empty() {
        for main in ["eval.c", "eval.cpp", "eval.pas"] {
            let program = JuryProgram { main: main.into(), files: Vec::new() };
            graders.push(Grader { is_driver: false, ..Grader::new(program) });
        }
    }
    for grader in &mut graders {
        grader.symbol = Some("EVAL");
    }
    graders
}

/// Returns the names of the files that a solution reads and writes.
fn named_files(task: &Yaml) -> Result<NamedFiles> {
    let name = |key: &str, default| {
        if has_key(task, key) { task[key].as_str().unwrap_or_default() } else { default }
    };
    let mut files = NamedFiles::new(name("infile", "input.txt"), name("outfile", "output.txt"))?;
    // Without these keys, CMS expects `input.txt` and `output.txt`. Authors often overlook that, so
    // we allow the standard streams too.
    files.are_optional = !has_key(task, "infile") && !has_key(task, "outfile");
    Ok(files)
}

/// The accepted solutions, which are `sol/solution.*` and `sol/soluzione.*`.
fn examples(folder: &Folder) -> Vec<Example> {
    let mut examples = Vec::new();
    for file in folder.below("sol").files().filter(|file| jury_programs::is_source(file)) {
        if file.path.starts_with("solution.") || file.path.starts_with("soluzione.") {
            let path = format!("sol/{}", file.path);
            let expected = Expected::verdict(Verdict::Accepted);
            examples.extend(jury_programs::example(folder, &path, expected).ok());
        }
    }
    examples
}

/// Chooses the solution that produces any missing answers. Prefers C++, because a C++ solution is
/// the likeliest to be fast and to have a grader.
fn reference_solution(examples: &[Example]) -> Option<JuryProgram> {
    let in_cpp = examples.iter().find(|example| example.name.ends_with(".cpp"));
    Some(in_cpp.or(examples.first())?.program.clone())
}
