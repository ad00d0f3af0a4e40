use anyhow::Result;
use contest_problem::Fault;

use super::language::{Checks, Language, Syntax};
use crate::languages::workshop::{Built, Compiled, Mode, Tool, Workshop};

pub static CSHARP: Language = Language {
    name: "C#",
    extensions: &["cs"],
    hello: "class Hello { static void Main() { System.Console.WriteLine(7); } }\n",
    tool: Tool { names: &["mcs"], package: "mono-mcs", question: &["--version"] },
    syntax: Syntax::C,
    build,
    // Wrapping round is defined in C#, and hashes rely on it.
    build_together: None,
    checks: Checks::RebuildToExplain,
    line_pattern: r"FILE:(\d+)",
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
};

fn build(shop: &Workshop) -> Result<Compiled> {
    let mcs = shop.tool(&CSHARP.tool)?;
    let mono = shop.tool(&Tool { names: &["mono"], ..CSHARP.tool })?;
    let source = shop.copy_source("solution.cs")?;
    let binary = shop.folder.join("solution.exe");
    let mode = if shop.mode == Mode::Checked { "-debug -checked" } else { "-optimize" };
    let printed =
        shop.run(&mcs, &format!("{mode} -d:ONLINE_JUDGE -r:System.Numerics solution.cs"), &[])?;
    let built = match shop.mode == Mode::Checked {
        true => Built::new(&source, &[&mono, &"--debug", &binary]),
        false => Built::new(&source, &[&mono, &binary]),
    };
    Ok(printed.map(|_| built))
}
