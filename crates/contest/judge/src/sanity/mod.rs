//! Runs the sanity checks. They look for faults in the problem itself, or in how we have read it,
//! by testing whether its tests, checker, scoring and reference solutions agree with each other.
//!
//! A check returns an error if the problem is certainly broken, and no result on the problem can
//! then be trusted. A check that only suspects a fault records a warning, called a *doubt*.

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

/// The checks in the order in which they run, each with its name in `docs/packages.md`. The order
/// matters: `AcceptsAnswers` stores the points for right outputs, which the later checks of the
/// checker and `MaxScore` read.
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
    /// Runs the sanity checks that come before any judging. `depth` says how many tests they use.
    /// Fails if results on this problem could not be trusted.
    pub fn check(self, depth: CheckDepth) -> Result<CheckedProblem> {
        let mut checked = CheckedProblem::new(self, depth);
        for (_, check) in CHECKS {
            check.before_judging(&mut checked)?;
        }
        Ok(checked)
    }
}

/// Passes the `outcome` of `program` on `test` to every check, since a run may expose a fault in
/// the problem.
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
