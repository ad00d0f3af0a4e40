//! Defines the language Go, which we build with `go build`.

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

/// A Go program may exceed the memory limit by `limit / RUNTIME_MEMORY_DIVISOR`, for its runtime.
const RUNTIME_MEMORY_DIVISOR: u64 = 8;

fn build(job: &BuildJob) -> Result<BuildResult<Runnable>> {
    let go = job.find_tool(&GO.tool)?;
    let source = job.copy_source("solution.go")?;
    let stack_source = job.write("stack.go", stack_limit_source(job.limits.memory))?;
    let binary = job.binary();
    let command = tool::command(&go, "build -o", &[&binary, &source, &stack_source]);
    let environment = [("CGO_ENABLED", "0".into()), ("GO111MODULE", "off".into())];
    let result = job.run_command(command, &environment)?;

    // Go collects garbage more often near this soft limit, so garbage alone does not push the
    // program over the real limit.
    let soft_limit = job.limits.memory / 10 * 9;
    // A panic normally exits with code 2, which would look like a verdict from a jury program such
    // as a checker. With `crash`, a panic ends the program with a signal instead.
    let traceback = if job.is_jury_program { "crash" } else { "single" };
    let mut runnable = Runnable::new(&source, &[&binary])
        .with_variable("GOMEMLIMIT", soft_limit.to_string())
        .with_variable("GOTRACEBACK", traceback);
    runnable.runtime_memory = job.limits.memory / RUNTIME_MEMORY_DIVISOR;
    // `SIGQUIT` makes Go print a stack trace, which shows where a slow program was.
    runnable.trace_signal = Some(TraceSignal::Quit);
    Ok(result.map(|_| runnable))
}

/// Returns Go code that limits the stack, so that endless recursion is reported as a stack overflow
/// instead of as exceeding the memory limit. Go grows a stack by copying it into one of twice the
/// size, so the stack's limit is half of `memory_limit`.
fn stack_limit_source(memory_limit: u64) -> String {
    let max_stack = memory_limit / 2;
    format!(
        "package main\n\
        import judgeDebug \"runtime/debug\"\n\
        func init() {{ judgeDebug.SetMaxStack({max_stack}) }}\n"
    )
}
