//! Looks for one small change with which a program passes every test.
//!
//! It needs no knowledge of the problem, and what it reports has been run.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use contest_judge::{Judge, ReadyChecker};
use contest_problem::Test;
use contest_run::{Mode, Program, Source, interrupt, parallel};
use serde::{Deserialize, Serialize};

use crate::changes::{Change, changes};
use crate::drafts;
use crate::trial::{Trial, Tried};

/// With fewer tests, or fewer different answers, a wrong change could pass by luck.
const LEAST_TESTS: usize = 10;
const LEAST_ANSWERS: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// Counted from 1.
    pub line: u32,
    pub from: String,
    pub to: String,
    /// The line as it is, and as it would be.
    pub code: String,
    pub changed_code: String,
    pub tests: usize,
}

/// `smallest` is the smallest failure that is known. Changes near the `suspects` lines go first.
pub fn find(
    judge: &Judge,
    source: &Source,
    smallest: Tried,
    tests: &[Tried],
    suspects: &[u32],
    budget: Duration,
) -> Result<Option<Fix>> {
    // In a dialogue it is the input that says what the program has to find.
    let secret = |test: &Test| {
        if judge.interactor.is_some() { test.input.start() } else { test.answer.start() }
    };
    let mut answers =
        tests.iter().take(500).map(|(test, _)| secret(test)).collect::<Result<Vec<_>>>()?;
    answers.sort();
    answers.dedup();
    if tests.len() < LEAST_TESTS
        || answers.len() < LEAST_ANSWERS
        || matches!(judge.checker, ReadyChecker::Absent)
    {
        return Ok(None);
    }
    // The first draft may have to fill the cache, which is no part of the budget.
    Program::build(&source.with_text(&source.text)?, Mode::Draft)?.ok();
    let start = Instant::now();
    let mut changes = changes(source.language.syntax, &source.text);
    changes.sort_by_cached_key(|change| {
        let line = line_of(change, &source.text);
        change.rank + u8::from(suspects.iter().all(|suspect| suspect.abs_diff(line) > 4))
    });
    // Of two changes that pass, the likelier is reported, whichever is found first.
    let trial = Trial::new(judge, source, smallest, tests);
    let best = AtomicUsize::new(usize::MAX);
    let is_open = |at: usize| start.elapsed() < budget && at < best.load(Ordering::Relaxed);
    let shares = shares(changes.len(), drafts::at_once(source), judge.jobs);
    parallel::each(judge.jobs, shares.len(), |share| {
        let share = &shares[share];
        let texts: Vec<String> =
            share.iter().map(|&at| changes[at].applied_to(&source.text)).collect();
        let try_all = || {
            let mut drafts = shared_drafts(&trial, source, &texts)?.map(Vec::into_iter);
            for (&at, text) in share.iter().zip(&texts).take_while(|(at, _)| is_open(**at)) {
                let draft = match &mut drafts {
                    Some(drafts) => drafts.next().flatten(),
                    None => Program::build(&source.with_text(text)?, Mode::Draft)?.ok(),
                };
                // A changed program may well print something that upsets the checker.
                let passes = |draft| trial.passes(draft, text, || is_open(at)).unwrap_or(false);
                if draft.is_some_and(passes) {
                    best.fetch_min(at, Ordering::Relaxed);
                }
            }
            anyhow::Ok(())
        };
        if is_open(share[0]) {
            // A compiler that crashes on our changes is no concern of the user's.
            let _ = try_all();
        }
        interrupt::check().map(|()| is_open(share[0]))
    })?;
    Ok(changes.get(best.into_inner()).map(|change| Fix::new(change, &source.text, tests.len())))
}

/// The drafts of these texts from one build, if this program can be built and run in that way.
fn shared_drafts(
    trial: &Trial,
    source: &Source,
    texts: &[String],
) -> Result<Option<Vec<Option<Program>>>> {
    let with_unchanged = [texts, std::slice::from_ref(&source.text)].concat();
    let Some(mut drafts) = drafts::build(source, &with_unchanged)? else { return Ok(None) };
    let Some(unchanged) = drafts.pop().flatten() else { return Ok(None) };
    Ok(trial.bears_sharing(unchanged)?.then_some(drafts))
}

/// Deals the numbers below `count` like cards, so that each of `jobs` starts with likely changes.
fn shares(count: usize, at_once: usize, jobs: usize) -> Vec<Vec<usize>> {
    let all: Vec<usize> = (0..count).collect();
    let deal = |round: &[usize]| -> Vec<Vec<usize>> {
        let hand = |job: usize| round[job..].iter().step_by(jobs).copied().collect();
        (0..jobs.min(round.len())).map(hand).collect()
    };
    all.chunks(at_once * jobs).flat_map(deal).collect()
}

fn line_of(change: &Change, source: &str) -> u32 {
    1 + source[..change.place.start].matches('\n').count() as u32
}

impl Fix {
    fn new(change: &Change, source: &str, tests: usize) -> Fix {
        let line = line_of(change, source);
        let code = |text: &str, count: usize| {
            let lines = text.lines().skip(line as usize - 1).take(count).map(str::trim);
            lines.collect::<Vec<_>>().join("\n")
        };
        Fix {
            line,
            from: source[change.place.clone()].into(),
            to: change.to.clone(),
            code: code(source, 1),
            changed_code: code(&change.applied_to(source), change.to.split('\n').count()),
            tests,
        }
    }
}
