//! The known mistakes on "Stepan's Pens", and the properties ("traits") by which a report describes
//! the inputs that a program fails on.
//!
//! Pens are used in rotation, one each day, and lose 1 ml of ink except on Sundays. The *winner* is
//! the pen that runs dry first, and the others are *losers*. In a *near tie*, the losers run dry
//! just after the winner. A *probe* is an extra input that confirms that a program has a mistake.

use contest_problem::inputs::numbers;
use contest_problem::{solution, Mistake, Probe, Sign, Trait, Verdict};

use super::groups::{input_text, near_tie};
use stepan_pens::EmptyPen;

pub const MISTAKES: &[Mistake] = &[
    Mistake::wrong_answer("sunday-trap", solution!("wrong/sunday_trap.rs")),
    Mistake {
        // The wrong answer after an overflow depends on the language and on the order of the
        // additions, so outputs cannot be compared.
        sign: Sign::FailsOnlyWhen {
            exposed: |input| day_upper_bound(input) >= 1 << 31,
            crash: None,
        },
        probes: || {
            vec![
                // Day 2.1 billion just fits. A float, or an "infinity" of 2 billion, fails here.
                Probe::Passes(input_text(&near_tie(6, 4, 300_000_004))),
                Probe::Fails(late_loser()),
            ]
        },
        ..Mistake::wrong_answer("day-in-32-bits", solution!("wrong/day_in_32_bits.rs"))
    },
    Mistake {
        // For "infinity", people take 10^9, twice that, or the largest 32-bit number.
        sign: Sign::FailsOnlyWhen {
            exposed: |input| winning_day(input) >= 999_999_999,
            crash: None,
        },
        probes: || {
            vec![
                // These two rule out similar mistakes. A program that overflows fails the first,
                // and one that uses floats fails the second.
                Probe::Passes(late_loser()),
                Probe::Passes(input_text(&near_tie(6, 4, 120_000_004))),
                // The winner is far ahead, but runs dry only after day 2^32.
                Probe::Fails(input_text(
                    &[900, 900, 700, 900, 900, 900].map(|ink| ink * 1_000_000),
                )),
            ]
        },
        ..Mistake::wrong_answer("infinity-too-small", solution!("wrong/infinity_too_small.rs"))
    },
    Mistake::wrong_answer("counts-from-zero", solution!("wrong/counts_from_zero.rs")),
    Mistake::wrong_answer("ignores-sundays", solution!("wrong/ignores_sundays.rs")),
    Mistake::wrong_answer("turn-waits-on-sunday", solution!("wrong/turn_waits_on_sunday.rs")),
    Mistake::wrong_answer("rests-on-monday", solution!("wrong/rests_on_monday.rs")),
    Mistake::wrong_answer("one-cycle-too-many", solution!("wrong/one_cycle_too_many.rs")),
    Mistake {
        name: "day-by-day",
        verdict: Verdict::TimeLimit,
        solution: solution!("wrong/day_by_day.rs"),
        sign: Sign::Slow { steps: winning_day },
        // This input takes a billion days. Its days still fit 32 bits, so an overflow cannot make a
        // fast program loop for ever and look slow.
        probes: || vec![Probe::TakesLong(input_text(&[290_000_000; 3]))],
    },
];

pub const TRAITS: &[Trait] = &[
    Trait::Holds("seven-divides-n", |input| inks(input).len() % 7 == 0),
    Trait::Holds("seven-does-not-divide-n", |input| inks(input).len() % 7 != 0),
    Trait::Holds("one-pen", |input| inks(input).len() == 1),
    Trait::Holds("last-pen-wins", |input| winner(input) == inks(input).len()),
    Trait::Holds("first-pen-wins", |input| winner(input) == 1),
    Trait::Holds("least-ink-loses", |input| {
        let inks = inks(input);
        (0..inks.len()).min_by_key(|&pen| inks[pen]) != Some(winner(input) - 1)
    }),
    Trait::Holds("least-ink-is-shared", |input| {
        let inks = inks(input);
        let least = inks.iter().min();
        inks.iter().filter(|&ink| Some(ink) == least).count() > 1
    }),
    Trait::Holds("winning-ink-divides-by-6", |input| inks(input)[winner(input) - 1] % 6 == 0),
    Trait::Holds("day-passes-2-to-the-31", |input| winning_day(input) >= 1 << 31),
    Trait::Size("pens", |input| inks(input).len() as u128),
    Trait::Size("ink", |input| inks(input).into_iter().max().unwrap_or(0).into()),
    Trait::Size("days", winning_day),
];

/// An input in which only one loser runs dry on a very late day. That day is just over 2^32, so in
/// 32 bits it wraps to an early day.
fn late_loser() -> String {
    input_text(&[2000, 1000, 2000, (1 << 32) / 7 + 9, 2000, 2000])
}

/// The ink in each pen, which is every number of `input` after the first.
fn inks(input: &str) -> Vec<u64> {
    numbers(input).split_off(1)
}

/// The pen that runs dry first, from 1.
fn winner(input: &str) -> usize {
    stepan_pens::first_empty(inks(input)).map_or(1, |empty| empty.pen_number() as usize)
}

/// The day on which the winner runs dry.
fn winning_day(input: &str) -> u128 {
    stepan_pens::first_empty(inks(input)).map_or(0, EmptyPen::day_number)
}

/// An upper bound on the day on which any pen runs dry.
fn day_upper_bound(input: &str) -> u128 {
    let inks = inks(input);
    // A pen that can run dry uses at least 6 ml in each cycle of 7 turns.
    let cycles = inks.iter().max().map_or(0, |ink| ink / 6 + 1);
    u128::from(cycles) * 7 * inks.len() as u128
}
