//! Makes a failing input smaller, for as long as it fails in the same way.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::program::{Outcome, Program};
use contest_problem::{Limits, Setter, Test, Verdict};

const BUDGET: Duration = Duration::from_secs(10);

/// Only WA and RE are shrunk. Any other failure would cost a whole limit for each try.
pub fn shrink(
    problem: &Setter,
    program: &Program,
    limits: Limits,
    test: &Test,
    outcome: &Outcome,
) -> Result<(Test, Outcome)> {
    let (mut test, mut outcome) = (test.clone(), outcome.clone());
    if !matches!(outcome.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        return Ok((test, outcome));
    }
    let start = Instant::now();
    let progress = ProgressBar::new_spinner().with_message("shrinking the failing input");
    let mut tried = HashSet::new();
    // After a success, go on from the same edit: the ones before it have just failed.
    let mut resume_at = 0;
    'smaller: loop {
        let text = test.input_text().into_owned();
        let to_beat = size(&text);
        let edits = || (problem.shrink)(&text).enumerate();
        for (index, input) in edits().skip(resume_at).chain(edits().take(resume_at)) {
            if start.elapsed() > BUDGET {
                break;
            }
            progress.tick();
            if size(&input) >= to_beat || !tried.insert(tried.hasher().hash_one(&input)) {
                continue;
            }
            let Ok(candidate) = problem.test(&test.group, &test.name, input) else {
                continue;
            };
            let result = program.try_on(&candidate, limits)?;
            if result.verdict == outcome.verdict {
                (test, outcome, resume_at) = (candidate, result, index);
                continue 'smaller;
            }
        }
        return Ok((test, outcome));
    }
}

/// Shorter is smaller; at the same length, smaller numbers further left are.
fn size(input: &str) -> (usize, Vec<(usize, &str)>) {
    (input.len(), input.split_whitespace().map(|word| (word.len(), word)).collect())
}
