//! The sanity check of the scoring, which also works out a maximum score that the problem does not state.

use anyhow::{Context, Result, ensure};
use contest_problem::{Protocol, SLACK, rounded};

use super::check::SanityCheck;
use crate::checked::CheckedProblem;
use crate::checker::ReadyChecker;
use crate::judge::Judge;
use crate::jury_program;
use crate::score::Scores;
use crate::scored_part::VerdictAndPoints;

/// Passing every test earns exactly the maximum score.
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

/// Whether the checker or the interactor names the points of each test itself.
fn jury_gives_points(checked: &CheckedProblem) -> bool {
    let protocol = match (&checked.interactor, &checked.checker) {
        (Some(interactor), _) => interactor.protocol,
        (None, ReadyChecker::Program(_, protocol)) => *protocol,
        (None, _) => return false,
    };
    protocol == Protocol::Kattis { gives_score: true }
}

/// For each test in order, the points that a right program gets, where they are known. Fails if only
/// the jury can name the points, and there is nothing right to show it.
fn points_of_right_runs(checked: &CheckedProblem) -> Result<Vec<Option<f64>>> {
    if jury_gives_points(checked) {
        if checked.interactor.is_some() {
            return points_of_right_dialogues(checked);
        }
        ensure!(!checked.right_credits.is_empty(), tr!("most-is-unknown"));
    }
    Ok(awarded_points(checked))
}

/// For each test in order, what the checker awards for a right output, if it was run on that test.
fn awarded_points(checked: &CheckedProblem) -> Vec<Option<f64>> {
    let mut points = vec![None; checked.problem.tests.all_tests().len()];
    for (test, credit) in checked.tests_by_size().into_iter().zip(&checked.right_credits) {
        if let Some(index) = checked.index_of(test) {
            points[index] = Some(credit.points());
        }
    }
    points
}

fn points_of_right_dialogues(checked: &CheckedProblem) -> Result<Vec<Option<f64>>> {
    let solution = checked.build_any_reference().with_context(|| tr!("most-is-unknown"))?;
    let judge = Judge { limits: jury_program::LIMITS, ..checked.judge(&solution) };
    let outcomes = judge.until(&checked.problem.tests.all_tests(), |_, _| false)?;
    Ok(outcomes.iter().map(|outcome| Some(outcome.points)).collect())
}

/// What each group earns if every test passes with these points.
fn scores_with(checked: &CheckedProblem, points: impl Iterator<Item = f64>) -> Result<Scores> {
    let results: Vec<_> = points.map(VerdictAndPoints::accepted).collect();
    Scores::new(&checked.problem.tests, &results, checked.scorer.as_ref())
}

fn scores_of_passing_all(checked: &CheckedProblem) -> Result<Scores> {
    scores_with(checked, checked.problem.tests.all_tests().iter().map(|test| test.points))
}

fn check_stated_points(checked: &CheckedProblem) -> Result<()> {
    let points = scores_of_passing_all(checked)?.total();
    let max_score = checked.problem.full_score().unwrap_or(points);
    ensure!(
        (points - max_score).abs() < SLACK,
        tr!("all-earns-otherwise", points, most = max_score)
    );
    Ok(())
}

/// Fails if the jury's answers earn more than the maximum. Earning less is only worth a warning,
/// because where the checker gives the points, the jury's answers need not be the best possible.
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

/// Gives each test its `awarded` points, and each scored group what passing all its tests then earns.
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
