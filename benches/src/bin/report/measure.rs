//! Times the contenders of a race by turns.
//!
//! A shared machine changes speed for seconds at a time. Within one short round all
//! contenders meet the same speed, so the median of the rounds' ratios is steady.

use std::time::{Duration, Instant};

use benches::race::{Contender, Race};

const ROUNDS: usize = 15;
/// A quick contender repeats for this long, so that its caches are as warm as a slow one's.
const TURN: Duration = Duration::from_millis(4);

pub struct Row {
    pub group: String,
    pub input: String,
    pub results: Vec<Measured>,
}

pub struct Measured {
    pub name: &'static str,
    pub nanoseconds: f64,
    /// A rival's time divided by ours.
    pub ratio: Option<f64>,
}

impl Row {
    pub fn of(&self, contender: &str) -> Option<&Measured> {
        self.results.iter().find(|one| one.name == contender)
    }
}

fn turn(run: &dyn Fn(), repeats: u32) -> Duration {
    let start = Instant::now();
    (0..repeats).for_each(|_| run());
    start.elapsed()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn measure(Race { group, input, contenders }: Race) -> Row {
    let enough = |run| {
        (0..30).map(|power| 1 << power).find(|&repeats| turn(run, repeats) >= TURN).unwrap_or(1)
    };
    let runs: Vec<(&dyn Fn(), u32)> =
        contenders.iter().map(|(_, run)| (&**run, enough(&**run))).collect();
    let round = |_| {
        runs.iter()
            .map(|&(run, repeats)| turn(run, repeats).as_nanos() as f64 / f64::from(repeats))
            .collect()
    };
    let rounds: Vec<Vec<f64>> = (0..ROUNDS).map(round).collect();
    let result = |(index, &(name, _)): (usize, &Contender)| Measured {
        name,
        nanoseconds: median(rounds.iter().map(|round| round[index])),
        ratio: (index > 0 && contenders[0].0 == "ours")
            .then(|| median(rounds.iter().map(|round| round[index] / round[0]))),
    };
    Row { group, input, results: contenders.iter().enumerate().map(result).collect() }
}

/// Three significant digits, or all of a larger whole number.
pub fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0].into_iter().filter(|&bound| value < bound).count();
    format!("{value:.decimals$}")
}

pub fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| nanoseconds >= scale).unwrap_or((1.0, "ns"));
    format!("{} {unit}", figure(nanoseconds / scale))
}
