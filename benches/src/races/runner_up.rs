//! The two halves' maxima beside playing every round.

use std::hint::black_box;

use rand::seq::SliceRandom;
use runner_up::Bracket;

use crate::race::{Race, Timer};

/// Plays the rounds in place, and returns the index of the final's loser.
fn simulate(strengths: &[u64]) -> usize {
    let stronger = |a: usize, b: usize| if strengths[a] > strengths[b] { a } else { b };
    let mut teams: Vec<usize> = (0..strengths.len()).collect();
    while teams.len() > 2 {
        let matches = teams.len() / 2;
        for i in 0..matches {
            teams[i] = stronger(teams[2 * i], teams[2 * i + 1]);
        }
        teams.truncate(matches);
    }
    teams[0] + teams[1] - stronger(teams[0], teams[1])
}

/// All of them.
pub fn races(time: Timer) {
    for teams in [32, 1 << 20] {
        let mut strengths: Vec<u64> = (1..=teams).collect();
        strengths.shuffle(&mut crate::inputs::rng());
        let bracket = Bracket::new(&strengths).expect("the strengths differ");
        assert_eq!(bracket.runner_up().index(), simulate(&strengths));

        let race = Race::new("runner-up", teams).with("ours", || black_box(&bracket).runner_up());
        time(race.with("simulation", || simulate(black_box(&strengths))));
        time(
            Race::new("runner-up-equal-check", teams)
                .with("ours", || Bracket::new(black_box(&strengths))),
        );
    }
}
