//! Looks for the splitter's worst 50-digit input: every shape, with six kinds
//! of digits. Run it with `cargo run --profile bench --bin sweep`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use benches::inputs::{self, Fill, NINES, ONES, RANDOM, Votes};
use benches::splitters::{assert_agrees, four_loops, pruned, tally};

const FILLS: [Fill; 6] =
    [RANDOM, ONES, NINES, ("ones-twos", b"12"), ("no-zeros", b"123456789"), ("zeros-ones", b"01")];

fn best_of<T>(runs: usize, work: impl Fn() -> T) -> Duration {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    (0..runs).map(time).min().unwrap_or_default()
}

fn shapes() -> impl Iterator<Item = [usize; 5]> {
    let four = (0..46usize.pow(4)).map(|n| [0, 1, 2, 3].map(|i| n / 46usize.pow(i) % 46 + 1));
    four.filter(|four| four.iter().sum::<usize>() < 50)
        .map(|[a, b, c, d]| [a, b, c, d, 50 - a - b - c - d])
}

fn main() {
    let mut rng = inputs::rng();
    println!(
        "{:<11} {:<21} {:>8} {:>11} {:>7}",
        "digits", "worst shape", "ours", "four-loops", "pruned"
    );
    for fill in FILLS {
        let ours = |votes: &Votes, runs| best_of(runs, || tally(black_box(votes)).splits().len());
        let mut inputs: Vec<_> =
            shapes().map(|shape| (shape, Votes::draw(shape, fill, &mut rng))).collect();
        // A rough pass picks the slowest, and a careful one ranks them.
        inputs.sort_by_cached_key(|(_, votes)| ours(votes, 2));
        let ratios = inputs.iter().rev().take(100).map(|(shape, votes)| {
            let time = ours(votes, 1000);
            (best_of(3, || four_loops(votes)).div_duration_f64(time), time, shape, votes)
        });
        let Some((ratio, time, shape, votes)) = ratios.min_by(|a, b| a.0.total_cmp(&b.0)) else {
            continue;
        };
        assert_agrees(votes, four_loops);
        let over_pruned = best_of(20, || pruned(votes)).div_duration_f64(time);
        let shape = format!("{shape:?}");
        println!("{:<11} {shape:<21} {time:>8.1?} {ratio:>10.0}x {over_pruned:>6.1}x", fill.0);
    }
}
