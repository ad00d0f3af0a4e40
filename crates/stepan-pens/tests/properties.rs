//! The closed form against a day-by-day simulation.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use stepan_pens::{first_empty, solve, Reader};

const WEEK: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// The number of the pen that runs dry first, the day, and its weekday.
fn simulate(mut inks: Vec<u64>) -> (u64, u128, String) {
    let turns = (0..inks.len()).cycle().zip(WEEK.iter().cycle());
    for (day, (pen, &weekday)) in (1..).zip(turns) {
        if weekday != "Sunday" {
            inks[pen] -= 1;
            if inks[pen] == 0 {
                return (pen as u64 + 1, day, weekday.to_string());
            }
        }
    }
    unreachable!()
}

/// Draws the inks. There is often a multiple of 7 pens, with ink close to a multiple of 6.
fn inks() -> impl Strategy<Value = Vec<u64>> {
    let pens = prop_oneof![1..=30usize, (1..=20usize).prop_map(|weeks| 7 * weeks)];
    (pens, 0..6u64, 0..8u64).prop_flat_map(|(pens, sixes, spread)| {
        let least = (6 * sixes).saturating_sub(1).max(1);
        vec(least..=least + spread, pens)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn agrees_with_the_simulation(inks in inks()) {
        let empty = first_empty(inks.iter().copied()).unwrap();
        let words: Vec<String> = inks.iter().map(u64::to_string).collect();
        let text = format!("{}\n{}\n", inks.len(), words.join(" "));
        prop_assert_eq!(solve(&mut Reader::new(text.as_bytes())).unwrap().first_empty(), empty);
        let found = (empty.pen_number(), empty.day_number(), empty.weekday().to_string());
        prop_assert_eq!(found, simulate(inks));
    }

    /// 42 ml more in every pen is 49 more rounds, or 42 if no pen changes its weekday.
    #[test]
    fn huge_ink_only_shifts_the_day(inks in inks(), times in 0..10u64.pow(18) / 43) {
        let empty = first_empty(inks.iter().map(|ink| ink + 42 * times)).unwrap();
        let rounds = if inks.len() % 7 == 0 { 42 } else { 49 } * u128::from(times);
        let shift = rounds * inks.len() as u128;
        let (pen, day, _) = simulate(inks);
        prop_assert_eq!((empty.pen_number(), empty.day_number()), (pen, day + shift));
    }
}

#[test]
fn refuses_what_is_out_of_range() {
    let message = |inks: &[u64]| first_empty(inks.iter().copied()).unwrap_err().to_string();
    assert_eq!(message(&[]), "there are no pens");
    assert!(message(&[1, 0]).starts_with("ink of pen 2"));
    assert!(message(&[10u64.pow(18) + 1]).starts_with("ink of pen 1"));
    let endless = first_empty(std::iter::repeat(1)).unwrap_err();
    assert_eq!(endless.to_string(), "there are more than 10^8 pens");
}
