//! Inputs and baselines for the benchmarks.
//!
//! A benchmark is named `group/contender/input`. `cargo xtask bench` compares
//! each contender with the one called `ours` on the same input.

pub mod inputs;
pub mod readers;
pub mod splitters;

use std::time::Duration;

use criterion::Criterion;

/// Runs benchmarks under criterion's command line. Each run is short, so that
/// some 200 of them fit in five minutes.
pub fn run(benchmarks: &[fn(&mut Criterion)]) {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(150))
        .measurement_time(Duration::from_millis(500))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args();
    for benchmark in benchmarks {
        benchmark(&mut criterion);
    }
    criterion.final_summary();
}
