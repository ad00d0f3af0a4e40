//! Sanity checks: they hold our reading of a problem against the evidence that it carries.
//!
//! A check that fails with an error has found a contradiction, and the problem then gives no marks. A
//! check that only suspects the problem raises a doubt. `docs/packages.md` lists them in this order.

mod checker;
mod max_score;
mod outputs;
mod solutions;
mod tests;

use anyhow::Result;
use contest_problem::Test;
use contest_run::Program;

use crate::checked::{CheckDepth, CheckedProblem};
use crate::outcome::Outcome;
use crate::ready::ReadyProblem;

pub use self::tests::have_one_answer;
use self::unit::SanityCheck;

mod unit;

const ALL: [&dyn SanityCheck; 14] = [
    &tests::TestsInGroups,
    &tests::ValidInputs,
    &checker::AcceptsAnswers,
    &checker::RejectsRubbish,
    &checker::ReadsValues,
    &checker::ReadsPastFirstWord,
    &max_score::MaxScore,
    &tests::DoingNothing,
    &tests::VariedAnswers,
    &outputs::InteractorFlushes,
    &solutions::ReferenceSolutions,
    &solutions::UnusedSources,
    &outputs::DialogueLog,
    &outputs::Indents,
];

impl ReadyProblem {
    /// It is an error if a mark on this problem could not be trusted.
    pub fn check(self, reach: CheckDepth) -> Result<CheckedProblem> {
        let mut checked = CheckedProblem::new(self, reach);
        for check in ALL {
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
    ALL.iter().try_for_each(|check| check.after_run(checked, program, test, outcome))
}

#[test]
fn the_docs_list_each_check_in_order() {
    let docs = include_str!("../../../docs/packages.md");
    let (_, table) = docs.split_once("| Check |").unwrap();
    let rows = table.lines().skip(2).take_while(|row| row.starts_with('|'));
    let names: Vec<&str> = rows.map(|row| row.split('|').nth(1).unwrap().trim()).collect();
    assert_eq!(names, ALL.map(|check| check.name()));
}
