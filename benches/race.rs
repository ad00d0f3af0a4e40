//! Several ways to do one job on one input, each timed by criterion.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, SamplingMode};

use crate::table::Row;

const SAMPLES: usize = 10;

pub struct Races {
    criterion: Criterion,
    pub rows: Vec<Row>,
}

pub struct Race<'a, I, F> {
    races: &'a mut Races,
    row: Row,
    input: LazyCell<I, F>,
}

impl Races {
    /// Each benchmark is short, so that all of them fit in a few minutes.
    pub fn from_arguments() -> Races {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(80))
            .measurement_time(Duration::from_millis(300))
            .sample_size(SAMPLES)
            .nresamples(2000)
            .configure_from_args();
        Races { criterion, rows: Vec::new() }
    }

    /// `set_up` makes the input. It is called only if the filter lets a contender run.
    pub fn on<I, F: FnOnce() -> I>(
        &mut self,
        group: &str,
        input: impl ToString,
        set_up: F,
    ) -> Race<'_, I, F> {
        let row = Row { group: group.into(), input: input.to_string(), times: Vec::new() };
        Race { races: self, row, input: LazyCell::new(set_up) }
    }
}

impl<I, F: FnOnce() -> I> Race<'_, I, F> {
    /// Times a contender. Its time is that of criterion's quickest sample, because a shared
    /// machine slows down for a while now and then, and never speeds up.
    pub fn run<T>(&mut self, name: &'static str, run: impl Fn(&I) -> T) -> &mut Self {
        let mut samples = Vec::new();
        let mut group = self.races.criterion.benchmark_group(&self.row.group);
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function(BenchmarkId::new(name, &self.row.input), |bencher| {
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
        // The earlier ones are the warm-up.
        let least = samples.into_iter().rev().take(SAMPLES).reduce(f64::min);
        self.row.times.extend(least.map(|time| (name, time)));
        drop(group);
        self
    }
}

impl<I, F> Drop for Race<'_, I, F> {
    fn drop(&mut self) {
        if !self.row.times.is_empty() {
            self.races.rows.push(std::mem::take(&mut self.row));
        }
    }
}
