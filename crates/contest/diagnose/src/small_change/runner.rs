//! Builds and tries the candidate changes, in batches and on several threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use contest_run::{BuildMode, Program, Source, interrupt, parallel};

use super::drafts::{self, Drafts};
use super::verifier::ChangeVerifier;
use crate::budget::Budget;
use crate::changes::{Change, makes_sense};

/// The earliest of `changes` that passes every test, whichever thread finishes first.
pub(super) fn first_passing_change<'a>(
    verifier: &ChangeVerifier,
    source: &Source,
    changes: &'a [Change],
    budget: &Budget,
    jobs: usize,
) -> Result<Option<&'a Change>> {
    let first_passing = AtomicUsize::new(usize::MAX);
    let runner = ChangeRunner { verifier, source, changes, budget, first_passing };
    let batches = split_into_batches(changes.len(), drafts::batch_size(source), jobs);
    parallel::each(jobs, batches.len(), |number| {
        let batch = &batches[number];
        if runner.is_worth_trying(batch[0]) {
            // A compiler that crashes on our changes is no concern of the user's.
            let _ = runner.try_batch(batch);
        }
        interrupt::check()?;
        // Later batches start with later changes, so they are worth trying only if this one still
        // is.
        Ok(runner.is_worth_trying(batch[0]))
    })?;
    Ok(changes.get(runner.first_passing.into_inner()))
}

/// Splits the indices below `count` into batches. Each `jobs` batches in a row take their indices
/// in turn, so that every thread starts with likely changes.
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

/// What the threads of a search share. They name a change by its index in `changes`.
struct ChangeRunner<'a, 'v> {
    verifier: &'a ChangeVerifier<'v>,
    source: &'a Source,
    changes: &'a [Change],
    budget: &'a Budget,
    /// The earliest change that has passed so far, or `usize::MAX`.
    first_passing: AtomicUsize,
}

impl ChangeRunner<'_, '_> {
    /// Whether there is time left, and no earlier change has passed.
    fn is_worth_trying(&self, index: usize) -> bool {
        self.budget.has_time_left() && index < self.first_passing.load(Ordering::Relaxed)
    }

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
                self.first_passing.fetch_min(index, Ordering::Relaxed);
            }
        }
        Ok(())
    }

    fn is_fix(&self, index: usize, draft: Program, text: &str) -> bool {
        // An error counts as a failure: a changed program may print something that crashes the
        // checker.
        let passes =
            self.verifier.passes(draft, text, || self.is_worth_trying(index)).unwrap_or(false);
        passes && makes_sense(self.source.language.syntax, &self.source.text, text)
    }

    fn build_alone(&self, text: &str) -> Result<Option<Program>> {
        self.budget.spend_on_build(self.source.language, text.len());
        Program::of_text(self.source, text, BuildMode::Draft)
    }

    /// The drafts of all `texts` from one build, if this program can be built and run in that way.
    /// The unchanged program is built with them, to find out whether it can.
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
