use rand::RngExt;
use rand::seq::IndexedRandom;
use stepan_pens::limits::{INK, PENS};

use super::{halves, limit, line, numbers};
use crate::problem::{Group, Mistake, Problem, Rng};

pub const PROBLEM: Problem = Problem {
    name: "stepan-pens",
    title: "Stepan's Pens",
    uuid: "126ab3ef-4f97-49cc-8c27-601433551091",
    statement: include_str!("../../../stepan-pens/statement/en.md"),
    limits: || limit("n", PENS) + &limit("a_i", INK),
    seconds: 3,
    megabytes: 256,
    points_per_test: None,
    solve: |input| Ok(stepan_pens::solve(input)?.to_string()),
    explain: |input| Ok(stepan_pens::solve(input)?.explain()),
    groups,
    random,
    shrink,
    independent: solution!("../../../stepan-pens/solutions/independent.rs"),
    mistakes: &[
        Mistake::new(solution!("../../../stepan-pens/solutions/wrong/sunday_trap.rs")),
        Mistake::new(solution!("../../../stepan-pens/solutions/wrong/day_in_32_bits.rs")),
        Mistake::new(solution!("../../../stepan-pens/solutions/wrong/ignores_sundays.rs")),
        Mistake::new(solution!("../../../stepan-pens/solutions/wrong/turn_waits_on_sunday.rs")),
        Mistake::new(solution!("../../../stepan-pens/solutions/wrong/one_cycle_too_many.rs")),
        Mistake {
            solution: solution!("../../../stepan-pens/solutions/wrong/day_by_day.rs"),
            steps: Some(|input| {
                stepan_pens::first_empty(inks(input)).map_or(0, |e| e.day_number())
            }),
        },
    ],
};

const MOST_PENS: u64 = *PENS.end();
const MOST_INK: u64 = *INK.end();

fn text(inks: &[u64]) -> String {
    format!("{}\n{}", inks.len(), line(inks))
}

fn inks(input: &str) -> Vec<u64> {
    numbers(input).split_off(1)
}

