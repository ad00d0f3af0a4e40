//! Builds and runs the programs that come with a problem. They are somebody else's code, so
//! they have limits, and are confined wherever pupils' programs are.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use contest_files::Data;
use contest_problem::{Grader, Helper, Limits, Problem};
use contest_run::{
    Call, Execution, MOST_FILE_BYTES, Mode, Program, Source, Streams, Workshop, languages, printed,
    scratch, with_other_sources,
};

/// For generators, scorers and the solutions that give answers.
pub(crate) const LIMITS: Limits = Limits::new(60, 2048);

pub fn build(helper: &Helper, shop: &Workshop) -> Result<Program> {
    try_to_build(helper, &[], shop)
        .with_context(|| tr!("helper-does-not-build", file = helper.main))
}

/// Checkers in older archives often stand on a library that was never kept with them.
pub(crate) fn build_checker(
    checker: &Helper,
    is_in_folder: bool,
    shop: &Workshop,
) -> Result<Program> {
    const LACKS_LIBRARY: [&str; 4] =
        ["Can't find unit", "No such file or directory", "does not exist", "testlib"];
    let error = match build(checker, shop) {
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
    helper: &Helper,
    problem: &Problem<T>,
    shop: &Workshop,
) -> Result<Program> {
    let built = try_to_build(helper, &problem.graders, shop);
    let built = built.with_context(|| tr!("helper-does-not-build", file = helper.main))?;
    Ok(built.with_files(&problem.solution_files))
}

fn try_to_build(helper: &Helper, graders: &[Grader], shop: &Workshop) -> Result<Program> {
    let built = if helper.main == "run" {
        Program::from_scripts(&helper.files, shop.sandbox.clone())?
    } else {
        let mut source = source(helper, graders, LIMITS, shop)?;
        source.is_jurys = true;
        match Program::build(&source, Mode::Normal)? {
            Err(messages) => with_other_sources(&source, &messages)?.ok_or(messages),
            built => built,
        }
    };
    built.or_else(|messages| {
        let has_testlib = helper.files.iter().any(|(name, _)| name == "testlib.h");
        let lacks_it = messages.contains("testlib.h") && !has_testlib;
        ensure!(!lacks_it, tr!("needs-testlib", file = helper.main));
        bail!(printed::kept(messages.as_bytes()))
    })
}

/// Its files, written to a folder of their own.
pub fn source(
    helper: &Helper,
    graders: &[Grader],
    limits: Limits,
    shop: &Workshop,
) -> Result<Source> {
    let folder = scratch::folder()?;
    for (name, data) in &helper.files {
        scratch::write(&folder.path().join(name), data)?;
    }
    // A solution's folder may hold a copy of the grader, and that is where `main` is.
    let is_graders = |name: &&String| {
        graders.iter().flat_map(|grader| &grader.program.files).any(|(other, _)| other == *name)
    };
    let is_source = |name: &&String| languages::of(Path::new(name), false).is_some();
    let sources = helper.files.iter().map(|(name, _)| name).filter(is_source);
    let mut names = [&helper.main].into_iter().chain(sources);
    let path = folder.path().join(names.find(|name| !is_graders(name)).unwrap_or(&helper.main));
    let language = languages::built_in(&path, false)
        .or_else(|| languages::of(&path, false))
        .with_context(|| tr!("unknown-language", file = helper.main))?;
    Source::read(&path, language, limits, shop.sandbox.clone())?.among(folder).with_graders(graders)
}

/// It is an error unless the program ends well.
pub fn run(program: &Program, input: Option<&Data>, arguments: &[String]) -> Result<Execution> {
    ended_well(program.execute(input, arguments, LIMITS, MOST_FILE_BYTES)?)
}

/// The same, in a folder that holds those of the generator's files that lie in subfolders.
pub fn run_generator(program: &Program, source: &Helper, words: &[String]) -> Result<Execution> {
    let folder = program.new_folder()?;
    for (name, data) in source.files.iter().filter(|(name, _)| name.contains('/')) {
        scratch::write(&folder.path().join(name), data)?;
    }
    let (streams, arguments) = (Streams::Files(None), words.to_vec());
    let call = Call { folder, streams, arguments, limits: LIMITS, output_limit: MOST_FILE_BYTES };
    ended_well(program.start(call)?.wait(None)?)
}

fn ended_well(execution: Execution) -> Result<Execution> {
    ensure!(execution.finished.ended_well(), execution.finished.how_it_ended());
    Ok(execution)
}

pub fn printed_by(program: &Program, input: Option<&Data>, arguments: &[String]) -> Result<String> {
    let output =
        run(program, input, arguments)?.output.with_context(|| tr!("note-no-output-file"))?;
    Ok(String::from_utf8_lossy(&printed::bytes(&output, MOST_FILE_BYTES)?).into_owned())
}
