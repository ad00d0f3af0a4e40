use anyhow::Result;
use contest_problem::Fault;

use crate::build_job::{BuildJob, Built, Compiled, Mode};
use crate::language::{Checks, Language};
use crate::tool::Tool;

pub static CSHARP: Language = Language {
    name: "C#",
    extension: "cs",
    hello: "class Hello { static void Main() { System.Console.WriteLine(7); } }\n",
    tool: Tool { names: &["mcs"], package: "mono-mcs", question: &["--version"] },
    build,
    // Wrapping round is defined in C#, and hashes rely on it.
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
    takes_old_encoding: |_| false,
    ..Language::BASE
};

fn build(job: &BuildJob) -> Result<Compiled> {
    let mcs = job.tool(&CSHARP.tool)?;
    let mono = job.tool(&Tool { names: &["mono"], ..CSHARP.tool })?;
    let source = job.copy_source("solution.cs")?;
    let binary = job.folder.join("solution.exe");
    let mode = if job.mode == Mode::Checked { "-debug -checked" } else { "-optimize" };
    let mut flags = format!("{mode} -d:ONLINE_JUDGE -r:System.Numerics solution.cs");
    if job.is_jury_program {
        job.write("JuryStart.cs", include_str!("JuryStart.cs"))?;
        flags += " JuryStart.cs -main:JuryStart";
    }
    let printed = job.run(&mcs, &flags, &[])?;
    let mut built = Built::new(&source, &[&mono, &binary]);
    built.command.splice(1..1, (job.mode == Mode::Checked).then(|| "--debug".into()));
    Ok(printed.map(|_| built))
}
