//! Reduces a problem's scoring to a list of *awards*. An award gives some points if all of its
//! tests pass.
//!
//! A subtask is one award. In a group whose tests score separately, each test is one award. A group
//! may *need* other groups, which must pass for it to score. For a judge that lacks such
//! dependencies, a writer adds the tests of the needed groups to the award.

use contest_problem::{GroupName, Test, TestGroup};

use super::package::Package;
use crate::settings::is_subtask;

/// The points of a pass-or-fail problem, on a judge that requires points.
const POINTS_IF_UNSCORED: f64 = 100.0;

/// Points that a program earns only if it passes all of `tests` and all of `needs`.
pub struct Award<'a> {
    pub points: f64,
    pub tests: Vec<&'a Test>,
    /// The groups that must pass too, including indirect dependencies, in the order of the package.
    pub needs: Vec<&'a TestGroup>,
}

impl<'a> Award<'a> {
    /// Returns the tests of the needed groups, followed by `self.tests`.
    pub fn required_tests(&self) -> Vec<&'a Test> {
        let needed = self.needs.iter().flat_map(|group| &group.tests);
        needed.chain(self.tests.iter().copied()).collect()
    }
}

/// The awards of one group of the package.
pub fn of_group<'a>(package: &'a Package, group: &'a TestGroup) -> Vec<Award<'a>> {
    let needs = needed_groups(package, group);
    if is_subtask(group) {
        let points = group.scoring.points.unwrap_or(0.0);
        return vec![Award { points, tests: group.tests.iter().collect(), needs }];
    }
    let mut awards = Vec::new();
    for test in &group.tests {
        awards.push(Award { points: test.points, tests: vec![test], needs: needs.clone() });
    }
    awards
}

/// Returns the single award of a problem without points. It requires all tests, including samples.
pub fn pass_or_fail<'a>(package: &'a Package) -> Award<'a> {
    Award { points: POINTS_IF_UNSCORED, tests: package.all_tests().collect(), needs: Vec::new() }
}

/// The groups that `group` needs, directly or through others.
///
/// A group needs only earlier groups, so one pass from the last to the first finds them all.
fn needed_groups<'a>(package: &'a Package, group: &TestGroup) -> Vec<&'a TestGroup> {
    let mut names: Vec<&GroupName> = group.scoring.needs.iter().collect();
    let mut needed = Vec::new();
    for earlier in package.all_groups().rev() {
        if names.contains(&&earlier.name) {
            names.extend(&earlier.scoring.needs);
            needed.push(earlier);
        }
    }
    needed.reverse();
    needed
}
