use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use contest_files::fingerprint;
use contest_problem::Fault;

use crate::build_job::{BuildJob, Built, Compiled, Mode};
use crate::cache::Cache;
use crate::language::{Checks, Language};
use crate::scratch;
use crate::tool::{self, Tool};

pub static RUST: Language = Language {
    name: "Rust",
    extension: "rs",
    hello: "fn main() { println!(\"7\"); }\n",
    tool: Tool { names: &["rustc"], package: "rustc", question: &["--print=sysroot"] },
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
        // These are the words of `contest_io::input!`.
        ("found the end of the input", Fault::InputEnded),
        (": expected a whole number, found", Fault::Conversion),
        (": expected a number, found", Fault::Conversion),
        ("kind: NotFound", Fault::MissingFile),
        ("on a `None` value", Fault::Null),
    ],
    takes_old_encoding: |_| false,
    ..Language::BASE
};

fn build(job: &BuildJob) -> Result<Compiled> {
    let rustc = job.real_tool(&RUST.tool, "/bin/rustc")?;
    let binary = job.binary();
    let mode = match job.mode {
        Mode::Normal => "-O",
        Mode::Checked => "-Copt-level=1 -Coverflow-checks -Cdebug-assertions -Cdebuginfo=1",
        Mode::Draft => "-Cdebug-assertions=off -Awarnings",
    };
    let is_gnu = rustc.to_string_lossy().contains("windows-gnu");
    let stack =
        job.stack_flag(if is_gnu { "-Clink-arg=-Wl,--stack," } else { "-Clink-arg=/STACK:" });
    let printed = job.any_dialect(&["2021", "2024"], |edition| {
        let flags =
            format!("{mode} {stack} --edition={edition} --crate-name=solution --cfg ONLINE_JUDGE");
        match job.run(&rustc, &flags, &[&job.source, &"-o", &binary])? {
            // Any of its modules may name the reader, and the compiler knows best.
            Err(messages) if messages.contains("contest_io") => {
                let mut library = OsString::from("--extern=contest_io=");
                library.push(reader(job, &rustc)?);
                job.run(&rustc, &flags, &[&library, &job.source, &"-o", &binary])
            }
            printed => Ok(printed),
        }
    })?;
    // A panic inside `std`, as in `sum`, names the user's line only in its backtrace.
    let backtrace = if job.mode == Mode::Checked { "1" } else { "0" };
    Ok(printed
        .map(|_| Built::new(job.source, &[&binary]).with_variable("RUST_BACKTRACE", backtrace)))
}

/// The reader as a library for this compiler. It is built once, and kept in the user's cache.
fn reader(job: &BuildJob, rustc: &Path) -> Result<PathBuf> {
    const MAX_BYTES: u64 = 20 << 20;
    const LIBRARY: &str = "libcontest_io.rlib";
    let build = |folder: &Path| {
        scratch::write(&folder.join("contest_io.rs"), &contest_io::SOURCE.into())?;
        let flags = "-O -Awarnings --edition=2021 --crate-type=rlib contest_io.rs";
        match tool::run(tool::command(rustc, flags, &[]), &[], folder, None)? {
            Ok(_) => Ok(()),
            Err(messages) => {
                Err(anyhow!("{}\n{messages}", tr!("toolchain-broken", language = RUST.name)))
            }
        }
    };
    let key = fingerprint(&(RUST.toolchain()?, contest_io::SOURCE));
    let cache = Cache::of_user("readers", Some(MAX_BYTES));
    let folder = match cache.and_then(|cache| cache.get_or_put(key, build)) {
        Some(folder) => folder,
        None => {
            build(job.folder)?;
            job.folder.into()
        }
    };
    job.readable.borrow_mut().push(folder.clone());
    Ok(folder.join(LIBRARY))
}
