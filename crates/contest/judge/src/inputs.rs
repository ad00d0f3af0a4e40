//! Where new inputs come from, and which inputs are valid.

use anyhow::{Context, Result, bail};
use contest_files::Data;
use contest_problem::Shape;
use contest_run::{Program, printed};

use crate::jury_program;

const VALIDATOR_OUTPUT_LIMIT: u64 = 8 << 20;

/// The means that a problem has to generate inputs and to validate them.
#[derive(Clone, Default)]
pub struct Inputs {
    /// The format and the bounds of an input, from which inputs can be drawn.
    pub shape: Option<Shape>,
    /// A program that prints an input, given a seed as its one argument. It takes precedence over
    /// the shape.
    pub generator: Option<Program>,
    /// A program that reads an input, and ends well only if the input is valid.
    pub validator: Option<Program>,
}

impl Inputs {
    /// The validator's message, if it rejects this input. Fails if the validator exceeds a limit.
    pub fn objection(&self, input: &Data) -> Result<Option<String>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let limits = jury_program::LIMITS;
        let finished =
            validator.execute(Some(input), &[], limits, VALIDATOR_OUTPUT_LIMIT)?.finished;
        if finished.exceeded_limit.is_some() {
            bail!("{}: {}", tr!("validator-failed"), finished.how_it_ended());
        }
        if finished.ended_well() {
            return Ok(None);
        }
        Ok(Some(printed::kept(finished.stderr.trim().as_bytes())))
    }

    /// Checks an input against the shape and the validator. The error says which rule it breaks.
    pub fn validate(&self, input: &str) -> Result<()> {
        if let Some(shape) = &self.shape {
            shape.validate(input)?;
        }
        if let Some(objection) = self.objection(&input.into())? {
            bail!(format!("{}\n{objection}", tr!("validator-rejects")).trim_end().to_string());
        }
        Ok(())
    }

    /// The input that `generator` prints for this seed. Fails if that input is not valid.
    pub fn generate(&self, generator: &Program, seed: u64) -> Result<String> {
        let failed = || tr!("generator-failed", command = seed);
        let input =
            jury_program::printed_by(generator, None, &[seed.to_string()]).with_context(failed)?;
        self.validate(&input).with_context(failed)?;
        Ok(input)
    }
}
