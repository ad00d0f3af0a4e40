//! The Oscar splitter: 50 digits, the statement's 45, and growth to 10 000.

use std::hint::black_box;

use benches::inputs::{NINES, ONES, RANDOM, SHAPES, Votes, rng};
use benches::splitters::{Lengths, assert_agrees, four_loops, pruned, tally};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode};

type Splitter = fn(&Votes) -> Vec<Lengths>;
const BASELINES: [(&str, Splitter); 2] = [("four-loops", four_loops), ("pruned", pruned)];
/// At twice this, one run of a baseline takes seconds.
const MOST_BASELINE_DIGITS: usize = 100;

fn race(group: &mut BenchmarkGroup<WallTime>, input: &str, votes: &Votes) {
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function(BenchmarkId::new("ours", input), |b| {
        b.iter(|| black_box(tally(black_box(votes)).splits()).len())
    });
    for (name, baseline) in BASELINES {
        if votes.digits.len() <= MOST_BASELINE_DIGITS {
            assert_agrees(votes, baseline);
            group.bench_function(BenchmarkId::new(name, input), |b| {
                b.iter(|| baseline(black_box(votes)))
            });
        }
    }
}

fn fifty_digit_inputs() -> Vec<(String, Votes)> {
    let mut rng = rng();
    let mut inputs = Vec::new();
    for shape in SHAPES {
        for fill in [RANDOM, ONES, NINES] {
            let name = format!("{}-{}", shape.map(|n| n.to_string()).join("-"), fill.0);
            inputs.push((name, Votes::draw(shape, fill, &mut rng)));
        }
    }
    inputs
}

fn fifty_digits(criterion: &mut Criterion) {
    let inputs = fifty_digit_inputs();
    let mut group = criterion.benchmark_group("oscar-50-digits");
    for (name, votes) in &inputs {
        race(&mut group, name, votes);
    }
    group.finish();
    let mut group = criterion.benchmark_group("oscar-winner");
    for (name, votes) in &inputs {
        group.bench_function(BenchmarkId::new("ours", name), |b| {
            b.iter(|| tally(black_box(votes)).winner())
        });
    }
}

/// The longest string whose total is within the statement's 10^9.
fn forty_five_digits(criterion: &mut Criterion) {
    let counts = ["187654321", "234567891", "145678912", "256789123", "167891234"];
    let votes = Votes::of(counts.map(String::from));
    race(&mut criterion.benchmark_group("oscar-45-digits"), "statement-limit", &votes);
}

/// Two long counts that both float: a shape with O(L^2) candidates.
fn growth(criterion: &mut Criterion) {
    for fill in [RANDOM, ONES, NINES, ("ones-twos", b"12")] {
        let mut group = criterion.benchmark_group(format!("oscar-growth-{}", fill.0));
        for digits in [25, 50, 100, 200, 500, 1000, 2000, 5000, 10_000] {
            // The plot needs every size, but only for two kinds of digits.
            if [RANDOM, ONES].contains(&fill) || [500, 5000, 10_000].contains(&digits) {
                let [end, long] = [10, 34].map(|percent| digits * percent / 100);
                let shape = [end, long, digits - 2 * (end + long), long, end];
                race(&mut group, &digits.to_string(), &Votes::draw(shape, fill, &mut rng()));
            }
        }
    }
}

fn main() {
    benches::run(&[fifty_digits, forty_five_digits, growth]);
}
