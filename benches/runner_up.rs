//! Races our runner-up, the weaker of the two halves' best teams, against playing every round.

use std::cell::LazyCell;

use rand::seq::SliceRandom;
use runner_up::Bracket;

use crate::race::Races;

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
    // Taking the winner from the sum of the two finalists leaves the loser.
    teams[0] + teams[1] - stronger(teams[0], teams[1])
}

fn shuffled_strengths(teams: u64) -> Vec<u64> {
    let mut strengths: Vec<u64> = (1..=teams).collect();
    strengths.shuffle(&mut crate::inputs::rng());
    strengths
}

pub fn races(races: &mut Races) {
    for teams in [32, 1 << 20] {
        let strengths = LazyCell::new(|| shuffled_strengths(teams));
        let set_up = || {
            let bracket = Bracket::new(&strengths).expect("the strengths differ");
            assert_eq!(bracket.runner_up().index(), simulate(&strengths));
            (bracket, &strengths[..])
        };
        races
            .on("runner-up", teams, set_up)
            .run("ours", |(bracket, _)| bracket.runner_up())
            .run("simulation", |(_, strengths)| simulate(strengths));
        let mut race = races.on("runner-up-equal-check", teams, || &strengths[..]);
        race.run("ours", |strengths| Bracket::new(strengths).is_ok());
    }
}
