//! Groups of tests, and the rules by which their points add up.
//!
//! Groups form a tree. The *parts* of a group are its own tests and its direct subgroups.

use std::fmt;

use contest_texts::Texts;
use serde::{Deserialize, Serialize};

use crate::jury_program::JuryProgram;
use crate::shape::Shape;
use crate::test::Test;

/// Tests that are scored together. All the tests of a problem form one root group.
#[derive(Clone, Debug)]
pub struct TestGroup<T = Test> {
    /// The name by which reports and other groups refer to this one.
    pub name: GroupName,
    /// The group's own tests, which are run before the subgroups.
    pub tests: Vec<T>,
    /// The groups within this one, in the order that they are run.
    pub subgroups: Vec<TestGroup<T>>,
    /// How the group earns its points.
    pub scoring: Scoring,
}

/// The name of a group. An imported problem may give a group any name, even `samples`, so the
/// built-in names are separate variants from `Named`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum GroupName {
    /// An unnamed group, such as the root. A report shows each of its subgroups as a separate row.
    #[default]
    Tests,
    /// The tests that the statement shows.
    Samples,
    /// The tests of a stress run.
    Random,
    /// A name that the problem's author chose.
    Named(String),
}

impl GroupName {
    /// The name in the language of `texts`, or the untranslated name if there is no translation.
    pub fn in_words(&self, texts: &Texts) -> String {
        let key = match self {
            GroupName::Tests => "group-kind-tests".into(),
            GroupName::Samples => "group-kind-samples".into(),
            GroupName::Random => "group-kind-random".into(),
            GroupName::Named(name) => format!("group-name-{name}"),
        };
        if texts.has(&key) { say!(texts, key) } else { self.to_string() }
    }
}

impl fmt::Display for GroupName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            GroupName::Tests => "tests",
            GroupName::Samples => "samples",
            GroupName::Random => "stress",
            GroupName::Named(name) => name,
        })
    }
}

/// How a group earns its points, and how its tests are generated.
#[derive(Clone, Debug, Default)]
pub struct Scoring {
    /// The group's maximum score. With `None` the group is not scored.
    pub points: Option<f64>,
    /// How the points of the group's parts are combined.
    pub rule: Rule,
    /// Which parts must pass for the group to earn anything.
    pub acceptance: Acceptance,
    /// Whether the parts after the first one that fails are left out of the score.
    pub stops_at_failure: bool,
    /// The group earns nothing unless every test of these groups passes.
    pub needs: Vec<GroupName>,
    /// Whether partial points in a `needs` group only cap this group instead of zeroing it. If the
    /// worst test of a needed group earns half of its points, this group can earn up to half.
    pub is_capped_by_needs: bool,
    /// The group earns nothing if one of these groups fails. Unlike with `needs`, a listed group
    /// that was skipped because of its own dependencies does not block this group.
    pub gates: Vec<GroupName>,
    /// The group's points are rounded to this many decimal places.
    pub decimals: Option<i32>,
    /// The subtask's tighter limits: each is a variable of the problem's [`Shape`] (its description
    /// of the input), and that variable's upper bound in this group.
    pub upper_bounds: Vec<(String, i64)>,
    /// A shape that replaces the problem's when this group's tests are generated.
    pub shape: Option<Shape>,
    /// A generator that replaces the problem's for this group.
    pub generator: Option<JuryProgram>,
    /// A sentence for the statement, in Markdown.
    pub about: Option<String>,
}

/// How a group's points are computed from the points of its parts (its tests and subgroups).
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Rule {
    /// The points of all the parts are added.
    #[default]
    Sum,
    /// The mean of the points of the parts.
    Mean,
    /// The points of the worst part, as in a subtask.
    Min,
    /// The points of the best part.
    Max,
    /// The group's maximum score, multiplied by the fraction of its points that each test earned.
    Product,
    /// The problem's scorer (a jury program) computes the points, and gets these arguments.
    Scorer(Vec<String>),
}

impl Rule {
    /// Combines the points of a group's parts. `Product` and `Scorer` cannot be computed from
    /// `part_points` alone, so for them this returns the sum.
    pub fn combine(&self, part_points: &[f64]) -> f64 {
        let parts = part_points.iter().copied();
        match self {
            Rule::Mean => parts.clone().sum::<f64>() / parts.len().max(1) as f64,
            Rule::Min => parts.reduce(f64::min).unwrap_or(0.0),
            Rule::Max => parts.fold(0.0, f64::max),
            Rule::Sum | Rule::Product | Rule::Scorer(_) => parts.sum(),
        }
    }
}

/// Which of a group's parts must pass for the group to earn anything.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Acceptance {
    /// Every part must pass.
    Every,
    /// Every part but the last must pass. The last part's points count even if it fails.
    AllButLast,
    /// At least one part must pass.
    Any,
    /// No part has to pass.
    #[default]
    Always,
}

