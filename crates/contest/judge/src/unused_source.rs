//! A source in a problem's folder that nothing uses.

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
    is_a_solution: OnceLock<bool>,
}

impl UnusedSource {
    pub fn new(Example { name, program, .. }: &Example) -> Self {
        UnusedSource { name: name.clone(), source: program.clone(), is_a_solution: OnceLock::new() }
    }

    pub fn is_the_source_of(&self, program: &Program) -> bool {
        let own = self.source.source().and_then(|source| source.text().ok());
        own.zip(program.source.as_ref()).is_some_and(|(own, other)| own == other.text)
    }

    /// Whether it passes every test.
    pub fn is_a_solution(&self, ready: &ReadyProblem) -> bool {
        *self.is_a_solution.get_or_init(|| self.passes_every_test(ready).unwrap_or(false))
    }

    /// Nobody has asked for it to be run, so it is run confined or not at all.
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
