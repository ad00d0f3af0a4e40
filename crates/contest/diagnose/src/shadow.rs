//! Finds out whether a Python program fails because another file in its folder shadows a standard
//! module.
//!
//! Python looks for a module in the program's folder first. So a solution called `bisect.py` is
//! imported in place of the standard module `bisect`.

use anyhow::Result;
use contest_judge::{Outcome, ReadyProblem};
use contest_problem::{Test, Verdict};
use contest_run::tokens::{Syntax, tokens};
use contest_run::{BuildMode, Program, Source};

/// The output limit for a program that only imports a module.
const MAX_OUTPUT_BYTES: u64 = 1 << 20;

/// If `program` fails the first test because a file in its folder shadows a standard module,
/// returns the program rebuilt in an empty folder, and the name of the shadowing file.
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
    // Builds `text` without the files from the program's folder. Gives `None` if the build fails.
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
    // A crash is blamed on the shadowing file even if the isolated program still fails the test.
    let is_file_to_blame =
        !run(ready, &isolated, test)?.failed() || outcome.verdict == Verdict::RuntimeError;
    if is_file_to_blame { Ok(Some((isolated, format!("{module}.py")))) } else { Ok(None) }
}

fn run(ready: &ReadyProblem, program: &Program, test: &Test) -> Result<Outcome> {
    ready.judge(&program.with_files(&ready.problem.files)).test(test)
}

/// Returns the last module that `source` or `traceback` imports and that has a `.py` file in the
/// source's folder.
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
