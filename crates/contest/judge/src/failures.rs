//! Decides which tests are still worth running after a program has failed some.

use std::iter;

use contest_problem::TestGroup;

use crate::outcome::{Note, Outcome};
use crate::plan::{Effort, Plan};
use crate::score;

/// After this many runs that hit a limit, tests that cannot add a point are left out.
const MAX_LIMIT_HITS: usize = 3;

/// The failures of one program so far. A test is known by its index among the plan's tests, which
/// are followed by its random tests.
pub struct Failures<'a> {
    plan: &'a Plan<'a>,
    groups: Vec<&'a TestGroup>,
    /// For each test but the random ones, the index of its group in `groups`.
    group_of_test: Vec<usize>,
    /// For each test but the random ones, the index of its row in a report.
    row_of_test: Vec<usize>,
    /// For each group, whether it can no longer earn anything.
    is_group_lost: Vec<bool>,
    /// The tests on which the program has hit a limit.
    limit_hits: Vec<usize>,
    has_passed: bool,
    /// Whether some failure was more than a near miss. The coach is told of a near miss only if
    /// nothing else is wrong, so the remaining tests have to be run to find that out.
    has_failed_plainly: bool,
    /// How many tests have failed.
    pub count: usize,
    /// Whether tests were left out because of [`MAX_LIMIT_HITS`].
    pub gave_up: bool,
}

impl<'a> Failures<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let groups = plan.tests.all_groups();
        Failures {
            plan,
            group_of_test: repeat_indices(groups.iter().map(|group| group.tests.len())),
            row_of_test: repeat_indices(plan.tests.rows().iter().map(|row| row.tests.len())),
            is_group_lost: vec![false; groups.len()],
            groups,
            limit_hits: Vec::new(),
            has_passed: false,
            has_failed_plainly: false,
            count: 0,
            gave_up: false,
        }
    }

    /// Notes how the test at `index` went, and marks the later tests that need not run.
    pub fn add(&mut self, index: usize, outcome: &Outcome, is_left_out: &mut [bool]) {
        let next = index + 1;
        if outcome.failed() {
            self.record_failure(index, outcome);
            if self.count == 1 && !self.plan.always_stress {
                let first_random_test = self.group_of_test.len();
                is_left_out[first_random_test.max(next)..].fill(true);
            }
            if self.plan.effort != Effort::EveryTest && self.limit_hits.len() >= MAX_LIMIT_HITS {
                self.give_up_from(next, is_left_out);
            }
        } else {
            self.has_passed = true;
        }
        if self.plan.effort == Effort::ForGrading && self.has_passed && self.has_failed_plainly {
            for (later, test) in self.plan.tests.all_tests().into_iter().enumerate().skip(next) {
                is_left_out[later] |= test.is_generated && !self.may_add_a_point(later);
            }
        }
    }

    fn record_failure(&mut self, index: usize, outcome: &Outcome) {
        self.count += 1;
        let is_near_miss =
            matches!(outcome.note, Some(Note::Rounding | Note::FewDigits | Note::LetterCase));
        self.has_failed_plainly |= !is_near_miss;
        if outcome.hit_a_limit() {
            self.limit_hits.push(index);
        }
        if let Some(&group) = self.group_of_test.get(index)
            && !outcome.earns_something()
            && score::is_all_or_nothing(self.groups[group])
        {
            self.is_group_lost[group] = true;
        }
    }

    /// Leaves out each test from `first` on that cannot add a point.
    fn give_up_from(&mut self, first: usize, is_left_out: &mut [bool]) {
        for (index, is_left_out) in is_left_out.iter_mut().enumerate().skip(first) {
            if !*is_left_out && !self.may_add_a_point(index) {
                *is_left_out = true;
                self.gave_up = true;
            }
        }
    }

    fn may_add_a_point(&self, index: usize) -> bool {
        let Some(&group) = self.group_of_test.get(index) else { return false };
        if self.plan.tests.scoring.points.is_none() || self.is_group_lost[group] {
            return false;
        }
        match self.plan.effort {
            Effort::Quick => self.limit_hits_in_row(self.row_of_test[index]) < MAX_LIMIT_HITS,
            Effort::ForGrading => !self.is_blocked(group),
            Effort::EveryPoint | Effort::EveryTest => true,
        }
    }

    fn limit_hits_in_row(&self, row: usize) -> usize {
        self.limit_hits.iter().filter(|&&test| self.row_of_test.get(test) == Some(&row)).count()
    }

    /// Whether this group needs a lost group, directly or through others.
    fn is_blocked(&self, group: usize) -> bool {
        let needs = &self.groups[group].scoring.needs;
        (0..group).any(|earlier| {
            needs.contains(&self.groups[earlier].name)
                && (self.is_group_lost[earlier] || self.is_blocked(earlier))
        })
    }
}

/// Repeats each index as often as its count says: the counts 2, 0, 1 give `[0, 0, 2]`.
fn repeat_indices(counts: impl Iterator<Item = usize>) -> Vec<usize> {
    counts.enumerate().flat_map(|(index, count)| iter::repeat_n(index, count)).collect()
}
