//! Builds C and C++ with GCC, or with a compiler that takes the same flags.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use contest_problem::Fault;

use super::{gcc_warnings, precompiled};
use crate::build_failure::BuildResult;
use crate::build_job::{BuildJob, BuildMode, first_that_builds};
use crate::request::TraceSignal;
use crate::runnable::Runnable;
use crate::tool::{self, ToolOutput};

/// GCC finds uses of uninitialised variables only when it optimises.
const NORMAL_FLAGS: &str = "-O2 -Wuninitialized -Wformat -Wparentheses";
const CHECKED_FLAGS: &str =
    "-g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";
const DRAFT_FLAGS: &str = "-O0 -w";
/// Fills uninitialised variables with a value other than 0, so that using one shows. The flag needs
/// GCC 12.
const FILL_VARIABLES_FLAG: &str = "-ftrivial-auto-var-init=pattern";
/// How many levels of `#include` we follow. The bound also ends a cycle of headers.
const MAX_INCLUDE_DEPTH: usize = 4;

pub const FAULTS: &[(&str, Fault)] = &[
    ("stack-overflow", Fault::StackOverflow),
    ("std::bad_alloc", Fault::Memory),
    ("allocation-size-too-big", Fault::Memory),
    ("out of memory", Fault::Memory),
    ("what():  sto", Fault::Conversion),
    ("out of bounds", Fault::Index),
    ("buffer-overflow", Fault::Index),
    ("buffer-underflow", Fault::Index),
    ("size()' failed", Fault::Index),
    ("std::out_of_range", Fault::Index),
    ("empty()' failed", Fault::Empty),
    ("integer overflow", Fault::Overflow),
    ("shift exponent", Fault::Overflow),
    ("division by zero", Fault::DivisionByZero),
    ("value-returning function", Fault::NoReturn),
    ("null pointer", Fault::Null),
    ("SEGV", Fault::BadAddress),
    ("use-after", Fault::BadAddress),
];

/// Builds `source` in the first of `standards` that accepts it. `language` is the value for `-x`.
pub fn build(
    job: &BuildJob,
    source: &Path,
    compiler: &Path,
    language: &str,
    standards: &[&str],
) -> Result<BuildResult<Runnable>> {
    let text = job.read_source_lossy()?;
    copy_miscased_headers(job, text.as_bytes(), 0)?;
    for extra_source in &job.extra_sources {
        copy_miscased_headers(job, &std::fs::read(extra_source).unwrap_or_default(), 0)?;
    }
    let mut sources = job.extra_sources.clone();
    if job.sandbox.is_some() && text.contains("tmpfile") {
        sources.push(job.write("tmpfile.c", include_str!("tmpfile.c"))?);
    }
    sources.push(source.into());

    let includes_bits = language == "c++" && text.contains(precompiled::HEADER);
    let gcc = GccBuild { job, compiler, language, standards, sources, includes_bits };
    match job.in_any_dialect(standards, |standard| gcc.compile_in(standard))? {
        Ok(output) => Ok(Ok(runnable(job, source, &output.stderr))),
        Err(failure) => {
            gcc.ensure_grader_compiles()?;
            Ok(Err(failure))
        }
    }
}

/// What all attempts to build one program have in common.
struct GccBuild<'a> {
    job: &'a BuildJob<'a>,
    compiler: &'a Path,
    language: &'a str,
    standards: &'a [&'a str],
    sources: Vec<PathBuf>,
    /// Whether the source includes `bits/stdc++.h`, which we precompile.
    includes_bits: bool,
}

