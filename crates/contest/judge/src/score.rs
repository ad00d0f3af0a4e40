//! Adds the points of tests up, by the rules of their groups.

use anyhow::{Context, Result};
use contest_problem::{Acceptance, GroupName, Rule, Test, TestGroup, Verdict, rounded};
use contest_run::Program;

use crate::jury_program;
use crate::outcome::Outcome;

/// The verdict and the points of one test, if it was run.
pub type TestResult = Option<(Verdict, f64)>;

pub fn result_of(outcome: &Outcome) -> (Verdict, f64) {
    (if outcome.passes_in_part { Verdict::Accepted } else { outcome.verdict }, outcome.points)
}

/// What one group has earned.
#[derive(Clone, Default)]
pub struct Earned {
    pub points: f64,
    /// The group because of which it earns less, or nothing.
    pub blocked_by: Option<GroupName>,
    /// The share of its points that the groups which it needs have cost it.
    lost: f64,
}

/// A test or a group, as the group above it sees it.
#[derive(Clone, Copy)]
struct Part {
    verdict: Verdict,
    points: f64,
    share: f64,
    /// A group with no points, such as the samples, may stop the rest but adds nothing.
    counts: bool,
}

impl Part {
    /// A test that was not run counts as failed.
    fn of_test(test: &Test, outcome: &TestResult) -> Part {
        let (verdict, points) = outcome.unwrap_or((Verdict::TimeLimit, 0.0));
        let passed = f64::from(verdict == Verdict::Accepted);
        let share = if test.points > 0.0 { points / test.points } else { passed };
        Part { verdict, points, share, counts: true }
    }

    fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }
}

/// `outcomes` are in the order of the tests, and the result in that of `root.all_groups()`.
pub fn score(
    root: &TestGroup,
    outcomes: &[TestResult],
    scorer: Option<&Program>,
) -> Result<Vec<Earned>> {
    let earned = with_blocked_groups(root, outcomes);
    let mut walk = Walk { outcomes: outcomes.iter(), scorer, earned, next_group: 0 };
    walk.group(root)?;
    Ok(walk.earned)
}

/// What a program earns if it passes, in full, just the tests for which `passes` holds.
pub fn total_points(root: &TestGroup, passes: impl Fn(&Test) -> bool) -> Result<f64> {
    let mut outcomes = Vec::new();
    for test in root.all_tests() {
        outcomes.push(Some(if passes(test) {
            (Verdict::Accepted, test.points)
        } else {
            (Verdict::WrongAnswer, 0.0)
        }));
    }
    Ok(score(root, &outcomes, None)?[0].points)
}

/// Whether one test that earns nothing leaves this group with nothing.
pub fn is_all_or_nothing(group: &TestGroup) -> bool {
    let scoring = &group.scoring;
    match scoring.rule {
        Rule::Scorer(_) => false,
        Rule::Least | Rule::Product => true,
        _ => scoring.acceptance == Acceptance::Every || scoring.stops_at_failure,
    }
}

fn with_blocked_groups(root: &TestGroup, mut outcomes: &[TestResult]) -> Vec<Earned> {
    let groups = root.all_groups();
    // For each group: whether one of its tests failed, and the least share that a failed one earned.
    let mut worst: Vec<Option<f64>> = Vec::new();
    for group in &groups {
        // The tests of the groups below it follow its own.
        let parts =
            group.all_tests().into_iter().zip(outcomes).map(|(test, one)| Part::of_test(test, one));
        worst.push(parts.filter(Part::failed).map(|part| part.share).reduce(f64::min));
        outcomes = &outcomes[group.tests.len()..];
    }
    let mut earned = vec![Earned::default(); groups.len()];
    // A group that is blocked may block another, so go on until a pass changes nothing.
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (at, group) in groups.iter().enumerate() {
            let scoring = &group.scoring;
            for (other, name) in groups.iter().map(|other| &other.name).enumerate() {
                let own_loss = match worst[other] {
                    Some(share) if scoring.is_capped_by_needs => 1.0 - share,
                    Some(_) => 1.0,
                    None => 0.0,
                };
                let lost = if scoring.needs.contains(name) {
                    own_loss.max(earned[other].lost)
                } else if scoring.gates.contains(name) && earned[other].blocked_by.is_none() {
                    own_loss
                } else {
                    continue;
                };
                if lost > earned[at].lost {
                    earned[at].lost = lost;
                    earned[at].blocked_by = Some(name.clone());
                    has_changed = true;
                }
            }
        }
    }
    earned
}

