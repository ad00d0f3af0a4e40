//! Finds out whether a Python program fails because of a file that lies beside it.
//!
//! Python looks for a module in the program's folder first, so a solution called `bisect.py`
//! shadows the standard module of that name.

use anyhow::Result;
use contest_judge::{Outcome, ReadyProblem};
use contest_problem::{Test, Verdict};
use contest_run::tokens::{Syntax, tokens};
use contest_run::{BuildMode, Program, Source};

/// The output limit for a program that only imports a module.
const MAX_OUTPUT_BYTES: u64 = 1 << 20;

/// If a file beside a program shadows one of Python's modules, and the program does better without
/// that file, returns the program rebuilt in an empty folder, and the file's name.
pub fn isolate_from_shadowing_file(
    ready: &ReadyProblem,
    program: &Program,
) -> Result<Option<(Program, String)>> {
    let Some(source) = &program.source else { return Ok(None) };
    if source.language.syntax != Syntax::Python || !source.text.contains("import ") {
        return Ok(None);
    }
    let tests = ready.problem.tests.all_tests();
    let Some(test) = tests.first() else { return Ok(None) };
    let outcome = run(ready, program, test)?;
    if !outcome.failed() {
        return Ok(None);
    }
    let Some(module) = last_local_import(source, &outcome.stderr) else { return Ok(None) };
    let build_alone = |text: &str, graders| {
        anyhow::Ok(
            Program::build(
                &source.standalone_with_text(text)?.with_graders(graders)?,
                BuildMode::Normal,
            )?
            .ok(),
        )
    };
    let importer = build_alone(&format!("import {module}"), &[])?;
    let isolated = build_alone(&source.text, &ready.problem.graders)?;
    let (Some(importer), Some(isolated)) = (importer, isolated) else { return Ok(None) };
    // If Python has no module of this name, the file is the user's own module and shadows nothing.
    if !importer.execute(None, &[], ready.problem.limits, MAX_OUTPUT_BYTES)?.finished.ended_well() {
        return Ok(None);
    }
    let does_better =
        !run(ready, &isolated, test)?.failed() || outcome.verdict == Verdict::RuntimeError;
    if does_better { Ok(Some((isolated, format!("{module}.py")))) } else { Ok(None) }
}

fn run(ready: &ReadyProblem, program: &Program, test: &Test) -> Result<Outcome> {
    ready.judge(&program.with_files(&ready.problem.files)).test(test)
}

/// The last module that the source or its traceback imports, and that is a file beside the source.
fn last_local_import<'a>(source: &'a Source, traceback: &'a str) -> Option<&'a str> {
    let mut last_module = None;
    for line in source.text.lines().chain(traceback.lines()).map(str::trim_start) {
        if !line.starts_with("import ") && !line.starts_with("from ") {
            continue;
        }
        for token in tokens(Syntax::Python, line) {
            if source.home.join(format!("{}.py", token.text)).is_file() {
                last_module = Some(token.text);
            }
        }
    }
    last_module
}
