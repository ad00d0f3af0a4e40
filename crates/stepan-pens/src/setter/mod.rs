//! The problem as the `contest` command sees it. Internal: it may change in any release.

mod groups;
mod mistakes;

use contest_problem::inputs::limit;
use contest_problem::{folders, solution, Setter};

use crate::limits::{INK, PENS};

pub static PROBLEM: Setter = Setter {
    name: env!("CARGO_PKG_NAME"),
    uuid: "126ab3ef-4f97-49cc-8c27-601433551091",
    seconds: 3,
    megabytes: 256,
    folders: folders!(),
    limits: || vec![limit("n", PENS), limit("a_i", INK)],
    solve: |input| Ok(crate::solve(input)?.to_string()),
    explain: Some(|input, say| Ok(crate::solve(input)?.explain_in(say))),
    groups: groups::groups,
    random: Some(groups::random),
    independent: Some(solution!("independent.rs")),
    mistakes: mistakes::MISTAKES,
    traits: mistakes::TRAITS,
    ..Setter::DEFAULT
};

#[test]
fn answers_reach_both_ends() {
    let tests = PROBLEM.tests().unwrap();
    for answer in ["1\n", "2\n", "50000\n"] {
        assert!(tests.iter().any(|test| test.answer.text().unwrap() == answer), "{answer}");
    }
}
