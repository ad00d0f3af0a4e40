//! Several ways to do one job, on one input.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};

/// A name, and one run.
pub type Contender<'a> = (&'static str, Box<dyn Fn() + 'a>);

/// Ours comes first.
pub struct Race<'a> {
    /// The kind of job.
    pub group: String,
    /// What it is done on.
    pub input: String,
    /// Who does it.
    pub contenders: Vec<Contender<'a>>,
}

/// Whatever times the races. They come one at a time, because some inputs are large.
pub type Timer<'a> = &'a mut dyn FnMut(Race);

impl<'a> Race<'a> {
    /// A race with nobody in it yet.
    pub fn new(group: impl ToString, input: impl ToString) -> Self {
        Race { group: group.to_string(), input: input.to_string(), contenders: Vec::new() }
    }

    /// Adds a contender, whose result cannot be optimised away.
    pub fn with<T>(mut self, name: &'static str, run: impl Fn() -> T + 'a) -> Self {
        self.contenders.push((name, Box::new(move || drop(black_box(run())))));
        self
    }
}

/// Times under criterion's command line. Each benchmark is short, so that all fit in three minutes.
pub fn under_criterion(races: fn(Timer)) {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(80))
        .measurement_time(Duration::from_millis(300))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args();
    races(&mut |race| {
        let mut group = criterion.benchmark_group(race.group);
        group.sampling_mode(SamplingMode::Flat);
        for (name, run) in race.contenders {
            group.bench_function(BenchmarkId::new(name, &race.input), |bencher| bencher.iter(&run));
        }
    });
    criterion.final_summary();
}
