//! Reads the checker, the interactor and the grader that DMOJ's `init.yml` names.
//!
//! DMOJ calls a test a *case*, and a subtask a *batch*. A *bridged* checker is a separate program,
//! as opposed to a Python module or one of DMOJ's built-in checkers.

use anyhow::{Result, bail, ensure};
use contest_files::{Data, Folder};
use contest_problem::{
    Acceptance, Checker, Comparison, DialogueStyle, Grader, Interactor, JuryProgram, PartialPoints,
    PlannedTest, Protocol, Spacing, TestGroup,
};
use yaml_rust2::Yaml;

use crate::jury_programs;
use crate::settings::{invalid, is_subtask, unsupported};
use crate::yaml::{has_key, is_set, number, refuse_unknown_keys, words};

/// The keys that both a bridged checker and an interactor may have.
const PROGRAM_KEYS: &str = "compiler_time_limit feedback files lang memory_limit type";
/// We run a problem's Python checker through a shim, our `checker.py`, which calls it as DMOJ
/// would. The shim is stored beside the checker under this name.
const SHIM_NAME: &str = "dmoj_checker.py";
/// The number of decimal places that DMOJ's checkers of floats compare by default.
const DEFAULT_PRECISION: f64 = 6.0;

/// Returns the checker that `setting` describes. `setting` is a checker's name, or a map with the
/// keys `name` and `args`.
///
/// For a Python checker, this also sets the checker's arguments in each test of `root`.
pub fn checker(
    folder: &Folder,
    setting: &Yaml,
    root: &mut TestGroup<PlannedTest>,
) -> Result<Checker> {
    let name = setting.as_str().or(setting["name"].as_str()).unwrap_or("standard");
    let arguments = &setting["args"];
    if name == "bridged" {
        bridged_checker(folder, arguments)
    } else if name.ends_with(".py") {
        let mut program = jury_programs::from_source(folder, name)?;
        let checker_file = std::mem::replace(&mut program.main, SHIM_NAME.into());
        program.files.push((SHIM_NAME.into(), include_str!("checker.py").into()));
        prepare_for_python_checker(root, &checker_file, arguments);
        Ok(Checker::Program(program, Protocol::Dmoj))
    } else {
        built_in_checker(name, arguments).map(Checker::Words)
    }
}

/// Gives each test of `root` the arguments that the shim expects after the paths of the input, the
/// answer and the output.
fn prepare_for_python_checker(
    root: &mut TestGroup<PlannedTest>,
    checker_file: &str,
    arguments: &Yaml,
) {
    let arguments = if is_set(arguments) { python_literal(arguments) } else { "{}".into() };
    let mut position = 0;
    let mut batch_count = 0;
    for group in &mut root.subgroups {
        // A case that is in no batch gets the number 0.
        let mut batch_number = 0;
        if is_subtask(group) {
            batch_count += 1;
            batch_number = batch_count;
            // A Python checker may fail a case and still give it points. DMOJ then ends the batch,
            // so the batch keeps those points only if that case was its last.
            group.scoring.acceptance = Acceptance::AllButLast;
        }
        for test in &mut group.tests {
            test.checker_arguments = vec![
                test.points.to_string(),
                position.to_string(),
                batch_number.to_string(),
                checker_file.into(),
                arguments.clone(),
            ];
            position += 1;
        }
    }
}

fn python_literal(value: &Yaml) -> String {
    match value {
        Yaml::Boolean(true) => "True".into(),
        Yaml::Boolean(false) => "False".into(),
        Yaml::String(text) => format!("{text:?}"),
        Yaml::Integer(_) | Yaml::Real(_) => words(value).concat(),
        Yaml::Array(items) => {
            let items: Vec<String> = items.iter().map(python_literal).collect();
            format!("[{}]", items.join(", "))
        }
        Yaml::Hash(entries) => {
            let entries: Vec<String> = entries
                .iter()
                .map(|(key, value)| format!("{}: {}", python_literal(key), python_literal(value)))
                .collect();
            format!("{{{}}}", entries.join(", "))
        }
        _ => "None".into(),
    }
}

