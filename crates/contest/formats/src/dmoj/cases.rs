//! Turns the cases and the batches of `init.yml` into groups of tests.
//!
//! A case inherits each key from its batch, and then from the root. `levels` holds those settings,
//! starting with the case's own.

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
    archive: &'a Folder,
    init: &'a Yaml,
    groups: Vec<TestGroup<PlannedTest>>,
    /// The `checker` setting of the cases so far. We support only one checker for all of them.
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
        for item in pretests {
            // DMOJ takes the points away from a pretest that stands alone, but not from a batch.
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

    /// A batch is a subtask, named by its number among the batches.
    fn add_batch(&mut self, batch: &'a Yaml, cases: &'a [Yaml]) -> Result<()> {
        refuse_unknown_keys(batch, CASE_KEYS)?;
        let mut tests = Vec::new();
        for case in cases {
            tests.push(self.read_scored_test(&[case, batch, self.init])?);
        }
        let number = 1 + self.groups.iter().filter(|group| is_subtask(group)).count();
        let min_points = tests.iter().map(|test| test.points).reduce(f64::min);
        let points = min_points.ok_or_else(|| invalid("batched"))?;
        // The tests are put in afterwards, so that each keeps its own points.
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

    /// Consecutive cases of one kind make one group. A later run of the same kind gets a number, as
    /// in `tests 2`.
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

    fn read_scored_test(&mut self, levels: &[&'a Yaml]) -> Result<PlannedTest> {
        let test = self.read_test(levels)?;
        let points = inherited_number(levels, "points")?.unwrap_or(1.0);
        Ok(Test { points, ..test })
    }

    /// Reads all of a case but its points.
    fn read_test(&mut self, levels: &[&'a Yaml]) -> Result<PlannedTest> {
        refuse_unknown_keys(levels[0], CASE_KEYS)?;
        let checker = inherited(levels, "checker");
        let shared_checker = *self.shared_checker.get_or_insert(checker);
        ensure!(checker == shared_checker, unsupported("checker (test_cases)"));
        let has_root_limit =
            *inherited(levels, "output_limit_length") == self.init["output_limit_length"];
        ensure!(has_root_limit, unsupported("output_limit_length (test_cases)"));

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

    /// The file that `key` names, if it is set. A loose file wins over one in the archive.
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

/// An input or an answer that a case does not name is empty.
fn contents(file: Option<&Entry>) -> Data {
    match file {
        Some(file) => Data::WholeLines(file.clone()),
        None => Data::from(""),
    }
}

/// A failure that costs no points makes DMOJ skip all that follows. So each group needs the earlier
/// groups that have no points. One that may itself be skipped for its dependencies is only a gate.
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
