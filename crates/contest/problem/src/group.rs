//! Groups of tests, and the ways that their points add up.

use crate::test::Test;

/// Tests that are scored together. A problem's tests are one group, which holds the others.
#[derive(Clone, Debug, Default)]
pub struct TestGroup {
    /// A group that only gathers other groups has none.
    pub name: String,
    /// They are run before the subgroups.
    pub tests: Vec<Test>,
    pub subgroups: Vec<TestGroup>,
    /// The most that it can earn. A group with `None` does not score.
    pub points: Option<f64>,
    pub rule: Rule,
    pub acceptance: Acceptance,
    /// Whether the parts after the first one that fails are left out of its score.
    pub stops_at_failure: bool,
    /// It earns nothing unless every test of the groups with these names passes.
    pub needs: Vec<String>,
}

/// How a group's points follow from those of its parts, which are its tests and subgroups.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Rule {
    #[default]
    Sum,
    Mean,
    Least,
    Greatest,
    /// The group's points, times the share that each test earned.
    Product,
    /// The problem's grader decides, and gets these arguments.
    Grader(Vec<String>),
}

impl Rule {
    /// The points of a group whose parts have these. For a rule that needs more than the points
    /// of the parts, it is their sum.
    pub fn combine(&self, parts: &[f64]) -> f64 {
        let parts = parts.iter().copied();
        match self {
            Rule::Mean => parts.clone().sum::<f64>() / parts.len().max(1) as f64,
            Rule::Least => parts.reduce(f64::min).unwrap_or(0.0),
            Rule::Greatest => parts.fold(0.0, f64::max),
            _ => parts.sum(),
        }
    }
}

/// Which of a group's parts must pass for the group to earn anything.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Acceptance {
    Every,
    Any,
    #[default]
    Always,
}

impl TestGroup {
    /// A group that carries no points.
    pub fn unscored(name: &str, mut tests: Vec<Test>) -> TestGroup {
        tests.iter_mut().for_each(|test| test.group = name.into());
        TestGroup { name: name.into(), tests, ..TestGroup::default() }
    }

    /// A group in which each test earns its own points.
    pub fn test_by_test(name: &str, tests: Vec<Test>) -> TestGroup {
        let points = Some(rounded(tests.iter().map(|test| test.points).sum()));
        TestGroup { points, ..TestGroup::unscored(name, tests) }
    }

    /// A subtask, which earns what its worst test does: all of `points` if every test passes.
    pub fn subtask(name: &str, points: f64, mut tests: Vec<Test>) -> TestGroup {
        tests.iter_mut().for_each(|test| test.points = points);
        TestGroup { points: Some(points), rule: Rule::Least, ..TestGroup::unscored(name, tests) }
    }

    /// A group that earns the sum of `subgroups`. It scores if they have any points.
    pub fn sum_of(mut subgroups: Vec<TestGroup>) -> TestGroup {
        subgroups.retain(|group| !group.all_tests().is_empty());
        let points = rounded(subgroups.iter().filter_map(|group| group.points).sum());
        TestGroup { points: (points > 0.0).then_some(points), subgroups, ..TestGroup::default() }
    }

    /// Tests with no points, with one group for each run of them that names the same group.
    pub fn by_name(tests: &[Test]) -> Vec<TestGroup> {
        let runs = tests.chunk_by(|a, b| a.group == b.group);
        runs.map(|run| TestGroup::unscored(&run[0].group, run.to_vec())).collect()
    }

    /// This group and all below it, in the order that their tests are run.
    pub fn all_groups(&self) -> Vec<&TestGroup> {
        [self].into_iter().chain(self.subgroups.iter().flat_map(TestGroup::all_groups)).collect()
    }

    pub fn all_tests(&self) -> Vec<&Test> {
        self.all_groups().into_iter().flat_map(|group| &group.tests).collect()
    }

    pub fn all_tests_mut(&mut self) -> Vec<&mut Test> {
        let below = self.subgroups.iter_mut().flat_map(TestGroup::all_tests_mut);
        self.tests.iter_mut().chain(below).collect()
    }
}

/// Points to six decimal places, so that three thirds of 100 make 100.
pub fn rounded(points: f64) -> f64 {
    // Adding zero turns the -0 of an empty sum into 0.
    (points * 1e6).round() / 1e6 + 0.0
}
