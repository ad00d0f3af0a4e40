//! Adds the points of tests up, by the rules of their groups.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result};
use contest_problem::{Acceptance, Data, Rule, TestGroup, Verdict, rounded, tr};

use crate::helper;
use crate::program::Program;
use crate::verdict::outcome::Outcome;

#[derive(Default)]
pub struct Scores {
    pub total: f64,
    /// What each group that scores has earned, by its name.
    pub groups: HashMap<String, f64>,
    /// For each group that earns nothing because of another: the name of that one.
    pub blocked: HashMap<String, String>,
}

/// A test or a group, as the group above it sees it.
#[derive(Clone, Copy)]
struct Part {
    verdict: Verdict,
    points: f64,
    share: f64,
}

struct Scorer<'a, I> {
    outcomes: I,
    grader: Option<&'a Program>,
    scores: Scores,
}

/// `outcomes` are in the order of the tests. A test that was not run counts as failed.
pub fn score(
    root: &TestGroup,
    outcomes: &[Option<Outcome>],
    grader: Option<&Program>,
) -> Result<Scores> {
    let mut rest = outcomes;
    let mut failed = HashSet::new();
    for group in root.all_groups() {
        let has_failed = |outcome: &Option<Outcome>| outcome.as_ref().is_none_or(Outcome::failed);
        // The tests of the groups below it follow its own.
        if rest.iter().take(group.all_tests().len()).any(has_failed) {
            failed.insert(&group.name);
        }
        rest = &rest[group.tests.len().min(rest.len())..];
    }
    let mut scores = Scores::default();
    let is_open = |group: &&TestGroup, scores: &Scores| !scores.blocked.contains_key(&group.name);
    while let Some((group, need)) =
        root.all_groups().into_iter().filter(|group| is_open(group, &scores)).find_map(|group| {
            let is_unmet =
                |need: &&String| failed.contains(need) || scores.blocked.contains_key(*need);
            Some((group, group.needs.iter().find(is_unmet)?))
        })
    {
        scores.blocked.insert(group.name.clone(), need.clone());
    }
    let mut scorer = Scorer { outcomes: outcomes.iter(), grader, scores };
    let total = rounded(scorer.group(root)?.points);
    Ok(Scores { total, ..scorer.scores })
}

/// Whether one test that earns nothing leaves this group with nothing.
pub fn is_all_or_nothing(group: &TestGroup) -> bool {
    !matches!(group.rule, Rule::Grader(_))
        && (group.acceptance == Acceptance::Every
            || group.stops_at_failure
            || [Rule::Least, Rule::Product].contains(&group.rule))
}

impl<'a, I: Iterator<Item = &'a Option<Outcome>>> Scorer<'a, I> {
    fn group(&mut self, group: &TestGroup) -> Result<Part> {
        let test = |(test, outcome): (&contest_problem::Test, &Option<Outcome>)| {
            let (verdict, points) = outcome
                .as_ref()
                .map_or((Verdict::TimeLimit, 0.0), |outcome| (outcome.verdict, outcome.points));
            let share = if test.points > 0.0 {
                points / test.points
            } else {
                f64::from(verdict == Verdict::Accepted)
            };
            Part { verdict, points, share }
        };
        let mut parts: Vec<(Part, bool)> =
            group.tests.iter().zip(&mut self.outcomes).map(|one| (test(one), true)).collect();
        for subgroup in &group.subgroups {
            parts.push((self.group(subgroup)?, subgroup.points.is_some()));
        }
        let has_failed = |part: &Part| part.verdict != Verdict::Accepted;
        if let Some(at) =
            parts.iter().position(|(part, _)| has_failed(part)).filter(|_| group.stops_at_failure)
        {
            parts.truncate(at + 1);
        }
        // A group with no points, such as the samples, may stop the rest but adds nothing.
        let parts: Vec<Part> =
            parts.into_iter().filter_map(|(part, counts)| counts.then_some(part)).collect();
        let first_failure = parts.iter().copied().find(has_failed).map(|part| part.verdict);
        let mut verdict = match group.acceptance {
            Acceptance::Any if !parts.iter().all(has_failed) => Verdict::Accepted,
            Acceptance::Always => Verdict::Accepted,
            _ => first_failure.unwrap_or(Verdict::Accepted),
        };
        let most = group.points.unwrap_or(0.0);
        let mut points = match &group.rule {
            Rule::Product => most * parts.iter().map(|part| part.share).product::<f64>(),
            Rule::Grader(arguments) => {
                let points;
                (verdict, points) =
                    self.ask_grader(&parts, arguments).with_context(|| tr!("grader-failed"))?;
                points
            }
            rule => rule.combine(&Vec::from_iter(parts.iter().map(|part| part.points))),
        };
        if verdict != Verdict::Accepted || self.scores.blocked.contains_key(&group.name) {
            points = 0.0;
        }
        if group.points.is_some() {
            self.scores.groups.insert(group.name.clone(), rounded(points));
        }
        Ok(Part { verdict, points, share: if most > 0.0 { points / most } else { 1.0 } })
    }

    /// A Kattis grader reads a verdict and a score for each part, and prints those of the whole.
    fn ask_grader(&self, parts: &[Part], arguments: &[String]) -> Result<(Verdict, f64)> {
        let code = |verdict| match verdict {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            _ => "RTE",
        };
        let input: String =
            parts.iter().map(|part| format!("{} {}\n", code(part.verdict), part.points)).collect();
        let printed = helper::printed_by(
            self.grader.context("no grader")?,
            Some(&Data::from(input)),
            arguments,
        )?;
        let ruling = printed.trim().split_once(' ').and_then(|(word, points)| {
            let verdicts = [
                Verdict::Accepted,
                Verdict::WrongAnswer,
                Verdict::TimeLimit,
                Verdict::RuntimeError,
            ];
            Some((
                verdicts.into_iter().find(|&verdict| code(verdict) == word)?,
                points.trim().parse().ok().filter(|points: &f64| points.is_finite())?,
            ))
        });
        ruling.with_context(|| tr!("checker-gave-no-number", text = format!("{printed:.40}")))
    }
}
