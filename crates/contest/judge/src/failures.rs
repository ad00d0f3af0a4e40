//! Decides which tests are still worth running after a program has failed some.

use std::iter;

use contest_problem::TestGroup;

use crate::outcome::{Note, Outcome};
use crate::plan::{Effort, Plan};
use crate::score;

/// Once this many runs have exceeded a limit (such as the time limit), the tests that cannot add a
/// point are skipped, because such runs are slow.
const MAX_LIMIT_HITS: usize = 3;

/// The failures of one program so far.
///
/// A test index counts through `plan.tests.all_tests()`, and then on through `plan.random_tests`,
/// which are in no group and carry no points.
pub struct Failures<'a> {
    plan: &'a Plan<'a>,
    groups: Vec<&'a TestGroup>,
    /// Maps a test index to an index in `groups`. Random tests have no entry.
    group_of_test: Vec<usize>,
    /// Maps a test index to an index in `plan.tests.rows()`. A row is one line of the report: a
    /// named group with its subgroups. Random tests have no entry.
    row_of_test: Vec<usize>,
    /// Whether each group is certain to score zero, indexed like `groups`.
    is_group_lost: Vec<bool>,
    /// The indices of the tests on which the program exceeded a limit.
    limit_hit_indices: Vec<usize>,
    has_passed_a_test: bool,
    /// Whether some failure was worse than a near miss (wrong rounding or letter case). The coach
    /// who grades the class is told of a near miss only if nothing else is wrong, so a near miss
    /// alone must not stop the generated tests.
    has_failed_plainly: bool,
    /// How many tests have failed.
    pub count: usize,
    /// Whether tests were skipped because of [`MAX_LIMIT_HITS`].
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
            limit_hit_indices: Vec::new(),
            has_passed_a_test: false,
            has_failed_plainly: false,
            count: 0,
            gave_up: false,
        }
    }

    /// Records the `outcome` of the test at `index`. Sets the flags in `is_skipped`, which has one
    /// for each test index, for the later tests that are no longer worth running.
    pub fn add(&mut self, index: usize, outcome: &Outcome, is_skipped: &mut [bool]) {
        let next = index + 1;
        if outcome.failed() {
            self.record_failure(index, outcome);
            // Random tests serve only to find a failure, so the first failure makes them
            // unnecessary.
            if self.count == 1 && !self.plan.always_stress {
                let first_random_test = self.group_of_test.len();
                is_skipped[first_random_test.max(next)..].fill(true);
            }
            if self.plan.effort != Effort::EveryTest
                && self.limit_hit_indices.len() >= MAX_LIMIT_HITS
            {
                self.give_up_from(next, is_skipped);
            }
        } else {
            self.has_passed_a_test = true;
        }
        // The program is now known to be partly right, so a generated test matters only for its
        // points.
        if self.plan.effort == Effort::ForGrading
            && self.has_passed_a_test
            && self.has_failed_plainly
        {
            for (later, test) in self.plan.tests.all_tests().into_iter().enumerate().skip(next) {
                is_skipped[later] |= test.is_generated && !self.may_add_a_point(later);
            }
        }
    }

    fn record_failure(&mut self, index: usize, outcome: &Outcome) {
        self.count += 1;
        let is_near_miss =
            matches!(outcome.note, Some(Note::Rounding | Note::FewDigits | Note::LetterCase));
        self.has_failed_plainly |= !is_near_miss;
        if outcome.hit_a_limit() {
            self.limit_hit_indices.push(index);
        }
        if let Some(&group) = self.group_of_test.get(index)
            && !outcome.earns_something()
            && score::is_all_or_nothing(self.groups[group])
        {
            self.is_group_lost[group] = true;
        }
    }

    /// Skips each test that cannot add a point, from the index `first` on.
    fn give_up_from(&mut self, first: usize, is_skipped: &mut [bool]) {
        for (index, is_skipped) in is_skipped.iter_mut().enumerate().skip(first) {
            if !*is_skipped && !self.may_add_a_point(index) {
                *is_skipped = true;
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
        self.limit_hit_indices
            .iter()
            .filter(|&&test| self.row_of_test.get(test) == Some(&row))
            .count()
    }

    /// Whether the group at index `group` depends, directly or indirectly, on a group that is
    /// certain to score zero.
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
