//! Shares work among threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use anyhow::Result;

/// Calls `work` with each number below `count`, in order and `jobs` at a time. It starts no more
/// after a call has failed or returned false.
pub fn each(jobs: usize, count: usize, work: impl Fn(usize) -> Result<bool> + Sync) -> Result<()> {
    let next = AtomicUsize::new(0);
    let has_ended = AtomicBool::new(false);
    let worker = || loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        if index >= count || has_ended.load(Ordering::Relaxed) {
            return Ok(());
        }
        let goes_on = work(index);
        if !matches!(goes_on, Ok(true)) {
            has_ended.store(true, Ordering::Relaxed);
            return goes_on.map(drop);
        }
    };
    thread::scope(|scope| {
        let others: Vec<_> = (1..jobs.min(count)).map(|_| scope.spawn(worker)).collect();
        let own = worker();
        others
            .into_iter()
            .map(|other| other.join().expect("no worker panics"))
            .fold(own, Result::and)
    })
}

/// The result of `work` for each item, in the items' order.
pub fn map<T: Sync, R: Send + Sync>(
    jobs: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let results: Vec<_> = items.iter().map(|_| std::sync::OnceLock::new()).collect();
    each(jobs, items.len(), |index| Ok(results[index].set(work(&items[index])?).is_ok()))?;
    Ok(results.into_iter().filter_map(|result| result.into_inner()).collect())
}
