//! Supplies extra tests for a problem, as for stress testing. Inputs are generated and shrunk by
//! the problem's *shape* (a description of the input's format and bounds), and a right solution
//! computes the answers.

use anyhow::{Context, Result};
use contest_problem::rand::SeedableRng;
use contest_problem::shrink::{self, Edits};
use contest_problem::{Rng, Sizes, Test, TestKind, TestSource};
use contest_run::parallel;

use crate::inputs::Inputs;

/// The size limit of random inputs starts at `MIN_SIZE`, and grows by one after every
/// `DRAWS_PER_SIZE` inputs. After `SIZE_COUNT` sizes it starts again.
const MIN_SIZE: u32 = 2;
const SIZE_COUNT: u32 = 10;
const DRAWS_PER_SIZE: u32 = 20;

/// A [`TestSource`] that generates and shrinks inputs by a problem's shape, and computes their
/// answers with `solve`.
pub struct ShapedTestSource<F> {
    /// The problem's shape, generator and validator.
    pub inputs: Inputs,
    /// Gives the answer to an input, or `None` if the input is too hard for the solution.
    pub solve: F,
    /// How many programs may run at once.
    pub jobs: usize,
}

impl<F: Fn(&str) -> Result<Option<String>> + Send + Sync> ShapedTestSource<F> {
    /// Tries `count` times to generate a random input from the shape, and returns the inputs that
    /// the validator accepts.
    fn valid_random_inputs(&self, count: u32, seed: u64) -> Result<Vec<String>> {
        let Some(shape) = &self.inputs.shape else { return Ok(Vec::new()) };
        let rng = &mut Rng::seed_from_u64(seed);
        let mut drawn = Vec::new();
        for draw in 0..count {
            let max_size = MIN_SIZE + draw / DRAWS_PER_SIZE % SIZE_COUNT;
            drawn.extend(shape.draw(rng, Sizes::UpTo(max_size.into())));
        }
        let validator_errors = parallel::map(self.jobs, &drawn, |input| {
            self.inputs.objection(&input.as_str().into())
        })?;
        let mut valid = Vec::new();
        for (input, validator_error) in drawn.into_iter().zip(validator_errors) {
            if validator_error.is_none() {
                valid.push(input);
            }
        }
        Ok(valid)
    }
}

impl<F: Fn(&str) -> Result<Option<String>> + Send + Sync> TestSource for ShapedTestSource<F> {
    fn validate(&self, input: &str) -> Result<()> {
        self.inputs.validate(input)
    }

    fn answer(&self, input: &str) -> Result<String> {
        self.validate(input)?;
        (self.solve)(input)?.context("the solution cannot keep up")
    }

    /// Returns candidates for a smaller version of `input`. There are none without a shape or a
    /// validator, because nothing could then confirm that a smaller input is valid.
    fn smaller(&self, input: &str) -> Edits {
        match (&self.inputs.shape, &self.inputs.validator) {
            (Some(shape), _) => shape.smaller(input),
            (None, Some(_)) => shrink::general(input),
            (None, None) => Box::new(std::iter::empty()),
        }
    }

    /// Returns up to `count` random tests of growing size, and stops before the first input that is
    /// too hard for `solve`. The inputs come only from the shape, because we cannot control the
    /// size of a generator's inputs.
    fn random_tests(&self, count: u32, seed: u64) -> Result<Vec<Test>> {
        // The generator may follow rules that the shape does not state. With no validator to
        // enforce those rules, inputs from the shape could be invalid.
        if self.inputs.generator.is_some() && self.inputs.validator.is_none() {
            return Ok(Vec::new());
        }
        let inputs = self.valid_random_inputs(count, seed)?;
        let solve = |index: usize| (self.solve)(&inputs[index]);
        let answers =
            parallel::until(self.jobs, inputs.len(), solve, |_, answer| answer.is_none())?;
        let mut tests = Vec::new();
        for (input, answer) in inputs.into_iter().zip(answers.into_iter().flatten()) {
            let name = (tests.len() + 1).to_string();
            tests.push(Test::new(TestKind::Random, &name, input, answer));
        }
        Ok(tests)
    }
}
