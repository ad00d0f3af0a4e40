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

/// The warnings are enabled in this optimised build, because GCC finds uses of uninitialised
/// variables only when it optimises.
const NORMAL_FLAGS: &str = "-O2 -Wuninitialized -Wformat -Wparentheses";
/// A checked build stops at the first memory error or undefined behaviour.
const CHECKED_FLAGS: &str =
    "-g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";
/// A draft is an edited copy that only runs on small tests, so it should just build quickly.
const DRAFT_FLAGS: &str = "-O0 -w";
/// Fills uninitialised variables with a non-zero pattern, so that reading one changes the program's
/// result. The flag needs GCC 12.
const FILL_VARIABLES_FLAG: &str = "-ftrivial-auto-var-init=pattern";
/// How many levels of `#include` we follow. The bound also ends a cycle of headers.
const MAX_INCLUDE_DEPTH: usize = 4;

/// Phrases in the output of a crashed program, each with the cause that it indicates. If several
/// occur, the earliest in this list wins.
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

/// Builds `source` with the first of `standards` that accepts it. Each standard is a string of
/// flags, such as `-std=gnu++20`. `language` is `c` or `c++`.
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
    // The C library's `tmpfile` writes to `/tmp`, which the sandbox forbids, so we replace it.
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
    /// Compiles in `standard`, with the flags for the job's mode. If a checked build fails, this
    /// retries without `FILL_VARIABLES_FLAG`, which an older compiler does not know.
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
        // GCC uses a precompiled header only if it was built with these same flags.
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

    /// Returns the folder with the precompiled `bits/stdc++.h`, if the source includes that header.
    /// We precompile it only for the first standard, as the other standards are seldom needed.
    fn precompiled_folder(&self, flags: &str, standard: &str) -> Option<PathBuf> {
        if !self.includes_bits || standard != self.standards[0] {
            return None;
        }
        let folder = precompiled::folder(self.compiler, flags)?;
        self.job.allow_reading(&folder);
        Some(folder)
    }

    /// Fails if the grader (the problem's code that calls the solution) does not compile by itself.
    /// The failed build is then not the source's fault.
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

/// Describes how to run the binary that the job has built.
fn runnable(job: &BuildJob, source: &Path, compiler_messages: &str) -> Runnable {
    let mut runnable = Runnable::new(source, &[&job.binary()])
        .with_variable("ASAN_OPTIONS", "handle_abort=1:detect_leaks=0")
        .with_variable("UBSAN_OPTIONS", "print_stacktrace=1");
    runnable.warnings = gcc_warnings::parse(&runnable.file_name, compiler_messages);
    // With `handle_abort=1`, `SIGABRT` makes the sanitizer print where the program is.
    if job.mode == BuildMode::Checked {
        runnable.trace_signal = Some(TraceSignal::Abort);
    }
    runnable
}

/// Makes `#include "calc.h"` find the user's `Calc.h`, as it would on Windows. Each header whose
/// name differs only in case is copied into the job's folder, under the name that the `#include`
/// uses. `depth` is the number of includes that led to `source`.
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
