//! Sanity checks: they hold our reading of a problem against the evidence that it carries.
//!
//! A check that fails with an error has found a contradiction, and the problem then gives no marks. A
//! check that only suspects the problem raises a doubt.

mod check;
mod checker;
mod max_score;
mod outputs;
mod solutions;
mod test_set;

use anyhow::Result;
use contest_problem::Test;
use contest_run::Program;

use self::check::SanityCheck;
use crate::checked::{CheckDepth, CheckedProblem};
use crate::outcome::Outcome;
use crate::ready::ReadyProblem;

pub use self::test_set::have_one_answer;

/// The checks in the order in which they run, each with its name in `docs/packages.md`.
const CHECKS: [(&str, &dyn SanityCheck); 14] = [
    ("tests in groups", &test_set::TestsInGroups),
    ("valid inputs", &test_set::ValidInputs),
    ("checker accepts", &checker::AcceptsAnswers),
    ("checker rejects", &checker::RejectsCorruptedOutputs),
    ("checker reads values", &checker::ReadsValues),
    ("checker reads on", &checker::ReadsPastFirstWord),
    ("maximum score", &max_score::MaxScore),
    ("doing nothing", &test_set::DoingNothing),
    ("varied answers", &test_set::VariedAnswers),
    ("interactor flushes", &outputs::InteractorFlushes),
    ("reference solution", &solutions::SomeReferencePasses),
    ("unused source", &solutions::UnusedSourcesPass),
    ("dialogue's log", &outputs::DialogueLog),
    ("indents", &outputs::Indents),
];

impl ReadyProblem {
    /// Runs the sanity checks. Fails if a mark on this problem could not be trusted.
    pub fn check(self, depth: CheckDepth) -> Result<CheckedProblem> {
        let mut checked = CheckedProblem::new(self, depth);
        for (_, check) in CHECKS {
            check.before_judging(&mut checked)?;
        }
        Ok(checked)
    }
}

/// Shows every check how a program did on a test.
pub fn after_run(
    checked: &CheckedProblem,
    program: &Program,
    test: &Test,
    outcome: &Outcome,
) -> Result<()> {
    for (_, check) in CHECKS {
        check.after_run(checked, program, test, outcome)?;
    }
    Ok(())
}

#[test]
fn the_docs_list_each_check_in_order() {
    let docs = include_str!("../../../docs/packages.md");
    let (_, table) = docs.split_once("| Check |").unwrap();
    let rows = table.lines().skip(2).take_while(|row| row.starts_with('|'));
    let names: Vec<&str> = rows.map(|row| row.split('|').nth(1).unwrap().trim()).collect();
    assert_eq!(names, CHECKS.map(|(name, _)| name));
}