/// Inks with which pen `winner` (from 1) runs dry on its `ink`-th paying turn, and every
/// other pen as soon after as it can. An error of one turn in any rival changes the answer.
fn near_tie(pens: u64, winner: u64, ink: u64) -> Vec<u64> {
    let pays = |pen: u64, turn: &u64| !(pen + turn * pens).is_multiple_of(7);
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

fn groups(rng: &mut Rng) -> Vec<Group> {
    let test = |name: &str, inks: &[u64]| (name.to_string(), text(inks));
    let mut spread = |pens: u64, least: u64| -> Vec<u64> {
        (0..pens).map(|_| rng.random_range(least..=MOST_INK)).collect()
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
    // Each remainder of n meets several of the ink, and the winner moves about the row.
    let near_ties = (0..24).map(|i| {
        let (pens, ink) =
            (7 * (1 + i / 6) + 1 + i % 6, 6 * (i % 5) + 1 + (i + 2 * (i / 6) + i / 12) % 6);
        let winner = if i % 2 == 0 { pens - i / 6 } else { 1 + 5 * i % pens };
        test(&format!("{pens}-pens"), &near_tie(pens, winner, ink))
    });
    // Ink that divides by 6 is where whole cycles end, and formulas slip.
    let whole_cycles =
        [8, 9, 10, 13, 14].map(|pens| test(&format!("12-ml-{pens}-pens"), &near_tie(pens, 4, 12)));
    // A slow program meets these first. They have few pens, so only the ink can be to blame.
    let mut much_ink = vec![
        test("all-full", &[MOST_INK; 24]),
        test("spread", &spread(40, MOST_INK / 2)),
        test("sunday-pen-nearly-dry", &all_but(28, MOST_INK, 7, 1)),
    ];
    much_ink.extend((0..6).map(|i| {
        let inks = near_tie(29 + i, 29 + i - i % 3, MOST_INK - 2 - 5 * i);
        test(&format!("near-tie-{}", i + 1), &inks)
    }));
    much_ink.extend([
        test("one-pen", &[MOST_INK]),
        test("day-past-2-to-the-31", &[MOST_INK, 900_000_000]),
        test("day-past-2-to-the-32", &[MOST_INK, MOST_INK, 900_000_000, MOST_INK]),
    ]);
    let mut sundays_dry = spread(MOST_PENS / 7 * 7, MOST_INK - 20);
    sundays_dry.iter_mut().skip(6).step_by(7).for_each(|ink| *ink = 1);
    let many_pens = vec![
        test("first-wins", &near_tie(MOST_PENS, 1, MOST_INK - 1)),
        test("last-wins", &near_tie(MOST_PENS, MOST_PENS, MOST_INK - 3)),
        test("all-full", &[MOST_INK; MOST_PENS as usize]),
        test("all-nearly-dry", &[1; MOST_PENS as usize]),
        test("last-nearly-dry", &all_but(MOST_PENS, MOST_INK, MOST_PENS, 1)),
        test("little-ink", &near_tie(MOST_PENS - 2, 33_333, 12)),
        test("spread", &spread(MOST_PENS - 1, 1)),
        test("spread-high", &spread(MOST_PENS, MOST_INK / 2)),
        test("sunday-pens-nearly-dry", &sundays_dry),
    ];
    vec![
        ("small", small),
        ("sundays", sundays),
        ("near-ties", near_ties.chain(whole_cycles).collect()),
        ("much-ink", much_ink),
        ("many-pens", many_pens),
    ]
}

fn random(rng: &mut Rng) -> String {
    let pens =
        if rng.random_ratio(1, 5) { 7 * rng.random_range(1..=2) } else { rng.random_range(1..=15) };
    let ink = rng.random_range(1..=14);
    if rng.random() {
        return text(&near_tie(pens, rng.random_range(1..=pens), ink));
    }
    let most = ink + [1, 2, 10].choose(rng).unwrap_or(&1);
    text(&(0..pens).map(|_| rng.random_range(ink..=most)).collect::<Vec<u64>>())
}

fn shrink(input: &str) -> Box<dyn Iterator<Item = String>> {
    #[derive(Clone, Copy)]
    enum Edit {
        Remove { start: usize, count: usize },
        LowerAll(u64),
        Cap(u64),
        Lower(usize, u64),
    }
    let inks = inks(input);
    let (pens, least) = (inks.len() as u64, inks.iter().copied().min().unwrap_or(1));
    let most = inks.iter().copied().max().unwrap_or(1);
    // Steps of 7 pens and of 6 or 42 ml keep the weekdays as they are, and so most failures.
    let counts =
        halves(pens / 7).map(|weeks| 7 * weeks).chain([3, 2, 1]).map(|count| count as usize);
    let removals = counts.flat_map(move |count| {
        let starts = (0..(pens as usize + 1).saturating_sub(count)).step_by(count);
        starts.map(move |start| Edit::Remove { start, count })
    });
    let amounts = |ink: u64| halves(ink / 42).map(|n| 42 * n).chain([12, 6, 3, 2, 1]);
    let lowerings = inks.clone().into_iter().enumerate().flat_map(move |(pen, ink)| {
        [ink - 1].into_iter().chain(amounts(ink)).map(move |amount| Edit::Lower(pen, amount))
    });
    let caps = [least + 1, least + 2].map(Edit::Cap);
    let edits = amounts(most).map(Edit::LowerAll).chain(caps).chain(removals).chain(lowerings);
    Box::new(edits.map(move |edit| {
        let lower = |ink: &mut u64, amount: u64| *ink = ink.saturating_sub(amount).max(1);
        let mut inks = inks.clone();
        match edit {
            Edit::Remove { start, count } => drop(inks.drain(start..start + count)),
            Edit::LowerAll(amount) => inks.iter_mut().for_each(|ink| lower(ink, amount)),
            Edit::Cap(cap) => inks.iter_mut().for_each(|ink| *ink = cap.min(*ink)),
            Edit::Lower(pen, amount) => lower(&mut inks[pen], amount),
        }
        text(&inks)
    }))
}
