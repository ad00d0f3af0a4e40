//! The test set and the random inputs of "The Runner-up".
//!
//! An input lists the distinct strengths of 32 teams in a knockout tournament. The strongest team
//! of each half reaches the final, and the answer is the number of the team that loses it.

use contest_problem::inputs::line;
use contest_problem::rand::seq::SliceRandom;
use contest_problem::rand::RngExt;
use contest_problem::{Group, Rng};

use runner_up::limits::{STRENGTH, TEAMS};

const HALF: usize = TEAMS / 2;
const STRONGEST: u64 = *STRENGTH.end();

/// Different strengths up to `max_strength`, in random order.
fn random_strengths(max_strength: u64, rng: &mut Rng) -> Vec<u64> {
    let mut strengths: Vec<u64> = (1..=max_strength).collect();
    strengths.shuffle(rng);
    strengths.truncate(TEAMS);
    strengths
}

/// Arranges `strengths` into an input in which the teams at the 0-based places `champion` and
/// `runner_up` meet in the final. Exactly `stronger_count` teams are stronger than the runner-up.
fn with_finalists(
    mut strengths: Vec<u64>,
    champion: usize,
    runner_up: usize,
    stronger_count: usize,
    rng: &mut Rng,
) -> String {
    strengths.sort_by(|a, b| b.cmp(a));
    strengths[stronger_count + 1..].shuffle(rng);
    // Every team that is stronger than the runner-up has to be in the champion's half.
    let mut runner_up_half: Vec<u64> =
        strengths.drain(stronger_count..stronger_count + HALF).collect();
    let mut champion_half = strengths;
    // Each half has its strongest team first. Shuffle the rest, and move that team to its place.
    for (half, finalist) in [(&mut champion_half, champion), (&mut runner_up_half, runner_up)] {
        half[1..].shuffle(rng);
        half.swap(0, finalist % HALF);
    }
    let halves = if champion < HALF {
        [champion_half, runner_up_half]
    } else {
        [runner_up_half, champion_half]
    };
    line(&halves.concat())
}

pub fn groups(rng: &mut Rng) -> Vec<Group> {
    let lowest: Vec<u64> = (1..=TEAMS as u64).collect();
    let highest: Vec<u64> = lowest.iter().map(|n| STRONGEST + 1 - n).collect();
    let both_ends = [&lowest[..HALF], &highest[..HALF]].concat();
    let last = TEAMS - 1;
    let extremes = [
        ("lowest-first", with_finalists(lowest.clone(), last, 0, 1, rng)),
        ("lowest-last", with_finalists(lowest.clone(), 0, last, HALF, rng)),
        ("highest-first", with_finalists(highest.clone(), HALF, 0, 1, rng)),
        ("highest-last", with_finalists(highest.clone(), HALF - 1, last, 1, rng)),
        ("descending", line(&highest)),
        ("weak-half", with_finalists(both_ends.clone(), 20, 7, HALF, rng)),
        ("both-ends", with_finalists(both_ends, 9, 26, 3, rng)),
        // As text, 99 sorts above 100.
        ("two-and-three-digits", with_finalists((70..102).collect(), 4, 18, 1, rng)),
        ("one-and-two-digits", with_finalists(lowest, 27, 12, 2, rng)),
        ("around-a-byte", with_finalists((226..258).collect(), 22, 5, 2, rng)),
    ];
    // Every team is runner-up once, and champion once.
    let seats = (0..TEAMS).map(|team| {
        let other_half = if team < HALF { HALF } else { 0 };
        // 5 has no common factor with the size of a half, so this reaches each place once.
        let champion = other_half + (5 * team + 3) % HALF;
        let stronger_count = [1, 2, 3, 5, 9][team % 5];
        let input =
            with_finalists(random_strengths(STRONGEST, rng), champion, team, stronger_count, rng);
        (format!("team-{}", team + 1), input)
    });
    vec![Group::new("extremes", extremes), Group::new("seats", seats)]
}

pub fn random(rng: &mut Rng) -> String {
    let max_strength = if rng.random() { TEAMS as u64 } else { STRONGEST };
    line(&random_strengths(max_strength, rng))
}
