//! Makes a failing input smaller, for as long as it fails in the same way.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use anyhow::Result;
use contest_problem::{Mistake, Sign, Test, TestSource};

use crate::run::{interrupt, parallel};
use crate::suite::Runner;
use crate::verdict::outcome::Outcome;

const BUDGET: Duration = Duration::from_secs(6);
/// A failing test of up to this size is shrunk as it is.
const SMALL_BYTES: u64 = 200;
/// The last pass finds nothing, and may be hundreds of runs. It gets this much CPU time.
const PATIENCE: Duration = Duration::from_millis(1500);

/// Whether repeating a test gives different results. A quick program is tried more often.
pub fn is_flaky(runner: &Runner, test: &Test, first: &Outcome) -> Result<bool> {
    let runs = (0.3 / first.wall.as_secs_f64().max(0.001)).clamp(1.0, 24.0) as usize;
    // Even one more run of a huge test would double the wait.
    let runs = if test.input.size() + test.answer.size() > 16 << 20 { 0 } else { runs };
    let differs = |other: &Outcome| {
        !other.hit_a_limit() && (other.verdict != first.verdict || other.output != first.output)
    };
    Ok(runner.until(&vec![test; runs], |_, other| differs(other))?.iter().any(differs))
}

pub fn shrink(
    source: &dyn TestSource,
    runner: &Runner,
    named: &[&Mistake],
    test: &Test,
    outcome: &Outcome,
) -> Result<(Test, Outcome)> {
    // An input that cannot be answered is passed over.
    let answered = |input: &String| {
        Some(Test {
            input: input.as_str().into(),
            answer: source.answer(input).ok()?.into(),
            ..test.clone()
        })
    };
    // Our copy of the mistake runs in microseconds, and the program has only to confirm the end.
    if let Some(mistake) = named.iter().find(|mistake| !matches!(mistake.sign, Sign::Slow { .. })) {
        let fails = |input: &String| {
            Ok(answered(input).filter(|test| !mistake.solution.solves(test)).map(drop))
        };
        let mut starts = source.random_tests(200, 1)?;
        starts.retain(|other| !mistake.solution.solves(other));
        let start =
            [test].into_iter().chain(&starts).min_by_key(|test| test.input.size()).unwrap_or(test);
        let smallest = search(source, &start.input_text(), 1, usize::MAX, fails)?
            .and_then(|(input, ())| answered(&input));
        let smallest = smallest.unwrap_or(start.clone());
        let confirmed = runner.one(&smallest)?;
        if confirmed.verdict == outcome.verdict {
            return Ok((smallest, confirmed));
        }
    }
    let is_alike =
        |other: &Outcome| other.verdict == outcome.verdict && other.fault() == outcome.fault();
    let fails = |input: &String| {
        let Some(test) = answered(input) else { return Ok(None) };
        let other = runner.one(&test)?;
        Ok(is_alike(&other).then_some((test, other)))
    };
    let mut best = (test.clone(), outcome.clone());
    // A small random test that fails in the same way saves most of the work.
    if test.input.size() > SMALL_BYTES {
        let mut starts = source.random_tests(60, 1)?;
        starts.sort_by_key(|test| test.input.size());
        let outcomes = runner.until(&starts.iter().collect::<Vec<_>>(), |_, other| {
            is_alike(other) || other.hit_a_limit()
        })?;
        best = starts
            .into_iter()
            .zip(outcomes)
            .find(|(start, other)| is_alike(other) && start.input.size() < test.input.size())
            .unwrap_or(best);
    }
    let patience = PATIENCE
        .div_duration_f64(best.1.cpu.clamp(Duration::from_millis(2), PATIENCE / 40))
        as usize;
    let smallest = search(source, &best.0.input_text(), runner.jobs, patience, fails)?;
    Ok(smallest.map_or(best, |(_, found)| found))
}

/// The smallest input of which `fails` says something, and what it said. Edits are tried `jobs`
/// at a time, and the search gives up after `patience` of them in a row have passed.
fn search<T: Send + Sync>(
    source: &dyn TestSource,
    input: &str,
    jobs: usize,
    patience: usize,
    fails: impl Fn(&String) -> Result<Option<T>> + Sync,
) -> Result<Option<(String, T)>> {
    let (start, mut best, mut tried) = (Instant::now(), None::<(String, T)>, HashSet::new());
    // After a success, go on from the same edit: the ones before it have just failed.
    let mut resume_at = 0;
    loop {
        let input = best.as_ref().map_or(input, |(input, _)| input).to_string();
        let edits = || source.smaller(&input).enumerate();
        let hasher = tried.hasher().clone();
        let mut candidates = (edits().skip(resume_at).chain(edits().take(resume_at)))
            .take_while(|_| start.elapsed() < BUDGET && interrupt::check().is_ok())
            .filter(|(_, edit)| is_smaller(edit, &input) && !tried.contains(&hasher.hash_one(edit)))
            .filter(|(_, edit)| source.validate(edit).is_ok())
            .take(patience);
        let mut passed = Vec::new();
        let smaller = loop {
            let batch: Vec<(usize, String)> = candidates.by_ref().take(jobs).collect();
            let results = parallel::map(jobs, &batch, |(_, edit)| fails(edit))?;
            passed.extend(
                batch
                    .iter()
                    .zip(&results)
                    .filter(|(_, said)| said.is_none())
                    .map(|((_, edit), _)| hasher.hash_one(edit)),
            );
            let is_end = batch.is_empty();
            let found = batch
                .into_iter()
                .zip(results)
                .find_map(|((index, edit), said)| Some((index, (edit, said?))));
            if is_end || found.is_some() {
                break found;
            }
        };
        drop(candidates);
        tried.extend(passed);
        let Some((index, smaller)) = smaller else { return Ok(best) };
        // Once much has gone, the bold edits at the start have a new chance.
        resume_at = if 3 * smaller.0.len() < 2 * input.len() { 0 } else { index };
        best = Some(smaller);
    }
}

/// Shorter is smaller; at the same length, smaller numbers further left are.
fn is_smaller(edit: &str, input: &str) -> bool {
    let words = |text| str::split_whitespace(text).map(|word: &str| (word.len(), word));
    edit.len().cmp(&input.len()).then_with(|| words(edit).cmp(words(input))).is_lt()
}
