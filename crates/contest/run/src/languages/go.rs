//! Go, built with its standard toolchain.

use anyhow::Result;
use contest_problem::Fault;

use crate::build_failure::BuildResult;
use crate::build_job::BuildJob;
use crate::language::Language;
use crate::request::TraceSignal;
use crate::runnable::Runnable;
use crate::tool::{self, Tool};

pub static GO: Language = Language {
    name: "Go",
    extension: "go",
    hello_program: "package main\nimport \"fmt\"\nfunc main() { fmt.Println(7) }\n",
    tool: Tool { names: &["go"], package: "golang-go", version_arguments: &["version"] },
    build,
    faults: &[
        ("stack overflow", Fault::StackOverflow),
        ("out of memory", Fault::Memory),
        ("out of range", Fault::Index),
        ("divide by zero", Fault::DivisionByZero),
        ("nil pointer", Fault::Null),
        ("nil map", Fault::Null),
    ],
    accepts_legacy_encoding: |_| false,
    ..Language::DEFAULTS
};

/// Go's runtime may hold the memory limit divided by this, on top of that limit.
const RUNTIME_MEMORY_DIVISOR: u64 = 8;

fn build(job: &BuildJob) -> Result<BuildResult<Runnable>> {
    let go = job.find_tool(&GO.tool)?;
    let source = job.copy_source("solution.go")?;
    let stack_source = job.write("stack.go", stack_limit_source(job.limits.memory))?;
    let binary = job.binary();
    let command = tool::command(&go, "build -o", &[&binary, &source, &stack_source]);
    let environment = [("CGO_ENABLED", "0".into()), ("GO111MODULE", "off".into())];
    let result = job.run_command(command, &environment)?;

    // With a soft limit of nine tenths, Go collects garbage before that passes the real limit.
    let soft_limit = job.limits.memory / 10 * 9;
    // With `crash`, a panic ends the program with a signal, and not with the exit code 2.
    let traceback = if job.is_jury_program { "crash" } else { "single" };
    let mut runnable = Runnable::new(&source, &[&binary])
        .with_variable("GOMEMLIMIT", soft_limit.to_string())
        .with_variable("GOTRACEBACK", traceback);
    runnable.runtime_memory = job.limits.memory / RUNTIME_MEMORY_DIVISOR;
    runnable.trace_signal = Some(TraceSignal::Quit);
    Ok(result.map(|_| runnable))
}

/// A Go file that caps the stack, so that Go reports an overflow where we would see only memory
/// running out. A stack grows by doubling and copying, so the cap is half the memory limit.
fn stack_limit_source(memory_limit: u64) -> String {
    let max_stack = memory_limit / 2;
    format!(
        "package main\n\
        import judgeDebug \"runtime/debug\"\n\
        func init() {{ judgeDebug.SetMaxStack({max_stack}) }}\n"
    )
}
