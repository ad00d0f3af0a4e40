//! Runs a program on many tests, in parallel.

use std::sync::Mutex;

use anyhow::Result;
use contest_problem::{Limits, Test};

use crate::program::Program;
use crate::run::parallel;
use crate::verdict::checker::Referee;
use crate::verdict::outcome::Outcome;

/// Tries the tests in order. `review` sees each outcome in that order too, and may mark later
/// tests as left out, so the result is the same however many run at once.
pub fn run(
    jobs: usize,
    count: usize,
    try_on: impl Fn(usize) -> Result<Outcome> + Sync,
    review: impl FnMut(usize, &Outcome, &mut [bool]) + Send,
) -> Result<Vec<Option<Outcome>>> {
    let state = Mutex::new(InOrder {
        outcomes: vec![None; count],
        is_left_out: vec![false; count],
        next: 0,
        review,
    });
    let lock = || state.lock().expect("no worker panics");
    parallel::each(jobs, count, |index| {
        if !lock().is_left_out[index] {
            let outcome = try_on(index)?;
            lock().add(index, outcome);
        }
        Ok(lock().next < count)
    })?;
    Ok(std::mem::take(&mut lock().outcomes))
}

struct InOrder<F> {
    outcomes: Vec<Option<Outcome>>,
    is_left_out: Vec<bool>,
    /// The first test that has been neither reviewed nor left out.
    next: usize,
    review: F,
}

impl<F: FnMut(usize, &Outcome, &mut [bool])> InOrder<F> {
    fn add(&mut self, index: usize, outcome: Outcome) {
        self.outcomes[index] = Some(outcome).filter(|_| index >= self.next);
        while self.next < self.outcomes.len() {
            match &self.outcomes[self.next] {
                _ if self.is_left_out[self.next] => self.outcomes[self.next] = None,
                Some(outcome) => (self.review)(self.next, outcome, &mut self.is_left_out),
                None => break,
            }
            self.next += 1;
        }
    }
}

/// One program, and the means to run it.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub program: &'a Program,
    pub referee: &'a Referee,
    pub limits: Limits,
    pub jobs: usize,
}

impl Runner<'_> {
    pub fn one(&self, test: &Test) -> Result<Outcome> {
        self.program.try_on(test, self.limits, self.referee)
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
        Ok(run(self.jobs, tests.len(), |index| self.one(tests[index]), review)?
            .into_iter()
            .flatten()
            .collect())
    }

    /// The index of the first test that fails.
    pub fn first_failure(&self, tests: &[&Test]) -> Result<Option<usize>> {
        Ok(self.until(tests, |_, outcome| outcome.failed())?.iter().position(Outcome::failed))
    }
}
