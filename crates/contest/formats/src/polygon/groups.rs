//! Sorts tests into the groups of Polygon's `problem.xml`, and reads how each group is scored.

use anyhow::{Result, bail};
use contest_problem::{Acceptance, GroupName, PlannedTest, Rule, Test, TestGroup};

use super::testset::PolygonTestset;
use crate::settings::{parse_amount, unsupported};
use crate::xml::{self, Element, attribute};

/// Sorts `tests`, which must be in the order of `testset`, into groups. Returns the root group.
///
/// `is_percent` says that the checker reports a percentage of a test's points.
pub fn read(
    testset: &PolygonTestset,
    tests: Vec<PlannedTest>,
    is_percent: bool,
) -> Result<TestGroup<PlannedTest>> {
    let mut groups = Vec::new();
    for (name, tests) in tests_by_group(testset, tests) {
        let mut group = TestGroup::test_by_test(name, tests);
        if let GroupName::Named(name) = &group.name
            && let Some(element) = testset.group(name)
        {
            apply_policy(&mut group, element, is_percent)?;
        }
        groups.push(group);
    }
    rename_sample_group(&mut groups);
    Ok(TestGroup::sum_of(groups))
}

/// Splits `tests` by their `group` attribute. The groups come in the order of their first tests.
fn tests_by_group(
    testset: &PolygonTestset,
    tests: Vec<PlannedTest>,
) -> Vec<(GroupName, Vec<PlannedTest>)> {
    let mut groups: Vec<(GroupName, Vec<PlannedTest>)> = Vec::new();
    for (index, test) in tests.into_iter().enumerate() {
        let name = match testset.test_attribute(index, "group") {
            None | Some("") if test.is_sample() => GroupName::Samples,
            None | Some("") => GroupName::Tests,
            Some(name) => GroupName::Named(name.into()),
        };
        match groups.iter_mut().find(|(group_name, _)| *group_name == name) {
            Some((_, members)) => members.push(test),
            None => groups.push((name, vec![test])),
        }
    }
    groups
}

/// Applies the dependencies and the `points-policy` of a `<group>` element.
fn apply_policy(
    group: &mut TestGroup<PlannedTest>,
    element: &Element,
    is_percent: bool,
) -> Result<()> {
    // `needs` lists the groups that this group depends on. With percentages, a partial score in
    // those groups caps this group's score, and does not cancel it.
    group.scoring.is_capped_by_needs = is_percent;
    for dependency in xml::all(element, "dependency") {
        if let Some(name) = attribute(dependency, "group") {
            group.scoring.needs.push(GroupName::Named(name.into()));
        }
    }
    match attribute(element, "points-policy") {
        None | Some("each-test") => {}
        Some("complete-group") => {
            if let Some(points) = attribute(element, "points") {
                group.scoring.points = Some(parse_amount(points, "points")?);
            }
            if is_percent {
                // The group earns its points times the lowest percentage among its tests.
                for test in &mut group.tests {
                    test.points = group.scoring.points.unwrap_or(0.0);
                }
                group.scoring.rule = Rule::Min;
            } else {
                // The group earns nothing unless every test passes.
                group.scoring.rule = Rule::Product;
                group.scoring.acceptance = Acceptance::Every;
            }
        }
        Some(policy) => bail!(unsupported(policy)),
    }
    Ok(())
}

/// Renames the first group that has only samples and no points to [`GroupName::Samples`], and
/// updates the dependencies on that group.
fn rename_sample_group(groups: &mut [TestGroup<PlannedTest>]) {
    let samples = groups
        .iter_mut()
        .find(|group| group.scoring.points == Some(0.0) && group.tests.iter().all(Test::is_sample));
    let Some(samples) = samples else { return };
    let old_name = std::mem::replace(&mut samples.name, GroupName::Samples);
    for need in groups.iter_mut().flat_map(|group| &mut group.scoring.needs) {
        if *need == old_name {
            *need = GroupName::Samples;
        }
    }
}
