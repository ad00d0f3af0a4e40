//! Shares work among threads, with results that do not depend on the number of threads.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use anyhow::Result;

/// Calls `work` with each index below `count`, on up to `jobs` threads. Indices are handed out in
/// increasing order. Once a call fails or returns false, no further call starts.
pub fn each(jobs: usize, count: usize, work: impl Fn(usize) -> Result<bool> + Sync) -> Result<()> {
    let next_index = AtomicUsize::new(0);
    let must_stop = AtomicBool::new(false);
    let worker = || loop {
        let index = next_index.fetch_add(1, Ordering::Relaxed);
        if index >= count || must_stop.load(Ordering::Relaxed) {
            return Ok(());
        }
        let should_continue = work(index);
        if !matches!(should_continue, Ok(true)) {
            must_stop.store(true, Ordering::Relaxed);
            return should_continue.map(drop);
        }
    };
    thread::scope(|scope| {
        // The calling thread is one of the workers.
        let threads: Vec<_> = (1..jobs.min(count)).map(|_| scope.spawn(worker)).collect();
        let mut result = worker();
        for thread in threads {
            result = result.and(thread.join().expect("no worker panics"));
        }
        result
    })
}

/// Calls `work` on each item, on up to `jobs` threads, and returns the results in the items' order.
pub fn map<T: Sync, R: Send>(
    jobs: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    until(jobs, items.len(), |index| work(&items[index]), |_, _| false)
}

/// Calls `work` with each index below `count`, and returns the results in order, up to and
/// including the first one for which `is_last(index, result)` is true.
pub fn until<R: Send>(
    jobs: usize,
    count: usize,
    work: impl Fn(usize) -> Result<R> + Sync,
    mut is_last: impl FnMut(usize, &R) -> bool + Send,
) -> Result<Vec<R>> {
    let skip_after_last = |index, result: &R, is_skipped: &mut [bool]| {
        if is_last(index, result) {
            is_skipped[index + 1..].fill(true);
        }
    };
    Ok(in_order(jobs, count, work, skip_after_last)?.into_iter().flatten().collect())
}

/// Calls `work` with each index below `count`, and returns the results by index, with `None` for
/// each skipped index.
///
/// `review(index, result, is_skipped)` is called in index order, and may skip later indices by
/// setting them in `is_skipped`. If work on a skipped index has started already, its result or
/// error is discarded. So the outcome does not depend on `jobs`.
pub fn in_order<R: Send>(
    jobs: usize,
    count: usize,
    work: impl Fn(usize) -> Result<R> + Sync,
    review: impl FnMut(usize, &R, &mut [bool]) + Send,
) -> Result<Vec<Option<R>>> {
    let queue = Mutex::new(ReviewQueue {
        reviewed: Vec::new(),
        pending: BTreeMap::new(),
        is_skipped: vec![false; count],
        review,
    });
    let lock_queue = || queue.lock().expect("no worker panics");
    each(jobs, count, |index| {
        let is_skipped = lock_queue().is_skipped[index];
        let result = if is_skipped { None } else { Some(work(index)) };
        let mut queue = lock_queue();
        if let Some(result) = result {
            queue.pending.insert(index, result);
        }
        queue.review_pending()?;
        Ok(queue.reviewed.len() < count)
    })?;
    Ok(std::mem::take(&mut lock_queue().reviewed))
}

/// Takes results in any order, and passes them to `review` in the order of their indices.
struct ReviewQueue<R, F> {
    /// The results for the indices reviewed so far, starting at 0. A skipped index has `None`.
    reviewed: Vec<Option<R>>,
    /// The finished results that still wait for an earlier index, keyed by index.
    pending: BTreeMap<usize, Result<R>>,
    /// Whether each index below `count` is skipped.
    is_skipped: Vec<bool>,
    review: F,
}

impl<R, F: FnMut(usize, &R, &mut [bool])> ReviewQueue<R, F> {
    /// Reviews pending results in index order, until it reaches an index whose work has not
    /// finished.
    fn review_pending(&mut self) -> Result<()> {
        for index in self.reviewed.len()..self.is_skipped.len() {
            let pending = self.pending.remove(&index);
            if self.is_skipped[index] {
                self.reviewed.push(None);
                continue;
            }
            let Some(result) = pending.transpose()? else { break };
            (self.review)(index, &result, &mut self.is_skipped);
            self.reviewed.push(Some(result));
        }
        Ok(())
    }
}
