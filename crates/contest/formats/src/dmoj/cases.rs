//! Converts the cases (tests) and batches (subtasks) of DMOJ's `init.yml` to groups of tests.
//!
//! A case inherits each key from its batch, and then from the root of the file. A parameter called
//! `levels` lists those settings in that order, starting with the case's own.

use anyhow::{Context, Result, ensure};
use contest_files::{Data, Entry, Folder};
use contest_problem::{GroupName, Input, PlannedTest, Test, TestGroup, TestKind};
use yaml_rust2::Yaml;

use crate::settings::{invalid, is_subtask, unsupported};
use crate::yaml::{inherited, inherited_number, is_set, refuse_unknown_keys, words};

/// The keys that a case or a batch may have.
pub const CASE_KEYS: &str = "batched dependencies in out points checker output_limit_length output_prefix_length wall_time_factor";

/// Collects the groups of a problem, one item of `test_cases` at a time.
pub struct CaseReader<'a> {
    folder: &'a Folder,
    /// The archive of tests that `init.yml` names. It is empty if there is none.
    archive: &'a Folder,
    /// The root of `init.yml`.
    init: &'a Yaml,
    groups: Vec<TestGroup<PlannedTest>>,
    /// The `checker` setting of the first case. Every later case must have the same setting,
    /// because we support only one checker for a problem.
    shared_checker: Option<&'a Yaml>,
}

impl<'a> CaseReader<'a> {
    pub fn new(folder: &'a Folder, archive: &'a Folder, init: &'a Yaml) -> Self {
        CaseReader { folder, archive, init, groups: Vec::new(), shared_checker: None }
    }

    /// Adds the items of `pretest_test_cases`, which DMOJ runs first.
    pub fn add_pretests(&mut self) -> Result<()> {
        let init = self.init;
        let Yaml::Array(pretests) = &init["pretest_test_cases"] else { return Ok(()) };
        // DMOJ gives no points for a single pretest, but a batch of pretests keeps its points.
        for item in pretests {
            if let Yaml::Array(cases) = &item["batched"] {
                self.add_batch(item, cases)?;
            } else {
                let test = self.read_test(&[item, init])?;
                self.add_unbatched(Test { points: 0.0, ..test });
            }
        }
        Ok(())
    }

    /// Adds the items of `test_cases`. Each is a batch or a single case.
    pub fn add_cases(&mut self, items: &'a [Yaml]) -> Result<()> {
        for item in items {
            if let Yaml::Array(cases) = &item["batched"] {
                self.add_batch(item, cases)?;
            } else {
                let test = self.read_scored_test(&[item, self.init])?;
                self.add_unbatched(test);
            }
        }
        Ok(())
    }

