//! Describes the problem "The Runner-up" to the `contest` command: its limits, solver, tests and
//! known mistakes.

mod groups;
mod traits;

use contest_problem::inputs::limit;
use contest_problem::{solution, Mistake, Setter};
use include_dir::include_dir;

use runner_up::limits::STRENGTH;

pub static PROBLEM: Setter = Setter {
    name: "runner-up",
    uuid: "ab954aea-cf14-4488-afd9-2182808994e3",
    seconds: 2,
    megabytes: 256,
    files: include_dir!("$CARGO_MANIFEST_DIR/runner-up"),
    samples: include_dir!("$CARGO_MANIFEST_DIR/runner-up/samples"),
    limits: || vec![limit("A_i", STRENGTH)],
    solve: |input| Ok(runner_up::solve(input)?.to_string()),
    explain: Some(|input, say| Ok(runner_up::solve(input)?.explain_with(say))),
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
    let tests = crate::tests::tests(&PROBLEM);
    let answers = tests.iter().map(|test| test.answer.text().unwrap().trim().parse().unwrap());
    let answers: std::collections::BTreeSet<usize> = answers.collect();
    assert!(answers.into_iter().eq(1..=32));
}
