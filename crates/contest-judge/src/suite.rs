//! Runs a program on many tests, in parallel.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::Result;
use indicatif::ProgressBar;

use super::program::{Outcome, Program};
use contest_problem::{Limits, Test, Verdict};

const MOST_TIME_OUTS: usize = 3;
/// Each worker may run a program that takes all the memory it is allowed.
const MOST_WORKERS: usize = 8;

/// The outcomes in order. Unless `all` is set, they end with the third time-out.
pub fn run(program: &Program, tests: &[Test], limits: Limits, all: bool) -> Result<Vec<Outcome>> {
    let most_time_outs = if all { usize::MAX } else { MOST_TIME_OUTS };
    let (next, time_outs) = (AtomicUsize::new(0), AtomicUsize::new(0));
    // It is drawn only on a terminal, and wiped when dropped.
    let progress = ProgressBar::new(tests.len() as u64);
    let work = || -> Result<Vec<(usize, Outcome)>> {
        let mut outcomes = Vec::new();
        while time_outs.load(Relaxed) < most_time_outs {
            let index = next.fetch_add(1, Relaxed);
            let Some(test) = tests.get(index) else { break };
            let outcome =
                program.try_on(test, limits).inspect_err(|_| next.store(tests.len(), Relaxed))?;
            time_outs.fetch_add(usize::from(outcome.verdict == Verdict::TimeLimit), Relaxed);
            outcomes.push((index, outcome));
            progress.inc(1);
        }
        Ok(outcomes)
    };
    let workers = thread::available_parallelism().map_or(1, usize::from).min(MOST_WORKERS);
    let mut outcomes = thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        let results = workers.into_iter().map(|worker| worker.join().expect("a worker panicked"));
        results.collect::<Result<Vec<_>>>()
    })?
    .concat();
    outcomes.sort_by_key(|&(index, _)| index);

    // Dropping what other workers ran past the stop makes the report the same on any machine.
    let mut time_outs = 0;
    let outcomes = outcomes.into_iter().map(|(_, outcome)| outcome).take_while(|outcome| {
        let goes_on = time_outs < most_time_outs;
        time_outs += usize::from(outcome.verdict == Verdict::TimeLimit);
        goes_on
    });
    Ok(outcomes.collect())
}