    /// The `checker` setting that applies to every case.
    pub fn checker_setting(&self) -> &'a Yaml {
        self.shared_checker.unwrap_or(&self.init["checker"])
    }

    pub fn into_root_group(mut self) -> TestGroup<PlannedTest> {
        depend_on_zero_point_groups(&mut self.groups);
        TestGroup::sum_of(self.groups)
    }

    /// Adds `batch` as a subtask. Its name is its number among the batches, which counts from 1.
    fn add_batch(&mut self, batch: &'a Yaml, cases: &'a [Yaml]) -> Result<()> {
        refuse_unknown_keys(batch, CASE_KEYS)?;
        let mut tests = Vec::new();
        for case in cases {
            tests.push(self.read_scored_test(&[case, batch, self.init])?);
        }
        let number = 1 + self.groups.iter().filter(|group| is_subtask(group)).count();
        let min_points = tests.iter().map(|test| test.points).reduce(f64::min);
        let points = min_points.ok_or_else(|| invalid("batched"))?;
        // `TestGroup::subtask` would overwrite each test's points, so we add the tests afterwards.
        let mut group =
            TestGroup::subtask(GroupName::Named(number.to_string()), points, Vec::new());
        group.tests = tests;
        for dependency in words(&batch["dependencies"]) {
            let is_earlier =
                dependency.parse().is_ok_and(|need: usize| (1..number).contains(&need));
            ensure!(is_earlier, invalid("dependencies"));
            group.scoring.needs.push(GroupName::Named(dependency));
        }
        self.groups.push(group);
        Ok(())
    }

    /// Adds a test that is in no batch. There are three kinds of such tests: scored tests, samples
    /// and pretests.
    ///
    /// Consecutive tests of the same kind form one group. If a kind recurs later, the new group's
    /// name gets a number, as in `tests 2`.
    fn add_unbatched(&mut self, test: PlannedTest) {
        let kind = if test.points > 0.0 {
            GroupName::Tests
        } else if test.is_sample() {
            GroupName::Samples
        } else {
            GroupName::Named("pretests".into())
        };
        let is_same_kind =
            |group: &TestGroup<PlannedTest>| group.name.to_string().starts_with(&kind.to_string());
        // If the last group is of this kind, it is rebuilt with one more test.
        let mut tests = match self.groups.pop_if(|last| is_same_kind(last)) {
            Some(last) => last.tests,
            None => Vec::new(),
        };
        tests.push(test);
        let name = match self.groups.iter().filter(|group| is_same_kind(group)).count() {
            0 => kind,
            earlier_runs => GroupName::Named(format!("{kind} {}", earlier_runs + 1)),
        };
        self.groups.push(TestGroup::test_by_test(name, tests));
    }

    /// Reads a case with its points, which default to 1.
    fn read_scored_test(&mut self, levels: &[&'a Yaml]) -> Result<PlannedTest> {
        let test = self.read_test(levels)?;
        let points = inherited_number(levels, "points")?.unwrap_or(1.0);
        Ok(Test { points, ..test })
    }

    /// Reads a case, except for its points.
    fn read_test(&mut self, levels: &[&'a Yaml]) -> Result<PlannedTest> {
        refuse_unknown_keys(levels[0], CASE_KEYS)?;
        let checker = inherited(levels, "checker");
        let shared_checker = *self.shared_checker.get_or_insert(checker);
        ensure!(checker == shared_checker, unsupported("checker (test_cases)"));
        let uses_root_output_limit =
            *inherited(levels, "output_limit_length") == self.init["output_limit_length"];
        ensure!(uses_root_output_limit, unsupported("output_limit_length (test_cases)"));

        let input = self.find_file(levels, "in")?;
        let answer = self.find_file(levels, "out")?;
        let named_file = input.or(answer).ok_or_else(|| invalid("test_cases"))?;
        let name = named_file.name().trim_end_matches(".in");
        // DMOJ has no samples. Our own packages mark them by this prefix.
        let (kind, name) = match name.strip_prefix("samples-") {
            Some(name) => (TestKind::Sample, name),
            None => (TestKind::Secret, name),
        };
        Ok(Test::of(kind, name, Input::Given(contents(input)), Some(contents(answer))))
    }

    /// Returns the file that the setting `key` names, if it is set. Looks in the problem's folder
    /// first, and then in the archive.
    fn find_file(&self, levels: &[&Yaml], key: &str) -> Result<Option<&'a Entry>> {
        let value = inherited(levels, key);
        if !is_set(value) {
            return Ok(None);
        }
        let path = words(value).join(" ");
        let file = self.folder.find(&path).or(self.archive.find(&path));
        let file = file.with_context(|| tr!("no-such-file", file = path))?;
        file.check_readable()?;
        Ok(Some(file))
    }
}

/// Returns the contents of `file`. If the case names no file, the contents are empty.
fn contents(file: Option<&Entry>) -> Data {
    match file {
        Some(file) => Data::WholeLines(file.clone()),
        None => Data::from(""),
    }
}

/// Imitates a rule of DMOJ: when a test worth no points fails, DMOJ skips all later tests.
///
/// So we make each group depend on the earlier zero-point groups. Normally such a group goes into
/// `needs`, the groups that must pass. But if it has dependencies of its own, DMOJ may skip it, and
/// a skipped group stops nothing. It then goes into `gates`, which block a later group only if they
/// run and fail.
fn depend_on_zero_point_groups(groups: &mut [TestGroup<PlannedTest>]) {
    let mut always_run = Vec::new();
    let mut gates = Vec::new();
    for group in groups {
        let may_be_skipped = !group.scoring.needs.is_empty();
        group.scoring.needs.extend_from_slice(&always_run);
        group.scoring.gates.clone_from(&gates);
        if group.scoring.points != Some(0.0) {
            continue;
        }
        if may_be_skipped {
            gates.push(group.name.clone());
        } else {
            always_run.push(group.name.clone());
        }
    }
}
