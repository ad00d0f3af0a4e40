//! Builds and runs the programs that come with a problem. They are somebody else's code, so
//! they have limits, and are confined wherever pupils' programs are.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use contest_files::Data;
use contest_problem::{Grader, JuryProgram, Limits, Problem};
use contest_run::{
    BuildMode, Execution, MAX_FILE_BYTES, Program, RunContext, RunSettings, Source, Streams,
    languages, printed, scratch, with_other_sources,
};

/// The limits of generators, validators, scorers and the solutions that give answers.
pub(crate) const LIMITS: Limits = Limits::new(60, 2048);
/// Words in a compiler's messages, or in a checker's source, that point to a missing library.
const MISSING_LIBRARY_SIGNS: [&str; 4] =
    ["Can't find unit", "No such file or directory", "does not exist", "testlib"];

/// The error names the program, and holds the compiler's messages.
pub(crate) fn build(jury_program: &JuryProgram, context: &RunContext) -> Result<Program> {
    build_with_graders(jury_program, &[], context)
}

/// The error also suggests a cause, because checkers in older archives often need a library that was
/// never kept with them.
pub(crate) fn build_checker(
    checker: &JuryProgram,
    is_in_folder: bool,
    context: &RunContext,
) -> Result<Program> {
    let error = match build(checker, context) {
        Ok(built) => return Ok(built),
        Err(error) => error,
    };
    let source_text = checker.source().map(Data::text).transpose()?.unwrap_or_default();
    let evidence = format!("{error:#}{source_text}");
    let lacks_library = MISSING_LIBRARY_SIGNS.iter().any(|sign| evidence.contains(sign));
    let mut reason =
        if lacks_library { tr!("checker-lacks-library") } else { tr!("checker-is-broken") };
    if is_in_folder {
        reason = format!("{reason}. {}", tr!("checker-can-be-switched-off"));
    }
    Err(error.context(reason))
}

/// Builds a solution with the problem's grader, if it has one, and with the names of the files that
/// the problem's solutions read and write.
pub(crate) fn build_solution<T>(
    solution: &JuryProgram,
    problem: &Problem<T>,
    context: &RunContext,
) -> Result<Program> {
    let built = build_with_graders(solution, &problem.graders, context)?;
    Ok(built.with_files(&problem.solution_files))
}

fn build_with_graders(
    jury_program: &JuryProgram,
    graders: &[Grader],
    context: &RunContext,
) -> Result<Program> {
    compile(jury_program, graders, context)
        .with_context(|| tr!("program-does-not-build", file = jury_program.main))
}

fn compile(
    jury_program: &JuryProgram,
    graders: &[Grader],
    context: &RunContext,
) -> Result<Program> {
    // A Kattis package may give a program as `build` and `run` scripts.
    let built = if jury_program.main == "run" {
        Program::from_scripts(&jury_program.files, context.sandbox.clone())?
    } else {
        let mut source = source(jury_program, graders, LIMITS, context)?;
        source.is_jury_program = true;
        match Program::build(&source, BuildMode::Normal)? {
            Ok(program) => Ok(program),
            Err(messages) => with_other_sources(&source, &messages)?.ok_or(messages),
        }
    };
    let messages = match built {
        Ok(program) => return Ok(program),
        Err(messages) => messages,
    };
    if messages.contains("testlib.h") && !has_file(jury_program, "testlib.h") {
        bail!(tr!("needs-testlib", file = jury_program.main));
    }
    bail!(printed::kept(messages.as_bytes()))
}

/// Writes the program's files to a folder of their own, and returns the source that is to be built.
pub fn source(
    jury_program: &JuryProgram,
    graders: &[Grader],
    limits: Limits,
    context: &RunContext,
) -> Result<Source> {
    let folder = scratch::folder()?;
    for (name, data) in &jury_program.files {
        scratch::write(&folder.path().join(name), data)?;
    }
    let path = folder.path().join(main_file(jury_program, graders));
    let language = languages::built_in(&path, false)
        .or_else(|| languages::of(&path, false))
        .with_context(|| tr!("unknown-language", file = jury_program.main))?;
    Source::read(&path, language, limits, context.sandbox.clone())?
        .with_neighbours(folder)
        .with_graders(graders)
}

/// A solution's folder may hold a copy of the grader, which has the `main` function and so was taken
/// for the main file. The solution is then the first source that belongs to no grader.
fn main_file<'a>(jury_program: &'a JuryProgram, graders: &[Grader]) -> &'a str {
    let belongs_to_grader =
        |name: &str| graders.iter().any(|grader| has_file(&grader.program, name));
    if belongs_to_grader(&jury_program.main) {
        for (name, _) in &jury_program.files {
            if languages::of(Path::new(name), false).is_some() && !belongs_to_grader(name) {
                return name;
            }
        }
    }
    &jury_program.main
}

fn has_file(jury_program: &JuryProgram, wanted: &str) -> bool {
    jury_program.files.iter().any(|(name, _)| name == wanted)
}

/// Fails unless the program ends well.
pub(crate) fn run(
    program: &Program,
    input: Option<&Data>,
    arguments: &[String],
) -> Result<Execution> {
    require_success(program.execute(input, arguments, LIMITS, MAX_FILE_BYTES)?)
}

/// Like [`run`], in a folder that holds those of the generator's files that lie in subfolders.
pub(crate) fn run_generator(
    program: &Program,
    source: &JuryProgram,
    arguments: &[String],
) -> Result<Execution> {
    let folder = program.new_folder()?;
    for (name, data) in &source.files {
        if name.contains('/') {
            scratch::write(&folder.path().join(name), data)?;
        }
    }
    let call = RunSettings {
        folder,
        streams: Streams::Files(None),
        arguments: arguments.to_vec(),
        limits: LIMITS,
        output_limit: MAX_FILE_BYTES,
    };
    require_success(program.start(call)?.wait(None)?)
}

fn require_success(execution: Execution) -> Result<Execution> {
    ensure!(execution.finished.ended_well(), execution.finished.how_it_ended());
    Ok(execution)
}

/// Runs the program and returns its whole output. Fails unless the program ends well.
pub(crate) fn printed_by(
    program: &Program,
    input: Option<&Data>,
    arguments: &[String],
) -> Result<String> {
    let output =
        run(program, input, arguments)?.output.with_context(|| tr!("note-no-output-file"))?;
    Ok(String::from_utf8_lossy(&printed::bytes(&output, MAX_FILE_BYTES)?).into_owned())
}
