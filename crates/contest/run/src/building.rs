//! Builds a [`Program`] from a source or from scripts.
//!
//! A failure is returned as it is. `compile.rs` goes further, and finds out whether the source or
//! the machine is to blame.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use contest_files::Data;

use crate::build_failure::BuildResult;
use crate::build_job::{BuildJob, BuildMode};
use crate::program::Program;
use crate::runnable::Runnable;
use crate::sandbox::Sandbox;
use crate::source::Source;
use crate::{os, scratch, tool};

/// A build with run-time checks may exceed the memory limit by
/// `SANITIZER_MEMORY_FACTOR * limit + SANITIZER_BYTES`, because the sanitizers keep shadow memory
/// and pad every variable.
const SANITIZER_MEMORY_FACTOR: u64 = 4;
const SANITIZER_BYTES: u64 = 256 << 20;

/// The outcome of a build. `Err` holds the text to show, usually the compiler's messages.
pub type Compiled<T> = Result<T, String>;

impl Program {
    /// Builds `source`, and returns the compiler's messages on failure. Use [`crate::compile`] to
    /// get advice and a search for missing sources too.
    pub fn build(source: &Source, mode: BuildMode) -> Result<Compiled<Program>> {
        Ok(build(source, mode)?.map_err(|failure| failure.to_string()))
    }

    /// Builds `text` with the language and settings of `source`. Returns `None` if the build fails.
    pub fn of_text(source: &Source, text: &str, mode: BuildMode) -> Result<Option<Program>> {
        Ok(build(&source.with_text(text)?, mode)?.ok())
    }

    /// Builds many drafts (edited copies of `source`) with one run of the compiler, and returns the
    /// programs in the order of `drafts`.
    ///
    /// Each draft is a number and a text. The compiler's messages name a draft by its number, as in
    /// `draft7`. If [`Source::can_share_a_build`] is false, the build fails with an empty message.
    pub fn build_together(
        source: &Source,
        drafts: &[(usize, &str)],
    ) -> Result<Compiled<Vec<Program>>> {
        match source.language.build_together {
            Some(build_drafts) if source.can_share_a_build() => {
                let result = run_job(source, BuildMode::Draft, |job| build_drafts(job, drafts))?;
                Ok(result.map_err(|failure| failure.to_string()))
            }
            _ => Ok(Err(String::new())),
        }
    }

    /// Makes a program from `files`, each a name and its contents. A script called `build` is run
    /// once now, if there is one. The script called `run` starts the program.
    pub fn from_scripts(
        files: &[(String, Data)],
        sandbox: Option<Arc<Sandbox>>,
    ) -> Result<Compiled<Program>> {
        let blank = Program::blank()?;
        let folder = blank.scratch.path();
        for (name, data) in files {
            scratch::write(&folder.join(name), data)?;
            os::make_executable(&folder.join(name))?;
        }
        let build_script = folder.join("build");
        if build_script.is_file() {
            let confinement = sandbox.as_ref().map(|sandbox| sandbox.for_compiler(&[]));
            if let Err(failure) = tool::run(vec![build_script.into()], &[], folder, confinement)? {
                return Ok(Err(failure.to_string()));
            }
        }
        let mut runnable = Runnable::new(Path::new("run"), &[&folder.join("run")]);
        runnable.readable = vec![folder.into()];
        Ok(Ok(Program { runnable, sandbox, ..blank }))
    }

    /// Returns this program built with run-time checks, such as those for bounds and overflow.
    /// Returns `None` if the program has no source, or if that build fails.
    pub fn with_checks(&self) -> Result<Option<Program>> {
        let Some(source) = &self.source else { return Ok(None) };
        let checked = match &self.checked_build {
            Some(checked) => Ok(Program::clone(checked)),
            None => build(source, BuildMode::Checked)?,
        };
        let Ok(mut checked) = checked else { return Ok(None) };
        checked.runnable.runtime_memory +=
            SANITIZER_MEMORY_FACTOR * source.limits.memory + SANITIZER_BYTES;
        Ok(Some(checked.with_files(&self.files)))
    }
}

/// Like [`Program::build`], but returns a failure as a `BuildFailure` and not as text.
pub fn build(source: &Source, mode: BuildMode) -> Result<BuildResult<Program>> {
    let build_one =
        |job: &BuildJob| Ok((source.language.build)(job)?.map(|runnable| vec![runnable]));
    Ok(run_job(source, mode, build_one)?.map(|mut programs| programs.remove(0)))
}

/// Calls `build` with a job for `source` in a new temporary folder, and wraps each `Runnable` that
/// it returns in a `Program`.
fn run_job(
    source: &Source,
    mode: BuildMode,
    build: impl FnOnce(&BuildJob) -> Result<BuildResult<Vec<Runnable>>>,
) -> Result<BuildResult<Vec<Program>>> {
    let blank = Program::blank()?;
    // A source with a grader is copied next to the grader's files. Any other stays where it is.
    let staged_path = source.stage(blank.scratch.path())?;
    let job = new_job(source, mode, &staged_path, blank.scratch.path());
    let runnables = match build(&job)? {
        Ok(runnables) => runnables,
        Err(failure) => return Ok(Err(failure)),
    };
    let mut programs = Vec::new();
    for mut runnable in runnables {
        runnable.readable = job.readable.borrow().clone();
        programs.push(Program {
            runnable: runnable.with_variable("ONLINE_JUDGE", "1"),
            sandbox: source.sandbox.clone(),
            source: Some(Source { dialect: job.dialect.get(), ..source.clone() }),
            ..blank.clone()
        });
    }
    Ok(Ok(programs))
}

fn new_job<'a>(
    source: &'a Source,
    mode: BuildMode,
    staged_path: &'a Path,
    folder: &'a Path,
) -> BuildJob<'a> {
    // The sandbox may read all of a temporary folder that we wrote the source into.
    let source_location = match &source.temporary_folder {
        Some(temporary_folder) => temporary_folder.path(),
        None => &source.path,
    };
    BuildJob {
        source: staged_path,
        home: &source.home,
        grader: source.grader.as_deref(),
        extra_sources: source.extra_sources(staged_path),
        folder,
        limits: source.limits,
        mode,
        has_neighbours: source.has_neighbours || source.grader.is_some(),
        is_jury_program: source.is_jury_program,
        symbol: source.symbol,
        user_commands: source.language.user_commands,
        extension: source.language.extension,
        sandbox: source.sandbox.as_deref(),
        readable: RefCell::new(vec![source_location.into(), source.home.clone(), folder.into()]),
        dialect: Cell::new(source.dialect),
    }
}
