//! Tests that aim at a pupil's slip. Random values seldom hit the one input that tells `>` from `>=`.
//!
//! The jury's solution is run on a few hundred small inputs, which are called *probes*, and the most
//! varied of them become tests:
//!
//! 1. `landmarks.rs` lists the values worth trying, above all those that the solution mentions.
//! 2. `candidates.rs` draws inputs from those, with ties, sums, and lists that have one flaw.
//! 3. `edges.rs` changes one value of a probe until it finds two neighbours whose answers break a trend.
//! 4. `features.rs` says what is special about each probe, and `choice.rs` takes those that add most.
//!
//! The number of runs is fixed, and no clock is read, so the tests are the same on every machine.

mod answers;
mod candidates;
mod choice;
mod edges;
mod features;
mod landmarks;
mod probes;
mod sketch;
#[cfg(test)]
mod tests;

use anyhow::Result;
use rand::SeedableRng;

pub use self::landmarks::Mentions;
pub use self::probes::Solve;

use self::answers::Kinds;
use self::landmarks::Landmarks;
use self::probes::Probes;
use super::model::Shape;
use crate::inputs::Rng;

/// Drawing an input costs far less than running the solution, so this many are drawn for each probe.
const CANDIDATES_PER_PROBE: usize = 5;

/// Each right program of a class is run on every test. So past this many, a test has to add about as much
/// as a new multiple of a divisor does.
const ENOUGH_TESTS: usize = 56;
const ENOUGH_FOR_ONE_NUMBER: usize = 40;
const WORTHWHILE_GAIN: u64 = 44;

/// What to aim with.
pub struct Aim<'a> {
    /// The numbers and strings in the jury's solution.
    pub mentions: &'a Mentions,
    /// It makes each group's tests its own.
    pub seed: u64,
    /// How many tests are wanted.
    pub tests: usize,
    /// How often the solution may be run.
    pub runs: usize,
}

impl Shape {
    /// The name and the input of each test, with the likeliest to catch a slip first. There may be
    /// fewer than were wanted.
    pub fn aimed_tests(&self, aim: &Aim, solve: &mut Solve) -> Result<Vec<(String, String)>> {
        let rng = &mut Rng::seed_from_u64(aim.seed);
        let landmarks = Landmarks::of_each_item(self, aim.mentions);
        let drawn_runs = aim.runs * 11 / 20;
        let drawn = candidates::draw(self, &landmarks, CANDIDATES_PER_PROBE * drawn_runs, rng);
        let features: Vec<_> =
            drawn.iter().map(|sketch| features::of_input(self, &landmarks, sketch)).collect();
        let chosen = choice::most_varied(&features, drawn_runs);

        let mut probes = Probes::new(solve, aim.runs);
        probes.run(chosen.iter().map(|choice| drawn[choice.index].clone()).collect())?;
        let kinds = Kinds::new(&probes.all, aim.mentions);
        let edges = edges::find(self, &landmarks, &kinds, &mut probes, rng)?;

        let features = features::of_probes(self, &landmarks, &kinds, &probes.all, &edges);
        let enough = if self.items.len() == 1 { ENOUGH_FOR_ONE_NUMBER } else { ENOUGH_TESTS };
        let mut tests = Vec::new();
        for choice in choice::most_varied(&features, aim.tests) {
            if tests.len() < enough || choice.gain >= WORTHWHILE_GAIN {
                let input = probes.all[choice.index].sketch.text.clone();
                tests.push((choice.feature.test_name(self), input));
            }
        }
        Ok(tests)
    }
}
