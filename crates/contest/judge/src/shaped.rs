//! More tests for a problem: inputs from a shape or a generator, and answers from a right program.

use anyhow::{Context, Result};
use contest_problem::rand::SeedableRng;
use contest_problem::shrink::{self, Edits};
use contest_problem::{Rng, Sizes, Test, TestKind, TestSource};
use contest_run::parallel;

use crate::inputs::Inputs;

/// Random inputs grow by one from the least size, through so many sizes, and then start again.
const MIN_SIZE: u32 = 2;
const SIZE_COUNT: u32 = 10;
const DRAWS_PER_SIZE: u32 = 20;

/// A [`TestSource`] that draws and shrinks inputs by a problem's shape, and answers them with `solve`.
pub struct ShapedTestSource<F> {
    /// Where the inputs come from, and which of them are valid.
    pub inputs: Inputs,
    /// Gives the answer to an input, or `None` if the input is too hard for the solution.
    pub solve: F,
    /// How many programs may run at once.
    pub jobs: usize,
}

impl<F: Fn(&str) -> Result<Option<String>> + Send + Sync> ShapedTestSource<F> {
    /// Makes `count` draws from the shape, and returns the inputs that the validator accepts.
    fn valid_random_inputs(&self, count: u32, seed: u64) -> Result<Vec<String>> {
        let Some(shape) = &self.inputs.shape else { return Ok(Vec::new()) };
        let rng = &mut Rng::seed_from_u64(seed);
        let mut drawn = Vec::new();
        for draw in 0..count {
            let max_size = MIN_SIZE + draw / DRAWS_PER_SIZE % SIZE_COUNT;
            drawn.extend(shape.draw(rng, Sizes::UpTo(max_size.into())));
        }
        let objections = parallel::map(self.jobs, &drawn, |input| {
            self.inputs.objection(&input.as_str().into())
        })?;
        let mut valid = Vec::new();
        for (input, objection) in drawn.into_iter().zip(objections) {
            if objection.is_none() {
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

    /// With neither a shape nor a validator, nothing says that a smaller input is valid.
    fn smaller(&self, input: &str) -> Edits {
        match (&self.inputs.shape, &self.inputs.validator) {
            (Some(shape), _) => shape.smaller(input),
            (None, Some(_)) => shrink::general(input),
            (None, None) => Box::new(std::iter::empty()),
        }
    }

    /// The tests grow, and end before the first that is too hard. A generator's inputs may be of any
    /// size, so there are no tests without a shape.
    fn random_tests(&self, count: u32, seed: u64) -> Result<Vec<Test>> {
        // With no validator, a generator may keep to rules that the shape does not state.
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
