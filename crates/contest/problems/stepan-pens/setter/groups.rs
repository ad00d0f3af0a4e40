//! The test set and the random inputs.

use contest_problem::inputs::line;
use contest_problem::rand::seq::IndexedRandom;
use contest_problem::rand::RngExt;
use contest_problem::{Group, Rng};

use stepan_pens::limits::{INK, PENS};

const MAX_PENS: u64 = *PENS.end();
const MAX_INK: u64 = *INK.end();

/// The name and the input of a test.
type NamedInput = (String, String);

/// The input in which the pens have these amounts of ink.
pub fn text(inks: &[u64]) -> String {
    format!("{}\n{}", inks.len(), line(inks))
}

/// Inks with which pen `winner` (from 1) runs dry on its `ink`-th working turn, and every other pen
/// as soon after as it can. An error of one turn in any rival changes the answer.
///
/// Say the winner ends on turn `T` (from 0). A pen before it has had `T + 1` turns by then, and a
/// pen after it `T`. Each gets 1 ml more than it has used in those, so it ends on its next working
/// turn. That depends only on the pen's number modulo 7, so seven values serve for each side.
pub fn near_tie(pens: u64, winner: u64, ink: u64) -> Vec<u64> {
    // A pen's Sundays repeat every 7 turns.
    let whole_cycles = (ink - 1) / ink_used(pens, winner, 7).max(1);
    let mut last_cycle = 7 * whole_cycles..7 * whole_cycles + 7;
    let last_turn = last_cycle.find(|turn| ink_used(pens, winner, turn + 1) == ink).unwrap_or(0);
    let inks_after = |turns: u64| [0, 1, 2, 3, 4, 5, 6].map(|pen| ink_used(pens, pen, turns) + 1);
    let earlier = inks_after(last_turn + 1);
    let later = inks_after(last_turn);
    let ink_of = |pen: u64| {
        let remainder = pen as usize % 7;
        if pen < winner {
            earlier[remainder]
        } else {
            later[remainder]
        }
    };
    (1..=pens).map(ink_of).collect()
}

/// Whether `pen` (from 1) writes on its `turn` (from 0). That turn is on day `pen + turn * pens`,
/// which is a Sunday if 7 divides it.
pub fn is_working_turn(pens: u64, pen: u64, turn: u64) -> bool {
    (pen + turn * pens) % 7 != 0
}

/// The ink that `pen` uses in its first `turns`.
fn ink_used(pens: u64, pen: u64, turns: u64) -> u64 {
    let used_in = |turns: u64| (0..turns).filter(|&turn| is_working_turn(pens, pen, turn)).count();
    turns / 7 * used_in(7) as u64 + used_in(turns % 7) as u64
}

fn test(name: &str, inks: &[u64]) -> NamedInput {
    (name.to_string(), text(inks))
}

fn random_inks(pens: u64, min_ink: u64, rng: &mut Rng) -> Vec<u64> {
    (0..pens).map(|_| rng.random_range(min_ink..=MAX_INK)).collect()
}

/// Full pens, except for `dry_pen` (from 1), which has 1 ml.
fn one_nearly_dry(pens: u64, dry_pen: u64) -> Vec<u64> {
    (1..=pens).map(|pen| if pen == dry_pen { 1 } else { MAX_INK }).collect()
}

pub fn groups(rng: &mut Rng) -> Vec<Group> {
    let small = vec![
        test("one-pen", &[1]),
        test("first-of-two", &[1, 1]),
        test("last-of-two", &[2, 1]),
        test("spared-on-day-7", &[2, 2, 2, 2, 2, 2, 1, 2]),
        test("least-ink-loses", &[3, 3, 3, 3, 3, 3, 2, 3, 3, 3, 3, 3, 3]),
        test("ink-divides-by-6", &[6, 6, 6]),
    ];
    let sundays = vec![
        test("seven-pens", &[2, 2, 2, 2, 2, 2, 1]),
        test("saturday-wins", &[9, 9, 9, 9, 9, 8, 1]),
        test("pen-14-rests", &[7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 6, 1]),
        test("monday-after", &near_tie(21, 15, 14)),
    ];
    vec![
        Group::new("small", small),
        Group::new("sundays", sundays),
        Group::new("near-ties", remainder_pairs().chain(block_ends())),
        Group::new("much-ink", much_ink(rng)),
        Group::new("many-pens", many_pens(rng)),
    ]
}

