//! Builds and runs the programs that come with a problem. They are somebody else's code, so
//! they have limits, and are confined wherever pupils' programs are.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use contest_problem::folder::Entry;
use contest_problem::{Data, Helper, Limits, tr};

use crate::languages;
use crate::languages::workshop::{Mode, Workshop};
use crate::program::{Execution, Program, Source};
use crate::run::process::{self, Finished};
use crate::run::request::MOST_FILE_BYTES;
use crate::run::sandbox::Sandbox;
use crate::run::{os, scratch};
use crate::verdict::outcome::start;

/// For generators, graders and the solutions that give answers.
pub const LIMITS: Limits = Limits::new(60, 2048);

pub fn build(helper: &Helper, sandbox: &Option<Arc<Sandbox>>) -> Result<Program> {
    try_to_build(helper, sandbox).with_context(|| tr!("helper-does-not-build", file = helper.main))
}

fn try_to_build(helper: &Helper, sandbox: &Option<Arc<Sandbox>>) -> Result<Program> {
    if helper.main == "run" {
        return from_scripts(helper, sandbox);
    }
    let folder = scratch::folder()?;
    helper
        .files
        .iter()
        .try_for_each(|(name, data)| scratch::write(&folder.path().join(name), data))?;
    let path = folder.path().join(&helper.main);
    let language =
        languages::of(&path, false).with_context(|| tr!("unknown-language", file = helper.main))?;
    let text = String::new();
    let folder = Some(Arc::new(folder));
    let sandbox = sandbox.clone();
    let source = Source {
        path,
        text,
        language,
        limits: LIMITS,
        sandbox,
        folder,
        has_neighbours: true,
        dialect: None,
    };
    Program::build(source, Mode::Normal)?.or_else(|messages| {
        let lacks_testlib = messages.contains("testlib.h")
            && helper.files.iter().all(|(name, _)| name != "testlib.h");
        bail!(if lacks_testlib {
            tr!("needs-testlib", file = helper.main)
        } else {
            start(messages.as_bytes())
        })
    })
}

/// Kattis lets a folder build and start itself, by scripts called `build` and `run`.
fn from_scripts(helper: &Helper, sandbox: &Option<Arc<Sandbox>>) -> Result<Program> {
    let mut program = Program::from_command(&[])?;
    let folder = program.scratch.path().to_path_buf();
    for (name, data) in &helper.files {
        scratch::write(&folder.join(name), data)?;
        os::make_executable(&folder.join(name))?;
    }
    if folder.join("build").is_file() {
        let shop = Workshop { sandbox: sandbox.as_deref(), ..Workshop::free(&folder) };
        shop.run(&folder.join("build"), "", &[])?.map_err(anyhow::Error::msg)?;
    }
    program.built =
        crate::languages::workshop::Built::new(Path::new("run"), &[&folder.join("run")]);
    (program.built.readable, program.sandbox) = (vec![folder], sandbox.clone());
    Ok(program)
}

pub fn raw_file(path: &Path) -> Result<Data> {
    Ok(Data::Raw(Entry::on_disk(path)?))
}

pub fn how_it_ended(finished: &Finished) -> String {
    let how = match (finished.broke, os::signal_of(finished.status)) {
        (Some(limit), _) => tr!(limit.key()),
        (_, Some(signal)) => tr!("ended-by-signal", signal = signal),
        _ => tr!("ended-with-code", code = finished.status.code().unwrap_or_default()),
    };
    format!("{how}\n{}", start(finished.stderr.as_bytes())).trim_end().into()
}

/// It is an error unless the program ends well.
pub fn run(program: &Program, input: Option<&Data>, arguments: &[String]) -> Result<Execution> {
    let execution =
        program.execute(program.new_folder()?, input, arguments, LIMITS, MOST_FILE_BYTES)?;
    let finished = &execution.finished;
    ensure!(finished.broke.is_none() && finished.status.success(), how_it_ended(finished));
    Ok(execution)
}

pub fn printed_by(program: &Program, input: Option<&Data>, arguments: &[String]) -> Result<String> {
    let output =
        run(program, input, arguments)?.output.with_context(|| tr!("note-no-output-file"))?;
    Ok(String::from_utf8_lossy(&process::start_of(&output, MOST_FILE_BYTES)?).into_owned())
}
