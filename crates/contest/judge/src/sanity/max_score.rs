//! The sanity check of the scoring, which also works out a maximum score that the problem does not state.

use anyhow::{Context, Result, ensure};
use contest_problem::{Protocol, SLACK, Verdict, rounded};

use super::unit::SanityCheck;
use crate::checked::CheckedProblem;
use crate::checker::ReadyChecker;
use crate::judge::Judge;
use crate::{jury_program, score};

/// Passing every test earns exactly the maximum score.
pub struct MaxScore;

impl SanityCheck for MaxScore {
    fn name(&self) -> &'static str {
        "maximum score"
    }

    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let protocol = match (&checked.interactor, &checked.checker) {
            (Some(interactor), _) => Some(interactor.protocol),
            (None, ReadyChecker::Program(_, protocol)) => Some(*protocol),
            (None, _) => None,
        };
        let jury_gives_points = protocol == Some(Protocol::Kattis { gives_score: true });
        match (checked.problem.states_max_score, jury_gives_points) {
            (true, true) => check_awarded_points(checked),
            (true, false) => check_stated_points(checked),
            (false, true) if checked.interactor.is_some() => {
                let points = points_of_a_right_dialogue(checked)?;
                set_max_score(checked, points)
            }
            (false, _) => {
                ensure!(
                    !jury_gives_points || !checked.right_credits.is_empty(),
                    tr!("most-is-unknown")
                );
                set_max_score(checked, awarded_points(checked))
            }
        }
    }
}

/// For each test in order, what the checker awards for a right output, if it was asked.
fn awarded_points(checked: &CheckedProblem) -> Vec<Option<f64>> {
    let mut points = vec![None; checked.problem.tests.all_tests().len()];
    for (test, credit) in checked.tests_by_size().into_iter().zip(&checked.right_credits) {
        if let Some(index) = checked.index_of(test) {
            points[index] = Some(credit.points());
        }
    }
    points
}

fn points_of_a_right_dialogue(checked: &CheckedProblem) -> Result<Vec<Option<f64>>> {
    let solution = checked.right_solution().with_context(|| tr!("most-is-unknown"))?;
    let judge = Judge { limits: jury_program::LIMITS, ..checked.judge(&solution) };
    let outcomes = judge.until(&checked.problem.tests.all_tests(), |_, _| false)?;
    Ok(outcomes.iter().map(|outcome| Some(outcome.points)).collect())
}

/// What each group earns if every test passes with these points.
fn score_of(
    checked: &CheckedProblem,
    points: impl Iterator<Item = f64>,
) -> Result<Vec<score::Earned>> {
    let passed: Vec<_> = points.map(|points| Some((Verdict::Accepted, points))).collect();
    score::score(&checked.problem.tests, &passed, checked.scorer.as_ref())
}

fn score_of_passing_all(checked: &CheckedProblem) -> Result<Vec<score::Earned>> {
    score_of(checked, checked.problem.tests.all_tests().iter().map(|test| test.points))
}

fn check_stated_points(checked: &CheckedProblem) -> Result<()> {
    let points = score_of_passing_all(checked)?[0].points;
    let most = checked.problem.full_score().unwrap_or(points);
    ensure!((points - most).abs() < SLACK, tr!("all-earns-otherwise", points, most));
    Ok(())
}

/// Where the checker gives the points, the jury's answers need not be the best possible.
fn check_awarded_points(checked: &CheckedProblem) -> Result<()> {
    if checked.right_credits.is_empty() {
        return Ok(());
    }
    let awarded = awarded_points(checked);
    let points =
        rounded(score_of(checked, awarded.iter().map(|points| points.unwrap_or(0.0)))?[0].points);
    let most = checked.problem.full_score().unwrap_or(points);
    ensure!(points < most + SLACK, tr!("score-over-the-most", points, most));
    if awarded.iter().all(Option::is_some) && points < most - SLACK {
        (checked.context.tell)(&tr!("answers-earn-less", points, most));
    }
    Ok(())
}

/// `awarded` takes the place of the tests' own points.
fn set_max_score(checked: &mut CheckedProblem, awarded: Vec<Option<f64>>) -> Result<()> {
    for (test, points) in checked.problem.tests.all_tests_mut().into_iter().zip(awarded) {
        test.points = points.unwrap_or(test.points);
    }
    let scores = score_of_passing_all(checked)?;
    if scores[0].points > 0.0 {
        checked.problem.tests.scoring.points = Some(scores[0].points);
        let mut scores = scores.iter();
        checked.problem.tests.change_groups(&mut |group| {
            group.scoring.points = group.scoring.points.and(scores.next().map(|one| one.points));
        });
    }
    Ok(())
}