/// Near ties for every remainder of n by 7 with every remainder of the ink by 6, since a formula
/// may be wrong on one pair alone.
fn remainder_pairs() -> impl Iterator<Item = NamedInput> {
    (0..7 * 6).map(|i| {
        let pens = 8 + i % 7 + 7 * (i / 14);
        let ink = 7 + i / 7 + 6 * (i % 3);
        // The winner is by turns near the end of the row and near its start.
        let winner = if i % 2 == 0 { pens - 1 } else { 2 + i % 4 };
        // Where 7 divides n, every seventh pen cannot win.
        let winner = winner - u64::from(winner % 7 == 0);
        test(&format!("{pens}-pens-{ink}-ml"), &near_tie(pens, winner, ink))
    })
}

/// Tests whose winner's ink is a multiple of many block sizes. A program that skips many rounds at
/// once may go wrong only where a rival has begun one more block of them than the winner.
fn block_ends() -> impl Iterator<Item = NamedInput> {
    let winning_inks = [42, 60, 360, 600, 2520, 6000, 55_440, 600_000, 4_324_320, 60_000_000];
    winning_inks.into_iter().zip((2..=6).cycle()).map(|(ink, pens)| {
        let mut inks = vec![ink + 1; pens];
        inks[pens / 2] = ink;
        test(&format!("{pens}-pens-{ink}-ml"), &inks)
    })
}

/// The first tests that stop a slow program. They have few pens, so only the ink can be to blame.
fn much_ink(rng: &mut Rng) -> Vec<NamedInput> {
    let mut tests = vec![
        test("all-full", &[MAX_INK; 24]),
        test("spread", &random_inks(40, MAX_INK / 2, rng)),
        test("sunday-pen-nearly-dry", &one_nearly_dry(28, 7)),
    ];
    // 29 to 34 pens leave each remainder by 7 but 0, and steps of 5 ml each remainder by 6.
    tests.extend((0..6).map(|i| {
        let inks = near_tie(29 + i, 29 + i - i % 3, MAX_INK - 2 - 5 * i);
        test(&format!("near-tie-{}", i + 1), &inks)
    }));
    tests.extend([
        test("one-pen", &[MAX_INK]),
        // The losers' last days are 2.3 and 4.7 billion, and the winners' 2.1 and 4.2.
        test("day-past-2-to-the-31", &[MAX_INK, 900_000_000]),
        test("day-past-2-to-the-32", &[MAX_INK, MAX_INK, 900_000_000, MAX_INK]),
    ]);
    tests
}

fn many_pens(rng: &mut Rng) -> Vec<NamedInput> {
    let mut sundays_dry = random_inks(MAX_PENS / 7 * 7, MAX_INK - 20, rng);
    for week in sundays_dry.chunks_mut(7) {
        week[6] = 1;
    }
    vec![
        // Sizes in between show where an array that is too short ends.
        test("500", &near_tie(500, 498, 1000)),
        test("5000", &near_tie(5000, 4997, 100)),
        test("first-wins", &near_tie(MAX_PENS, 1, MAX_INK - 1)),
        test("last-wins", &near_tie(MAX_PENS, MAX_PENS, MAX_INK - 3)),
        test("all-full", &[MAX_INK; MAX_PENS as usize]),
        test("all-nearly-dry", &[1; MAX_PENS as usize]),
        test("last-nearly-dry", &one_nearly_dry(MAX_PENS, MAX_PENS)),
        test("little-ink", &near_tie(MAX_PENS - 2, 33_333, 12)),
        test("spread", &random_inks(MAX_PENS - 1, 1, rng)),
        test("spread-high", &random_inks(MAX_PENS, MAX_INK / 2, rng)),
        test("sunday-pens-nearly-dry", &sundays_dry),
    ]
}

/// A small input, which is a near tie half of the time.
pub fn random(rng: &mut Rng) -> String {
    let pens =
        if rng.random_ratio(1, 5) { 7 * rng.random_range(1..=2) } else { rng.random_range(1..=15) };
    let ink = rng.random_range(1..=14);
    if rng.random() {
        return text(&near_tie(pens, rng.random_range(1..=pens), ink));
    }
    let max_ink = ink + [1, 2, 10].choose(rng).unwrap_or(&1);
    text(&(0..pens).map(|_| rng.random_range(ink..=max_ink)).collect::<Vec<u64>>())
}
