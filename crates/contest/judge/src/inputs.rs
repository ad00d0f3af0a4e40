//! Where new inputs come from, and which inputs are valid.

use anyhow::{Context, Result, bail, ensure};
use contest_files::Data;
use contest_problem::Shape;
use contest_run::{Program, printed};

use crate::jury_program;

#[derive(Clone, Default)]
pub struct Inputs {
    pub shape: Option<Shape>,
    /// Its one argument is a seed. It gives the inputs even if there is a shape too.
    pub generator: Option<Program>,
    pub validator: Option<Program>,
}

impl Inputs {
    /// What the validator says against this input, if anything. It is an error if it cannot say.
    pub fn objection(&self, input: &Data) -> Result<Option<String>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let finished = validator.execute(Some(input), &[], jury_program::LIMITS, 8 << 20)?.finished;
        ensure!(
            finished.exceeded_limit.is_none(),
            tr!("validator-failed") + ": " + &finished.how_it_ended()
        );
        Ok((!finished.ended_well()).then(|| printed::kept(finished.stderr.trim().as_bytes())))
    }

    /// The error says which rule the input breaks.
    pub fn validate(&self, input: &str) -> Result<()> {
        if let Some(shape) = &self.shape {
            shape.validate(input)?;
        }
        let Some(words) = self.objection(&input.into())? else { return Ok(()) };
        bail!(format!("{}\n{words}", tr!("validator-rejects")).trim_end().to_string())
    }

    /// It is an error if the generator gives an input that is not valid.
    pub fn generate(&self, generator: &Program, seed: u64) -> Result<String> {
        let failed = || tr!("generator-failed", command = seed);
        let input =
            jury_program::printed_by(generator, None, &[seed.to_string()]).with_context(failed)?;
        self.validate(&input).with_context(failed)?;
        Ok(input)
    }
}
