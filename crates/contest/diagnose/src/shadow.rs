//! Finds out whether a Python program fails because of a file that lies beside it.
//!
//! Python looks for a module there first, so a solution called `bisect.py` hides the real one.

use anyhow::Result;
use contest_judge::{Judge, Note, Outcome};
use contest_problem::Test;
use contest_run::tokens::{Syntax, tokens};
use contest_run::{Mode, Program};

/// A note that names the file, if the program passes this test once it is alone in its folder.
pub fn find(judge: &Judge, test: &Test, outcome: &Outcome) -> Result<Option<Note>> {
    let Some(source) =
        judge.program.source.as_ref().filter(|source| source.language.syntax == Syntax::Python)
    else {
        return Ok(None);
    };
    let is_beside = |module: &&str| source.home.join(format!("{module}.py")).is_file();
    let mut modules = Vec::new();
    for line in source.text.lines().chain(outcome.stderr.lines()).map(str::trim_start) {
        if line.starts_with("import ") || line.starts_with("from ") {
            modules.extend(tokens(Syntax::Python, line).map(|token| token.text).filter(is_beside));
        }
    }
    let Some(module) = modules.last() else { return Ok(None) };
    // A module of the user's own hides nothing.
    let Ok(import) = Program::build(&source.alone(&format!("import {module}"))?, Mode::Draft)?
    else {
        return Ok(None);
    };
    if !import.execute(None, &[], judge.limits, 1 << 20)?.finished.ended_well() {
        return Ok(None);
    }
    let Ok(alone) = Program::build(&source.alone(&source.text)?, Mode::Normal)? else {
        return Ok(None);
    };
    let alone = alone.with_files(&judge.program.files);
    let passes = !Judge { program: &alone, ..*judge }.test(test)?.failed();
    Ok(passes.then(|| Note::Shadowed(format!("{module}.py"))))
}
