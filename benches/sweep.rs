//! Looks for the splitter's worst cases: among every 50-digit shape, and in growth.
//! Run it with `cargo bench --bench sweep`.

#[allow(dead_code)] // Some inputs are for the races alone.
mod inputs;
mod splitters;

use std::hint::black_box;
use std::time::{Duration, Instant};

use self::inputs::{Fill, NINES, ONES, ONES_AND_TWOS, RANDOM, SHAPES, Votes};
use self::splitters::{Lengths, assert_agrees, four_loops, plain, pruned, tally};

const FILLS: [Fill; 6] = [
    RANDOM,
    ONES,
    NINES,
    ONES_AND_TWOS,
    Fill { name: "no-zeros", digits: b"123456789" },
    Fill { name: "zeros-ones", digits: b"01" },
];

const DIGITS: usize = 50;
/// The longest count leaves one digit for each of the other four.
const MAX_LENGTH: usize = DIGITS - 4;
/// How many of the slowest shapes are timed again with care.
const FINALISTS: usize = 100;

/// An input, and how we do on it.
struct TimedInput {
    shape: Lengths,
    votes: Votes,
    our_time: Duration,
    /// The time of `four_loops` divided by ours.
    speedup: f64,
}

fn main() {
    print_worst_shapes();
    println!();
    print_steepest_growth();
}

/// For each fill, prints the 50-digit shape on which our lead over four loops is smallest.
fn print_worst_shapes() {
    let mut rng = inputs::rng();
    println!(
        "{:<11} {:<21} {:>8} {:>11} {:>7} {:>7}",
        "digits", "worst shape", "ours", "four-loops", "pruned", "plain"
    );
    for fill in FILLS {
        let inputs = all_shapes().map(|shape| (shape, Votes::draw(shape, fill, &mut rng)));
        let Some(TimedInput { shape, votes, our_time, speedup }) = worst_input(inputs.collect())
        else {
            continue;
        };
        assert_agrees(&votes, four_loops);
        let over_plain = best_of(20, || plain(&votes)).div_duration_f64(our_time);
        let over_pruned = best_of(20, || pruned(&votes)).div_duration_f64(our_time);
        let shape = format!("{shape:?}");
        println!(
            "{:<11} {shape:<21} {our_time:>8.1?} {speedup:>10.0}x {over_pruned:>6.1}x {over_plain:>6.1}x",
            fill.name
        );
    }
}

/// Every way to share the digits among five counts.
fn all_shapes() -> impl Iterator<Item = Lengths> {
    // The first four lengths, less one each, are the digits of `code` in base `MAX_LENGTH`.
    let decode =
        |code: usize| [0, 1, 2, 3].map(|place| code / MAX_LENGTH.pow(place) % MAX_LENGTH + 1);
    (0..MAX_LENGTH.pow(4))
        .map(decode)
        .filter(|first_four| first_four.iter().sum::<usize>() < DIGITS)
        .map(|[a, b, c, d]| [a, b, c, d, DIGITS - a - b - c - d])
}

/// The input with the smallest speedup. A rough pass picks the slowest, and a careful one ranks
/// them.
fn worst_input(mut inputs: Vec<(Lengths, Votes)>) -> Option<TimedInput> {
    inputs.sort_by_cached_key(|(_, votes)| time_ours(votes, 2));
    let mut finalists = Vec::new();
    for (shape, votes) in inputs.iter().rev().take(FINALISTS) {
        let our_time = time_ours(votes, 1000);
        let speedup = best_of(3, || four_loops(votes)).div_duration_f64(our_time);
        finalists.push(TimedInput { shape: *shape, votes: votes.clone(), our_time, speedup });
    }
    finalists.into_iter().min_by(|left, right| left.speedup.total_cmp(&right.speedup))
}

/// For each fill, prints the one of the benchmarks' shapes on which our time grows most.
fn print_steepest_growth() {
    println!("{:<11} {:<21} {:>8}", "digits", "steepest shape", "growth");
    for fill in FILLS {
        let ratios = SHAPES.map(|shape| (growth(shape, fill), shape));
        let steepest = ratios.into_iter().max_by(|(left, _), (right, _)| left.total_cmp(right));
        if let Some((ratio, shape)) = steepest {
            println!("{:<11} {:<21} {ratio:>7.0}x", fill.name, format!("{shape:?}"));
        }
    }
}

/// Our time on 5 000 digits divided by our time on 500, with the 50-digit `shape` scaled up.
fn growth(shape: Lengths, fill: Fill) -> f64 {
    let draw = |scale| Votes::draw(shape.map(|length| length * scale), fill, &mut inputs::rng());
    let small = draw(10);
    let large = draw(100);
    let mut small_time = Duration::MAX;
    let mut large_time = Duration::MAX;
    // The sizes take turns, so that a slow spell of the machine hits both.
    for _ in 0..20 {
        small_time = small_time.min(time_ours(&small, 2));
        large_time = large_time.min(time_ours(&large, 2));
    }
    large_time.div_duration_f64(small_time)
}

fn time_ours(votes: &Votes, runs: usize) -> Duration {
    best_of(runs, || tally(black_box(votes)).splits().len())
}

/// The shortest time that `work` takes in this many runs.
fn best_of<T>(runs: usize, work: impl Fn() -> T) -> Duration {
    let mut best = Duration::MAX;
    for _ in 0..runs {
        let start = Instant::now();
        black_box(work());
        best = best.min(start.elapsed());
    }
    best
}
