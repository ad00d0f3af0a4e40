//! The problem as the `contest` command sees it. Internal: it may change in any release.

mod groups;

use contest_problem::inputs::{limit, numbers};
use contest_problem::{folders, solution, Mistake, Setter, Verdict};

use crate::limits::{INK, PENS};

pub static PROBLEM: Setter = Setter {
    name: env!("CARGO_PKG_NAME"),
    uuid: "126ab3ef-4f97-49cc-8c27-601433551091",
    seconds: 3,
    megabytes: 256,
    folders: folders!(),
    limits: || vec![limit("n", PENS), limit("a_i", INK)],
    solve: |input| Ok(crate::solve(input)?.to_string()),
    explain: Some(|input, _| Ok(crate::solve(input)?.explain())),
    groups: groups::groups,
    random: Some(groups::random),
    independent: Some(solution!("independent.rs")),
    mistakes: &[
        Mistake::wrong_answer("sunday-trap", solution!("wrong/sunday_trap.rs")),
        Mistake::wrong_answer("day-in-32-bits", solution!("wrong/day_in_32_bits.rs")),
        Mistake::wrong_answer("ignores-sundays", solution!("wrong/ignores_sundays.rs")),
        Mistake::wrong_answer("turn-waits-on-sunday", solution!("wrong/turn_waits_on_sunday.rs")),
        Mistake::wrong_answer("one-cycle-too-many", solution!("wrong/one_cycle_too_many.rs")),
        Mistake {
            name: "day-by-day",
            verdict: Verdict::TimeLimit,
            solution: solution!("wrong/day_by_day.rs"),
            steps: Some(|input| {
                crate::first_empty(numbers(input).split_off(1)).map_or(0, |e| e.day_number())
            }),
        },
    ],
    ..Setter::DEFAULT
};

#[test]
fn answers_reach_both_ends() {
    let tests = PROBLEM.tests().unwrap();
    for answer in ["1\n", "2\n", "50000\n"] {
        assert!(tests.iter().any(|test| test.answer_text() == answer), "{answer}");
    }
}
