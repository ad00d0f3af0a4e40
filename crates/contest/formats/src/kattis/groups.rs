//! Reads the folder `data` of a Kattis package into a tree of test groups.
//!
//! A group's `path` is relative to `data` and ends with `/`, as in `secret/easy/`. A group inherits
//! settings, so `levels` lists the settings of a group and of its ancestors, from the innermost to
//! the root. A [`Pair`] is a test's input file and answer file.

use std::collections::BTreeMap;

use anyhow::Result;
use contest_files::Folder;
use contest_problem::{GroupName, PlannedTest, Test, TestGroup, TestKind};
use yaml_rust2::Yaml;

use super::group_settings::{GroupSettingsFiles, group_name};
use super::{scoring, scoring_legacy};
use crate::pairs::{self, LoneInputs, Pair};
use crate::settings::last_component;
use crate::yaml::{self, inherited, words};

/// The path of the root group, which is `data` itself.
const ROOT_PATH: &str = "";
/// The points for a pass, if we have to express a pass-fail problem in points.
const POINTS_FOR_A_PASS: f64 = 100.0;

/// Reads the tests in `data`, with their groups and their scoring.
pub struct TestDataReader<'a> {
    pub data: &'a Folder,
    pub settings: GroupSettingsFiles<'a>,
    /// The arguments that the output validator gets on every test.
    pub checker_arguments: Vec<String>,
    /// Whether the problem gives points, and is not just passed or failed.
    pub is_scored: bool,
    /// Whether the output validator (the checker) reports each test's score.
    pub validator_gives_score: bool,
}

impl TestDataReader<'_> {
    /// Reads all the tests, and returns the root group.
    pub fn read(&self) -> Result<TestGroup<PlannedTest>> {
        let files = self.data.files().filter(|file| matches!(file.parts()[0], "sample" | "secret"));
        let root = self.read_group(ROOT_PATH, pairs::find(files, LoneInputs::Refuse)?, &[])?;
        // `read_group` has already applied legacy scoring. The newer scoring divides points from
        // the root down, so it needs the whole tree first.
        if self.is_scored && !self.settings.is_legacy {
            scoring::score_root(root, self.data, &self.settings)
        } else if !self.is_scored && self.ignores_samples()? {
            Ok(pass_by_secret_tests(&root))
        } else {
            Ok(root)
        }
    }

    /// Whether the package states its maximum score. A legacy package does so only if the root
    /// group has a finite `range`.
    pub fn states_max_score(&self) -> Result<bool> {
        if !self.settings.is_legacy {
            return Ok(true);
        }
        let root_settings = self.settings.of_group(ROOT_PATH)?;
        Ok(scoring_legacy::stated_max_score(&[&root_settings]).is_some())
    }

    fn ignores_samples(&self) -> Result<bool> {
        let flags = words(&self.settings.of_group(ROOT_PATH)?["grader_flags"]);
        Ok(flags.iter().any(|flag| flag == "ignore_sample"))
    }

    /// Builds the group at `path`. `pairs` holds all the tests below `path`, at any depth.
    fn read_group(
        &self,
        path: &str,
        pairs: Vec<Pair>,
        outer_levels: &[&Yaml],
    ) -> Result<TestGroup<PlannedTest>> {
        let settings = self.settings.of_group(path)?;
        let levels = [&[&settings], outer_levels].concat();
        let (direct_pairs, pairs_by_subgroup) = self.split_by_subgroup(path, pairs);
        let has_legacy_scoring = self.is_scored && self.settings.is_legacy;

        let mut group = TestGroup::unscored(group_name(path), Vec::new());
        let mut subgroups_by_path = BTreeMap::new();
        for pair in &direct_pairs {
            let test = self.read_test(pair, &levels)?;
            if has_legacy_scoring && !pairs_by_subgroup.is_empty() {
                // Kattis sorts a group's tests and subgroups together by name, but we run its tests
                // before its subgroups. To keep Kattis's order, we wrap the test in a subgroup.
                let subgroup =
                    scoring_legacy::single_test_group(group_name(&pair.name), test, &levels)?;
                subgroups_by_path.insert(pair.input.path.clone(), subgroup);
            } else {
                group.tests.push(test);
            }
        }
        for (subgroup_path, pairs) in pairs_by_subgroup {
            let subgroup = self.read_group(&subgroup_path, pairs, &levels)?;
            subgroups_by_path.insert(subgroup_path.trim_end_matches('/').into(), subgroup);
        }
        group.subgroups = subgroups_by_path.into_values().collect();
        if has_legacy_scoring {
            scoring_legacy::set_rules(&mut group, &levels, path == ROOT_PATH)?;
            scoring_legacy::set_max_score(&mut group, &levels, self.validator_gives_score);
        }
        Ok(group)
    }

    /// Splits `pairs` into the tests that lie directly in the group at `path`, and a map from each
    /// subgroup's path to that subgroup's tests.
    fn split_by_subgroup(
        &self,
        path: &str,
        pairs: Vec<Pair>,
    ) -> (Vec<Pair>, BTreeMap<String, Vec<Pair>>) {
        let mut direct = Vec::new();
        let mut by_subgroup: BTreeMap<String, Vec<Pair>> = BTreeMap::new();
        for pair in pairs {
            match self.subgroup_path(&pair, path) {
                Some(subgroup_path) => by_subgroup.entry(subgroup_path).or_default().push(pair),
                None => direct.push(pair),
            }
        }
        // Kattis runs tests in the byte order of their names. The order can affect the score,
        // because a group may stop at its first failure.
        if self.is_scored {
            direct.sort_by(|a, b| a.input.path.cmp(&b.input.path));
        }
        (direct, by_subgroup)
    }

    /// Returns the path of the direct subgroup of `path` that contains `pair`, or `None` if `pair`
    /// belongs to the group at `path` itself.
    fn subgroup_path(&self, pair: &Pair, path: &str) -> Option<String> {
        let (folder, _) = pair.input.path[path.len()..].split_once('/')?;
        let subgroup_path = format!("{path}{folder}/");
        // In a scored problem of the newer format, a subfolder is a group only if it has a settings
        // file.
        let needs_settings = self.is_scored && !self.settings.is_legacy && path != ROOT_PATH;
        if needs_settings && !self.settings.exist_for(&subgroup_path) {
            return None;
        }
        Some(subgroup_path)
    }

    fn read_test(&self, pair: &Pair, group_levels: &[&Yaml]) -> Result<PlannedTest> {
        let settings = self.settings.of_test(&pair.name)?;
        let levels = [&[&settings], group_levels].concat();
        let kind =
            if pair.name.starts_with("sample/") { TestKind::Sample } else { TestKind::Secret };
        let mut test = pair.to_test(kind, last_component(&pair.name))?;
        test.checker_arguments = self.checker_arguments.clone();
        for key in ["output_validator_flags", "output_validator_args"] {
            test.checker_arguments.extend(yaml::arguments(inherited(&levels, key)));
        }
        Ok(test)
    }
}

/// Regroups a pass-fail problem whose samples do not count.
///
/// Without points, we would require every test to pass, including the samples. So we put all the
/// secret tests in one subtask with points, and leave the samples unscored.
fn pass_by_secret_tests(root: &TestGroup<PlannedTest>) -> TestGroup<PlannedTest> {
    let (samples, secret) = root.all_tests().into_iter().cloned().partition(Test::is_sample);
    TestGroup::sum_of(vec![
        TestGroup::unscored(GroupName::Samples, samples),
        TestGroup::subtask(GroupName::Tests, POINTS_FOR_A_PASS, secret),
    ])
}
