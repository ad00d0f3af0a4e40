//! Groups of tests, and the ways that their points add up.

use std::fmt;

use contest_texts::Texts;
use serde::{Deserialize, Serialize};

use crate::jury_program::JuryProgram;
use crate::shape::Shape;
use crate::test::Test;

/// Tests that are scored together. A problem's tests are one group, which holds the others.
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

/// The name of a group. A package may call a group anything, even `samples`, so its names are kept
/// apart from ours.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum GroupName {
    /// The group has no name. Its subgroups are shown one by one.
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
    /// The translated name, or the plain name if there is no text for it.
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
    /// Whether the group still earns up to the same share when a group in `needs` earns only part
    /// of its points.
    pub is_capped_by_needs: bool,
    /// The group earns nothing if one of these groups fails. One that was skipped because of its
    /// own `needs` does not count.
    pub gates: Vec<GroupName>,
    /// The group's points are rounded to this many decimal places.
    pub decimals: Option<i32>,
    /// The smaller limits that the group's tests keep to, by the names in the problem's shape.
    pub upper_bounds: Vec<(String, i64)>,
    /// A shape that replaces the problem's when this group's tests are generated.
    pub shape: Option<Shape>,
    /// A generator that replaces the problem's for this group.
    pub generator: Option<JuryProgram>,
    /// A sentence for the statement, in Markdown.
    pub about: Option<String>,
}

/// How a group's points follow from those of its parts, which are its tests and subgroups.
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
    /// The group's points, times the share that each test earned.
    Product,
    /// The problem's scorer decides, and gets these arguments.
    Scorer(Vec<String>),
}

impl Rule {
    /// The points of a group whose `parts` have these points. `Product` and `Scorer` need to know
    /// more, and give the sum here.
    pub fn combine(&self, parts: &[f64]) -> f64 {
        let parts = parts.iter().copied();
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
    /// The last part may fail, and still bring the points that it got.
    AllButLast,
    /// At least one part must pass.
    Any,
    /// No part has to pass.
    #[default]
    Always,
}

/// One line of a report: a named group with all that is below it, or tests in no such group.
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

    /// A subtask, which earns what its worst test does: all of `points` if every test passes.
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

    /// A group that earns the sum of `subgroups`, of which the empty ones are dropped. It is scored
    /// only if they have any points.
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

    /// The lines of a report. Every test is in exactly one, and the tests keep their order.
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
                index += group.all_groups().len();
            }
        }
        rows.retain(|row| !row.tests.is_empty());
        rows
    }

    /// Replaces each test by what `replace` gives, which is called in the order of the tests.
    /// `None` leaves a test out.
    pub fn map<U>(self, replace: &mut impl FnMut(T) -> Option<U>) -> TestGroup<U> {
        let tests = self.tests.into_iter().filter_map(&mut *replace).collect();
        let subgroups = self.subgroups.into_iter().map(|group| group.map(replace)).collect();
        TestGroup { name: self.name, tests, subgroups, scoring: self.scoring }
    }
}

/// Points that differ by less than this are the same, since a checker prints 100/3 as 33.3333.
pub const SLACK: f64 = 1e-4;

/// Points to six decimal places, so that three thirds of 100 make 100.
pub fn rounded(points: f64) -> f64 {
    // Adding zero turns the -0 of an empty sum into 0.
    (points * 1e6).round() / 1e6 + 0.0
}
