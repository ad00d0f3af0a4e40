//! Computes a program's score from its results on the tests.
//!
//! Tests form a tree of groups. Each group's rule (such as sum or minimum) combines the points of
//! its *parts*, which are its tests and its subgroups. A group may leave this to a *scorer*, which
//! is a jury program in Kattis's format. A group is *blocked* if it loses points because a group
//! that it depends on has failed.

use std::slice;

use anyhow::{Context, Result};
use contest_problem::{Acceptance, GroupName, Rule, Test, TestGroup, Verdict, rounded};
use contest_run::Program;

use crate::blocking::{self, Blocking};
use crate::jury_program;
use crate::scored_part::{ScoredPart, VerdictAndPoints};

/// The verdicts that a Kattis scorer knows. Any other is passed to it as a run-time error.
const SCORER_CODES: [(Verdict, &str); 4] = [
    (Verdict::Accepted, "AC"),
    (Verdict::WrongAnswer, "WA"),
    (Verdict::TimeLimit, "TLE"),
    (Verdict::RuntimeError, "RTE"),
];

/// What each group has earned.
pub struct Scores {
    /// The points earned, indexed like [`TestGroup::all_groups`], so the root comes first.
    pub groups: Vec<EarnedPoints>,
}

pub struct EarnedPoints {
    pub points: f64,
    /// The failed dependency that reduced this group's points, if there is one.
    pub blocked_by: Option<GroupName>,
}

impl Scores {
    /// Scores every group under `root`. `results` is indexed like `root.all_tests()`.
    pub fn new(
        root: &TestGroup,
        results: &[VerdictAndPoints],
        scorer: Option<&Program>,
    ) -> Result<Scores> {
        let blockings = blocking::of_each_group(root, results);
        let mut walk = ScoreWalk {
            results: results.iter(),
            scorer,
            blockings: &blockings,
            points: Vec::new(),
        };
        walk.score_group(root)?;
        let mut groups = Vec::new();
        for (points, blocking) in walk.points.into_iter().zip(&blockings) {
            groups.push(EarnedPoints { points, blocked_by: blocking.by.clone() });
        }
        Ok(Scores { groups })
    }

    /// The score for the whole problem.
    pub fn total(&self) -> f64 {
        self.groups[0].points
    }
}

/// The score of a program that earns full points on each test for which `passes` returns true, and
/// fails every other test.
pub fn total_points(root: &TestGroup, passes: impl Fn(&Test) -> bool) -> Result<f64> {
    let mut results = Vec::new();
    for test in root.all_tests() {
        if passes(test) {
            results.push(VerdictAndPoints::accepted(test.points));
        } else {
            results.push(VerdictAndPoints { verdict: Verdict::WrongAnswer, points: 0.0 });
        }
    }
    Ok(Scores::new(root, &results, None)?.total())
}

/// Whether `group` scores zero as soon as one of its tests earns nothing.
pub fn is_all_or_nothing(group: &TestGroup) -> bool {
    let scoring = &group.scoring;
    match scoring.rule {
        Rule::Scorer(_) => false,
        Rule::Min | Rule::Product => true,
        _ => scoring.acceptance == Acceptance::Every || scoring.stops_at_failure,
    }
}

/// A walk through the tree of groups, which enters them in the order of [`TestGroup::all_groups`].
struct ScoreWalk<'a> {
    /// The results of the tests that the walk has yet to reach.
    results: slice::Iter<'a, VerdictAndPoints>,
    scorer: Option<&'a Program>,
    /// What each group loses because of its dependencies, indexed like [`TestGroup::all_groups`].
    blockings: &'a [Blocking],
    /// The points earned, indexed like `blockings`. The walk pushes a zero on entering a group, and
    /// overwrites it after scoring the group's subgroups.
    points: Vec<f64>,
}

