//! Builds and runs jury programs: the checkers, interactors, generators, validators, scorers and
//! solutions that come with a problem. They are somebody else's code, so they run under limits, and
//! in the sandbox whenever pupils' programs do.
//!
//! A *grader* is jury code that is built together with a solution, and calls the solution's
//! functions.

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

/// Builds a jury program. On failure, the error names the program and holds the compiler's
/// messages.
pub(crate) fn build(jury_program: &JuryProgram, context: &RunContext) -> Result<Program> {
    build_with_graders(jury_program, &[], context)
}

/// Like [`build`], but the error also suggests a cause, because checkers in older archives often
/// need a library that the archive lacks. If the problem is a plain folder of tests
/// (`is_plain_folder`), the error adds that the checker can be switched off.
pub(crate) fn build_checker(
    checker: &JuryProgram,
    is_plain_folder: bool,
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
    if is_plain_folder {
        reason = format!("{reason}. {}", tr!("checker-can-be-switched-off"));
    }
    Err(error.context(reason))
}

/// Builds a solution, together with the problem's grader if it has one. If the problem uses named
/// files in place of the standard streams, the result is set up to use them.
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
            // The program may span several source files, so retry with its neighbours.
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

/// Writes the files of `jury_program` to a new temporary folder, and returns its main source, ready
/// to be built.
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

/// The name of the file to build. That is normally `jury_program.main`. But a solution's folder may
/// hold a copy of the grader, which was taken for the main file because it has the `main` function.
/// In that case, returns the first source file that belongs to no grader.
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

/// Runs a jury program under [`LIMITS`]. Fails if it crashes, exits with an error or exceeds a
/// limit.
pub(crate) fn run(
    program: &Program,
    input: Option<&Data>,
    arguments: &[String],
) -> Result<Execution> {
    require_success(program.execute(input, arguments, LIMITS, MAX_FILE_BYTES)?)
}

/// Like [`run`], for a generator. First copies the files from the subfolders of `source` into the
/// working folder, since the generator may read them.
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
    let settings = RunSettings {
        folder,
        streams: Streams::Files(None),
        arguments: arguments.to_vec(),
        limits: LIMITS,
        output_limit: MAX_FILE_BYTES,
    };
    require_success(program.start(settings)?.wait(None)?)
}

fn require_success(execution: Execution) -> Result<Execution> {
    ensure!(execution.finished.ended_well(), execution.finished.how_it_ended());
    Ok(execution)
}

/// Like [`run`], but returns the program's whole output as text.
pub(crate) fn printed_by(
    program: &Program,
    input: Option<&Data>,
    arguments: &[String],
) -> Result<String> {
    let output =
        run(program, input, arguments)?.output.with_context(|| tr!("note-no-output-file"))?;
    Ok(String::from_utf8_lossy(&printed::bytes(&output, MAX_FILE_BYTES)?).into_owned())
}
