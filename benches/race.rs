//! A race times several ways to do one job on one input, with criterion.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, SamplingMode};

use crate::table::RaceResult;

const SAMPLES: usize = 10;

/// Starts races, and collects their results.
pub struct Races {
    criterion: Criterion,
    pub results: Vec<RaceResult>,
}

/// A race on one input. Dropping it adds its result to the [`Races`].
pub struct Race<'a, I, F> {
    races: &'a mut Races,
    result: RaceResult,
    input: LazyCell<I, F>,
}

impl Races {
    /// Configures criterion from the command line. Each benchmark is short,
    /// so that all of them fit in a few minutes.
    pub fn from_arguments() -> Races {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(80))
            .measurement_time(Duration::from_millis(300))
            .sample_size(SAMPLES)
            .nresamples(2000)
            .configure_from_args();
        Races { criterion, results: Vec::new() }
    }

    /// Starts a race. `set_up` makes the input, and is called only if the filter lets a contender
    /// run.
    pub fn on<I, F: FnOnce() -> I>(
        &mut self,
        group: &str,
        input: impl ToString,
        set_up: F,
    ) -> Race<'_, I, F> {
        let result =
            RaceResult { group: group.into(), input: input.to_string(), times: Vec::new() };
        Race { races: self, result, input: LazyCell::new(set_up) }
    }
}

impl<I, F: FnOnce() -> I> Race<'_, I, F> {
    /// Times a contender. Its time is that of criterion's quickest sample, because a shared
    /// machine slows down for a while now and then, and never speeds up.
    pub fn run<T>(&mut self, name: &'static str, run: impl Fn(&I) -> T) -> &mut Self {
        let mut samples = Vec::new();
        let mut group = self.races.criterion.benchmark_group(&self.result.group);
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function(BenchmarkId::new(name, &self.result.input), |bencher| {
            let input = &*self.input;
            bencher.iter_custom(|repeats| {
                let start = Instant::now();
                for _ in 0..repeats {
                    black_box(run(black_box(input)));
                }
                let time = start.elapsed();
                samples.push(time.as_nanos() as f64 / repeats as f64);
                time
            })
        });
        // The samples before the last `SAMPLES` are the warm-up.
        if let Some(quickest) = samples.into_iter().rev().take(SAMPLES).reduce(f64::min) {
            self.result.times.push((name, quickest));
        }
        drop(group);
        self
    }
}

impl<I, F> Drop for Race<'_, I, F> {
    fn drop(&mut self) {
        if !self.result.times.is_empty() {
            self.races.results.push(std::mem::take(&mut self.result));
        }
    }
}
