//! The problem as the `contest` command sees it. Internal: it may change in any release.

mod groups;
mod traits;

use contest_problem::inputs::limit;
use contest_problem::{folders, solution, Mistake, Setter};

use crate::limits::STRENGTH;

pub static PROBLEM: Setter = Setter {
    name: env!("CARGO_PKG_NAME"),
    uuid: "ab954aea-cf14-4488-afd9-2182808994e3",
    seconds: 2,
    megabytes: 256,
    folders: folders!(),
    limits: || vec![limit("A_i", STRENGTH)],
    solve: |input| Ok(crate::solve(input)?.to_string()),
    explain: Some(|input, say| Ok(crate::solve(input)?.explain_in(say))),
    groups: groups::groups,
    random: Some(groups::random),
    independent: Some(solution!("independent.rs")),
    mistakes: &[
        Mistake::wrong_answer("second-strongest", solution!("wrong/second_strongest.rs")),
        Mistake::wrong_answer("prints-the-strength", solution!("wrong/prints_the_strength.rs")),
        Mistake::wrong_answer("names-the-champion", solution!("wrong/names_the_champion.rs")),
        Mistake::wrong_answer("counts-from-zero", solution!("wrong/counts_from_zero.rs")),
        Mistake::wrong_answer(
            "counts-within-the-half",
            solution!("wrong/counts_within_the_half.rs"),
        ),
        Mistake::wrong_answer("compares-as-text", solution!("wrong/compares_as_text.rs")),
    ],
    traits: traits::TRAITS,
    ..Setter::DEFAULT
};

#[test]
fn every_team_is_the_answer_somewhere() {
    let tests = PROBLEM.tests().unwrap();
    for team in 1..=crate::limits::TEAMS {
        assert!(
            tests.iter().any(|test| test.answer.text().unwrap().trim() == team.to_string()),
            "{team}"
        );
    }
}
