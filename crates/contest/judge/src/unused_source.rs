//! A source in a problem's folder that nothing uses. It may be a solution, or a checker that we failed
//! to recognise.

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use contest_problem::{Example, JuryProgram};
use contest_run::{Program, RunContext, Sandbox};

use crate::judge::Judge;
use crate::jury_program;
use crate::ready::ReadyProblem;

pub struct UnusedSource {
    pub name: String,
    source: JuryProgram,
    /// The result of running the source, which is done at most once.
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

    /// Whether `program` was built from the same text.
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

    /// Nobody has asked for this source to be run, so it is run in a sandbox or not at all.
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
