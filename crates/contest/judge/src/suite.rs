//! Runs a program on many tests, in parallel.

use std::sync::Mutex;

use anyhow::Result;
use contest_problem::Test;
use indicatif::ProgressBar;
use rayon::ThreadPool;
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::verdict::outcome::Outcome;

/// Tries the tests in order until `is_enough` says so of the outcomes so far. It is asked
/// once after each test, in order, so the result is the same however many run at once.
pub fn run(
    pool: &ThreadPool,
    tests: &[&Test],
    progress: &ProgressBar,
    try_on: impl Fn(&Test) -> Result<Outcome> + Sync,
    is_enough: impl FnMut(&[Outcome]) -> bool + Send,
) -> Result<Vec<Outcome>> {
    let early = tests.iter().map(|_| None).collect();
    let state = Mutex::new(InOrder { early, outcomes: Vec::new(), is_enough, has_ended: false });
    let lock = || state.lock().expect("no worker panics");
    let waiting = tests.iter().enumerate().take_while(|_| !lock().has_ended);
    pool.install(|| {
        waiting.par_bridge().try_for_each(|(index, test)| -> Result<()> {
            let outcome = try_on(test)?;
            progress.inc(1);
            lock().add(index, outcome);
            Ok(())
        })
    })?;
    Ok(std::mem::take(&mut lock().outcomes))
}

struct InOrder<F> {
    /// Outcomes that came before their turn.
    early: Vec<Option<Outcome>>,
    outcomes: Vec<Outcome>,
    is_enough: F,
    has_ended: bool,
}

impl<F: FnMut(&[Outcome]) -> bool> InOrder<F> {
    fn add(&mut self, index: usize, outcome: Outcome) {
        self.early[index] = Some(outcome);
        while !self.has_ended
            && let Some(next) = self.early.get_mut(self.outcomes.len()).and_then(Option::take)
        {
            self.outcomes.push(next);
            self.has_ended = (self.is_enough)(&self.outcomes);
        }
    }
}

/// One program, and the means to run it.
pub struct Runner<'a> {
    pub program: &'a crate::program::Program,
    pub limits: contest_problem::Limits,
    pub pool: &'a ThreadPool,
}

impl Runner<'_> {
    pub fn one(&self, test: &Test) -> Result<Outcome> {
        self.pool.install(|| self.program.try_on(test, self.limits))
    }

    pub fn until(
        &self,
        tests: &[&Test],
        is_enough: impl FnMut(&[Outcome]) -> bool + Send,
    ) -> Result<Vec<Outcome>> {
        run(
            self.pool,
            tests,
            &ProgressBar::hidden(),
            |test| self.program.try_on(test, self.limits),
            is_enough,
        )
    }
}
