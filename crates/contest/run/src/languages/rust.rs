use anyhow::Result;
use contest_problem::Fault;

use crate::build_job::{BuildJob, Built, Compiled, Mode};
use crate::language::{Checks, Language};
use crate::tokens::Syntax;
use crate::tool::Tool;

pub static RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    hello: "fn main() { println!(\"7\"); }\n",
    tool: Tool { names: &["rustc"], package: "rustc", question: &["--print=sysroot"] },
    syntax: Syntax::C,
    build,
    checks: Checks::Rebuild,
    flush: "std::io::stdout().flush().unwrap();",
    line_pattern: r"FILE:(\d+):",
    faults: &[
        ("has overflowed its stack", Fault::StackOverflow),
        ("memory allocation of", Fault::Memory),
        ("out of bounds", Fault::Index),
        ("out of range", Fault::Index),
        ("with overflow", Fault::Overflow),
        ("by zero", Fault::DivisionByZero),
        ("divisor of zero", Fault::DivisionByZero),
        ("ParseIntError", Fault::Conversion),
        ("kind: NotFound", Fault::MissingFile),
        ("on a `None` value", Fault::Null),
    ],
    ..Language::BASE
};

fn build(job: &BuildJob) -> Result<Compiled> {
    let rustc = job.real_tool(&RUST.tool, "/bin/rustc")?;
    let binary = job.binary();
    let mode = match job.mode {
        Mode::Normal => "-O",
        Mode::Checked => "-Copt-level=1 -Coverflow-checks -Cdebug-assertions",
        Mode::Draft => "-Cdebug-assertions=off -Awarnings",
    };
    // Windows fixes a program's stack when it is linked, and its two linkers differ.
    let is_gnu = rustc.to_string_lossy().contains("windows-gnu");
    let stack = match job.limits.memory.min(1 << 30) {
        bytes if cfg!(windows) && is_gnu => format!("-Clink-arg=-Wl,--stack,{bytes}"),
        bytes if cfg!(windows) => format!("-Clink-arg=/STACK:{bytes}"),
        _ => String::new(),
    };
    let printed = job.any_dialect(&["2021", "2024"], |edition| {
        let flags =
            format!("{mode} {stack} --edition={edition} --crate-name=solution --cfg ONLINE_JUDGE");
        job.run(&rustc, &flags, &[&job.source, &"-o", &binary])
    })?;
    Ok(printed.map(|_| Built::new(job.source, &[&binary])))
}
