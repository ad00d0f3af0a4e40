use anyhow::Result;
use contest_problem::Fault;

use crate::build_job::{BuildJob, Built, Compiled};
use crate::language::Language;
use crate::request::TraceSignal;
use crate::tool::{Tool, command};

pub static GO: Language = Language {
    name: "Go",
    extension: "go",
    hello: "package main\nimport \"fmt\"\nfunc main() { fmt.Println(7) }\n",
    tool: Tool { names: &["go"], package: "golang-go", question: &["version"] },
    build,
    faults: &[
        ("stack overflow", Fault::StackOverflow),
        ("out of memory", Fault::Memory),
        ("out of range", Fault::Index),
        ("divide by zero", Fault::DivisionByZero),
        ("nil pointer", Fault::Null),
        ("nil map", Fault::Null),
    ],
    takes_old_encoding: |_| false,
    ..Language::BASE
};

fn build(job: &BuildJob) -> Result<Compiled> {
    let go = job.tool(&GO.tool)?;
    let source = job.copy_source("solution.go")?;
    // A stack grows by doubling and copying, so one of the whole limit is the last that fits.
    // Past it Go reports an overflow, where we would see only memory running out.
    let memory = job.limits.memory;
    let stack = format!(
        "package main\nimport judgeDebug \"runtime/debug\"\nfunc init() {{ judgeDebug.SetMaxStack({}) }}\n",
        memory / 2
    );
    let stack = job.write("stack.go", stack)?;
    let binary = job.binary();
    let environment = [("CGO_ENABLED", "0".into()), ("GO111MODULE", "off".into())];
    let printed =
        job.run_with(&environment, command(&go, "build -o", &[&binary, &source, &stack]))?;
    // The variable makes it collect garbage before that passes the limit.
    let built = Built::new(&source, &[&binary])
        .with_variable("GOMEMLIMIT", (memory / 10 * 9).to_string())
        .with_variable("GOTRACEBACK", if job.is_jury_program { "crash" } else { "single" });
    let trace_signal = Some(TraceSignal::Quit(None));
    Ok(printed.map(|_| Built { runtime_memory: memory / 8, trace_signal, ..built }))
}