impl ScoreWalk<'_> {
    fn score_group(&mut self, group: &TestGroup) -> Result<ScoredPart> {
        let index = self.points.len();
        self.points.push(0.0);
        let parts = self.scored_parts(group)?;
        let VerdictAndPoints { verdict, mut points } = self.apply_rule(group, &parts)?;

        let max_points = group.scoring.points.unwrap_or(0.0);
        let blocking = &self.blockings[index];
        if verdict != Verdict::Accepted {
            points = 0.0;
        } else if blocking.by.is_some() {
            points = points.min(max_points * (1.0 - blocking.lost_share));
        }
        if let Some(decimals) = group.scoring.decimals {
            let scale = 10f64.powi(decimals);
            points = (rounded(points) * scale).round_ties_even() / scale;
        }
        self.points[index] = rounded(points);
        let share = if max_points > 0.0 { points / max_points } else { 1.0 };
        Ok(ScoredPart { verdict, points, share, is_scored: group.scoring.points.is_some() })
    }

    /// Scores the group's tests and subgroups, and returns those that count towards its score.
    fn scored_parts(&mut self, group: &TestGroup) -> Result<Vec<ScoredPart>> {
        let mut parts = Vec::new();
        for (test, &result) in group.tests.iter().zip(&mut self.results) {
            parts.push(ScoredPart::of_test(test, result));
        }
        for subgroup in &group.subgroups {
            parts.push(self.score_group(subgroup)?);
        }
        if group.scoring.stops_at_failure
            && let Some(first_failure) = parts.iter().position(ScoredPart::failed)
        {
            parts.truncate(first_failure + 1);
        }
        parts.retain(|part| part.is_scored);
        Ok(parts)
    }

    fn apply_rule(&self, group: &TestGroup, parts: &[ScoredPart]) -> Result<VerdictAndPoints> {
        let points = match &group.scoring.rule {
            Rule::Scorer(arguments) => {
                return self.run_scorer(parts, arguments).with_context(|| tr!("scorer-failed"));
            }
            Rule::Product => {
                let share: f64 = parts.iter().map(|part| part.share).product();
                group.scoring.points.unwrap_or(0.0) * share
            }
            rule => {
                let points_of_parts: Vec<f64> = parts.iter().map(|part| part.points).collect();
                rule.combine(&points_of_parts)
            }
        };
        Ok(VerdictAndPoints { verdict: group_verdict(group, parts), points })
    }

    /// Runs the scorer. It reads a line with a verdict and points for each part, and prints one
    /// such line for the whole group.
    fn run_scorer(&self, parts: &[ScoredPart], arguments: &[String]) -> Result<VerdictAndPoints> {
        let mut input = String::new();
        for part in parts {
            input += &format!("{} {}\n", scorer_code(part.verdict), part.points);
        }
        let scorer = self.scorer.context("no scorer")?;
        let reply = jury_program::printed_by(scorer, Some(&input.into()), arguments)?;
        parse_scorer_reply(&reply)
            .with_context(|| tr!("checker-gave-no-number", text = format!("{reply:.40}")))
    }
}

/// The verdict of the first failed part. Returns `Accepted` if no part failed, or if the group's
/// `acceptance` setting tolerates the failures.
fn group_verdict(group: &TestGroup, parts: &[ScoredPart]) -> Verdict {
    let Some(first_failure) = parts.iter().position(ScoredPart::failed) else {
        return Verdict::Accepted;
    };
    let is_accepted = match group.scoring.acceptance {
        Acceptance::Any => parts.iter().any(|part| !part.failed()),
        Acceptance::AllButLast => first_failure == parts.len() - 1,
        Acceptance::Always => true,
        Acceptance::Every => false,
    };
    if is_accepted { Verdict::Accepted } else { parts[first_failure].verdict }
}

fn scorer_code(verdict: Verdict) -> &'static str {
    let entry = SCORER_CODES.into_iter().find(|&(known, _)| known == verdict);
    entry.map_or("RTE", |(_, code)| code)
}

fn parse_scorer_reply(reply: &str) -> Option<VerdictAndPoints> {
    let (code, points) = reply.trim().split_once(' ')?;
    let (verdict, _) = SCORER_CODES.into_iter().find(|&(_, known)| known == code)?;
    let points: f64 = points.trim().parse().ok()?;
    if points.is_finite() { Some(VerdictAndPoints { verdict, points }) } else { None }
}
