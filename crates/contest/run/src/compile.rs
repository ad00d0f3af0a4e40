//! Builds a source, and decides whether a failure is the fault of the source or of the machine.
//!
//! Only a fault of the source becomes a `CompileError`. A full disk or a broken compiler is an
//! ordinary error, so that a contestant is never blamed for it.

use anyhow::{Result, bail, ensure};
use contest_files::MachineFault;
use serde::{Deserialize, Serialize};

use crate::build_failure::{BuildFailure, BuildResult};
use crate::build_job::BuildMode;
use crate::language::Checks;
use crate::pattern::holds;
use crate::program::Program;
use crate::source::Source;
use crate::tool::{TOOL_LIMITS, TOOL_OUTPUT_LIMIT};
use crate::{advice, building, linking, os, parallel, printed, scratch};

/// More disk space than any of our compilers needs for a contest program.
const BYTES_TO_COMPILE: u64 = 32 << 20;

/// A failed build that is the fault of the source, and not of the machine.
#[derive(Clone, Serialize, Deserialize)]
pub struct CompileError {
    /// The text to show: what the compiler printed, or our own explanation.
    pub messages: String,
    /// The name of the source's encoding, if the compiler failed because it cannot read that
    /// encoding.
    pub encoding: Option<String>,
    /// The keys of translated messages that say how to fix the source.
    pub advice: Vec<String>,
    /// Whether the author probably uses a different compiler, which may accept the source.
    pub may_need_other_compiler: bool,
}

impl CompileError {
    /// The first line of the messages that reports an error, or else their last line.
    pub fn first_error(&self) -> &str {
        const ERROR: &str = r"(?i)error(\[\w+\]| CS\d+)?:|fatal:|undefined ";
        let messages = self.messages.trim();
        let error_line = messages.lines().find(|line| holds(line, ERROR));
        error_line.or(messages.lines().next_back()).unwrap_or_default().trim()
    }
}

/// Builds `source`. The inner error blames the source, and the outer error means that the machine
/// or the toolchain may be at fault.
///
/// `jobs` is how many compilers may run at once. With two or more, the checked build (the one with
/// run-time checks) is made at the same time, for later use.
pub fn compile(source: &Source, jobs: usize) -> Result<Result<Program, CompileError>> {
    let failure = match build_normal_and_checked(source, jobs)? {
        Ok(program) => return Ok(Ok(program)),
        Err(failure) => failure,
    };
    if source.language.is_user_defined() {
        return match compile_as_built_in(source, jobs) {
            Some(program) => Ok(Ok(program)),
            None => Ok(Err(user_language_error(source, &failure)?)),
        };
    }
    // The source may only lack functions or classes that other files in its folder define.
    if let Some(program) = linking::with_other_sources(source, failure.compiler_messages())? {
        return Ok(Ok(program));
    }
    ensure_source_is_to_blame(source, &failure)?;
    Ok(Err(explain(source, &failure)))
}

/// Returns the normal build, with the checked build attached if that was made and succeeded.
fn build_normal_and_checked(source: &Source, jobs: usize) -> Result<BuildResult<Program>> {
    let mut modes = vec![BuildMode::Normal];
    if jobs > 1 && source.language.checks == Checks::Rebuild {
        modes.push(BuildMode::Checked);
    }
    let mut builds = parallel::map(jobs, &modes, |&mode| Ok(building::build(source, mode)))?;
    let mut normal = builds.remove(0)?;
    if let Ok(program) = &mut normal
        && let Some(Ok(Ok(checked))) = builds.pop()
    {
        program.checked_build = Some(Box::new(checked));
    }
    Ok(normal)
}

/// Retries a source in a user-defined language with our built-in language for the same extension.
fn compile_as_built_in(source: &Source, jobs: usize) -> Option<Program> {
    let language = source.language.built_in_fallback?;
    compile(&Source { language, ..source.clone() }, jobs).ok()?.ok()
}

