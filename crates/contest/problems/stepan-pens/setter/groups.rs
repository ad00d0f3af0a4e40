//! The test set and the random inputs.

use contest_problem::inputs::line;
use contest_problem::rand::seq::IndexedRandom;
use contest_problem::rand::RngExt;
use contest_problem::{Group, Rng};

use stepan_pens::limits::{INK, PENS};

const MAX_PENS: u64 = *PENS.end();
const MAX_INK: u64 = *INK.end();

pub fn text(inks: &[u64]) -> String {
    format!("{}\n{}", inks.len(), line(inks))
}

/// Inks with which pen `winner` (from 1) runs dry on its `ink`-th paying turn, and every
/// other pen as soon after as it can. An error of one turn in any rival changes the answer.
///
/// Counted from 1, pen `p` has turn `t` (from 0) on day `p + t * pens`, a Sunday if 7 divides
/// it. Say the winner ends on turn `T`. A pen before it has had `T + 1` turns by then, and a
/// pen after it `T`. Each gets 1 ml more than it has paid in those, so it ends on its next
/// paying turn. That depends only on `p % 7`, so seven values serve for each side.
pub fn near_tie(pens: u64, winner: u64, ink: u64) -> Vec<u64> {
    let pays = |pen: u64, turn: &u64| (pen + turn * pens) % 7 != 0;
    let paid = |pen: u64, turns: u64| {
        let within = |turns: u64| (0..turns).filter(|turn| pays(pen, turn)).count() as u64;
        turns / 7 * within(7) + within(turns % 7)
    };
    let rounds = (ink - 1) / paid(winner, 7).max(1);
    let last_turn = (7 * rounds..7 * rounds + 7).find(|turn| paid(winner, turn + 1) == ink);
    let last_turn = last_turn.unwrap_or(0);
    let by_class = |turns: u64| [0, 1, 2, 3, 4, 5, 6].map(|class| paid(class, turns) + 1);
    let (before, from) = (by_class(last_turn + 1), by_class(last_turn));
    (1..=pens).map(|pen| if pen < winner { &before } else { &from }[pen as usize % 7]).collect()
}

pub fn groups(rng: &mut Rng) -> Vec<Group> {
    let test = |name: &str, inks: &[u64]| (name.to_string(), text(inks));
    let mut spread = |pens: u64, least: u64| -> Vec<u64> {
        (0..pens).map(|_| rng.random_range(least..=MAX_INK)).collect()
    };
    let all_but = |pens: u64, others: u64, pen: u64, ink: u64| -> Vec<u64> {
        (1..=pens).map(|number| if number == pen { ink } else { others }).collect()
    };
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
    // Every remainder of n by 7 with every remainder of the ink by 6, since a formula may slip
    // on one pair alone. The winner is by turns near the end of the row and near its start.
    let near_ties = (0..42).map(|i| {
        let (pens, ink) = (8 + i % 7 + 7 * (i / 14), 7 + i / 7 + 6 * (i % 3));
        let winner = if i % 2 == 0 { pens - 1 } else { 2 + i % 4 };
        // Where 7 divides n, every seventh pen cannot win.
        let winner = winner - u64::from(winner % 7 == 0);
        test(&format!("{pens}-pens-{ink}-ml"), &near_tie(pens, winner, ink))
    });
    // A program that skips many rounds at once may slip only where a rival has begun one more
    // block of them than the winner. So the winner's ink is a multiple of many block sizes.
    let block_ends = [42, 60, 360, 600, 2520, 6000, 55_440, 600_000, 4_324_320, 60_000_000];
    let block_ends = block_ends.into_iter().zip([2, 3, 4, 5, 6].into_iter().cycle());
    let block_ends = block_ends.map(|(ink, pens)| {
        let mut inks = vec![ink + 1; pens];
        inks[pens / 2] = ink;
        test(&format!("{pens}-pens-{ink}-ml"), &inks)
    });
    // A slow program meets these first. They have few pens, so only the ink can be to blame.
    let mut much_ink = vec![
        test("all-full", &[MAX_INK; 24]),
        test("spread", &spread(40, MAX_INK / 2)),
        test("sunday-pen-nearly-dry", &all_but(28, MAX_INK, 7, 1)),
    ];
    // 29 to 34 pens leave each remainder by 7 but 0, and steps of 5 ml each remainder by 6.
    much_ink.extend((0..6).map(|i| {
        let inks = near_tie(29 + i, 29 + i - i % 3, MAX_INK - 2 - 5 * i);
        test(&format!("near-tie-{}", i + 1), &inks)
    }));
    much_ink.extend([
        test("one-pen", &[MAX_INK]),
        // The losers' last days are 2.3 and 4.7 billion, and the winners' 2.1 and 4.2.
        test("day-past-2-to-the-31", &[MAX_INK, 900_000_000]),
        test("day-past-2-to-the-32", &[MAX_INK, MAX_INK, 900_000_000, MAX_INK]),
    ]);
    let mut sundays_dry = spread(MAX_PENS / 7 * 7, MAX_INK - 20);
    sundays_dry.iter_mut().skip(6).step_by(7).for_each(|ink| *ink = 1);
    let many_pens = vec![
        // Sizes in between show where an array that is too short ends.
        test("500", &near_tie(500, 498, 1000)),
        test("5000", &near_tie(5000, 4997, 100)),
        test("first-wins", &near_tie(MAX_PENS, 1, MAX_INK - 1)),
        test("last-wins", &near_tie(MAX_PENS, MAX_PENS, MAX_INK - 3)),
        test("all-full", &[MAX_INK; MAX_PENS as usize]),
        test("all-nearly-dry", &[1; MAX_PENS as usize]),
        test("last-nearly-dry", &all_but(MAX_PENS, MAX_INK, MAX_PENS, 1)),
        test("little-ink", &near_tie(MAX_PENS - 2, 33_333, 12)),
        test("spread", &spread(MAX_PENS - 1, 1)),
        test("spread-high", &spread(MAX_PENS, MAX_INK / 2)),
        test("sunday-pens-nearly-dry", &sundays_dry),
    ];
    vec![
        Group::new("small", small),
        Group::new("sundays", sundays),
        Group::new("near-ties", near_ties.chain(block_ends)),
        Group::new("much-ink", much_ink),
        Group::new("many-pens", many_pens),
    ]
}

