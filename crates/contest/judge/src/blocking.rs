//! Finds the groups that lose points because a group that they depend on has failed.

use contest_problem::{GroupName, TestGroup};

use crate::scored_part::{ScoredPart, VerdictAndPoints};

/// What its dependencies cost one group.
#[derive(Clone, Default)]
pub struct Blocking {
    /// The dependency that costs the group the most, if any costs it something.
    pub by: Option<GroupName>,
    /// The share of its maximum score that the group can no longer earn.
    pub lost_share: f64,
}

/// `results` are in the order of the tests, and the list returned is in that of `root.all_groups()`.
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

/// For each group, the least share that a failed test in or below it earned, if any test failed.
fn worst_shares(groups: &[&TestGroup], results: &[VerdictAndPoints]) -> Vec<Option<f64>> {
    let mut shares = Vec::new();
    let mut first_test = 0;
    for group in groups {
        // The tests of a group's subgroups follow its own.
        let tests = group.all_tests().into_iter().zip(&results[first_test..]);
        let parts = tests.map(|(test, &result)| ScoredPart::of_test(test, result));
        shares.push(parts.filter(ScoredPart::failed).map(|part| part.share).reduce(f64::min));
        first_test += group.tests.len();
    }
    shares
}

/// Each list has one entry for each group.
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

    /// Blocks `group` by `dependency` if that costs it more than before, and returns whether it does.
    fn raise_loss(&mut self, group: usize, dependency: usize) -> bool {
        let lost_share = self.loss_through(group, dependency);
        let is_worse = lost_share > self.blockings[group].lost_share;
        if is_worse {
            let by = Some(self.groups[dependency].name.clone());
            self.blockings[group] = Blocking { by, lost_share };
        }
        is_worse
    }

    /// The share of its points that `group` loses through `dependency`.
    fn loss_through(&self, group: usize, dependency: usize) -> f64 {
        let scoring = &self.groups[group].scoring;
        let name = &self.groups[dependency].name;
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
