//! Builds a reference solution (a right solution that comes with the problem) on first use, and
//! keeps the built program.

use std::sync::OnceLock;

use anyhow::{Result, bail};
use contest_files::MachineFault;
use contest_problem::JuryProgram;
use contest_run::{Checks, Program, interrupt};

use crate::jury_program;
use crate::ready::ReadyProblem;

/// A reference solution, which is built when it is first needed.
pub struct ReferenceSolution {
    pub name: String,
    source: JuryProgram,
    /// The cached result of [`ReferenceSolution::program`]. It holds `None` after a failed build.
    built: OnceLock<Option<Program>>,
    /// The cached result of [`ReferenceSolution::program_with_checks`].
    built_with_checks: OnceLock<Option<Program>>,
}

impl ReferenceSolution {
    pub fn new(name: &str, source: &JuryProgram) -> Self {
        ReferenceSolution {
            name: name.into(),
            source: source.clone(),
            built: OnceLock::new(),
            built_with_checks: OnceLock::new(),
        }
    }

    /// Returns the built solution, or `None` if it does not compile on this machine. Fails only on
    /// a [`MachineFault`] (such as a full disk) or when the user interrupts.
    pub fn program(&self, ready: &ReadyProblem) -> Result<Option<&Program>> {
        let mut machine_fault = None;
        let built = self.built.get_or_init(|| {
            match jury_program::build_solution(&self.source, &ready.problem, &ready.context) {
                Ok(program) => Some(program),
                Err(error) => {
                    machine_fault = error.downcast::<MachineFault>().ok();
                    None
                }
            }
        });
        interrupt::check()?;
        if let Some(fault) = machine_fault {
            bail!(fault);
        }
        Ok(built.as_ref())
    }

    /// The solution rebuilt with run-time checks, such as bounds checks. Returns `None` if the
    /// language has no such build, or if the build fails.
    pub fn program_with_checks(&self, ready: &ReadyProblem) -> Result<Option<&Program>> {
        let Some(program) = self.program(ready)? else { return Ok(None) };
        if program.source.as_ref().is_none_or(|source| source.language.checks != Checks::Rebuild) {
            return Ok(None);
        }
        Ok(self.built_with_checks.get_or_init(|| program.with_checks().ok().flatten()).as_ref())
    }
}
