use anyhow::Result;
use contest_problem::Fault;

use super::language::{Checks, Language, Syntax};
use crate::languages::workshop::{Built, Compiled, Mode, Tool, Workshop};
use crate::run::request::TraceSignal;

pub static PASCAL: Language = Language {
    name: "Pascal",
    extensions: &["pas", "pp", "dpr"],
    hello: "begin writeln(7) end.\n",
    tool: Tool { names: &["fpc"], package: "fp-compiler", question: &["-iW"] },
    syntax: Syntax::Pascal,
    build,
    build_together: None,
    checks: Checks::Rebuild,
    line_pattern: r"line (\d+) of \S*FILE",
    // With `sysutils` a numbered error becomes an exception.
    faults: &[
        ("Runtime error 2 ", Fault::MissingFile),
        ("File not found", Fault::MissingFile),
        ("Runtime error 106 ", Fault::Conversion),
        ("Invalid input", Fault::Conversion),
        ("EConvertError", Fault::Conversion),
        ("Runtime error 200 ", Fault::DivisionByZero),
        ("EDivByZero", Fault::DivisionByZero),
        ("Runtime error 201 ", Fault::Range),
        ("ERangeError", Fault::Range),
        ("Runtime error 202 ", Fault::StackOverflow),
        ("EStackOverflow", Fault::StackOverflow),
        ("Runtime error 203 ", Fault::Memory),
        ("EOutOfMemory", Fault::Memory),
        ("Runtime error 215 ", Fault::Overflow),
        ("EIntOverflow", Fault::Overflow),
        ("Runtime error 216 ", Fault::BadAddress),
        ("EAccessViolation", Fault::BadAddress),
    ],
};

fn build(shop: &Workshop) -> Result<Compiled> {
    let fpc = shop.tool(&PASCAL.tool)?;
    let source = shop.copy_source("solution.pas")?;
    let mode = if shop.mode == Mode::Checked { "-O- -gl -Cr -Co" } else { "-O2" };
    let stack = if cfg!(windows) {
        format!("-Cs{}", shop.limits.memory.min(1 << 30))
    } else {
        String::new()
    };
    // In both of the first two, `integer` has 32 bits and `string` any length. Inside a function,
    // its bare name is a call in Delphi, where people write `result`, and elsewhere its result.
    let text = String::from_utf8_lossy(&shop.read_source()?).to_lowercase();
    let is_delphi = regex_lite::Regex::new(r"\bresult\s*:=|\{\$apptype")?.is_match(&text);
    let dialects =
        if is_delphi { ["delphi", "objfpc -Sh", "fpc"] } else { ["objfpc -Sh", "delphi", "fpc"] };
    let units = format!("-Fu{}", shop.neighbours().display());
    let printed = shop.any_dialect(&dialects, |dialect| {
        shop.run(
            &fpc,
            &format!("{mode} {stack} -M{dialect} -Sgic -dONLINE_JUDGE -l- -v0 -ve -FU."),
            &[&units, &"solution.pas"],
        )
    })?;
    let trace_signal = (shop.mode == Mode::Checked).then_some(TraceSignal::BadAddress);
    Ok(printed.map(|_| Built { trace_signal, ..Built::new(&source, &[&shop.binary()]) }))
}
