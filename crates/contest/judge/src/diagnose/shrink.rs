//! Makes a failing input smaller, for as long as it fails in the same way.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use anyhow::Result;
use contest_problem::{Mistake, Setter, Sign, Test};

use crate::run::interrupt;
use crate::suite::Runner;
use crate::verdict::outcome::Outcome;

const BUDGET: Duration = Duration::from_secs(10);
/// A program that is slow to start gets fewer tries: as many as take this much CPU time.
const EFFORT: Duration = Duration::from_secs(4);
/// The last pass finds nothing, and may be hundreds of runs. It gets this much of that.
const PATIENCE: Duration = Duration::from_millis(1500);

/// Whether repeating a test gives different results. A quick program is tried more often.
pub fn is_flaky(runner: &Runner, test: &Test, first: &Outcome) -> Result<bool> {
    let runs = (0.5 / first.cpu.as_secs_f64().max(0.001)).clamp(4.0, 24.0) as usize;
    let differs = |other: &Outcome| {
        !other.hit_a_limit() && (other.verdict != first.verdict || other.output != first.output)
    };
    Ok(runner.until(&vec![test; runs], |so_far| so_far.iter().any(differs))?.iter().any(differs))
}

pub fn shrink(
    setter: &Setter,
    runner: &Runner,
    named: &[&Mistake],
    test: &Test,
    outcome: &Outcome,
) -> Result<(Test, Outcome)> {
    // Our copy of the mistake runs in microseconds, and the program has only to confirm the end.
    if let Some(mistake) = named.iter().find(|mistake| !matches!(mistake.sign, Sign::Slow { .. })) {
        let first_failing =
            |tests: &[Test]| Ok(tests.iter().position(|test| !mistake.solution.solves(test)));
        let mut starts = setter.random_tests(200, 1)?;
        starts.retain(|other| !mistake.solution.solves(other));
        let start = [test].into_iter().chain(&starts).min_by_key(|test| test.input.len());
        let smallest = search(setter, start.unwrap_or(test), 1, usize::MAX, first_failing)?;
        let confirmed = runner.one(&smallest)?;
        if confirmed.verdict == outcome.verdict {
            return Ok((smallest, confirmed));
        }
    }
    let mut last = outcome.clone();
    let fails_alike =
        |other: &Outcome| other.verdict == outcome.verdict && other.fault() == outcome.fault();
    let runs_in = |time: Duration| {
        time.div_duration_f64(outcome.cpu.clamp(Duration::from_millis(2), PATIENCE / 12)) as usize
    };
    let mut runs = 0;
    let first_failing = |tests: &[Test]| {
        runs += tests.len();
        if runs > runs_in(EFFORT) {
            return Ok(None);
        }
        let outcomes = runner
            .until(&tests.iter().collect::<Vec<_>>(), |so_far| so_far.iter().any(fails_alike))?;
        let found = outcomes.iter().position(fails_alike);
        found.inspect(|&index| last = outcomes[index].clone());
        Ok(found)
    };
    let smallest =
        search(setter, test, runner.pool.current_num_threads(), runs_in(PATIENCE), first_failing)?;
    Ok((smallest, last))
}

/// Offers edits `at_once` at a time, and gives up after `patience` of them in a row that pass.
fn search(
    setter: &Setter,
    test: &Test,
    at_once: usize,
    patience: usize,
    mut first_failing: impl FnMut(&[Test]) -> Result<Option<usize>>,
) -> Result<Test> {
    let (start, mut test, mut tried) = (Instant::now(), test.clone(), HashSet::new());
    // After a success, go on from the same edit: the ones before it have just failed.
    let mut resume_at = 0;
    loop {
        let input = test.input_text().into_owned();
        let to_beat = size(&input);
        let edits = || (setter.shrink)(&input).enumerate();
        let edits = edits().skip(resume_at).chain(edits().take(resume_at));
        let hasher = tried.hasher().clone();
        let mut candidates = edits
            .take_while(|_| start.elapsed() < BUDGET && interrupt::check().is_ok())
            .filter(|(_, edit)| size(edit) < to_beat && !tried.contains(&hasher.hash_one(edit)))
            .filter_map(|(index, edit)| {
                Some((index, setter.test(&test.group, &test.name, edit).ok()?))
            })
            .take(patience);
        let mut passed = Vec::new();
        let smaller = loop {
            let (indices, mut tests): (Vec<_>, Vec<_>) = candidates.by_ref().take(at_once).unzip();
            if tests.is_empty() {
                break None;
            } else if let Some(found) = first_failing(&tests)? {
                break Some((indices[found], tests.swap_remove(found)));
            }
            passed.extend(tests.iter().map(|test| hasher.hash_one(&*test.input_text())));
        };
        drop(candidates);
        tried.extend(passed);
        let Some(smaller) = smaller else { return Ok(test) };
        (resume_at, test) = smaller;
    }
}

/// Shorter is smaller; at the same length, smaller numbers further left are.
fn size(input: &str) -> (usize, Vec<(usize, &str)>) {
    (input.len(), input.split_whitespace().map(|word| (word.len(), word)).collect())
}
