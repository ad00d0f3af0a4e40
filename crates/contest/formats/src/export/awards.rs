//! A problem's scoring, reduced to one rule: these points, if all of these tests pass.
//!
//! A subtask is one award, and a group with `points_each` is one award for each test. A judge that
//! has no dependencies between groups gives the same scores if each award also holds the tests of
//! the groups that it needs.

use contest_problem::{GroupName, Test, TestGroup};

use super::package::Package;
use crate::settings::is_subtask;

/// What a problem with no points is worth, on a judge that has to give some.
const POINTS_IF_UNSCORED: f64 = 100.0;

/// Points that a program earns only if it passes all of `tests` and all of `needs`.
pub struct Award<'a> {
    pub points: f64,
    pub tests: Vec<&'a Test>,
    /// The groups that have to pass too, needed directly or through others, in the order of the
    /// package.
    pub needs: Vec<&'a TestGroup>,
}

impl<'a> Award<'a> {
    /// The tests of the needed groups, and then the award's own.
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

/// A problem with no points is a single award, which needs the samples too.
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
