//! Judges a program on all the tests of a plan.

use std::fmt;
use std::sync::atomic::Ordering;

use anyhow::{Result, ensure};
use contest_problem::{GroupName, SLACK, Test, Verdict};
use contest_run::{Program, parallel};
use indicatif::ProgressBar;

use crate::checked::CheckedProblem;
use crate::effort::{Failures, Plan};
use crate::outcome::{Note, Outcome};
use crate::summary::{GroupResult, Summary};
use crate::{sanity, score};

pub struct Results<'a> {
    pub summary: Summary,
    pub tests: Vec<&'a Test>,
    /// A test that was not run has none.
    pub outcomes: Vec<Option<Outcome>>,
}

/// The checker rejected this program, but has not accepted any output at all so far.
#[derive(Debug)]
pub struct UnprovenChecker;

impl fmt::Display for UnprovenChecker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tr!("checker-accepts-nothing"))
    }
}

impl Results<'_> {
    /// Each test that was run, in order.
    pub fn runs(&self) -> Vec<(&Test, &Outcome)> {
        let all = self.tests.iter().zip(&self.outcomes);
        all.filter_map(|(&test, outcome)| Some((test, outcome.as_ref()?))).collect()
    }
}

/// `on_failure` hears of the first failure as soon as it is known.
pub fn judge_all<'a>(
    ready: &CheckedProblem,
    program: &Program,
    plan: &Plan<'a>,
    mut on_failure: impl FnMut(&Test, Verdict) + Send,
) -> Result<Results<'a>> {
    let judge = ready.judge(program);
    let tests: Vec<&Test> = plan.tests.all_tests().into_iter().chain(plan.random_tests).collect();
    // It is drawn only on a terminal, and wiped when dropped.
    let count = tests.len() as u64;
    let progress =
        if plan.shows_progress { ProgressBar::new(count) } else { ProgressBar::hidden() };
    let is_proven = || ready.is_proven.load(Ordering::Relaxed);
    let mut failures = Failures::new(plan);
    let review = |index: usize, outcome: &Outcome, is_left_out: &mut [bool]| {
        progress.inc(1);
        if outcome.pays() {
            ready.is_proven.store(true, Ordering::Relaxed);
        }
        if outcome.failed() && failures.count == 0 && is_proven() {
            progress.suspend(|| on_failure(tests[index], outcome.verdict));
        }
        failures.add(index, outcome, is_left_out);
    };
    let try_on = |index: usize| {
        let outcome = judge.test(tests[index])?;
        if !plan.is_for_jury {
            sanity::after_run(ready, program, tests[index], &outcome)?;
        } else if outcome.note == Some(Note::BothWaited) {
            ready.inspect_stall(program, tests[index]);
        }
        Ok(outcome)
    };
    let outcomes = parallel::in_order(judge.jobs, tests.len(), try_on, review)?;

    let mut summary = Summary::of_runs(program, judge.limits, &tests, &outcomes);
    summary.gave_up = failures.gave_up;
    ensure!(is_proven() || summary.verdict != Verdict::WrongAnswer, UnprovenChecker);
    let (own, random) = outcomes.split_at(tests.len() - plan.random_tests.len());
    let marks = Vec::from_iter(own.iter().map(|one| one.as_ref().map(score::result_of)));
    let mut scores = None;
    if let Some(most) = plan.tests.scoring.points {
        let earned = scores.insert(score::score(plan.tests, &marks, ready.scorer.as_ref())?);
        let points = earned[0].points;
        ensure!(points < most + SLACK, tr!("score-over-the-most", points, most));
        summary.score = Some((points, most));
    }
    summary.groups = GroupResult::rows(plan.tests, own, scores.as_deref());
    if !random.is_empty() {
        summary.groups.push(GroupResult::new(GroupName::Random, random));
    }
    Ok(Results { summary, tests, outcomes })
}