struct Walk<'a> {
    outcomes: std::slice::Iter<'a, TestResult>,
    scorer: Option<&'a Program>,
    earned: Vec<Earned>,
    next_group: usize,
}

impl Walk<'_> {
    fn group(&mut self, group: &TestGroup) -> Result<Part> {
        let at = self.next_group;
        self.next_group += 1;
        let scoring = &group.scoring;
        let mut parts = Vec::new();
        for (test, outcome) in group.tests.iter().zip(&mut self.outcomes) {
            parts.push(Part::of_test(test, outcome));
        }
        for subgroup in &group.subgroups {
            parts.push(self.group(subgroup)?);
        }
        if scoring.stops_at_failure
            && let Some(first) = parts.iter().position(Part::failed)
        {
            parts.truncate(first + 1);
        }
        parts.retain(|part| part.counts);

        let first_failure = parts.iter().find(|part| part.failed()).map(|part| part.verdict);
        let verdict = match scoring.acceptance {
            Acceptance::Any if !parts.iter().all(Part::failed) => Verdict::Accepted,
            Acceptance::AllButLast if !parts.iter().rev().skip(1).any(Part::failed) => {
                Verdict::Accepted
            }
            Acceptance::Always => Verdict::Accepted,
            _ => first_failure.unwrap_or(Verdict::Accepted),
        };
        let most = scoring.points.unwrap_or(0.0);
        let (verdict, mut points) = match &scoring.rule {
            Rule::Product => (verdict, most * parts.iter().map(|part| part.share).product::<f64>()),
            Rule::Scorer(arguments) => {
                self.ask_scorer(&parts, arguments).with_context(|| tr!("scorer-failed"))?
            }
            rule => (verdict, rule.combine(&Vec::from_iter(parts.iter().map(|part| part.points)))),
        };
        if verdict != Verdict::Accepted {
            points = 0.0;
        } else if self.earned[at].blocked_by.is_some() {
            points = points.min(most * (1.0 - self.earned[at].lost));
        }
        if let Some(decimals) = scoring.decimals {
            let unit = 10f64.powi(decimals);
            points = (rounded(points) * unit).round_ties_even() / unit;
        }
        self.earned[at].points = rounded(points);
        let share = if most > 0.0 { points / most } else { 1.0 };
        Ok(Part { verdict, points, share, counts: scoring.points.is_some() })
    }

    /// A Kattis scorer reads a verdict and a score for each part, and prints those of the whole.
    fn ask_scorer(&self, parts: &[Part], arguments: &[String]) -> Result<(Verdict, f64)> {
        const CODES: [(Verdict, &str); 4] = [
            (Verdict::Accepted, "AC"),
            (Verdict::WrongAnswer, "WA"),
            (Verdict::TimeLimit, "TLE"),
            (Verdict::RuntimeError, "RTE"),
        ];
        let mut input = String::new();
        for part in parts {
            let code = CODES.iter().find(|(verdict, _)| *verdict == part.verdict);
            input += &format!("{} {}\n", code.map_or("RTE", |code| code.1), part.points);
        }
        let scorer = self.scorer.context("no scorer")?;
        let printed = jury_program::printed_by(scorer, Some(&input.into()), arguments)?;
        let reply = printed.trim().split_once(' ').and_then(|(word, points)| {
            let (verdict, _) = CODES.iter().find(|(_, code)| *code == word)?;
            Some((*verdict, points.trim().parse().ok().filter(|points: &f64| points.is_finite())?))
        });
        reply.with_context(|| tr!("checker-gave-no-number", text = format!("{printed:.40}")))
    }
}
