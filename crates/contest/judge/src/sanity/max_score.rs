//! The sanity check that a right program earns the problem's maximum score. If the problem states
//! no maximum, the check computes it and stores it in the problem.

use anyhow::{Context, Result, ensure};
use contest_problem::{Protocol, SLACK, rounded};

use super::check::SanityCheck;
use crate::checked::CheckedProblem;
use crate::checker::ReadyChecker;
use crate::judge::Judge;
use crate::jury_program;
use crate::score::Scores;
use crate::scored_part::VerdictAndPoints;

/// Verifies that passing every test earns the maximum score.
pub struct MaxScore;

impl SanityCheck for MaxScore {
    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        match (checked.problem.states_max_score, jury_gives_points(checked)) {
            (true, true) => check_awarded_points(checked),
            (true, false) => check_stated_points(checked),
            (false, _) => {
                let points = points_of_right_runs(checked)?;
                set_max_score(checked, points)
            }
        }
    }
}

/// Whether the checker or the interactor (the "jury") reports each test's points, rather than just
/// a verdict or a fraction of the test's stated points.
fn jury_gives_points(checked: &CheckedProblem) -> bool {
    let protocol = match (&checked.interactor, &checked.checker) {
        (Some(interactor), _) => interactor.protocol,
        (None, ReadyChecker::Program(_, protocol)) => *protocol,
        (None, _) => return false,
    };
    protocol == Protocol::Kattis { gives_score: true }
}

/// The points that a right program earns on each test, indexed like `all_tests()`, with `None`
/// where they are unknown. Fails if the points come from the jury and we have no right output or
/// solution to run it on.
fn points_of_right_runs(checked: &CheckedProblem) -> Result<Vec<Option<f64>>> {
    if jury_gives_points(checked) {
        if checked.interactor.is_some() {
            return points_of_right_dialogues(checked);
        }
        ensure!(!checked.right_credits.is_empty(), tr!("most-is-unknown"));
    }
    Ok(awarded_points(checked))
}

/// The points that the checker awarded for a right output in an earlier sanity check, indexed like
/// `all_tests()`. A test that the checker was not run on has `None`.
fn awarded_points(checked: &CheckedProblem) -> Vec<Option<f64>> {
    let mut points = vec![None; checked.problem.tests.all_tests().len()];
    // `right_credits` is indexed like `tests_by_size()`, so the points have to be reordered.
    for (test, credit) in checked.tests_by_size().into_iter().zip(&checked.right_credits) {
        if let Some(index) = checked.index_of(test) {
            points[index] = Some(credit.points());
        }
    }
    points
}

/// Runs a reference solution against the interactor, and returns the points earned on each test.
fn points_of_right_dialogues(checked: &CheckedProblem) -> Result<Vec<Option<f64>>> {
    let solution = checked.build_any_reference().with_context(|| tr!("most-is-unknown"))?;
    let judge = Judge { limits: jury_program::LIMITS, ..checked.judge(&solution) };
    let outcomes = judge.until(&checked.problem.tests.all_tests(), |_, _| false)?;
    Ok(outcomes.iter().map(|outcome| Some(outcome.points)).collect())
}

/// What each group earns if every test is accepted. `points` yields the points earned on each test,
/// in the order of `all_tests()`.
fn scores_with(checked: &CheckedProblem, points: impl Iterator<Item = f64>) -> Result<Scores> {
    let results: Vec<_> = points.map(VerdictAndPoints::accepted).collect();
    Scores::new(&checked.problem.tests, &results, checked.scorer.as_ref())
}

fn scores_of_passing_all(checked: &CheckedProblem) -> Result<Scores> {
    scores_with(checked, checked.problem.tests.all_tests().iter().map(|test| test.points))
}

/// Fails unless the stated points of the tests, combined by the groups' rules, give the stated
/// maximum.
fn check_stated_points(checked: &CheckedProblem) -> Result<()> {
    let points = scores_of_passing_all(checked)?.total();
    let max_score = checked.problem.full_score().unwrap_or(points);
    ensure!(
        (points - max_score).abs() < SLACK,
        tr!("all-earns-otherwise", points, most = max_score)
    );
    Ok(())
}

/// Fails if the jury's answers earn more than the maximum. If they earn less, the user only gets a
/// warning: when a checker scores outputs, the jury's answers need not be optimal.
fn check_awarded_points(checked: &CheckedProblem) -> Result<()> {
    if checked.right_credits.is_empty() {
        return Ok(());
    }
    let awarded = awarded_points(checked);
    let scores = scores_with(checked, awarded.iter().map(|points| points.unwrap_or(0.0)))?;
    let points = rounded(scores.total());
    let max_score = checked.problem.full_score().unwrap_or(points);
    ensure!(points < max_score + SLACK, tr!("score-over-the-most", points, most = max_score));
    if awarded.iter().all(Option::is_some) && points < max_score - SLACK {
        (checked.context.tell)(&tr!("answers-earn-less", points, most = max_score));
    }
    Ok(())
}

/// Sets each test's maximum to its entry in `awarded` (indexed like `all_tests()`), unless that is
/// `None`. Then sets the maximum of the problem, and of each group that has points, to what passing
/// all its tests earns.
fn set_max_score(checked: &mut CheckedProblem, awarded: Vec<Option<f64>>) -> Result<()> {
    for (test, points) in checked.problem.tests.all_tests_mut().into_iter().zip(awarded) {
        test.points = points.unwrap_or(test.points);
    }
    let scores = scores_of_passing_all(checked)?;
    if scores.total() > 0.0 {
        checked.problem.tests.scoring.points = Some(scores.total());
        let mut points_of_groups = scores.groups.iter().map(|earned| earned.points);
        checked.problem.tests.change_groups(&mut |group| {
            let points = points_of_groups.next();
            if group.scoring.points.is_some() {
                group.scoring.points = points;
            }
        });
    }
    Ok(())
}
