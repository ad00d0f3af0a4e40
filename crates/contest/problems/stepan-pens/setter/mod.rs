//! Describes the problem "Stepan's Pens" to the `contest` command: its limits, solver, tests and
//! known mistakes.

mod groups;
mod mistakes;
#[cfg(test)]
mod tests;

use contest_problem::inputs::limit;
use contest_problem::{solution, Setter};
use include_dir::include_dir;

use stepan_pens::limits::{INK, PENS};

pub static PROBLEM: Setter = Setter {
    name: "stepan-pens",
    uuid: "126ab3ef-4f97-49cc-8c27-601433551091",
    seconds: 3,
    megabytes: 256,
    files: include_dir!("$CARGO_MANIFEST_DIR/stepan-pens"),
    samples: include_dir!("$CARGO_MANIFEST_DIR/stepan-pens/samples"),
    limits: || vec![limit("n", PENS), limit("a_i", INK)],
    solve: |input| Ok(stepan_pens::solve(input)?.to_string()),
    explain: Some(|input, say| Ok(stepan_pens::solve(input)?.explain_with(say))),
    groups: groups::groups,
    random: Some(groups::random),
    independent: Some(solution!("independent.rs")),
    mistakes: mistakes::MISTAKES,
    traits: mistakes::TRAITS,
    ..Setter::DEFAULT
};
