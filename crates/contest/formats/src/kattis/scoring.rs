//! Applies the scoring keys of Kattis's `2025-09` format: `max_score`, `score_aggregation` and
//! `require_pass`.
//!
//! A group's *parts* are its tests and its subgroups. Paths are relative to the folder `data`.

use anyhow::{Result, bail, ensure};
use contest_files::Folder;
use contest_problem::{Acceptance, AllowedPoints, GroupName, PlannedTest, Rule, TestGroup};
use yaml_rust2::Yaml;

use super::group_settings::{GroupSettingsFiles, group_name};
use crate::settings::invalid;
use crate::yaml::{number, words};

const SECRET_PATH: &str = "secret/";
/// The format's default `max_score` for the group `secret`.
const SECRET_MAX_SCORE: f64 = 100.0;

/// Gives points to the secret groups of `root`. Samples never score.
pub fn score_root(
    mut root: TestGroup<PlannedTest>,
    data: &Folder,
    files: &GroupSettingsFiles,
) -> Result<TestGroup<PlannedTest>> {
    for group in &mut root.subgroups {
        if group.name != GroupName::Samples {
            score_group(group, SECRET_PATH, SECRET_MAX_SCORE, data, files)?;
        }
    }
    Ok(TestGroup::sum_of(root.subgroups))
}

/// Sets the points and the rules of `group`, which lies at `path`, and of all its parts.
/// `default_max_score` applies if the group has no `max_score` key.
fn score_group(
    group: &mut TestGroup<PlannedTest>,
    path: &str,
    default_max_score: f64,
    data: &Folder,
    files: &GroupSettingsFiles,
) -> Result<()> {
    let settings = files.of_group(path)?;
    let max_score = number(&settings, "max_score")?.unwrap_or(default_max_score);
    group.scoring.points = Some(max_score);
    let default_aggregation = if path == SECRET_PATH { "sum" } else { "pass-fail" };
    set_aggregation(group, settings["score_aggregation"].as_str().unwrap_or(default_aggregation))?;
    group.scoring.needs = required_groups(&settings, data)?;

    let points_per_part = if group.scoring.rule == Rule::Sum {
        unclaimed_share(group, max_score, files)?
    } else {
        max_score
    };
    for test in &mut group.tests {
        test.points = points_per_part;
    }
    for subgroup in &mut group.subgroups {
        let subgroup_path = path_of(subgroup);
        score_group(subgroup, &subgroup_path, points_per_part, data, files)?;
        // `Rule::Product` marks a pass-fail parent. Such a parent needs the subgroup's verdict as
        // well as its points, so the subgroup must fail if any of its parts fails.
        if group.scoring.rule == Rule::Product {
            subgroup.scoring.acceptance = Acceptance::Every;
        }
    }
    Ok(())
}

fn path_of(subgroup: &TestGroup<PlannedTest>) -> String {
    format!("{SECRET_PATH}{}/", subgroup.name)
}

/// Sets the group's rule from `aggregation`, the value of `score_aggregation`. Also sets whether
/// the checker may give partial points for the group's tests.
fn set_aggregation(group: &mut TestGroup<PlannedTest>, aggregation: &str) -> Result<()> {
    match aggregation {
        "sum" => group.scoring.rule = Rule::Sum,
        "min" => group.scoring.rule = Rule::Min,
        "pass-fail" if group.subgroups.is_empty() => group.scoring.rule = Rule::Min,
        "pass-fail" => {
            group.scoring.rule = Rule::Product;
            group.scoring.acceptance = Acceptance::Every;
        }
        _ => bail!(invalid("score_aggregation")),
    }
    let allowed_points = if aggregation == "pass-fail" {
        AllowedPoints::AllOrNothing
    } else {
        AllowedPoints::UpToAll
    };
    for test in &mut group.tests {
        test.allowed_points = Some(allowed_points);
    }
    Ok(())
}

/// Returns the groups that `require_pass` lists. Fails unless each is a folder in `data`.
fn required_groups(settings: &Yaml, data: &Folder) -> Result<Vec<GroupName>> {
    let mut names = Vec::new();
    for required in words(&settings["require_pass"]) {
        let path = format!("{}/", required.trim_end_matches('/'));
        ensure!(data.files().any(|file| file.path.starts_with(&path)), invalid("require_pass"));
        names.push(group_name(&path));
    }
    Ok(names)
}

/// Returns the points of each part of `group` that has no `max_score` of its own, for a group that
/// sums its parts. Those parts share equally what the other parts leave of `max_score`.
fn unclaimed_share(
    group: &TestGroup<PlannedTest>,
    max_score: f64,
    files: &GroupSettingsFiles,
) -> Result<f64> {
    let mut unclaimed = max_score;
    let mut share_count = group.tests.len();
    for subgroup in &group.subgroups {
        match number(&files.of_group(&path_of(subgroup))?, "max_score")? {
            Some(claimed) => unclaimed -= claimed,
            None => share_count += 1,
        }
    }
    Ok(unclaimed.max(0.0) / share_count.max(1) as f64)
}