/// Returns our equivalent of DMOJ's built-in checker `name`.
fn built_in_checker(name: &str, arguments: &Yaml) -> Result<Comparison> {
    let by_lines = Comparison { spacing: Spacing::FilledLines, ..Comparison::default() };
    let precision = number(arguments, "precision")?.unwrap_or(DEFAULT_PRECISION) as i32;
    let tolerance = 10f64.powi(-precision);
    let mode = arguments["error_mode"].as_str().or(arguments["split_on"].as_str());
    Ok(match (name, mode) {
        ("standard", _) => by_lines,
        ("identical", _) => Comparison { spacing: Spacing::Exact, ..by_lines },
        ("floats", None | Some("default")) => by_lines.within(tolerance),
        ("floatsabs", _) | ("floats", Some("absolute")) => {
            Comparison { absolute_error: Some(tolerance), ..by_lines }
        }
        ("floatsrel", _) | ("floats", Some("relative")) => {
            Comparison { relative_error: Some(tolerance), ..by_lines }
        }
        ("unordered", _) | ("sorted", Some("whitespace")) => {
            Comparison { any_order: true, ..Comparison::default() }
        }
        ("sorted", _) => Comparison { any_order: true, ..by_lines },
        _ => bail!(unsupported(&format!("checker: {name}"))),
    })
}

/// Reads a bridged checker from its `args`.
fn bridged_checker(folder: &Folder, arguments: &Yaml) -> Result<Checker> {
    refuse_unknown_keys(arguments, &format!("{PROGRAM_KEYS} time_limit"))?;
    let protocol = match arguments["type"].as_str().unwrap_or("default") {
        "default" | "testlib" => Protocol::Testlib(PartialPoints::Points),
        "cms" => Protocol::Cms,
        unknown => bail!(unsupported(&format!("type: {unknown}"))),
    };
    Ok(Checker::Program(program_from_files(folder, arguments)?, protocol))
}

/// Returns the program that the `files` key of `setting` lists. The main source is the first file
/// that is not a header.
fn program_from_files(folder: &Folder, setting: &Yaml) -> Result<JuryProgram> {
    let files = words(&setting["files"]);
    let main = files.iter().find(|file| !file.ends_with(".h")).ok_or_else(|| invalid("files"))?;
    jury_programs::from_source(folder, main)
}

/// The interactor under the key `interactive` of `init`.
pub fn interactor(folder: &Folder, init: &Yaml) -> Result<Interactor> {
    let setting = &init["interactive"];
    refuse_unknown_keys(setting, &format!("{PROGRAM_KEYS} preprocessing_time unbuffered"))?;
    let is_testlib = match setting["type"].as_str().unwrap_or("default") {
        "default" => false,
        "testlib" => true,
        unknown => bail!(unsupported(&format!("type: {unknown}"))),
    };
    // By default, the interactor's output is unbuffered and the solution's is not.
    let unbuffers_jury = !has_key(setting, "unbuffered") || is_set(&setting["unbuffered"]);
    let unbuffers_program = is_set(&init["unbuffered"]);
    let style = DialogueStyle::Dmoj { is_testlib, unbuffers_jury, unbuffers_program };
    Ok(Interactor { program: program_from_files(folder, setting)?, style })
}

/// Returns a C++ grader and a C grader for the `signature_grader` setting. A grader is compiled
/// with the solution, and both graders use the same `entry` source.
pub fn graders(folder: &Folder, setting: &Yaml) -> Result<Vec<Grader>> {
    refuse_unknown_keys(setting, "allow_main entry header")?;
    let file = |key: &str| folder.file(setting[key].as_str().ok_or_else(|| invalid(key))?);
    let entry = file("entry")?;
    let header = file("header")?;
    // The header's name goes between the quotes of an `#include`.
    ensure!(!header.name().contains(['"', '\n']), invalid("header"));
    // The grader defines `main`, so we rename any `main` in the solution, unless `allow_main` is
    // set.
    let main_renaming =
        if is_set(&setting["allow_main"]) { "" } else { "#define main main_of_the_solution\n" };
    let mut graders = Vec::new();
    for main in ["grader.cpp", "grader.c"] {
        let files = vec![(main.into(), Data::Raw(entry.clone())), jury_programs::by_name(header)];
        graders.push(Grader {
            prelude: format!("#include \"{}\"\n{main_renaming}#line 1\n", header.name()),
            symbol: Some("SIGNATURE_GRADER"),
            ..Grader::new(JuryProgram { main: main.into(), files })
        });
    }
    Ok(graders)
}
