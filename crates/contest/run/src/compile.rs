//! From a source to a program, or to a compile error that is surely the source's.

use anyhow::{Result, bail, ensure};
use contest_files::MachineFault;
use serde::{Deserialize, Serialize};

use crate::build_job::Mode;
use crate::language::Checks;
use crate::program::Program;
use crate::source::Source;
use crate::tool::GENEROUS;
use crate::{advice, linking, os, parallel, printed, scratch};

/// More than any compiler here writes for a contest program.
const ROOM_TO_COMPILE: u64 = 32 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub struct CompileError {
    pub messages: String,
    /// The source's encoding, if that is the cause.
    pub encoding: Option<String>,
    /// The keys of texts on what to write instead.
    pub advice: Vec<String>,
    /// Whether most who write in its language have another compiler, which may take it.
    pub may_need_other_compiler: bool,
}

impl CompileError {
    /// The first line of the messages that is an error, or else their last.
    pub fn first_error(&self) -> &str {
        let is_error =
            |line: &&str| advice::holds(line, r"(?i)error(\[\w+\]| CS\d+)?:|fatal:|undefined ");
        let mut lines = self.messages.trim().lines();
        lines.clone().find(is_error).or(lines.next_back()).unwrap_or_default().trim()
    }
}

/// With two `jobs` or more, the build with run-time checks is made at the same time.
pub fn compile(source: &Source, jobs: usize) -> Result<Result<Program, CompileError>> {
    let mut modes = vec![Mode::Normal];
    if jobs > 1 && source.language.checks == Checks::Rebuild {
        modes.push(Mode::Checked);
    }
    let mut builds = parallel::map(jobs, &modes, |&mode| Ok(Program::build(source, mode)))?;
    let messages = match builds.remove(0)? {
        Ok(mut program) => {
            program.checked = builds.pop().and_then(|checked| checked.ok()?.ok()).map(Box::new);
            return Ok(Ok(program));
        }
        Err(messages) => messages,
    };
    let language = source.language;
    if language.own.is_none() {
        return match linking::with_other_sources(source, &messages)? {
            Some(program) => Ok(Ok(program)),
            None => Ok(Err(compile_error(source, messages)?)),
        };
    }
    let ours = language.otherwise.map(|language| Source { language, ..source.clone() });
    if let Some(Ok(Ok(program))) = ours.map(|ours| compile(&ours, jobs)) {
        return Ok(Ok(program));
    }
    // We have no right program to try this compiler on, so it has to name the source.
    let is_about_source = messages.contains(&format!("solution.{}", language.extension));
    ensure!(
        is_about_source,
        tr!("own-language-fails", language = language.name) + "\n" + &messages
    );
    Ok(Err(CompileError {
        messages,
        encoding: None,
        advice: Vec::new(),
        may_need_other_compiler: false,
    }))
}

/// It fails if the source may not be to blame.
fn compile_error(source: &Source, messages: String) -> Result<CompileError> {
    scratch::check_room(ROOM_TO_COMPILE)?;
    if let Some(flag) = os::shell_limits(GENEROUS).into_iter().find(|&flag| flag != "-s")
        && advice::holds(&messages, r"(?i)memory|heap|allocate|signal|terminated")
    {
        bail!(MachineFault::ShellLimit(flag));
    }
    run_hello(source)?;
    if let Some(key) = (source.language.needs_newer_compiler)(&source.text, &messages) {
        bail!(tr!(key));
    }
    // No compiler reads UTF-16, and one that minds another encoding says so.
    let name = source.encoding.name();
    let is_minded = name != "UTF-8" && advice::holds(&messages, "(?i)utf-8|encoding");
    let encoding = (is_minded || name.starts_with("UTF-16")).then(|| name.into());
    let mut advice = advice::for_compile_error(&source.text, &messages);
    if let Some(grader) = &source.grader {
        let (syntax, main) = (source.language.syntax, &grader.program.main);
        advice.extend(advice::with_grader(syntax, &source.text, &messages, main).map(String::from));
    }
    let may_need_other_compiler =
        source.language.has_other_compilers || advice::holds(&messages, advice::LACKS_BITS);
    Ok(CompileError { advice, messages, encoding, may_need_other_compiler })
}

/// Fails unless the tools that built `program` can build and run a right one. `complaint` is what
/// it said, if it ended with an exit code and printed nothing else.
pub fn check_toolchain(program: &Program, complaint: &str) -> Result<()> {
    if let Some(source) = program.source.as_ref().filter(|source| source.language.own.is_some()) {
        let is_about_source = complaint.is_empty() || complaint.to_lowercase().contains("solution");
        let language = source.language.name;
        ensure!(is_about_source, tr!("own-language-fails", language) + "\n" + complaint);
    } else if let (Some(source), None) = (&program.source, program.is_trusted.get()) {
        run_hello(source)?;
        program.is_trusted.get_or_init(|| ());
    }
    Ok(())
}

fn run_hello(source: &Source) -> Result<()> {
    let hello = source.alone(source.language.hello)?;
    let said = match Program::build(&hello, Mode::Normal)? {
        Err(messages) => messages,
        Ok(hello) => {
            let finished = hello.execute(None, &[], GENEROUS, 8 << 20)?.finished;
            let output = printed::both_ends(&finished.stdout)?;
            if finished.ended_well() && output.trim() == "7" {
                return Ok(());
            }
            finished.stderr + &output
        }
    };
    bail!("{}\n{said}", tr!("toolchain-broken", language = source.language.name))
}
