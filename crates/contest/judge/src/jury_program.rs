//! Builds and runs the programs that come with a problem. They are somebody else's code, so
//! they have limits, and are confined wherever pupils' programs are.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use contest_files::Data;
use contest_problem::{Grader, JuryProgram, Limits, Problem};
use contest_run::{
    Call, Execution, MAX_FILE_BYTES, Mode, Program, RunContext, Source, Streams, languages,
    printed, scratch, with_other_sources,
};

/// For generators, scorers and the solutions that give answers.
pub(crate) const LIMITS: Limits = Limits::new(60, 2048);

pub fn build(jury_program: &JuryProgram, context: &RunContext) -> Result<Program> {
    try_to_build(jury_program, &[], context)
        .with_context(|| tr!("helper-does-not-build", file = jury_program.main))
}

/// Checkers in older archives often stand on a library that was never kept with them.
pub(crate) fn build_checker(
    checker: &JuryProgram,
    is_in_folder: bool,
    context: &RunContext,
) -> Result<Program> {
    const LACKS_LIBRARY: [&str; 4] =
        ["Can't find unit", "No such file or directory", "does not exist", "testlib"];
    let error = match build(checker, context) {
        Ok(built) => return Ok(built),
        Err(error) => error,
    };
    let said =
        format!("{error:#}{}", checker.source().map(Data::text).transpose()?.unwrap_or_default());
    let mut reason = tr!("checker-is-broken");
    if LACKS_LIBRARY.iter().any(|words| said.contains(words)) {
        reason = tr!("checker-lacks-library");
    }
    if is_in_folder {
        reason = format!("{reason}. {}", tr!("checker-can-be-switched-off"));
    }
    Err(error.context(reason))
}

/// A solution may need one of the problem's graders, and its files.
pub fn build_solution<T>(
    jury_program: &JuryProgram,
    problem: &Problem<T>,
    context: &RunContext,
) -> Result<Program> {
    let built = try_to_build(jury_program, &problem.graders, context);
    let built = built.with_context(|| tr!("helper-does-not-build", file = jury_program.main))?;
    Ok(built.with_files(&problem.solution_files))
}

fn try_to_build(
    jury_program: &JuryProgram,
    graders: &[Grader],
    context: &RunContext,
) -> Result<Program> {
    let built = if jury_program.main == "run" {
        Program::from_scripts(&jury_program.files, context.sandbox.clone())?
    } else {
        let mut source = source(jury_program, graders, LIMITS, context)?;
        source.is_jury_program = true;
        match Program::build(&source, Mode::Normal)? {
            Err(messages) => with_other_sources(&source, &messages)?.ok_or(messages),
            built => built,
        }
    };
    built.or_else(|messages| {
        let has_testlib = jury_program.files.iter().any(|(name, _)| name == "testlib.h");
        let lacks_it = messages.contains("testlib.h") && !has_testlib;
        ensure!(!lacks_it, tr!("needs-testlib", file = jury_program.main));
        bail!(printed::kept(messages.as_bytes()))
    })
}

/// Its files, written to a folder of their own.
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
    // A solution's folder may hold a copy of the grader, and that is where `main` is.
    let is_graders = |name: &&String| {
        graders.iter().flat_map(|grader| &grader.program.files).any(|(other, _)| other == *name)
    };
    let is_source = |name: &&String| languages::of(Path::new(name), false).is_some();
    let sources = jury_program.files.iter().map(|(name, _)| name).filter(is_source);
    let mut names = [&jury_program.main].into_iter().chain(sources);
    let path =
        folder.path().join(names.find(|name| !is_graders(name)).unwrap_or(&jury_program.main));
    let language = languages::built_in(&path, false)
        .or_else(|| languages::of(&path, false))
        .with_context(|| tr!("unknown-language", file = jury_program.main))?;
    Source::read(&path, language, limits, context.sandbox.clone())?
        .among(folder)
        .with_graders(graders)
}

/// It is an error unless the program ends well.
pub fn run(program: &Program, input: Option<&Data>, arguments: &[String]) -> Result<Execution> {
    ended_well(program.execute(input, arguments, LIMITS, MAX_FILE_BYTES)?)
}

/// The same, in a folder that holds those of the generator's files that lie in subfolders.
pub fn run_generator(
    program: &Program,
    source: &JuryProgram,
    words: &[String],
) -> Result<Execution> {
    let folder = program.new_folder()?;
    for (name, data) in source.files.iter().filter(|(name, _)| name.contains('/')) {
        scratch::write(&folder.path().join(name), data)?;
    }
    let (streams, arguments) = (Streams::Files(None), words.to_vec());
    let call = Call { folder, streams, arguments, limits: LIMITS, output_limit: MAX_FILE_BYTES };
    ended_well(program.start(call)?.wait(None)?)
}

fn ended_well(execution: Execution) -> Result<Execution> {
    ensure!(execution.finished.ended_well(), execution.finished.how_it_ended());
    Ok(execution)
}

pub fn printed_by(program: &Program, input: Option<&Data>, arguments: &[String]) -> Result<String> {
    let output =
        run(program, input, arguments)?.output.with_context(|| tr!("note-no-output-file"))?;
    Ok(String::from_utf8_lossy(&printed::bytes(&output, MAX_FILE_BYTES)?).into_owned())
}
