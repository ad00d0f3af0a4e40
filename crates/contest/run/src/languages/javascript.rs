//! Defines the language JavaScript, which we run with Node.js. Its build is only a syntax check.

use anyhow::Result;
use contest_problem::Fault;

use crate::build_failure::BuildResult;
use crate::build_job::BuildJob;
use crate::language::Language;
use crate::runnable::Runnable;
use crate::tool::Tool;

pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extension: "js",
    hello_program: "console.log(\"7\");\n",
    tool: Tool {
        names: &["node"],
        package: "nodejs",
        version_arguments: &["--print", "process.execPath + '\\n' + process.version"],
    },
    draft_millis: 40,
    build,
    faults: &[
        ("Maximum call stack size", Fault::StackOverflow),
        ("out of memory", Fault::Memory),
        ("allocation failed", Fault::Memory),
        ("properties of undefined", Fault::Null),
        ("properties of null", Fault::Null),
        ("Division by zero", Fault::DivisionByZero),
        ("ENOENT", Fault::MissingFile),
        ("ReferenceError", Fault::Name),
        ("TypeError", Fault::Type),
    ],
    accepts_legacy_encoding: |_| false,
    ..Language::DEFAULTS
};

/// How many bytes a program may use above the memory limit. This covers Node itself and the young
/// generation of its heap, which `--max-old-space-size` does not count.
const RUNTIME_MEMORY: u64 = 96 << 20;
const MAX_STACK_MEGABYTES: u64 = 2000;
/// We give Node a stack limit a little below the real one (960 of each 1024 KiB), so that deep
/// recursion throws an error before the real stack overflows.
const USABLE_KILOBYTES_PER_MEGABYTE: u64 = 960;

fn build(job: &BuildJob) -> Result<BuildResult<Runnable>> {
    let node = job.find_tool_behind_shim(&JAVASCRIPT.tool, "")?;
    let heap_flag = format!("--max-old-space-size={}", job.limits.megabytes());
    // On Windows the real stack is the one that Node was linked with, of a megabyte or more.
    let stack_megabytes =
        if cfg!(windows) { 1 } else { job.limits.megabytes().min(MAX_STACK_MEGABYTES) };
    let stack_flag = format!("--stack-size={}", stack_megabytes * USABLE_KILOBYTES_PER_MEGABYTE);
    // Node allows `require` in a `.cjs` file and `import` in an `.mjs` file, so we try both.
    job.in_any_dialect(&["solution.cjs", "solution.mjs"], |file_name| {
        let source = job.copy_source(file_name)?;
        let mut runnable = Runnable::new(&source, &[&node, &heap_flag, &stack_flag, &source]);
        // An uncaught exception normally exits with code 1, which would look like a verdict from a
        // jury program such as a checker.
        if job.is_jury_program {
            runnable.command.insert(1, "--abort-on-uncaught-exception".into());
        }
        runnable.runtime_memory = RUNTIME_MEMORY;
        Ok(job.run(&node, "--check", &[&source])?.map(|_| runnable))
    })
}
