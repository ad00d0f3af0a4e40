//! Defines the language Rust, which we build with plain `rustc`. The only crate that a program may
//! use is `contest_io`, our library for reading input, which this file calls the reader.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use contest_files::fingerprint;
use contest_problem::Fault;

use crate::build_failure::BuildResult;
use crate::build_job::{BuildJob, BuildMode};
use crate::cache::Cache;
use crate::language::{Checks, Language};
use crate::runnable::Runnable;
use crate::scratch;
use crate::tool::{self, Tool, ToolOutput};

pub static RUST: Language = Language {
    name: "Rust",
    extension: "rs",
    hello_program: "fn main() { println!(\"7\"); }\n",
    tool: Tool { names: &["rustc"], package: "rustc", version_arguments: &["--print=sysroot"] },
    build,
    checks: Checks::Rebuild,
    flush: "std::io::stdout().flush().unwrap();",
    line_pattern: r"[ /\\]FILE:(\d+):",
    faults: &[
        ("has overflowed its stack", Fault::StackOverflow),
        ("memory allocation of", Fault::Memory),
        ("out of bounds", Fault::Index),
        ("out of range", Fault::Index),
        ("with overflow", Fault::Overflow),
        ("by zero", Fault::DivisionByZero),
        ("divisor of zero", Fault::DivisionByZero),
        ("ParseIntError", Fault::Conversion),
        // The next three phrases are error messages of `contest_io::input!`.
        ("found the end of the input", Fault::InputEnded),
        (": expected a whole number, found", Fault::Conversion),
        (": expected a number, found", Fault::Conversion),
        ("kind: NotFound", Fault::MissingFile),
        ("on a `None` value", Fault::Null),
    ],
    accepts_legacy_encoding: |_| false,
    ..Language::DEFAULTS
};

const MAX_READER_CACHE_BYTES: u64 = 20 << 20;

fn build(job: &BuildJob) -> Result<BuildResult<Runnable>> {
    let rustc = job.find_tool_behind_shim(&RUST.tool, "/bin/rustc")?;
    // Use the first edition in which the source builds.
    let result = job.in_any_dialect(&["2021", "2024"], |edition| compile(job, &rustc, edition))?;
    // A panic inside `std`, such as an overflow in `sum`, shows the user's line only in a
    // backtrace. So the build with run-time checks prints one.
    let backtrace = if job.mode == BuildMode::Checked { "1" } else { "0" };
    let runnable =
        Runnable::new(job.source, &[&job.binary()]).with_variable("RUST_BACKTRACE", backtrace);
    Ok(result.map(|_| runnable))
}

/// Compiles the source without the reader first, and retries with the reader if the errors mention
/// `contest_io`. Searching the source would not be enough, as another module may use the reader.
fn compile(job: &BuildJob, rustc: &Path, edition: &str) -> Result<BuildResult<ToolOutput>> {
    let flags = flags(job, rustc, edition);
    let binary = job.binary();
    match job.run(rustc, &flags, &[&job.source, &"-o", &binary])? {
        Err(failure) if failure.compiler_messages().contains("contest_io") => {
            let mut extern_flag = OsString::from("--extern=contest_io=");
            extern_flag.push(reader_library(job, rustc)?);
            job.run(rustc, &flags, &[&extern_flag, &job.source, &"-o", &binary])
        }
        result => Ok(result),
    }
}

fn flags(job: &BuildJob, rustc: &Path, edition: &str) -> String {
    let mode_flags = match job.mode {
        BuildMode::Normal => "-O",
        BuildMode::Checked => "-Copt-level=1 -Coverflow-checks -Cdebug-assertions -Cdebuginfo=1",
        BuildMode::Draft => "-Cdebug-assertions=off -Awarnings",
    };
    let has_gnu_linker = rustc.to_string_lossy().contains("windows-gnu");
    let prefix = if has_gnu_linker { "-Clink-arg=-Wl,--stack," } else { "-Clink-arg=/STACK:" };
    let stack_flag = job.stack_flag(prefix);
    format!(
        "{mode_flags} {stack_flag} --edition={edition} --crate-name=solution --cfg ONLINE_JUDGE"
    )
}

/// Returns the path of the reader, compiled by `rustc`. The library is kept in the user's cache, or
/// is built in the job's folder if the cache cannot be written.
fn reader_library(job: &BuildJob, rustc: &Path) -> Result<PathBuf> {
    let key = fingerprint(&(RUST.toolchain()?, contest_io::SOURCE));
    let cache = Cache::of_user("readers", Some(MAX_READER_CACHE_BYTES));
    let cached =
        cache.and_then(|cache| cache.get_or_put(key, |folder| build_reader(rustc, folder)));
    let folder = match cached {
        Some(folder) => folder,
        None => {
            build_reader(rustc, job.folder)?;
            job.folder.into()
        }
    };
    job.allow_reading(&folder);
    Ok(folder.join("libcontest_io.rlib"))
}

fn build_reader(rustc: &Path, folder: &Path) -> Result<()> {
    scratch::write(&folder.join("contest_io.rs"), &contest_io::SOURCE.into())?;
    let flags = "-O -Awarnings --edition=2021 --crate-type=rlib contest_io.rs";
    if let Err(failure) = tool::run(tool::command(rustc, flags, &[]), &[], folder, None)? {
        bail!("{}\n{failure}", tr!("toolchain-broken", language = RUST.name));
    }
    Ok(())
}
