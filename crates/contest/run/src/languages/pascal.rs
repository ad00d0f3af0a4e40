//! Defines the language Pascal, which we build with Free Pascal.

use std::path::PathBuf;

use anyhow::{Context, Result};
use contest_files::MachineFault;
use contest_problem::Fault;
use regex_lite::Regex;

use crate::build_failure::{BuildFailure, BuildResult};
use crate::build_job::{BuildJob, BuildMode};
use crate::language::{Checks, Language};
use crate::pattern::holds;
use crate::request::TraceSignal;
use crate::runnable::Runnable;
use crate::tokens::Syntax;
use crate::tool::{Tool, ToolOutput};

pub static PASCAL: Language = Language {
    name: "Pascal",
    extension: "pas",
    hello_program: "begin writeln(7) end.\n",
    tool: Tool { names: &["fpc"], package: "fp-compiler", version_arguments: &["-iW"] },
    syntax: Syntax::Pascal,
    build,
    draft_millis: 40,
    checks: Checks::Rebuild,
    flush: "flush(output);",
    supports_graders: true,
    line_pattern: r"line (\d+) of \S*FILE",
    // Each fault has two forms: a numbered run-time error, or an exception if the program uses
    // `sysutils`.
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
    // Schools use PascalABC.NET or Delphi, which accept code that Free Pascal rejects.
    has_other_compilers: true,
    ..Language::DEFAULTS
};

/// `-Sgic` allows `goto`, `inline` and C's operators. `-l- -v0 -ve` prints errors only. The `-F`
/// flags keep units and include files in the job's folder.
const COMMON_FLAGS: &str = "-Sgic -dONLINE_JUDGE -l- -v0 -ve -FU. -Fu. -Fi.";

fn build(job: &BuildJob) -> Result<BuildResult<Runnable>> {
    let fpc = job.find_tool(&PASCAL.tool)?;
    let lower_case_text = job.read_source_lossy()?.to_lowercase();
    let source = copy_source(job, &lower_case_text)?;
    // If the problem has a grader that holds the main program, the source is a unit that it uses.
    let main_file = job.grader_main().unwrap_or(source.clone());

    let mode_flags = if job.mode == BuildMode::Checked { "-O- -gl -Cr -Co" } else { "-O2" };
    let stack_flag = job.stack_flag("-Cs");
    let symbol_flag = job.symbol_flag("-d");
    let unit_folder = if job.grader.is_some() { job.include_folder() } else { job.folder };
    let units_flag = format!("-Fu{}", unit_folder.display());
    let output_flag = format!("-o{}", job.binary().display());
    let result = job.in_any_dialect(&dialects_for(&lower_case_text), |dialect| {
        let flags = format!("{mode_flags} {stack_flag} -M{dialect} {symbol_flag} {COMMON_FLAGS}");
        compile_copying_missing_files(job, || {
            job.run(&fpc, &flags, &[&units_flag, &output_flag, &main_file])
        })
    })?;
    if let Err(failure) = result {
        return Ok(Err(failure));
    }
    // A unit compiles without an error, but gives no binary.
    if !job.binary().exists() {
        return Ok(Err(BuildFailure::NoMainProgram));
    }
    let mut runnable = Runnable::new(&source, &[&job.binary()]);
    if job.mode == BuildMode::Checked {
        // With `-gl`, `SIGSEGV` makes the program print its line, which shows where it was slow.
        runnable.trace_signal = Some(TraceSignal::BadAddress);
    }
    Ok(Ok(runnable))
}

/// Copies the source into the job's folder, and returns the copy's path. If the source is a unit
/// for a grader, the copy is named after the unit, because Free Pascal finds units by file name.
fn copy_source(job: &BuildJob, lower_case_text: &str) -> Result<PathBuf> {
    let copy = job.copy_source("solution.pas")?;
    if job.grader_main().is_some()
        && let Some(unit) = Regex::new(r"(?m)^\W*unit\s+(\w+)\s*;")?.captures(lower_case_text)
    {
        return job.copy_source(&format!("{}.pas", &unit[1]));
    }
    Ok(copy)
}

/// Returns the compiler modes (values of `-M`) to try, the likeliest first.
///
/// In both `delphi` and `objfpc -Sh`, `integer` has 32 bits and a `string` has any length. But
/// inside a function `f`, a bare `f` is a recursive call in `delphi`, and the result variable in
/// the other modes. So `delphi` comes first only if the source looks like Delphi: it assigns to
/// `result`, or has an `{$apptype}` directive.
fn dialects_for(lower_case_text: &str) -> [&'static str; 3] {
    if holds(lower_case_text, r"\bresult\s*:=|\{\$apptype") {
        ["delphi", "objfpc -Sh", "fpc"]
    } else {
        ["objfpc -Sh", "delphi", "fpc"]
    }
}

/// Calls `compile`. While it fails to find a file that the user's folder has, this copies that file
/// into the job's folder and retries. We copy only on demand, so that a user's program called
/// `math.pas` does not hide the standard unit `math`.
fn compile_copying_missing_files(
    job: &BuildJob,
    compile: impl Fn() -> Result<BuildResult<ToolOutput>>,
) -> Result<BuildResult<ToolOutput>> {
    let mut result = compile()?;
    while let Err(failure) = &result
        && copy_missing_file(job, failure.compiler_messages())?
    {
        result = compile()?;
    }
    Ok(result)
}

/// If `messages` report a missing unit or include file, copies it from the user's folder, ignoring
/// letter case. Returns whether a file was copied.
fn copy_missing_file(job: &BuildJob, messages: &str) -> Result<bool> {
    let pattern = Regex::new(r#"find unit (\w+)|include file "([^"/]+)""#)?;
    let missing = pattern.captures(messages).and_then(|groups| groups.get(1).or(groups.get(2)));
    let Some(missing) = missing else { return Ok(false) };
    for extension in ["", ".pas", ".pp", ".inc"] {
        let name = missing.as_str().to_lowercase() + extension;
        let copy = job.folder.join(&name);
        if let Some(file) = job.find_ignoring_case(&name)
            && !copy.exists()
        {
            std::fs::copy(file, copy).context(MachineFault::NoRoom)?;
            return Ok(true);
        }
    }
    Ok(false)
}
