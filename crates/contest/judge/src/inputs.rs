//! Generates new test inputs with a problem's generator, and checks that inputs are valid.

use anyhow::{Context, Result, bail};
use contest_files::Data;
use contest_problem::Shape;
use contest_run::{Program, printed};

use crate::jury_program;

const VALIDATOR_OUTPUT_LIMIT: u64 = 8 << 20;

/// A problem's tools for generating and validating inputs. Each is optional.
#[derive(Clone, Default)]
pub struct Inputs {
    /// A description of the input's format and bounds. It can both validate inputs and generate
    /// random inputs.
    pub shape: Option<Shape>,
    /// A program that prints an input, given a seed as its only argument. If there is both a
    /// generator and a shape, new inputs come from the generator.
    pub generator: Option<Program>,
    /// A program that reads an input, and exits with success only if the input is valid.
    pub validator: Option<Program>,
}

impl Inputs {
    /// Runs the validator on `input`, and returns its message if it rejects the input. Returns
    /// `None` if it accepts, or if there is no validator. Fails if the validator exceeds a limit.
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