/// One row of a report: either a named group with all its subgroups, or tests that are in no named
/// group.
pub struct ReportRow<'a, T> {
    /// The name of the group that the tests are in.
    pub name: &'a GroupName,
    /// The tests, in the order that they are run.
    pub tests: Vec<&'a T>,
    /// The index in [`TestGroup::all_groups`] of the group that has exactly these tests, if there
    /// is one.
    pub group: Option<usize>,
}

impl<T> Default for TestGroup<T> {
    fn default() -> Self {
        TestGroup::unscored(GroupName::Tests, Vec::new())
    }
}

impl<I, A> TestGroup<Test<I, A>> {
    /// A group in which each test earns its own points.
    pub fn test_by_test(name: GroupName, tests: Vec<Test<I, A>>) -> Self {
        let mut group = TestGroup::unscored(name, tests);
        group.scoring.points = Some(rounded(group.tests.iter().map(|test| test.points).sum()));
        group
    }

    /// A subtask. It earns the points of its worst test, which is all of `points` if every test
    /// passes.
    pub fn subtask(name: GroupName, points: f64, mut tests: Vec<Test<I, A>>) -> Self {
        for test in &mut tests {
            test.points = points;
        }
        let scoring = Scoring { points: Some(points), rule: Rule::Min, ..Scoring::default() };
        TestGroup { scoring, ..TestGroup::unscored(name, tests) }
    }
}

impl<T> TestGroup<T> {
    /// A group that carries no points.
    pub fn unscored(name: GroupName, tests: Vec<T>) -> Self {
        TestGroup { name, tests, subgroups: Vec::new(), scoring: Scoring::default() }
    }

    /// An unnamed group that earns the sum of `subgroups`. Subgroups without tests are dropped. The
    /// new group is unscored if the subgroups have no points.
    pub fn sum_of(mut subgroups: Vec<Self>) -> Self {
        subgroups.retain(|group| !group.all_tests().is_empty());
        let points = rounded(subgroups.iter().filter_map(|group| group.scoring.points).sum());
        let points = if points > 0.0 { Some(points) } else { None };
        let scoring = Scoring { points, ..Scoring::default() };
        TestGroup { subgroups, scoring, ..TestGroup::default() }
    }

    /// This group and all below it, in the order that their tests are run.
    pub fn all_groups(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.subgroups.iter().flat_map(TestGroup::all_groups)).collect()
    }

    /// Calls `change` with each group, in the order of [`TestGroup::all_groups`].
    pub fn change_groups(&mut self, change: &mut impl FnMut(&mut Self)) {
        change(self);
        for group in &mut self.subgroups {
            group.change_groups(change);
        }
    }

    /// The tests of this group and of all below it, in the order that they are run.
    pub fn all_tests(&self) -> Vec<&T> {
        self.all_groups().into_iter().flat_map(|group| &group.tests).collect()
    }

    /// Like [`TestGroup::all_tests`], for changing the tests.
    pub fn all_tests_mut(&mut self) -> Vec<&mut T> {
        let below = self.subgroups.iter_mut().flat_map(TestGroup::all_tests_mut);
        self.tests.iter_mut().chain(below).collect()
    }

    /// The rows of a report. Every test is in exactly one row, and the tests keep their order.
    pub fn rows(&self) -> Vec<ReportRow<'_, T>> {
        let groups = self.all_groups();
        let mut rows = Vec::new();
        let mut index = 0;
        while let Some(group) = groups.get(index) {
            let name = &group.name;
            if *name == GroupName::Tests && !group.subgroups.is_empty() {
                rows.push(ReportRow { name, tests: group.tests.iter().collect(), group: None });
                index += 1;
            } else {
                rows.push(ReportRow { name, tests: group.all_tests(), group: Some(index) });
                // The row includes the subgroups, so skip them.
                index += group.all_groups().len();
            }
        }
        rows.retain(|row| !row.tests.is_empty());
        rows
    }

    /// Calls `replace` on each test in order, and keeps the results. A `None` drops the test.
    pub fn map<U>(self, replace: &mut impl FnMut(T) -> Option<U>) -> TestGroup<U> {
        let tests = self.tests.into_iter().filter_map(&mut *replace).collect();
        let subgroups = self.subgroups.into_iter().map(|group| group.map(replace)).collect();
        TestGroup { name: self.name, tests, subgroups, scoring: self.scoring }
    }
}

/// Scores that differ by less than this count as equal, since a checker prints 100/3 as 33.3333.
pub const SLACK: f64 = 1e-4;

/// Rounds `points` to six decimal places, so that three thirds of 100 add up to 100.
pub fn rounded(points: f64) -> f64 {
    // Adding zero turns the -0 of an empty sum into 0.
    (points * 1e6).round() / 1e6 + 0.0
}
