//! The two halves' maxima against a tournament played match by match.

use std::collections::VecDeque;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use runner_up::{Bracket, ErrorKind};

/// Every match in order, as the winner's and the loser's numbers.
fn play(strengths: &[i32]) -> Vec<(usize, usize)> {
    let mut queue: VecDeque<(i32, usize)> = strengths.iter().copied().zip(1..).collect();
    let mut matches = Vec::new();
    while let (Some(a), Some(b)) = (queue.pop_front(), queue.pop_front()) {
        matches.push((a.max(b).1, a.min(b).1));
        queue.push_back(a.max(b));
    }
    matches
}

/// Draws from 2 to 128 different strengths, half of them negative.
fn strengths() -> impl Strategy<Value = Vec<i32>> {
    (0..7u32)
        .prop_flat_map(|log| Just((-(1i32 << log)..1 << log).collect::<Vec<i32>>()).prop_shuffle())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn agrees_with_the_tournament(strengths in strengths()) {
        let bracket = Bracket::new(&strengths).unwrap();
        let rounds = bracket.rounds();
        prop_assert_eq!(1 << rounds.len(), strengths.len());
        let matches = rounds.iter().flatten().map(|game| (game.winner().number(), game.loser().number()));
        let expected = play(&strengths);
        prop_assert_eq!(&matches.collect::<Vec<_>>(), &expected);
        let last = (bracket.champion().number(), bracket.runner_up().number());
        prop_assert_eq!(Some(&last), expected.last());
    }

    #[test]
    fn equal_strengths_name_both_teams(mut strengths in strengths(), a: Index, b: Index) {
        let second = 1 + a.index(strengths.len() - 1);
        let first = b.index(second);
        strengths[second] = strengths[first];
        let message = format!("team {} and team {} have the same strength", first + 1, second + 1);
        prop_assert_eq!(Bracket::new(&strengths).unwrap_err().to_string(), message);
    }
}

#[test]
fn sizes_are_powers_of_two_up_to_two_to_the_twenty() {
    let strengths: Vec<u32> = (0..1 << 21).collect();
    for size in [0, 1, 3, 31, 48, 1 << 21] {
        assert_eq!(Bracket::new(&strengths[..size]).unwrap_err().kind(), ErrorKind::Size(size));
    }
    assert_eq!(Bracket::new(&strengths[..1 << 20]).unwrap().runner_up().number(), 1 << 19);
}

#[test]
fn strengths_need_only_an_order() {
    let names = ["owl", "yak", "cat", "ant"];
    assert_eq!(names[Bracket::new(&names).unwrap().runner_up().index()], "cat");
}
