//! Generates *aimed* tests: small inputs that are chosen to catch typical mistakes. Random values
//! seldom hit the one input that distinguishes `>` from `>=`.
//!
//! The jury's solution is run on a few hundred small inputs, and the most varied of them become
//! tests:
//!
//! 1. `special_values.rs` lists the values worth trying, above all the literals in the solution.
//! 2. `candidates.rs` draws random inputs from those values, with ties, sums and nearly sorted
//!    lists.
//! 3. `boundaries.rs` finds *boundaries*: pairs of adjacent inputs between which the answer jumps.
//! 4. `detect.rs` lists each input's *features*, such as "n is 0" or "the maximum comes last".
//! 5. `choice.rs` picks the inputs with the highest *gain*: the weight of their new features.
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

/// The percentage of the solution's runs that is spent on random inputs. The search for boundaries
/// gets the rest.
const DRAWN_RUNS_PERCENT: usize = 55;
/// Drawing an input costs far less than running the solution, so this many are drawn for each run.
const CANDIDATES_PER_RUN: usize = 5;

/// Every test slows down the judging of a whole class. So beyond this many tests, another is added
/// only if its gain is at least [`WORTHWHILE_GAIN`].
const ENOUGH_TESTS: usize = 56;
/// Takes the place of [`ENOUGH_TESTS`] if the whole input is one number.
const ENOUGH_TESTS_FOR_ONE_NUMBER: usize = 40;
/// Roughly the gain of an input that is a new multiple of one of the solution's divisors.
const WORTHWHILE_GAIN: u64 = 44;

/// The settings for [`Shape::aimed_tests`].
pub struct Aim<'a> {
    /// The numbers and strings in the jury's solution.
    pub mentions: &'a Mentions,
    /// The random seed. Each group of tests passes a different one, and so gets different tests.
    pub seed: u64,
    /// The maximum number of tests.
    pub tests: usize,
    /// The maximum number of times to run the solution.
    pub runs: usize,
}

impl Shape {
    /// Returns the name and the input of each aimed test, starting with those most likely to catch
    /// a mistake. There may be fewer than `aim.tests`. `solve` runs the jury's solution.
    pub fn aimed_tests(&self, aim: &Aim, solve: &mut Solve) -> Result<Vec<(String, String)>> {
        let rng = &mut Rng::seed_from_u64(aim.seed);
        let specials = SpecialValues::of_each_item(self, aim.mentions);
        // Draw many inputs, and keep the most varied, judged without their answers.
        let drawn_runs = aim.runs * DRAWN_RUNS_PERCENT / 100;
        let drawn = candidates::draw(self, &specials, CANDIDATES_PER_RUN * drawn_runs, rng);
        let features: Vec<_> =
            drawn.iter().map(|input| detect::input_features(self, &specials, input)).collect();
        let chosen = choice::most_varied(&features, drawn_runs);

        // Solve those inputs, and spend the remaining runs on searching for boundaries.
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