impl GccBuild<'_> {
    /// A checked build is tried again without the flag that an older compiler lacks.
    fn compile_in(&self, standard: &str) -> Result<BuildResult<ToolOutput>> {
        let newer_checked_flags = format!("{CHECKED_FLAGS} {FILL_VARIABLES_FLAG}");
        let flag_sets: &[&str] = match self.job.mode {
            BuildMode::Normal => &[NORMAL_FLAGS],
            BuildMode::Checked => &[&newer_checked_flags, CHECKED_FLAGS],
            BuildMode::Draft => &[DRAFT_FLAGS],
        };
        first_that_builds(flag_sets, |mode_flags| self.compile(mode_flags, standard))
    }

    fn compile(&self, mode_flags: &str, standard: &str) -> Result<BuildResult<ToolOutput>> {
        let job = self.job;
        let header_flags = format!("{mode_flags} -DONLINE_JUDGE {standard}");
        let precompiled_folder = self.precompiled_folder(&header_flags, standard);
        let stack_flag = job.stack_flag("-static -Wl,--stack,");
        let symbol_flag = job.symbol_flag("-D");
        let flags = format!("{header_flags} {stack_flag} {symbol_flag} -pipe -x{}", self.language);

        let mut command = tool::command(self.compiler, &flags, &[&"-o", &job.binary()]);
        command.extend(self.sources.iter().map(Into::into));
        for folder in [job.home, job.folder] {
            command.extend(["-iquote".into(), folder.into()]);
        }
        for folder in [precompiled_folder.as_deref().unwrap_or(job.folder), job.include_folder()] {
            command.extend(["-I".into(), folder.into()]);
        }
        command.push("-lm".into());
        job.run_command(command, &[])
    }

    /// Only the first standard gets a precompiled header, as the others are seldom needed.
    fn precompiled_folder(&self, flags: &str, standard: &str) -> Option<PathBuf> {
        if !self.includes_bits || standard != self.standards[0] {
            return None;
        }
        let folder = precompiled::folder(self.compiler, flags)?;
        self.job.allow_reading(&folder);
        Some(folder)
    }

    /// Fails if the grader does not compile by itself, in which case the source is not to blame.
    fn ensure_grader_compiles(&self) -> Result<()> {
        let Some(grader) = self.job.grader_main() else { return Ok(()) };
        let flags = format!("{} -fsyntax-only -x{}", self.job.symbol_flag("-D"), self.language);
        let check_syntax = |standard: &str| {
            self.job.run(self.compiler, &format!("{standard} {flags}"), &[&grader])
        };
        if let Err(failure) = first_that_builds(self.standards, check_syntax)? {
            bail!("{}\n{failure}", tr!("grader-does-not-build"));
        }
        Ok(())
    }
}

fn runnable(job: &BuildJob, source: &Path, compiler_messages: &str) -> Runnable {
    let mut runnable = Runnable::new(source, &[&job.binary()])
        .with_variable("ASAN_OPTIONS", "handle_abort=1:detect_leaks=0")
        .with_variable("UBSAN_OPTIONS", "print_stacktrace=1");
    runnable.warnings = gcc_warnings::parse(&runnable.file_name, compiler_messages);
    if job.mode == BuildMode::Checked {
        runnable.trace_signal = Some(TraceSignal::Abort);
    }
    runnable
}

/// On Windows, `#include "calc.h"` finds `Calc.h`. To match that, each such header is copied into
/// the job's folder under the name by which it is included.
fn copy_miscased_headers(job: &BuildJob, source: &[u8], depth: usize) -> Result<()> {
    if depth >= MAX_INCLUDE_DEPTH {
        return Ok(());
    }
    for name in String::from_utf8_lossy(source).lines().filter_map(quoted_include) {
        let Some(path) = job.find_ignoring_case(name) else { continue };
        let Ok(header) = std::fs::read(path) else { continue };
        if !job.home.join(name).exists() && !job.include_folder().join(name).exists() {
            job.write(name, &header)?;
        }
        copy_miscased_headers(job, &header, depth + 1)?;
    }
    Ok(())
}

/// The name in a line such as `#include "calc.h"`.
fn quoted_include(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("#include")?.split('"').nth(1)
}