pub fn random(rng: &mut Rng) -> String {
    let pens =
        if rng.random_ratio(1, 5) { 7 * rng.random_range(1..=2) } else { rng.random_range(1..=15) };
    let ink = rng.random_range(1..=14);
    if rng.random() {
        return text(&near_tie(pens, rng.random_range(1..=pens), ink));
    }
    let most = ink + [1, 2, 10].choose(rng).unwrap_or(&1);
    text(&(0..pens).map(|_| rng.random_range(ink..=most)).collect::<Vec<u64>>())
}

#[test]
fn a_slip_of_one_turn_at_any_pair_of_remainders_is_caught() {
    let mut tests = crate::tests::tests(&super::PROBLEM);
    tests.retain(|test| test.name.contains("-near-ties-"));
    tests.truncate(42);
    let is_caught = |pair: (u64, u64), slip: i64| {
        tests.iter().any(|test| {
            let inks = contest_problem::inputs::numbers(&test.input.text().unwrap()).split_off(1);
            let pens = inks.len() as u64;
            let last_turn = |pen: u64| {
                let ink = inks[pen as usize - 1];
                let turn =
                    (0..99).filter(|turn| (pen + turn * pens) % 7 != 0).nth(ink as usize - 1);
                turn.map_or(i64::MAX, |turn| {
                    turn as i64 + slip * i64::from((pens % 7, ink % 6) == pair)
                })
            };
            (1..=pens).min_by_key(|&pen| last_turn(pen))
                != test.answer.text().unwrap().trim().parse().ok()
        })
    };
    let pairs = (0..7).flat_map(|pens| (0..6).map(move |ink| (pens, ink)));
    let slips = pairs.flat_map(|pair| [(pair, -1), (pair, 1)]);
    assert_eq!(slips.filter(|&(pair, slip)| !is_caught(pair, slip)).collect::<Vec<_>>(), []);
    assert!(!is_caught((0, 0), 0));
}

#[test]
fn a_block_of_rounds_that_is_skipped_without_its_sundays_is_caught() {
    let tests = crate::tests::tests(&super::PROBLEM);
    let is_caught = |turns: u64, forgets_sundays: bool| {
        tests.iter().filter(|test| test.name.contains("-near-ties-")).any(|test| {
            let inks = contest_problem::inputs::numbers(&test.input.text().unwrap()).split_off(1);
            let pens = inks.len() as u64;
            let last_turn = |pen: u64| {
                let paying = Vec::from_iter((0..turns).filter(|turn| (pen + turn * pens) % 7 != 0));
                let (left, cost) = (inks[pen as usize - 1] - 1, paying.len() as u64);
                let Some(blocks) = left.checked_div(cost) else { return u64::MAX };
                blocks * if forgets_sundays { cost } else { turns } + paying[(left % cost) as usize]
            };
            (1..=pens).min_by_key(|&pen| last_turn(pen))
                != test.answer.text().unwrap().trim().parse().ok()
        })
    };
    for turns in (1..=16).chain([100, 1000]).map(|rounds| 7 * rounds) {
        assert!(is_caught(turns, true) && !is_caught(turns, false), "{turns}");
    }
}
