//! The two halves' maxima beside playing every round.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use rand::seq::SliceRandom;
use runner_up::Bracket;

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

fn finalists(criterion: &mut Criterion) {
    for teams in [32, 1 << 20] {
        let mut strengths: Vec<u64> = (1..=teams).collect();
        strengths.shuffle(&mut benches::inputs::rng());
        let bracket = Bracket::new(&strengths).expect("the strengths differ");
        assert_eq!(bracket.runner_up().index(), simulate(&strengths));

        let mut group = criterion.benchmark_group("runner-up");
        group.bench_function(BenchmarkId::new("ours", teams), |b| {
            b.iter(|| black_box(&bracket).runner_up())
        });
        group.bench_function(BenchmarkId::new("simulation", teams), |b| {
            b.iter(|| simulate(black_box(&strengths)))
        });
        group.finish();
        let mut group = criterion.benchmark_group("runner-up-equal-check");
        group.bench_function(BenchmarkId::new("ours", teams), |b| {
            b.iter(|| Bracket::new(black_box(&strengths)))
        });
    }
}

fn main() {
    benches::run(&[finalists]);
}
