//! Applies each candidate change (a small edit) to the program's source, builds the result and
//! tests it. The work is done in batches, on several threads.
//!
//! Each changed program is first built as a *draft*: a quick, unoptimised build.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use contest_run::{BuildMode, Program, Source, interrupt, parallel};

use super::drafts::{self, Drafts};
use super::verifier::ChangeVerifier;
use crate::budget::Budget;
use crate::changes::{Change, makes_sense};

/// Returns the first of `changes` with which the program passes every test. "First" means first in
/// the list, regardless of which thread finishes first.
pub(super) fn first_passing_change<'a>(
    verifier: &ChangeVerifier,
    source: &Source,
    changes: &'a [Change],
    budget: &Budget,
    jobs: usize,
) -> Result<Option<&'a Change>> {
    let first_passing_index = AtomicUsize::new(usize::MAX);
    let runner = ChangeRunner { verifier, source, changes, budget, first_passing_index };
    let batches = split_into_batches(changes.len(), drafts::batch_size(source), jobs);
    parallel::each(jobs, batches.len(), |batch_index| {
        let batch = &batches[batch_index];
        if runner.is_worth_trying(batch[0]) {
            // Ignore errors: the user need not hear that a compiler crashed on a changed copy.
            let _ = runner.try_batch(batch);
        }
        interrupt::check()?;
        // Returning `false` stops the search. Later batches start with later changes, so they are
        // worth trying only if this batch still is.
        Ok(runner.is_worth_trying(batch[0]))
    })?;
    Ok(changes.get(runner.first_passing_index.into_inner()))
}

/// Splits `0..count` into batches. The indices are dealt round-robin to `jobs` batches at a time,
/// so that every thread starts with low indices, which are the likeliest changes. With 2 jobs and a
/// batch size of 2, the batches are `[0, 2]`, `[1, 3]`, `[4, 6]`, `[5, 7]` and so on.
fn split_into_batches(count: usize, batch_size: usize, jobs: usize) -> Vec<Vec<usize>> {
    let round_size = batch_size * jobs;
    let mut batches = Vec::new();
    for round_start in (0..count).step_by(round_size) {
        let round_end = count.min(round_start + round_size);
        for first in (round_start..round_end).take(jobs) {
            batches.push((first..round_end).step_by(jobs).collect());
        }
    }
    batches
}

/// The state that the threads of a search share. Every `index` here is an index into `changes`.
struct ChangeRunner<'a, 'v> {
    verifier: &'a ChangeVerifier<'v>,
    source: &'a Source,
    changes: &'a [Change],
    budget: &'a Budget,
    /// The lowest index of a change that has passed, or `usize::MAX` if none has.
    first_passing_index: AtomicUsize,
}

impl ChangeRunner<'_, '_> {
    /// Whether there is budget left, and no change before `index` has passed.
    fn is_worth_trying(&self, index: usize) -> bool {
        self.budget.has_time_left() && index < self.first_passing_index.load(Ordering::Relaxed)
    }

    /// Builds and tests the changes whose indices are in `batch`, and records any that passes in
    /// `first_passing_index`.
    fn try_batch(&self, batch: &[usize]) -> Result<()> {
        let texts: Vec<String> =
            batch.iter().map(|&index| self.changes[index].applied_to(&self.source.text)).collect();
        let mut shared_drafts = self.build_together(&texts)?.map(Vec::into_iter);
        for (&index, text) in batch.iter().zip(&texts) {
            if !self.is_worth_trying(index) {
                break;
            }
            let draft = match &mut shared_drafts {
                Some(drafts) => drafts.next().flatten(),
                None => self.build_alone(text)?,
            };
            if let Some(draft) = draft
                && self.is_fix(index, draft, text)
            {
                self.first_passing_index.fetch_min(index, Ordering::Relaxed);
            }
        }
        Ok(())
    }

    /// Whether the change at `index` passes every test and is a sensible edit. `text` is the
    /// changed source, and `draft` is its build.
    fn is_fix(&self, index: usize, draft: Program, text: &str) -> bool {
        // An error counts as a failure: a changed program may print something that crashes the
        // checker.
        let passes =
            self.verifier.passes(draft, text, || self.is_worth_trying(index)).unwrap_or(false);
        // Reject a change that passes only by disabling a branch, as `a[i] > a[i]` does.
        passes && makes_sense(self.source.language.syntax, &self.source.text, text)
    }

    fn build_alone(&self, text: &str) -> Result<Option<Program>> {
        self.budget.spend_on_build(self.source.language, text.len());
        Program::of_text(self.source, text, BuildMode::Draft)
    }

    /// Builds all `texts` with one run of the compiler, and returns their drafts, indexed like
    /// `texts`. Returns `None` if a shared build does not work for this program. To find that out,
    /// the unchanged source is added to the build and run as a control.
    fn build_together(&self, texts: &[String]) -> Result<Option<Drafts>> {
        if !self.source.can_share_a_build() {
            return Ok(None);
        }
        let mut texts = texts.to_vec();
        texts.push(self.source.text.clone());
        let Some(mut drafts) = drafts::build(self.source, &texts, self.budget)? else {
            return Ok(None);
        };
        let Some(unchanged) = drafts.pop().flatten() else { return Ok(None) };
        if self.verifier.works_in_shared_build(unchanged)? { Ok(Some(drafts)) } else { Ok(None) }
    }
}
