//! Tests that aim at a pupil's mistakes. Random values seldom hit the one input that tells `>` from
//! `>=`.
//!
//! The jury's solution is run on a few hundred small inputs, and the most varied of them become
//! tests:
//!
//! 1. `special_values.rs` lists the values worth trying, above all those in the solution's source.
//! 2. `candidates.rs` draws inputs from those values, with ties, sums, and lists with one flaw.
//! 3. `boundaries.rs` changes one value of an input until two neighbours' answers break a trend.
//! 4. `detect.rs` finds the special features of each input, and `choice.rs` takes the inputs whose
//!    features add most.
//!
//! The number of runs is fixed, and no clock is read, so the tests are the same on every machine.

mod answers;
mod boundaries;
mod candidates;
mod choice;
mod detect;
mod feature;
mod patterns;
mod small_input;
mod solver;
mod special_values;
#[cfg(test)]
mod tests;
mod value_source;

use anyhow::Result;
use rand::SeedableRng;

pub use self::solver::Solve;
pub use self::special_values::Mentions;

use self::answers::AnswerClasses;
use self::solver::CachingSolver;
use self::special_values::SpecialValues;
use super::model::Shape;
use crate::inputs::Rng;

/// The share of the runs that goes to drawn inputs. The search for boundaries gets the rest.
const DRAWN_RUNS_PERCENT: usize = 55;
/// Drawing an input costs far less than running the solution, so this many are drawn for each run.
const CANDIDATES_PER_RUN: usize = 5;

/// Each right program of a class is run on every test. So past this many tests, another has to add
/// at least [`WORTHWHILE_GAIN`].
const ENOUGH_TESTS: usize = 56;
/// Takes the place of [`ENOUGH_TESTS`] if the whole input is one number.
const ENOUGH_TESTS_FOR_ONE_NUMBER: usize = 40;
/// About what a new multiple of a divisor adds.
const WORTHWHILE_GAIN: u64 = 44;

/// The settings for [`Shape::aimed_tests`].
pub struct Aim<'a> {
    /// The numbers and strings in the jury's solution.
    pub mentions: &'a Mentions,
    /// Each group has its own seed, and so its own tests.
    pub seed: u64,
    /// How many tests are wanted.
    pub tests: usize,
    /// How often the solution may be run.
    pub runs: usize,
}

impl Shape {
    /// The name and the input of each test, with the likeliest to catch a mistake first. There may
    /// be fewer tests than were wanted.
    pub fn aimed_tests(&self, aim: &Aim, solve: &mut Solve) -> Result<Vec<(String, String)>> {
        let rng = &mut Rng::seed_from_u64(aim.seed);
        let specials = SpecialValues::of_each_item(self, aim.mentions);
        let drawn_runs = aim.runs * DRAWN_RUNS_PERCENT / 100;
        let drawn = candidates::draw(self, &specials, CANDIDATES_PER_RUN * drawn_runs, rng);
        let features: Vec<_> =
            drawn.iter().map(|input| detect::input_features(self, &specials, input)).collect();
        let chosen = choice::most_varied(&features, drawn_runs);

        let mut solver = CachingSolver::new(solve, aim.runs);
        solver.run(chosen.iter().map(|choice| drawn[choice.index].clone()).collect())?;
        let classes = AnswerClasses::new(&solver.solved, aim.mentions);
        let boundaries = boundaries::find(self, &specials, &classes, &mut solver, rng)?;

        let features =
            detect::solved_features(self, &specials, &classes, &solver.solved, &boundaries);
        let enough = if self.items.len() == 1 { ENOUGH_TESTS_FOR_ONE_NUMBER } else { ENOUGH_TESTS };
        let mut tests = Vec::new();
        for choice in choice::most_varied(&features, aim.tests) {
            if tests.len() < enough || choice.gain >= WORTHWHILE_GAIN {
                let input = solver.solved[choice.index].input.text.clone();
                tests.push((choice.feature.test_name(self), input));
            }
        }
        Ok(tests)
    }
}