/// Turns a failure in a user-defined language into a compile error. We have no known-good program
/// to test such a compiler with, so we blame the source only if the messages name the source's
/// file.
fn user_language_error(source: &Source, failure: &BuildFailure) -> Result<CompileError> {
    let file_name = format!("solution.{}", source.language.extension);
    if !failure.compiler_messages().contains(&file_name) {
        bail!("{}\n{failure}", tr!("own-language-fails", language = source.language.name));
    }
    Ok(CompileError {
        messages: failure.to_string(),
        encoding: None,
        advice: Vec::new(),
        may_need_other_compiler: false,
    })
}

/// Fails if the real cause may be a full disk, a `ulimit`, or a broken or outdated compiler.
fn ensure_source_is_to_blame(source: &Source, failure: &BuildFailure) -> Result<()> {
    scratch::check_disk_space(BYTES_TO_COMPILE)?;
    // We never raise a compiler's stack, so a cap on the stack (`-s`) does not matter here.
    if let Some(flag) = os::shell_limits(TOOL_LIMITS).into_iter().find(|&flag| flag != "-s")
        && failure.may_be_lack_of_resources()
    {
        bail!(MachineFault::ShellLimit(flag));
    }
    run_hello_program(source)?;
    let needs_newer_compiler = source.language.needs_newer_compiler;
    if let Some(key) = needs_newer_compiler(&source.text, failure.compiler_messages()) {
        bail!(tr!(key));
    }
    Ok(())
}

/// Adds advice and likely causes to a failure.
fn explain(source: &Source, failure: &BuildFailure) -> CompileError {
    let messages = failure.compiler_messages();
    let mut advice = advice::for_habits(&source.text, messages);
    if let Some(grader) = &source.grader {
        let syntax = source.language.syntax;
        let key = advice::for_grader(syntax, &source.text, messages, &grader.program.main);
        advice.extend(key.map(String::from));
    }
    CompileError {
        messages: failure.to_string(),
        encoding: refused_encoding(source, messages),
        advice,
        may_need_other_compiler: source.language.has_other_compilers
            || holds(messages, advice::LACKS_BITS_HEADER),
    }
}

/// Returns the name of the source's encoding if that caused the failure. UTF-16 always counts, as
/// no compiler reads it. Another encoding counts only if `messages` complain about the encoding.
fn refused_encoding(source: &Source, messages: &str) -> Option<String> {
    let name = source.encoding.name();
    let is_reported = name != "UTF-8" && holds(messages, "(?i)utf-8|encoding");
    if is_reported || name.starts_with("UTF-16") { Some(name.into()) } else { None }
}

/// Checks that a failed run of `program` was not caused by a broken compiler or runtime.
///
/// For a built-in language, this builds and runs a known-good program, once for each `program`. A
/// user-defined language has no such program, so we look at `error_output` instead: it must be
/// empty or mention the source's file, which is always called `solution`.
///
/// Pass the program's standard error as `error_output` if the program ended with an exit code and
/// printed nothing else. Otherwise pass an empty string.
pub fn check_toolchain(program: &Program, error_output: &str) -> Result<()> {
    let Some(source) = &program.source else { return Ok(()) };
    if source.language.is_user_defined() {
        let is_about_source =
            error_output.is_empty() || error_output.to_lowercase().contains("solution");
        let language = source.language.name;
        ensure!(is_about_source, tr!("own-language-fails", language) + "\n" + error_output);
    } else if program.toolchain_works.get().is_none() {
        run_hello_program(source)?;
        program.toolchain_works.get_or_init(|| ());
    }
    Ok(())
}

/// Tests the toolchain: builds and runs the language's known-good program, which must print 7.
fn run_hello_program(source: &Source) -> Result<()> {
    let hello = source.standalone_with_text(source.language.hello_program)?;
    let details = match building::build(&hello, BuildMode::Normal)? {
        Err(failure) => failure.to_string(),
        Ok(program) => {
            let finished = program.execute(None, &[], TOOL_LIMITS, TOOL_OUTPUT_LIMIT)?.finished;
            let output = printed::both_ends(&finished.stdout)?;
            if finished.ended_well() && output.trim() == "7" {
                return Ok(());
            }
            finished.stderr + &output
        }
    };
    bail!("{}\n{details}", tr!("toolchain-broken", language = source.language.name))
}
