//! Runs one program on tests, and gives the outcome of each.

use anyhow::Result;
use contest_problem::{Limits, Test, Verdict};
use contest_run::{Program, check_toolchain, scratch};

use crate::checker::ReadyChecker;
use crate::outcome::Outcome;
use crate::{batch, in_order};

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub program: &'a Program,
    pub checker: &'a ReadyChecker,
    pub limits: Limits,
    pub jobs: usize,
}

impl Judge<'_> {
    /// It is an error, and no outcome, if the machine may be what failed.
    pub fn test(&self, test: &Test) -> Result<Outcome> {
        let outcome = batch::evaluate(self.program, test, self.limits, self.checker)?;
        if matches!(outcome.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            scratch::check_room(64 << 10)?;
        }
        // A traceback through the user's own line shows that the runtime works.
        if outcome.verdict == Verdict::RuntimeError
            && outcome.crash.is_some_and(|crash| crash.line.is_none())
        {
            check_toolchain(self.program)?;
        }
        Ok(outcome)
    }

    /// The outcomes of the first tests, up to the one of which `is_last` says so.
    pub fn until(
        &self,
        tests: &[&Test],
        mut is_last: impl FnMut(usize, &Outcome) -> bool + Send,
    ) -> Result<Vec<Outcome>> {
        let review = |index, outcome: &Outcome, is_left_out: &mut [bool]| {
            if is_last(index, outcome) {
                is_left_out[index + 1..].fill(true);
            }
        };
        let outcomes =
            in_order::run(self.jobs, tests.len(), |index| self.test(tests[index]), review)?;
        Ok(outcomes.into_iter().flatten().collect())
    }

    /// The index of the first test that fails.
    pub fn first_failure(&self, tests: &[&Test]) -> Result<Option<usize>> {
        Ok(self.until(tests, |_, outcome| outcome.failed())?.iter().position(Outcome::failed))
    }
}
