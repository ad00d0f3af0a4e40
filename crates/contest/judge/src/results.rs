//! Judges a program on all the tests of a plan.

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
    /// The plan's tests, followed by its random tests.
    pub tests: Vec<&'a Test>,
    /// The outcome of each test. A test that was not run has none.
    pub outcomes: Vec<Option<Outcome>>,
}

impl Results<'_> {
    /// Each test that was run, in order, with its outcome.
    pub fn runs(&self) -> Vec<(&Test, &Outcome)> {
        let pairs = self.tests.iter().zip(&self.outcomes);
        pairs.filter_map(|(&test, outcome)| Some((test, outcome.as_ref()?))).collect()
    }
}

/// The error that the checker rejected a program, but has not accepted any output at all so far.
#[derive(Debug)]
pub struct UnprovenChecker;

impl fmt::Display for UnprovenChecker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tr!("checker-accepts-nothing"))
    }
}

/// Runs `program` on the plan's tests and scores it. `on_failure` is called for the first failure as
/// soon as that is known. Fails if the runs show that the problem or the machine is at fault.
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
    let outcomes = parallel::in_order(
        judge.jobs,
        tests.len(),
        |index| run_test(checked, &judge, plan, tests[index]),
        |index, outcome, is_left_out| {
            progress.inc(1);
            if outcome.earns_something() {
                checked.set_checker_proven(true);
            }
            if outcome.failed() && failures.count == 0 && checked.is_checker_proven() {
                progress.suspend(|| on_failure(tests[index], outcome.verdict));
            }
            failures.add(index, outcome, is_left_out);
        },
    )?;

    let mut summary = Summary::of_runs(program, judge.limits, &tests, &outcomes);
    summary.gave_up = failures.gave_up;
    ensure!(
        checked.is_checker_proven() || summary.verdict != Verdict::WrongAnswer,
        UnprovenChecker
    );
    let (scored, random) = outcomes.split_at(tests.len() - plan.random_tests.len());
    add_scores(&mut summary, plan.tests, scored, checked.scorer.as_ref())?;
    if !random.is_empty() {
        summary.groups.push(GroupResult::new(GroupName::Random, random));
    }
    Ok(Results { summary, tests, outcomes })
}

/// Runs one test, and shows its outcome to the sanity checks.
fn run_test(checked: &CheckedProblem, judge: &Judge, plan: &Plan, test: &Test) -> Result<Outcome> {
    let outcome = judge.test(test)?;
    if !plan.is_for_jury {
        sanity::after_run(checked, judge.program, test, &outcome)?;
    } else if outcome.note == Some(Note::BothWaited) {
        checked.inspect_stall(judge.program, test);
    }
    Ok(outcome)
}

/// Fills in the summary's groups, and its score if the problem has points.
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
    let points = scores.total();
    ensure!(points < max_score + SLACK, tr!("score-over-the-most", points, most = max_score));
    summary.score = Some((points, max_score));
    summary.groups = GroupResult::of_each_row(root, outcomes, Some(&scores));
    Ok(())
}
