//! Looks for a change of one token with which a program passes every test.
//!
//! It needs no knowledge of the problem, and what it reports has been run. Nearly every change
//! is refuted by the first or second small test, so most of the time goes on building.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use contest_problem::{Limits, Test};
use serde::{Deserialize, Serialize};

use super::changes::{Change, changes};
use crate::languages::workshop::Mode;
use crate::program::Source;
use crate::report::Failure;
use crate::run::{interrupt, parallel};
use crate::suite::Runner;
use crate::verdict::checker::Referee;

/// With fewer tests, or fewer different answers, a wrong change could pass by luck.
const LEAST_TESTS: usize = 10;
const LEAST_ANSWERS: usize = 2;
/// A change is first tried on this many tests, if they are under this size.
const SCREENING_TESTS: usize = 8;
const SMALL_BYTES: u64 = 20_000;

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

/// `tests` say whether the program failed each. Changes near the `suspects` lines go first.
pub fn find(
    runner: &Runner,
    source: &Source,
    failure: &Failure,
    tests: &[(&Test, bool)],
    suspects: &[u32],
    budget: Duration,
) -> Result<Option<Fix>> {
    let mut answers: Vec<_> = tests.iter().take(500).map(|(test, _)| test.answer_text()).collect();
    answers.sort();
    answers.dedup();
    if tests.len() < LEAST_TESTS
        || answers.len() < LEAST_ANSWERS
        || matches!(runner.referee, Referee::Absent)
    {
        return Ok(None);
    }
    let build = |text: &str, mode| {
        let mut program = source.build_instead(text, mode)?.ok();
        program.iter_mut().for_each(|program| program.files = runner.program.files.clone());
        anyhow::Ok(program)
    };
    // The first such build may have to precompile a header, which is no part of the budget.
    build(&source.text, Mode::Draft)?;
    let start = Instant::now();
    let line_of =
        |change: &Change| 1 + source.text[..change.place.start].matches('\n').count() as u32;
    let mut changes = changes(source.language.syntax, &source.text);
    changes.sort_by_cached_key(|change| {
        change.rank + u8::from(suspects.iter().all(|line| line.abs_diff(line_of(change)) > 4))
    });

    let mut order = tests.to_vec();
    order.sort_by_key(|(test, has_failed)| {
        (test.input.size() > SMALL_BYTES, !has_failed, test.input.size())
    });
    let order = Mutex::new(
        [&failure.test]
            .into_iter()
            .chain(order.into_iter().map(|(test, _)| test))
            .collect::<Vec<_>>(),
    );
    // Many changes make a loop endless, so a small test gets little more time than it needs.
    let usual =
        if failure.outcome.hit_a_limit() { Duration::from_millis(60) } else { failure.outcome.cpu };
    let hurried = Limits {
        time: (3 * usual + Duration::from_millis(60)).min(runner.limits.time),
        ..runner.limits
    };
    let passes = |text: &str| {
        let all = order.lock().expect("no worker panics").clone();
        let small = all
            .iter()
            .take(SCREENING_TESTS)
            .filter(|test| test.input.size() <= SMALL_BYTES)
            .copied()
            .collect();
        for (mode, limits, tests, jobs) in
            [(Mode::Draft, hurried, small, 1), (Mode::Normal, runner.limits, all, runner.jobs)]
        {
            let Some(mut program) = build(text, mode)? else { return Ok(false) };
            // Without its source, a crash is not checked for being the machine's fault.
            let _source = program.source.take();
            program.built.trace_signal = None;
            if let Some(at) =
                (Runner { program: &program, limits, jobs, ..*runner }).first_failure(&tests)?
            {
                // The test that refuted one change is likely to refute the next.
                let mut order = order.lock().expect("no worker panics");
                let at = order.iter().position(|&test| std::ptr::eq(test, tests[at])).unwrap_or(0);
                order[at.min(1)..=at].rotate_right(1);
                return Ok(false);
            }
        }
        anyhow::Ok(true)
    };
    let changed = |change: &Change| {
        [&source.text[..change.place.start], &change.to, &source.text[change.place.end..]].concat()
    };
    let found = Mutex::new(Vec::new());
    parallel::each(runner.jobs, changes.len(), |at| {
        // A changed program may well print something that upsets the checker.
        let is_fix = start.elapsed() < budget
            && passes(&changed(&changes[at])).or_else(|_| interrupt::check().map(|()| false))?;
        found.lock().expect("no worker panics").extend(is_fix.then_some(at));
        Ok(!is_fix && start.elapsed() < budget)
    })?;
    let first = found.into_inner().expect("no worker panics").into_iter().min();
    Ok(first.map(|at| {
        let (change, line) = (&changes[at], line_of(&changes[at]));
        let code =
            |text: &str| text.lines().nth(line as usize - 1).unwrap_or_default().trim().to_string();
        let from = source.text[change.place.clone()].into();
        Fix {
            line,
            from,
            to: change.to.clone(),
            code: code(&source.text),
            changed_code: code(&changed(change)),
            tests: tests.len(),
        }
    }))
}
