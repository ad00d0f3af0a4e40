//! Which tests to run, and which of them are still worth running after a failure.

use contest_problem::{Test, TestGroup};

use crate::outcome::{Note, Outcome};
use crate::score;

/// After this many runs that hit a limit, tests that cannot add a point are left out.
const MAX_AT_A_LIMIT: usize = 3;

pub struct Plan<'a> {
    /// The problem's tests, or some of them.
    pub tests: &'a TestGroup,
    /// They are run after those, and carry no points.
    pub random_tests: &'a [Test],
    pub effort: Effort,
    /// Whether to run the random tests even when the verdict is known.
    pub always_stress: bool,
    pub shows_progress: bool,
    /// Whether the program is one of the problem's own, whose failures need no witness.
    pub is_for_jury: bool,
}

impl<'a> Plan<'a> {
    /// For a mark: every test that could add a point, and no random ones.
    pub fn for_points(tests: &'a TestGroup) -> Plan<'a> {
        Plan {
            tests,
            random_tests: &[],
            effort: Effort::EveryPoint,
            always_stress: false,
            shows_progress: false,
            is_for_jury: false,
        }
    }
}

/// Which tests are still run when the program keeps hitting limits.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Those that could add a point, until three of their own group have hit a limit.
    Quick,
    /// All that could add a point.
    EveryPoint,
    /// The same. But once it has passed one test and failed another, a generated test is run only if it
    /// could add a point, whatever the failure was.
    ForAMark,
    EveryTest,
}

/// The failures so far.
pub struct Failures<'a> {
    plan: &'a Plan<'a>,
    groups: Vec<&'a TestGroup>,
    /// The index of each test's group, and of its row in a report. Random tests have neither.
    homes: Vec<usize>,
    rows: Vec<usize>,
    /// For each group, whether it can no longer earn anything.
    is_lost: Vec<bool>,
    /// The row of each run that has hit a limit.
    at_a_limit: Vec<Option<usize>>,
    has_passed: bool,
    /// A near miss does not count, since the coach is told of it only if nothing else is wrong.
    has_failed_plainly: bool,
    pub count: usize,
    /// Whether tests were left out because of those runs.
    pub gave_up: bool,
}

impl<'a> Failures<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let groups = plan.tests.all_groups();
        let homes = (0..groups.len()).flat_map(|at| vec![at; groups[at].tests.len()]).collect();
        let rows = plan.tests.rows();
        let rows = (0..rows.len()).flat_map(|at| vec![at; rows[at].tests.len()]).collect();
        let is_lost = vec![false; groups.len()];
        let at_a_limit = Vec::new();
        Failures {
            plan,
            groups,
            homes,
            rows,
            is_lost,
            at_a_limit,
            has_passed: false,
            has_failed_plainly: false,
            count: 0,
            gave_up: false,
        }
    }

    /// Notes how the test at `index` went, and marks the later ones that need not run.
    pub fn add(&mut self, index: usize, outcome: &Outcome, is_left_out: &mut [bool]) {
        if outcome.failed() {
            self.add_failure(index, outcome, is_left_out);
        } else {
            self.has_passed = true;
        }
        if self.plan.effort == Effort::ForAMark && self.has_passed && self.has_failed_plainly {
            for (later, test) in self.plan.tests.all_tests().into_iter().enumerate().skip(index + 1)
            {
                is_left_out[later] |= test.is_generated && !self.may_add_a_point(later);
            }
        }
    }

    fn add_failure(&mut self, index: usize, outcome: &Outcome, is_left_out: &mut [bool]) {
        self.count += 1;
        self.has_failed_plainly |=
            !matches!(outcome.note, Some(Note::Rounding | Note::FewDigits | Note::LetterCase));
        if outcome.hit_a_limit() {
            self.at_a_limit.push(self.rows.get(index).copied());
        }
        if let Some(&home) = self.homes.get(index) {
            self.is_lost[home] |= !outcome.pays() && score::is_all_or_nothing(self.groups[home]);
        }
        if self.count == 1 && !self.plan.always_stress {
            is_left_out[self.homes.len().max(index + 1)..].fill(true);
        }
        if self.plan.effort != Effort::EveryTest && self.at_a_limit.len() >= MAX_AT_A_LIMIT {
            for (later, is_left_out) in is_left_out.iter_mut().enumerate().skip(index + 1) {
                if !*is_left_out && !self.may_add_a_point(later) {
                    *is_left_out = true;
                    self.gave_up = true;
                }
            }
        }
    }

    fn may_add_a_point(&self, index: usize) -> bool {
        let Some(&home) = self.homes.get(index) else { return false };
        let in_its_row = self.at_a_limit.iter().filter(|&&row| row == Some(self.rows[index]));
        let is_hopeless = self.plan.effort == Effort::Quick && in_its_row.count() >= MAX_AT_A_LIMIT;
        let is_blocked = self.plan.effort == Effort::ForAMark && self.is_blocked(home);
        self.plan.tests.scoring.points.is_some()
            && !self.is_lost[home]
            && !is_hopeless
            && !is_blocked
    }

    /// Whether a group that it needs is lost.
    fn is_blocked(&self, group: usize) -> bool {
        let needs = &self.groups[group].scoring.needs;
        (0..group).any(|other| {
            needs.contains(&self.groups[other].name)
                && (self.is_lost[other] || self.is_blocked(other))
        })
    }
}
