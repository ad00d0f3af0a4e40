//! Applies the scoring keys of Kattis's `legacy` format: `accept_score`, `on_reject`,
//! `grader_flags` and `range`.
//!
//! A group inherits each key. `levels` lists the settings of a group and of its ancestors, from the
//! innermost to the root. A group's *parts* are its tests and its subgroups.

use anyhow::{Result, bail, ensure};
use contest_problem::{Acceptance, GroupName, PlannedTest, Rule, TestGroup, rounded};
use yaml_rust2::Yaml;

use crate::settings::{parse_amount, unsupported};
use crate::yaml::{inherited, inherited_number, words};

/// The points for an accepted test.
fn accept_score(levels: &[&Yaml]) -> Result<f64> {
    Ok(inherited_number(levels, "accept_score")?.unwrap_or(1.0))
}

/// Wraps `test` in a group that has the same score and the same verdict as the test.
pub fn single_test_group(
    name: GroupName,
    test: PlannedTest,
    levels: &[&Yaml],
) -> Result<TestGroup<PlannedTest>> {
    let mut group = TestGroup::subtask(name, accept_score(levels)?, vec![test]);
    group.scoring.acceptance = Acceptance::Every;
    Ok(group)
}

/// Sets the points of the group's tests, and the rules that combine the results of its parts.
pub fn set_rules(
    group: &mut TestGroup<PlannedTest>,
    levels: &[&Yaml],
    is_root: bool,
) -> Result<()> {
    let reject_score = inherited_number(levels, "reject_score");
    ensure!(matches!(reject_score, Ok(None | Some(0.0))), unsupported("reject_score"));
    let points = accept_score(levels)?;
    for test in &mut group.tests {
        test.points = points;
    }
    group.scoring.stops_at_failure = inherited(levels, "on_reject").as_str() != Some("continue");
    group.scoring.acceptance = Acceptance::Every;
    let flags = words(inherited(levels, "grader_flags"));
    if inherited(levels, "grading").as_str() == Some("custom") {
        // A program in the package computes the group's score, and gets the flags as arguments.
        group.scoring.rule = Rule::Scorer(flags);
        return Ok(());
    }
    apply_grader_flags(group, &flags, is_root)
}

/// Applies `grader_flags`, which tell Kattis how to combine the scores and the verdicts of the
/// group's parts. If two flags conflict, the later flag wins.
fn apply_grader_flags(
    group: &mut TestGroup<PlannedTest>,
    flags: &[String],
    is_root: bool,
) -> Result<()> {
    let scoring = &mut group.scoring;
    let mut accepts_if_any = false;
    let mut ignores_samples = false;
    for flag in flags {
        match flag.as_str() {
            "sum" => scoring.rule = Rule::Sum,
            "avg" => scoring.rule = Rule::Mean,
            "min" => scoring.rule = Rule::Min,
            "max" => scoring.rule = Rule::Max,
            "always_accept" => scoring.acceptance = Acceptance::Always,
            "first_error" | "no_errors" | "worst_error" => scoring.acceptance = Acceptance::Every,
            "accept_if_any_accepted" => accepts_if_any = true,
            "ignore_sample" => ignores_samples = true,
            _ => bail!(unsupported(flag)),
        }
    }
    if accepts_if_any && scoring.acceptance == Acceptance::Every {
        scoring.acceptance = Acceptance::Any;
    }
    if ignores_samples && is_root {
        for samples in group.subgroups.iter_mut().filter(|group| group.name == GroupName::Samples) {
            samples.scoring.points = None;
        }
    }
    Ok(())
}

/// Sets the group's maximum score. Call this after [`set_rules`], and after the subgroups have
/// their maximum scores.
pub fn set_max_score(
    group: &mut TestGroup<PlannedTest>,
    levels: &[&Yaml],
    validator_gives_score: bool,
) {
    let mut part_scores: Vec<f64> = group.tests.iter().map(|test| test.points).collect();
    part_scores.extend(group.subgroups.iter().filter_map(|subgroup| subgroup.scoring.points));
    let mut max_score = group.scoring.rule.combine(&part_scores);
    // If the output validator (the checker) decides the points, only `range` gives their maximum.
    if validator_gives_score && let Some(stated) = stated_max_score(levels) {
        max_score = stated;
    }
    group.scoring.points = Some(rounded(max_score));
}

/// The upper end of `range`, if that is a finite number.
pub fn stated_max_score(levels: &[&Yaml]) -> Option<f64> {
    let range = words(inherited(levels, "range"));
    parse_amount(range.get(1)?, "range").ok()
}
