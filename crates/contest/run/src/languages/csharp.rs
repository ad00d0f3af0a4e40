//! C#, built and run with Mono.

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
    // Integer overflow wraps round in C# by definition, and hashes rely on that.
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
    // Pupils have a current .NET, and Mono's compiler is years behind it.
    has_other_compilers: true,
    accepts_legacy_encoding: |_| false,
    ..Language::DEFAULTS
};

fn build(job: &BuildJob) -> Result<BuildResult<Runnable>> {
    let mcs = job.find_tool(&CSHARP.tool)?;
    let mono = job.find_tool(&Tool { names: &["mono"], ..CSHARP.tool })?;
    let source = job.copy_source("solution.cs")?;
    let binary = job.folder.join("solution.exe");
    let is_checked = job.mode == BuildMode::Checked;
    let mode_flags = if is_checked { "-debug -checked" } else { "-optimize" };
    let mut flags = format!("{mode_flags} -d:ONLINE_JUDGE -r:System.Numerics solution.cs");
    if job.is_jury_program {
        job.write("JuryStart.cs", include_str!("JuryStart.cs"))?;
        flags += " JuryStart.cs -main:JuryStart";
    }
    let runnable = if is_checked {
        Runnable::new(&source, &[&mono, &"--debug", &binary])
    } else {
        Runnable::new(&source, &[&mono, &binary])
    };
    Ok(job.run(&mcs, &flags, &[])?.map(|_| runnable))
}
