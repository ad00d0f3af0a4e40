//! Shrinks a failing input: repeatedly replaces it with a smaller input on which the program fails
//! in the same way.
//!
//! The problem's [`TestSource`] proposes the *edits* (smaller variants of an input), validates them
//! and supplies their answers. A *pass* tries the edits of the current input until one still fails.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::Result;
use contest_judge::{Judge, Outcome};
use contest_problem::{Mistake, Sign, Test, TestSource};
use contest_run::parallel;

use crate::budget::{Budget, run_cost};

/// The estimated work that one search may do.
const BUDGET: Duration = Duration::from_secs(6);
/// If the failing input is larger than this, shrinking first looks for a smaller failure among
/// random tests.
const MAX_SMALL_INPUT_BYTES: u64 = 200;
/// How many random tests are tried as a starting point for shrinking.
const RANDOM_STARTS: u32 = 60;
/// The number of starting points for [`shrink_for_mistake`], whose runs are much cheaper.
const RANDOM_STARTS_FOR_MISTAKE: u32 = 200;
const RANDOM_STARTS_SEED: u64 = 1;
/// The last pass over the edits finds nothing, and may be hundreds of runs. So each pass gets only
/// this much CPU time, unless that would allow fewer edits than [`MIN_EDITS_PER_PASS`].
const TIME_PER_PASS: Duration = Duration::from_millis(1500);
const MIN_EDITS_PER_PASS: u32 = 40;

/// Returns the smallest test found on which the program fails as it did on `test`, with the
/// program's outcome on that smallest test.
///
/// `mistakes` are the problem's known mistakes that match the program. Each comes with a model
/// solution that makes the mistake.
pub(crate) fn shrink(
    test_source: &dyn TestSource,
    judge: &Judge,
    mistakes: &[&Mistake],
    test: &Test,
    outcome: &Outcome,
) -> Result<(Test, Outcome)> {
    // A mistake's model solution runs in microseconds, so shrink against it and run the program
    // only to confirm the result. That cannot work for a mistake that is merely slow.
    if let Some(mistake) =
        mistakes.iter().find(|mistake| !matches!(mistake.sign, Sign::Slow { .. }))
    {
        let smallest = shrink_for_mistake(mistake, test_source, test)?;
        let confirmation = judge.test(&smallest)?;
        if confirmation.verdict == outcome.verdict {
            return Ok((smallest, confirmation));
        }
    }
    let (start, start_outcome) = choose_start(test_source, judge, test, outcome)?;
    // Capping the cost of an edit guarantees `MIN_EDITS_PER_PASS` edits, even for a slow program.
    let edit_cost = run_cost(&start_outcome).min(TIME_PER_PASS / MIN_EDITS_PER_PASS);
    let edits_per_pass = TIME_PER_PASS.div_duration_f64(edit_cost) as usize;
    let shrinker = Shrinker::new(test_source, judge.jobs, edits_per_pass);
    let smallest = shrinker.smallest_failure(&start.input.text()?, |input| {
        let Some(smaller) = test_with_input(test_source, test, input) else { return Ok(None) };
        let new_outcome = judge.test(&smaller)?;
        shrinker.budget.spend(run_cost(&new_outcome));
        if fails_alike(outcome, &new_outcome) { Ok(Some((smaller, new_outcome))) } else { Ok(None) }
    })?;
    Ok(smallest.unwrap_or((start, start_outcome)))
}

fn fails_alike(original: &Outcome, outcome: &Outcome) -> bool {
    outcome.verdict == original.verdict && outcome.fault() == original.fault()
}

/// Chooses the failure to start shrinking from: a small random test that fails like the `original`
/// outcome, which saves most of the work, or else `test` itself.
fn choose_start(
    test_source: &dyn TestSource,
    judge: &Judge,
    test: &Test,
    original: &Outcome,
) -> Result<(Test, Outcome)> {
    if test.input.size() > MAX_SMALL_INPUT_BYTES {
        let mut starts = test_source.random_tests(RANDOM_STARTS, RANDOM_STARTS_SEED)?;
        starts.retain(|start| start.input.size() < test.input.size());
        starts.sort_by_key(|start| start.input.size());
        let tests: Vec<&Test> = starts.iter().collect();
        let outcomes = judge
            .until(&tests, |_, outcome| fails_alike(original, outcome) || outcome.hit_a_limit())?;
        for (start, outcome) in starts.into_iter().zip(outcomes) {
            if fails_alike(original, &outcome) {
                return Ok((start, outcome));
            }
        }
    }
    Ok((test.clone(), original.clone()))
}

/// Returns a copy of `test` with `input` and its right answer, or `None` if `test_source` cannot
/// answer `input`.
fn test_with_input(test_source: &dyn TestSource, test: &Test, input: &str) -> Option<Test> {
    let answer = test_source.answer(input).ok()?;
    Some(test.with(input.into(), answer.into()))
}

