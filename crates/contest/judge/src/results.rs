//! Runs a program on all the tests of a [`Plan`] (which tests to run, and when to skip some), and
//! collects the verdict and the score.

use std::fmt;

use anyhow::{Result, ensure};
use contest_problem::{GroupName, SLACK, Test, TestGroup, Verdict};
use contest_run::{Program, parallel};
use indicatif::ProgressBar;

use crate::checked::CheckedProblem;
use crate::failures::Failures;
use crate::judge::Judge;
use crate::outcome::{Note, Outcome};
use crate::plan::Plan;
use crate::sanity;
use crate::score::Scores;
use crate::scored_part::VerdictAndPoints;
use crate::summary::{GroupResult, Summary};

/// How a program did on every test of a [`Plan`].
pub struct Results<'a> {
    /// The verdict and the score for all the tests together.
    pub summary: Summary,
    /// The problem's tests from the plan, followed by the plan's extra random tests, which carry no
    /// points.
    pub tests: Vec<&'a Test>,
    /// The outcomes, indexed like `tests`. A skipped test has `None`.
    pub outcomes: Vec<Option<Outcome>>,
}

impl Results<'_> {
    /// Each test that was run, in order, with its outcome.
    pub fn runs(&self) -> Vec<(&Test, &Outcome)> {
        let pairs = self.tests.iter().zip(&self.outcomes);
        pairs.filter_map(|(&test, outcome)| Some((test, outcome.as_ref()?))).collect()
    }
}

/// An error: the checker rejected this program and has never accepted any output, so the checker
/// itself may be broken.
#[derive(Debug)]
pub struct UnprovenChecker;

impl fmt::Display for UnprovenChecker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tr!("checker-accepts-nothing"))
    }
}

/// Runs `program` on the plan's tests and scores it. Fails if the runs show that the problem or the
/// machine is at fault.
///
/// `on_failure` lets the caller report the first failed test while the other tests still run. It is
/// not called if the checker is still unproven at that point (see [`UnprovenChecker`]).
pub fn judge_all<'a>(
    checked: &CheckedProblem,
    program: &Program,
    plan: &Plan<'a>,
    mut on_failure: impl FnMut(&Test, Verdict) + Send,
) -> Result<Results<'a>> {
    let judge = checked.judge(program);
    let tests: Vec<&Test> = plan.tests.all_tests().into_iter().chain(plan.random_tests).collect();
    // The bar is drawn only on a terminal, and wiped when dropped.
    let progress = if plan.shows_progress {
        ProgressBar::new(tests.len() as u64)
    } else {
        ProgressBar::hidden()
    };
    let mut failures = Failures::new(plan);
    // Tests run in parallel. The second closure gets their outcomes in the tests' order, and may
    // skip later tests by setting flags in `is_test_skipped`, which is indexed like `tests`.
    let outcomes = parallel::in_order(
        judge.jobs,
        tests.len(),
        |index| run_test(checked, &judge, plan, tests[index]),
        |index, outcome, is_test_skipped| {
            progress.inc(1);
            // A checker that awards something is not one that rejects every output.
            if outcome.earns_something() {
                checked.set_checker_proven(true);
            }
            if outcome.failed() && failures.count == 0 && checked.is_checker_proven() {
                progress.suspend(|| on_failure(tests[index], outcome.verdict));
            }
            // Counts a failure, and skips the later tests that are no longer worth running.
            failures.add(index, outcome, is_test_skipped);
        },
    )?;

    let mut summary = Summary::of_runs(program, judge.limits, &tests, &outcomes);
    summary.gave_up = failures.gave_up;
    ensure!(
        checked.is_checker_proven() || summary.verdict != Verdict::WrongAnswer,
        UnprovenChecker
    );
    let (scored_outcomes, random_outcomes) =
        outcomes.split_at(tests.len() - plan.random_tests.len());
    add_scores(&mut summary, plan.tests, scored_outcomes, checked.scorer.as_ref())?;
    if !random_outcomes.is_empty() {
        summary.groups.push(GroupResult::new(GroupName::Random, random_outcomes));
    }
    Ok(Results { summary, tests, outcomes })
}

/// Runs one test. Then the sanity checks use the outcome to look for a fault in the problem itself,
/// such as a test that the reference solutions fail too.
fn run_test(checked: &CheckedProblem, judge: &Judge, plan: &Plan, test: &Test) -> Result<Outcome> {
    let outcome = judge.test(test)?;
    if !plan.is_for_jury {
        sanity::after_run(checked, judge.program, test, &outcome)?;
    } else if outcome.note == Some(Note::BothWaited) {
        // The jury's own programs bypass the sanity checks, but a deadlock may still be caused by
        // an interactor that does not flush.
        checked.inspect_deadlock(judge.program, test);
    }
    Ok(outcome)
}

/// Fills in `summary.groups`, and `summary.score` if the problem has points. `outcomes` is indexed
/// like `root.all_tests()`. `scorer` is the jury's program for scoring groups, if there is one.
fn add_scores(
    summary: &mut Summary,
    root: &TestGroup,
    outcomes: &[Option<Outcome>],
    scorer: Option<&Program>,
) -> Result<()> {
    let Some(max_score) = root.scoring.points else {
        summary.groups = GroupResult::of_each_row(root, outcomes, None);
        return Ok(());
    };
    let results: Vec<_> =
        outcomes.iter().map(|outcome| VerdictAndPoints::of_test(outcome.as_ref())).collect();
    let scores = Scores::new(root, &results, scorer)?;
    let earned = scores.total();
    // `SLACK` allows for rounding in the points that a checker prints.
    ensure!(
        earned < max_score + SLACK,
        tr!("score-over-the-most", points = earned, most = max_score)
    );
    summary.score = Some((earned, max_score));
    summary.groups = GroupResult::of_each_row(root, outcomes, Some(&scores));
    Ok(())
}
