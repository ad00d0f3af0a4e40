//! Checks that the tests of "Stepan's Pens" catch rare mistakes.
//!
//! Pens are used in rotation, one each day, and the answer is the pen that runs dry first. Each day
//! of a pen is a *turn*. A *working turn* (not a Sunday) uses 1 ml of ink.

use contest_problem::inputs::numbers;
use contest_problem::Test;

use super::groups::is_working_turn;
use super::PROBLEM;
use crate::tests::tests;

/// The tests in which the other pens run dry just after the first one.
fn near_ties() -> Vec<Test> {
    tests(&PROBLEM).into_iter().filter(|test| test.name.contains("-near-ties-")).collect()
}

/// Whether a solution fails one of `tests`. The solution picks the pen with the least
/// `last_turn(pen_count, pen, ink)`, where `pen` counts from 1.
fn is_caught<T: Ord>(tests: &[Test], last_turn: impl Fn(u64, u64, u64) -> T) -> bool {
    tests.iter().any(|test| {
        let inks = numbers(&test.input.text().unwrap()).split_off(1);
        let pen_count = inks.len() as u64;
        let winner =
            (1..=pen_count).min_by_key(|&pen| last_turn(pen_count, pen, inks[pen as usize - 1]));
        winner != test.answer.text().unwrap().trim().parse().ok()
    })
}

#[test]
fn answers_reach_both_ends() {
    let tests = tests(&PROBLEM);
    for answer in ["1\n", "2\n", "50000\n"] {
        assert!(tests.iter().any(|test| test.answer.text().unwrap() == answer), "{answer}");
    }
}

/// A `last_turn` function that is off by `error` when `(pen_count % 7, ink % 6) == remainders`.
fn off_by(error: i64, remainders: (u64, u64)) -> impl Fn(u64, u64, u64) -> i64 {
    move |pen_count, pen, ink| {
        let mut working_turns = (0..99).filter(|&turn| is_working_turn(pen_count, pen, turn));
        match working_turns.nth(ink as usize - 1) {
            Some(turn) if (pen_count % 7, ink % 6) == remainders => turn as i64 + error,
            Some(turn) => turn as i64,
            None => i64::MAX,
        }
    }
}

#[test]
fn an_error_of_one_turn_at_any_pair_of_remainders_is_caught() {
    let tests = &near_ties()[..7 * 6];
    assert!(!is_caught(tests, off_by(0, (0, 0))));
    for remainders in (0..7).flat_map(|pen_count| (0..6).map(move |ink| (pen_count, ink))) {
        for error in [-1, 1] {
            assert!(is_caught(tests, off_by(error, remainders)), "{remainders:?}, {error}");
        }
    }
}

/// A `last_turn` function that skips whole blocks of `turns` turns. With `forgets_sundays`, it
/// wrongly counts only the working turns of each skipped block.
fn skipping_blocks(turns: u64, forgets_sundays: bool) -> impl Fn(u64, u64, u64) -> u64 {
    move |pen_count, pen, ink| {
        let working: Vec<u64> =
            (0..turns).filter(|&turn| is_working_turn(pen_count, pen, turn)).collect();
        let ink_per_block = working.len() as u64;
        let Some(blocks) = (ink - 1).checked_div(ink_per_block) else { return u64::MAX };
        let turns_per_block = if forgets_sundays { ink_per_block } else { turns };
        blocks * turns_per_block + working[((ink - 1) % ink_per_block) as usize]
    }
}

#[test]
fn a_block_of_rounds_that_is_skipped_without_its_sundays_is_caught() {
    let tests = near_ties();
    for turns in (1..=16).chain([100, 1000]).map(|cycles| 7 * cycles) {
        assert!(is_caught(&tests, skipping_blocks(turns, true)), "{turns}");
        assert!(!is_caught(&tests, skipping_blocks(turns, false)), "{turns}");
    }
}
