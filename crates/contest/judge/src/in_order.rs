//! Runs tests in parallel, with the result of running them one by one.

use std::sync::Mutex;

use anyhow::Result;
use contest_run::parallel;

use crate::outcome::Outcome;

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
        if index >= self.next {
            self.outcomes[index] = Some(outcome);
        }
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
