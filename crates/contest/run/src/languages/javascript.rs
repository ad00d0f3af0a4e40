use anyhow::Result;
use contest_problem::Fault;

use crate::build_job::{BuildJob, Built, Compiled};
use crate::language::Language;
use crate::tool::Tool;

pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extension: "js",
    hello: "console.log(\"7\");\n",
    tool: Tool {
        names: &["node"],
        package: "nodejs",
        question: &["--print", "process.execPath + '\\n' + process.version"],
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
    takes_old_encoding: |_| false,
    ..Language::BASE
};

/// Node itself, and its young garbage.
const RUNTIME_MEMORY: u64 = 96 << 20;

fn build(job: &BuildJob) -> Result<Compiled> {
    let node = job.real_tool(&JAVASCRIPT.tool, "")?;
    let heap = format!("--max-old-space-size={}", job.limits.megabytes());
    // In KB. It is a little under the real stack, so that Node notices the end first.
    // On Windows the real one is Node's own, of a megabyte or more.
    let megabytes = if cfg!(windows) { 1 } else { job.limits.megabytes().min(2000) };
    let stack = format!("--stack-size={}", megabytes * 960);
    // The extension chooses between `require` and `import`.
    job.any_dialect(&["solution.cjs", "solution.mjs"], |name| {
        let source = job.copy_source(name)?;
        let mut built = Built::new(&source, &[&node, &heap, &stack, &source]);
        if job.is_jury_program {
            built.command.insert(1, "--abort-on-uncaught-exception".into());
        }
        built.runtime_memory = RUNTIME_MEMORY;
        Ok(job.run(&node, "--check", &[&source])?.map(|_| built))
    })
}
