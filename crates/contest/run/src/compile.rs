//! Turns a source into a program, or into a compile error for which the source is surely to blame.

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
    /// The source's encoding, if that is the cause.
    pub encoding: Option<String>,
    /// The keys of texts on what to write instead.
    pub advice: Vec<String>,
    /// Whether the author probably uses another compiler than ours, which may accept the source.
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

/// Builds `source`. The outer error means that the machine or the toolchain may be at fault.
///
/// With two `jobs` or more, the build with run-time checks is made at the same time.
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
    if let Some(program) = linking::with_other_sources(source, failure.compiler_messages())? {
        return Ok(Ok(program));
    }
    ensure_source_is_to_blame(source, &failure)?;
    Ok(Err(explain(source, &failure)))
}

/// Only the normal build has to succeed.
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

/// Builds a source in a user-defined language with our own language for the same extension.
fn compile_as_built_in(source: &Source, jobs: usize) -> Option<Program> {
    let language = source.language.built_in_fallback?;
    compile(&Source { language, ..source.clone() }, jobs).ok()?.ok()
}

/// We have no correct program with which to test a user's compiler. So the source is blamed only
/// if the compiler names it.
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

/// Rules out a full disk, a limit of the shell, and a broken or outdated compiler.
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

/// No compiler reads UTF-16, and a compiler that refuses any other encoding says so.
fn refused_encoding(source: &Source, messages: &str) -> Option<String> {
    let name = source.encoding.name();
    let is_reported = name != "UTF-8" && holds(messages, "(?i)utf-8|encoding");
    if is_reported || name.starts_with("UTF-16") { Some(name.into()) } else { None }
}

/// Fails unless the tools that built `program` can build and run a correct program.
///
/// `complaint` is the program's standard error if it ended with an exit code and printed nothing
/// else, and is empty otherwise. In a user-defined language a complaint has to name the source.
pub fn check_toolchain(program: &Program, complaint: &str) -> Result<()> {
    let Some(source) = &program.source else { return Ok(()) };
    if source.language.is_user_defined() {
        let is_about_source = complaint.is_empty() || complaint.to_lowercase().contains("solution");
        let language = source.language.name;
        ensure!(is_about_source, tr!("own-language-fails", language) + "\n" + complaint);
    } else if program.toolchain_works.get().is_none() {
        run_hello_program(source)?;
        program.toolchain_works.get_or_init(|| ());
    }
    Ok(())
}

/// Fails unless the one-line program of the source's language builds, and prints 7.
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
