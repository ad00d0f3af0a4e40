//! Finds out whether an unused source file in a problem's folder is a solution, by running it on
//! the tests. If it is not, it may be a checker that we failed to recognise, and verdicts given
//! without it may be wrong.

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use contest_problem::{Example, JuryProgram};
use contest_run::{Program, RunContext, Sandbox};

use crate::judge::Judge;
use crate::jury_program;
use crate::ready::ReadyProblem;

/// A source file that lies in the problem's folder and has no known role.
pub struct UnusedSource {
    pub name: String,
    source: JuryProgram,
    /// The cached result of the method of the same name.
    is_a_solution: OnceLock<bool>,
}

impl UnusedSource {
    pub fn new(example: &Example) -> Self {
        UnusedSource {
            name: example.name.clone(),
            source: example.program.clone(),
            is_a_solution: OnceLock::new(),
        }
    }

    /// Whether `program` was built from a source with the same text as this file.
    pub fn is_the_source_of(&self, program: &Program) -> bool {
        match (self.source.source(), &program.source) {
            (Some(file), Some(built_from)) => file.text().is_ok_and(|text| text == built_from.text),
            _ => false,
        }
    }

    /// Whether the source builds and passes every test.
    pub fn is_a_solution(&self, ready: &ReadyProblem) -> bool {
        *self.is_a_solution.get_or_init(|| self.passes_every_test(ready).unwrap_or(false))
    }

    /// Builds the source and runs it until it fails a test. The user did not ask to run this code,
    /// so it always gets a sandbox, and this function fails if no sandbox is available.
    fn passes_every_test(&self, ready: &ReadyProblem) -> Result<bool> {
        let sandbox = match &ready.context.sandbox {
            Some(sandbox) => sandbox.clone(),
            None => Arc::new(Sandbox::new(&[])?),
        };
        let context = RunContext { sandbox: Some(sandbox), ..ready.context.clone() };
        let program = jury_program::build_solution(&self.source, &ready.problem, &context)?;
        let judge = Judge { jobs: 1, ..ready.judge(&program) };
        let outcomes =
            judge.until(&ready.problem.tests.all_tests(), |_, outcome| outcome.failed())?;
        Ok(outcomes.iter().all(|outcome| !outcome.failed()))
    }
}
