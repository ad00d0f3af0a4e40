//! The test set and the random inputs of "Stepan's Pens".
//!
//! Stepan uses `n` pens in rotation, one each day, starting on a Monday. Each day of a pen is a
//! *turn*. A *working turn* uses 1 ml of ink, but a turn on a Sunday uses none. The answer is the
//! *winner*, the pen that runs dry first. A parameter `pen_count` is `n`.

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
pub fn input_text(inks: &[u64]) -> String {
    format!("{}\n{}", inks.len(), line(inks))
}

/// Returns the ink of each pen for a *near tie*: pen `winner` (from 1) has `ink` ml and runs dry
/// first, and every other pen runs dry as soon afterwards as it can. So an error of one turn for
/// any other pen changes the answer.
///
/// Suppose that the winner runs dry on its turn `T` (from 0). By then, each earlier pen has had
/// `T + 1` turns, and each later pen `T` turns. Each pen gets 1 ml more than it has used, so it
/// runs dry on its next working turn. That amount depends only on the pen's number modulo 7, so
/// seven values cover the earlier pens, and seven the later ones.
pub fn near_tie(pen_count: u64, winner: u64, ink: u64) -> Vec<u64> {
    // A pen's Sundays repeat every 7 turns.
    let whole_cycles = (ink - 1) / ink_used(pen_count, winner, 7).max(1);
    let mut last_cycle = 7 * whole_cycles..7 * whole_cycles + 7;
    let last_turn =
        last_cycle.find(|turn| ink_used(pen_count, winner, turn + 1) == ink).unwrap_or(0);
    let inks_after =
        |turns: u64| [0, 1, 2, 3, 4, 5, 6].map(|pen| ink_used(pen_count, pen, turns) + 1);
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
    (1..=pen_count).map(ink_of).collect()
}

/// Whether `pen` (from 1) writes on its `turn` (from 0). That turn is on day
/// `pen + turn * pen_count`, which is a Sunday if it is a multiple of 7.
pub fn is_working_turn(pen_count: u64, pen: u64, turn: u64) -> bool {
    (pen + turn * pen_count) % 7 != 0
}

/// The ink that `pen` uses in its first `turns`.
fn ink_used(pen_count: u64, pen: u64, turns: u64) -> u64 {
    let used_in =
        |turns: u64| (0..turns).filter(|&turn| is_working_turn(pen_count, pen, turn)).count();
    turns / 7 * used_in(7) as u64 + used_in(turns % 7) as u64
}

fn test(name: &str, inks: &[u64]) -> NamedInput {
    (name.to_string(), input_text(inks))
}

fn random_inks(pen_count: u64, min_ink: u64, rng: &mut Rng) -> Vec<u64> {
    (0..pen_count).map(|_| rng.random_range(min_ink..=MAX_INK)).collect()
}

/// Full pens, except for `dry_pen` (from 1), which has 1 ml.
fn one_nearly_dry(pen_count: u64, dry_pen: u64) -> Vec<u64> {
    (1..=pen_count).map(|pen| if pen == dry_pen { 1 } else { MAX_INK }).collect()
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

/// One near tie for each pair of `n % 7` and `ink % 6`, since a formula may be wrong on one pair
/// alone. (A pen uses 6 ml in 7 turns, unless 7 divides `n`.)
fn remainder_pairs() -> impl Iterator<Item = NamedInput> {
    (0..7 * 6).map(|i| {
        let pen_count = 8 + i % 7 + 7 * (i / 14);
        let ink = 7 + i / 7 + 6 * (i % 3);
        // The winner alternates between the end of the row and its start.
        let winner = if i % 2 == 0 { pen_count - 1 } else { 2 + i % 4 };
        // If 7 divides `n`, every seventh pen gets only Sundays and cannot win, so avoid those
        // pens.
        let winner = winner - u64::from(winner % 7 == 0);
        test(&format!("{pen_count}-pens-{ink}-ml"), &near_tie(pen_count, winner, ink))
    })
}

/// Tests against programs that skip a whole block of turns at once. Such a program may go wrong
/// only when the winner runs dry at the end of a block, and another pen just after it. So the
/// winner's ink is a multiple of many block sizes, and the other pens have 1 ml more.
fn block_ends() -> impl Iterator<Item = NamedInput> {
    let winning_inks = [42, 60, 360, 600, 2520, 6000, 55_440, 600_000, 4_324_320, 60_000_000];
    winning_inks.into_iter().zip((2..=6).cycle()).map(|(ink, pen_count)| {
        let mut inks = vec![ink + 1; pen_count];
        inks[pen_count / 2] = ink;
        test(&format!("{pen_count}-pens-{ink}-ml"), &inks)
    })
}

/// The first tests that stop a slow program. They have few pens, so only the ink can be to blame.
fn much_ink(rng: &mut Rng) -> Vec<NamedInput> {
    let mut tests = vec![
        test("all-full", &[MAX_INK; 24]),
        test("spread", &random_inks(40, MAX_INK / 2, rng)),
        test("sunday-pen-nearly-dry", &one_nearly_dry(28, 7)),
    ];
    // 29 to 34 pens cover each non-zero remainder modulo 7. Steps of 5 ml cover each remainder of
    // the ink modulo 6.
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
        // Medium sizes help to estimate the length of an array that a program made too short.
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
    let pen_count =
        if rng.random_ratio(1, 5) { 7 * rng.random_range(1..=2) } else { rng.random_range(1..=15) };
    let ink = rng.random_range(1..=14);
    if rng.random() {
        return input_text(&near_tie(pen_count, rng.random_range(1..=pen_count), ink));
    }
    let max_ink = ink + [1, 2, 10].choose(rng).unwrap_or(&1);
    input_text(&(0..pen_count).map(|_| rng.random_range(ink..=max_ink)).collect::<Vec<u64>>())
}
