//! More tests for a problem: inputs from a shape, and answers from a right program.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use contest_problem::rand::SeedableRng;
use contest_problem::shrink::Edits;
use contest_problem::{Rng, Shape, Sizes, Test, TestKind, TestSource};
use contest_run::parallel;

pub struct Shaped<F> {
    pub shape: Shape,
    /// It gives `None` for an input that is too hard for it.
    pub solve: F,
    pub jobs: usize,
}

impl<F: Fn(&str) -> Result<Option<String>> + Send + Sync> TestSource for Shaped<F> {
    fn validate(&self, input: &str) -> Result<()> {
        self.shape.validate(input)
    }

    fn answer(&self, input: &str) -> Result<String> {
        self.validate(input)?;
        (self.solve)(input)?.context("the solution cannot keep up")
    }

    fn smaller(&self, input: &str) -> Edits {
        self.shape.smaller(input)
    }

    /// They grow, and end before the first that is too hard.
    fn random_tests(&self, count: u32, seed: u64) -> Result<Vec<Test>> {
        let rng = &mut Rng::seed_from_u64(seed);
        let draw = |run: u32| self.shape.draw(rng, Sizes::UpTo((2 + run % 200 / 20).into()));
        let inputs: Vec<String> = (0..count).filter_map(draw).collect();
        let answers = vec![OnceLock::new(); inputs.len()];
        parallel::each(self.jobs, inputs.len(), |at| {
            Ok((self.solve)(&inputs[at])?.is_some_and(|answer| answers[at].set(answer).is_ok()))
        })?;
        let answers = answers.into_iter().map_while(OnceLock::into_inner);
        let test = |((input, answer), number): ((String, String), u32)| {
            Test::new(TestKind::Random, &number.to_string(), input, answer)
        };
        Ok(inputs.into_iter().zip(answers).zip(1..).map(test).collect())
    }
}
