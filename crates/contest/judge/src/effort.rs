//! Which tests are still worth running after a failure.

use std::collections::HashMap;

use contest_problem::{STRESS, Test, TestGroup};

use crate::judge::Plan;
use crate::verdict::outcome::Outcome;
use crate::verdict::score;

/// After this many runs that hit a limit, tests that cannot add a point are left out.
const MOST_AT_A_LIMIT: usize = 3;

/// Which tests are still run when the program keeps hitting limits.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Those that could add a point, until three of their own group have hit a limit.
    Quick,
    /// All that could add a point.
    EveryPoint,
    EveryTest,
}

/// The failures so far.
pub struct Failures<'a> {
    plan: &'a Plan<'a>,
    tests: &'a [&'a Test],
    groups: Vec<&'a TestGroup>,
    /// The index of each test's group. Random tests have none.
    homes: Vec<usize>,
    /// For each group, whether it can no longer earn anything.
    is_lost: Vec<bool>,
    /// How many runs have hit a limit, by the name of their group.
    at_a_limit: HashMap<&'a str, usize>,
    /// Whether tests were left out because of those runs.
    pub gave_up: bool,
}

impl<'a> Failures<'a> {
    pub fn new(plan: &'a Plan, tests: &'a [&Test]) -> Self {
        let groups = plan.tests.all_groups();
        let homes = (0..groups.len()).flat_map(|at| vec![at; groups[at].tests.len()]).collect();
        let is_lost = vec![false; groups.len()];
        let at_a_limit = HashMap::new();
        Failures { plan, tests, groups, homes, is_lost, at_a_limit, gave_up: false }
    }

    pub fn is_empty(&self) -> bool {
        self.at_a_limit.is_empty()
    }

    /// Notes that the test at `index` has failed, and marks the later ones that need not run.
    pub fn add(&mut self, index: usize, outcome: &Outcome, is_left_out: &mut [bool]) {
        let plan = self.plan;
        let tests = self.tests;
        let is_first = self.is_empty();
        *self.at_a_limit.entry(&tests[index].group).or_insert(0) +=
            usize::from(outcome.hit_a_limit());
        if let Some(&home) = self.homes.get(index) {
            self.is_lost[home] |=
                outcome.points == 0.0 && score::is_all_or_nothing(self.groups[home]);
        }
        let is_tired = plan.effort != Effort::EveryTest
            && self.at_a_limit.values().sum::<usize>() >= MOST_AT_A_LIMIT;
        for later in (index + 1..tests.len()).take_while(|_| is_first || is_tired) {
            let is_unwanted = tests[later].group == STRESS && !plan.always_stress;
            let is_given_up = is_tired && !self.may_add_a_point(later);
            is_left_out[later] |= is_unwanted || is_given_up;
            self.gave_up |= is_given_up && !is_unwanted;
        }
    }

    fn may_add_a_point(&self, index: usize) -> bool {
        let is_hopeless = self.plan.effort == Effort::Quick
            && self.at_a_limit.get(&*self.tests[index].group) >= Some(&MOST_AT_A_LIMIT);
        let scores = |&home: &usize| self.plan.tests.points.is_some() && !self.is_lost[home];
        self.homes.get(index).is_some_and(scores) && !is_hopeless
    }
}
