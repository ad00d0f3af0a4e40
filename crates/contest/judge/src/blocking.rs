//! Finds the test groups that are *blocked*: they lose points because a group that they depend on
//! has failed.
//!
//! A group lists its dependencies in `needs` and `gates`. A loss spreads along a chain of `needs`.
//! A dependency in `gates` counts only if it fails a test and is not blocked itself. A *share* is a
//! fraction of the maximum points, from 0 to 1.

use contest_problem::{GroupName, TestGroup};

use crate::scored_part::{ScoredPart, VerdictAndPoints};

/// How much one group loses because of its dependencies.
#[derive(Clone, Default)]
pub struct Blocking {
    /// The dependency that causes the largest loss, or `None` if the group is not blocked.
    pub by: Option<GroupName>,
    /// The share of its maximum score that the group can no longer earn.
    pub lost_share: f64,
}

/// Returns each group's loss, indexed like `root.all_groups()`. `results` is indexed like
/// `root.all_tests()`.
pub fn of_each_group(root: &TestGroup, results: &[VerdictAndPoints]) -> Vec<Blocking> {
    let groups = root.all_groups();
    let mut graph = DependencyGraph {
        worst_shares: worst_shares(&groups, results),
        blockings: vec![Blocking::default(); groups.len()],
        groups,
    };
    // A group that is blocked may block another, so go on until a pass changes nothing.
    while graph.propagate() {}
    graph.blockings
}

/// For each of `groups`, the smallest share earned on a failed test of that group or its subgroups.
/// The entry is `None` if all those tests passed.
fn worst_shares(groups: &[&TestGroup], results: &[VerdictAndPoints]) -> Vec<Option<f64>> {
    let mut shares = Vec::new();
    let mut first_test = 0;
    for group in groups {
        // In `results` a group's direct tests come first, and then its subgroups' tests. The
        // subgroups also come next in `groups`, so `first_test` advances past the direct tests
        // only.
        let tests = group.all_tests().into_iter().zip(&results[first_test..]);
        let parts = tests.map(|(test, &result)| ScoredPart::of_test(test, result));
        shares.push(parts.filter(ScoredPart::failed).map(|part| part.share).reduce(f64::min));
        first_test += group.tests.len();
    }
    shares
}

/// `worst_shares` and `blockings` are indexed like `groups`. The methods take such indices as
/// `group` and `dependency`.
struct DependencyGraph<'a> {
    groups: Vec<&'a TestGroup>,
    worst_shares: Vec<Option<f64>>,
    blockings: Vec<Blocking>,
}

impl DependencyGraph<'_> {
    /// Makes one pass over all pairs of groups, and returns whether it changed anything.
    fn propagate(&mut self) -> bool {
        let mut has_changed = false;
        for group in 0..self.groups.len() {
            for dependency in 0..self.groups.len() {
                has_changed |= self.raise_loss(group, dependency);
            }
        }
        has_changed
    }

    /// Records `dependency` as the blocker of `group`, if it causes a larger loss than the blocker
    /// recorded so far. Returns whether the record changed.
    fn raise_loss(&mut self, group: usize, dependency: usize) -> bool {
        let lost_share = self.loss_through(group, dependency);
        let is_worse = lost_share > self.blockings[group].lost_share;
        if is_worse {
            let by = Some(self.groups[dependency].name.clone());
            self.blockings[group] = Blocking { by, lost_share };
        }
        is_worse
    }

    /// The share that `group` loses because of `dependency`. It is 0 if the two are unrelated.
    fn loss_through(&self, group: usize, dependency: usize) -> f64 {
        let scoring = &self.groups[group].scoring;
        let name = &self.groups[dependency].name;
        // A failed dependency normally costs everything. With `is_capped_by_needs`, the group may
        // still earn the same share as the dependency's worst test.
        let direct_loss = match self.worst_shares[dependency] {
            Some(share) if scoring.is_capped_by_needs => 1.0 - share,
            Some(_) => 1.0,
            None => 0.0,
        };
        if scoring.needs.contains(name) {
            direct_loss.max(self.blockings[dependency].lost_share)
        } else if scoring.gates.contains(name) && self.blockings[dependency].by.is_none() {
            direct_loss
        } else {
            0.0
        }
    }
}