/// Returns the smallest test found on which the model solution of `mistake` is wrong.
fn shrink_for_mistake(
    mistake: &Mistake,
    test_source: &dyn TestSource,
    test: &Test,
) -> Result<Test> {
    let mut start = test.clone();
    for random in test_source.random_tests(RANDOM_STARTS_FOR_MISTAKE, RANDOM_STARTS_SEED)? {
        if random.input.size() < start.input.size() && !mistake.solution.solves(&random)? {
            start = random;
        }
    }
    let shrinker = Shrinker::new(test_source, 1, usize::MAX);
    let smallest = shrinker.smallest_failure(&start.input.text()?, |input| {
        let Some(smaller) = test_with_input(test_source, test, input) else { return Ok(None) };
        if mistake.solution.solves(&smaller)? { Ok(None) } else { Ok(Some(smaller)) }
    })?;
    Ok(smallest.unwrap_or(start))
}

/// A greedy search. Each pass goes through the edits of the current input until the program fails
/// on one, and that edit becomes the current input.
struct Shrinker<'a> {
    test_source: &'a dyn TestSource,
    /// How many edits are tried at a time.
    jobs: usize,
    /// The search ends when the failure disappears on this many edits in a row.
    edits_per_pass: usize,
    budget: Budget,
}

/// One edit (smaller variant) of the current input.
struct EditedInput {
    /// The index of this edit in the sequence that [`TestSource::smaller`] returns.
    position: usize,
    text: String,
}

/// The inputs that have been tried. Only their hashes are kept, since inputs may be large.
#[derive(Default)]
struct SeenInputs {
    hasher: RandomState,
    hashes: HashSet<u64>,
}

impl SeenInputs {
    /// Records an input, and returns whether it is new.
    fn insert(&mut self, input: &str) -> bool {
        self.hashes.insert(self.hasher.hash_one(input))
    }
}

impl<'a> Shrinker<'a> {
    fn new(test_source: &'a dyn TestSource, jobs: usize, edits_per_pass: usize) -> Self {
        Shrinker { test_source, jobs, edits_per_pass, budget: Budget::new(BUDGET) }
    }

    /// The failure on the smallest input that still fails, or `None` if no edit of `start` fails.
    /// `failure_on` tries one input, and returns the failure if there is one.
    fn smallest_failure<T: Send + Sync>(
        &self,
        start: &str,
        failure_on: impl Fn(&str) -> Result<Option<T>> + Sync,
    ) -> Result<Option<T>> {
        let mut input = start.to_string();
        let mut smallest = None;
        let mut seen = SeenInputs::default();
        let mut first_position = 0;
        while let Some((edit, failure)) =
            self.run_pass(&input, first_position, &mut seen, &failure_on)?
        {
            // Edits come with the largest cuts first. The next pass resumes at the same position,
            // since the earlier edits have just been tried in vain. But if this edit removed a
            // third of the input, those larger cuts may now work, so the pass starts over.
            let has_lost_a_third = 3 * edit.text.len() < 2 * input.len();
            first_position = if has_lost_a_third { 0 } else { edit.position };
            input = edit.text;
            smallest = Some(failure);
        }
        Ok(smallest)
    }

    /// Returns the first edit of `input` for which `failure_on` finds a failure, with that failure.
    /// Starts at the edit with index `first_position`, and wraps around.
    fn run_pass<T: Send + Sync>(
        &self,
        input: &str,
        first_position: usize,
        seen: &mut SeenInputs,
        failure_on: &(impl Fn(&str) -> Result<Option<T>> + Sync),
    ) -> Result<Option<(EditedInput, T)>> {
        let edits = || self.test_source.smaller(input).enumerate();
        let mut batch = Vec::new();
        let mut edits_left = self.edits_per_pass;
        for (position, text) in edits().skip(first_position).chain(edits().take(first_position)) {
            self.budget.spend_on_text(&text);
            if !self.budget.has_time_left() {
                break;
            }
            if !is_smaller(&text, input)
                || !seen.insert(&text)
                || self.test_source.validate(&text).is_err()
            {
                continue;
            }
            batch.push(EditedInput { position, text });
            edits_left -= 1;
            if edits_left == 0 {
                break;
            }
            if batch.len() == self.jobs
                && let Some(failing) = self.first_failing(std::mem::take(&mut batch), failure_on)?
            {
                return Ok(Some(failing));
            }
        }
        self.first_failing(batch, failure_on)
    }

    /// Tries a batch of edits in parallel, and returns the first that fails, with its failure.
    fn first_failing<T: Send + Sync>(
        &self,
        batch: Vec<EditedInput>,
        failure_on: &(impl Fn(&str) -> Result<Option<T>> + Sync),
    ) -> Result<Option<(EditedInput, T)>> {
        if batch.is_empty() {
            return Ok(None);
        }
        let failures = parallel::map(self.jobs, &batch, |edit| failure_on(&edit.text))?;
        for (edit, failure) in batch.into_iter().zip(failures) {
            if let Some(failure) = failure {
                return Ok(Some((edit, failure)));
            }
        }
        Ok(None)
    }
}

/// Whether `edited` is smaller than `input`: either shorter, or equally long with a smaller word at
/// the first difference.
fn is_smaller(edited: &str, input: &str) -> bool {
    if edited.len() != input.len() {
        return edited.len() < input.len();
    }
    // Comparing by length and then by text orders non-negative numbers by value.
    let words = |text| str::split_whitespace(text).map(|word: &str| (word.len(), word));
    words(edited).lt(words(input))
}
