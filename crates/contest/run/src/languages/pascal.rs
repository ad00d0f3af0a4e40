use anyhow::{Context, Result};
use contest_files::MachineFault;
use contest_problem::Fault;
use regex_lite::Regex;

use crate::build_job::{BuildJob, Built, Compiled, Mode};
use crate::language::{Checks, Language};
use crate::request::TraceSignal;
use crate::tokens::Syntax;
use crate::tool::Tool;

pub static PASCAL: Language = Language {
    name: "Pascal",
    extension: "pas",
    hello: "begin writeln(7) end.\n",
    tool: Tool { names: &["fpc"], package: "fp-compiler", question: &["-iW"] },
    syntax: Syntax::Pascal,
    build,
    draft_millis: 40,
    checks: Checks::Rebuild,
    flush: "flush(output);",
    takes_graders: true,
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
    // Schools have PascalABC.NET or Delphi.
    has_other_compilers: true,
    ..Language::BASE
};

const FLAGS: &str = "-Sgic -dONLINE_JUDGE -l- -v0 -ve -FU. -Fu. -Fi.";

fn build(job: &BuildJob) -> Result<Compiled> {
    let fpc = job.tool(&PASCAL.tool)?;
    let mut source = job.copy_source("solution.pas")?;
    let mut main = source.clone();
    let text = String::from_utf8_lossy(&job.read_source()?).to_lowercase();
    if let Some(grader) = job.grader_main() {
        // A unit has to lie in a file of its own name.
        if let Some(unit) = Regex::new(r"(?m)^\W*unit\s+(\w+)\s*;")?.captures(&text) {
            source = job.copy_source(&format!("{}.pas", &unit[1]))?;
        }
        main = grader;
    }
    let mode = if job.mode == Mode::Checked { "-O- -gl -Cr -Co" } else { "-O2" };
    let (stack, symbol) = (job.stack_flag("-Cs"), job.symbol_flag("-d"));
    // In both of the first two, `integer` has 32 bits and `string` any length. Inside a function,
    // its bare name is a call in Delphi, where people write `result`, and elsewhere its result.
    let is_delphi = Regex::new(r"\bresult\s*:=|\{\$apptype")?.is_match(&text);
    let dialects =
        if is_delphi { ["delphi", "objfpc -Sh", "fpc"] } else { ["objfpc -Sh", "delphi", "fpc"] };
    let units = format!("-Fu{}", job.grader.map_or(job.folder, |_| job.neighbours()).display());
    let output = format!("-o{}", job.binary().display());
    let build = |dialect: &str| {
        let flags = format!("{mode} {stack} -M{dialect} {symbol} {FLAGS}");
        job.run(&fpc, &flags, &[&units, &output, &main])
    };
    let printed = job.any_dialect(&dialects, |dialect| {
        // The files beside it come into reach only when it misses one, so that a program called
        // `math.pas` does not hide the unit.
        let mut printed = build(dialect)?;
        while let Err(messages) = &printed
            && copy_missing(job, messages)?
        {
            printed = build(dialect)?;
        }
        Ok(printed)
    })?;
    if printed.is_ok() && !job.binary().exists() {
        return Ok(Err(tr!("is-a-unit")));
    }
    let trace_signal = (job.mode == Mode::Checked).then_some(TraceSignal::BadAddress);
    Ok(printed.map(|_| Built { trace_signal, ..Built::new(&source, &[&job.binary()]) }))
}

/// Copies the user's unit or include file that the compiler misses, in whatever letter case it is
/// named. It tells whether there was one.
fn copy_missing(job: &BuildJob, messages: &str) -> Result<bool> {
    let missing = Regex::new(r#"find unit (\w+)|include file "([^"/]+)""#)?;
    let Some(name) = missing.captures(messages).and_then(|found| found.get(1).or(found.get(2)))
    else {
        return Ok(false);
    };
    for end in ["", ".pas", ".pp", ".inc"] {
        let name = name.as_str().to_lowercase() + end;
        let copy = job.folder.join(&name);
        if let (Some(file), false) = (job.in_any_case(&name), copy.exists()) {
            std::fs::copy(file, copy).context(MachineFault::NoRoom)?;
            return Ok(true);
        }
    }
    Ok(false)
}
