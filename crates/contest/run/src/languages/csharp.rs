//! Defines the language C#, which we build and run with Mono.

use anyhow::Result;
use contest_problem::Fault;

use crate::build_failure::BuildResult;
use crate::build_job::{BuildJob, BuildMode};
use crate::language::{Checks, Language};
use crate::runnable::Runnable;
use crate::tool::Tool;

pub static CSHARP: Language = Language {
    name: "C#",
    extension: "cs",
    hello_program: "class Hello { static void Main() { System.Console.WriteLine(7); } }\n",
    tool: Tool { names: &["mcs"], package: "mono-mcs", version_arguments: &["--version"] },
    build,
    // C# defines integer overflow to wrap, and hash functions rely on that. So we turn on overflow
    // checks only to explain a test that has already failed.
    checks: Checks::RebuildToExplain,
    flush: "Console.Out.Flush();",
    faults: &[
        ("StackOverflow", Fault::StackOverflow),
        ("OutOfMemoryException", Fault::Memory),
        ("OutOfRangeException", Fault::Index),
        ("System.Number.", Fault::Conversion),
        ("FormatException", Fault::Conversion),
        ("OverflowException", Fault::Overflow),
        ("DivideByZeroException", Fault::DivisionByZero),
        ("NullReferenceException", Fault::Null),
        ("KeyNotFoundException", Fault::Key),
        ("FileNotFoundException", Fault::MissingFile),
    ],
    // Pupils use a current .NET, which accepts newer syntax than Mono's compiler does.
    has_other_compilers: true,
    accepts_legacy_encoding: |_| false,
    ..Language::DEFAULTS
};

fn build(job: &BuildJob) -> Result<BuildResult<Runnable>> {
    let mcs = job.find_tool(&CSHARP.tool)?;
    let mono = job.find_tool(&Tool { names: &["mono"], ..CSHARP.tool })?;
    let source = job.copy_source("solution.cs")?;
    let binary = job.folder.join("solution.exe");
    let has_overflow_checks = job.mode == BuildMode::Checked;
    let mode_flags = if has_overflow_checks { "-debug -checked" } else { "-optimize" };
    let mut flags = format!("{mode_flags} -d:ONLINE_JUDGE -r:System.Numerics solution.cs");
    // The exit code of a jury program, such as a checker, is a verdict. `JuryStart` wraps its
    // `Main`, so that an uncaught exception exits with a code that is no verdict.
    if job.is_jury_program {
        job.write("JuryStart.cs", include_str!("JuryStart.cs"))?;
        flags += " JuryStart.cs -main:JuryStart";
    }
    let runnable = if has_overflow_checks {
        Runnable::new(&source, &[&mono, &"--debug", &binary])
    } else {
        Runnable::new(&source, &[&mono, &binary])
    };
    Ok(job.run(&mcs, &flags, &[])?.map(|_| runnable))
}
