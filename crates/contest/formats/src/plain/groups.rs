//! Sorts the tests of a plain folder (our own format) into groups, and plans the tests to generate.
//!
//! A *given* test exists as files, and a [`Pair`] is its input and answer. A *declared* group has a
//! `[[group]]` table in `problem.toml`. A *shape* describes the valid inputs, as in `n=1..100`, and
//! serves both to validate and to generate them.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use contest_files::{Data, Folder};
use contest_problem::{
    GroupName, Input, PlannedTest, Rule, Shape, Test, TestGroup, TestKind, rounded,
};

use super::settings::GroupSettings;
use crate::jury_programs;
use crate::pairs::Pair;
use crate::settings::{invalid, is_subtask, last_component, parse_amount};

/// The name of the folder of extra tests. An extra test is added to every subtask that is generated
/// from a shape, provided that the test fits the subtask's limits.
pub const EXTRA_TESTS: &str = "extra";
/// The maximum of a group's `random` setting, which is the number of tests to generate.
const MAX_RANDOM_TESTS: usize = 1000;
/// How many tests are generated for a group that has `points_each` and no `random`.
const DEFAULT_TESTS_WITH_POINTS: usize = 20;

/// Builds the groups of a problem from its test files and its `[[group]]` tables.
pub struct GroupBuilder<'a> {
    pub folder: &'a Folder,
    /// The shape of the whole problem. Every given input has to fit it.
    pub shape: Option<&'a Shape>,
    /// Whether a reference solution or an interactor can judge an input that has no answer file.
    pub can_judge_without_answer: bool,
    /// Whether the problem has a top-level shape or generator, which any group can use.
    pub can_generate: bool,
}

impl GroupBuilder<'_> {
    /// Returns the root group, whose first subgroup is the samples. Adds any remarks for the user
    /// to `notes`.
    pub fn build(
        &self,
        pairs: &[Pair],
        declared: &[GroupSettings],
        notes: &mut Vec<String>,
    ) -> Result<TestGroup<PlannedTest>> {
        let (samples, secret): (Vec<&Pair>, Vec<&Pair>) =
            pairs.iter().partition(|pair| is_sample(pair));
        let samples = given_tests(&samples, self.shape)?;
        let mut groups = vec![TestGroup::unscored(GroupName::Samples, samples)];
        if declared.is_empty() {
            groups.extend(groups_by_folder(&secret, self.shape)?);
            if self.can_judge_without_answer && self.can_generate {
                add_to_group(&mut groups, GroupName::Tests, generated_placeholder("", 0, None));
            }
        } else {
            self.add_declared_groups(&mut groups, secret, declared, notes)?;
        }
        Ok(TestGroup::sum_of(groups))
    }

    fn add_declared_groups(
        &self,
        groups: &mut Vec<TestGroup<PlannedTest>>,
        mut secret: Vec<&Pair>,
        declared: &[GroupSettings],
        notes: &mut Vec<String>,
    ) -> Result<()> {
        require_points_in_all_or_none(declared)?;
        let mut extra = Vec::new();
        // Set the extra tests aside, unless the author has declared a group with that folder's
        // name.
        if declared.iter().all(|settings| settings.name != EXTRA_TESTS) {
            extra.extend(secret.extract_if(.., |pair| pair.folders == [EXTRA_TESTS]));
        }
        let mut ungrouped = secret.clone();
        for settings in declared {
            // Several groups may list the same test by number. A group without `tests` takes the
            // tests in the folder of its name, except those that an earlier group took.
            let members = match &settings.tests {
                Some(numbers) => select_by_numbers(numbers, &secret)?,
                None => select_by_folder(&settings.name, &ungrouped),
            };
            ungrouped.retain(|pair| !members.iter().any(|member| std::ptr::eq(*member, *pair)));
            groups.push(self.declared_group(settings, &members, groups, notes)?);
        }
        // Keep the ungrouped tests. A later sanity check refuses them if they could affect a score.
        groups.push(TestGroup::unscored(GroupName::Tests, given_tests(&ungrouped, self.shape)?));
        for pair in extra {
            self.add_extra_test(pair, groups)?;
        }
        Ok(())
    }

    /// Builds the group that one `[[group]]` table describes. `members` are its given tests.
    /// `earlier` holds the samples, and then the groups declared before this one.
    fn declared_group(
        &self,
        settings: &GroupSettings,
        members: &[&Pair],
        earlier: &[TestGroup<PlannedTest>],
        notes: &mut Vec<String>,
    ) -> Result<TestGroup<PlannedTest>> {
        let name = &settings.name;
        let is_new_name = !name.is_empty() && find_group(earlier, name).is_none();
        ensure!(is_new_name, invalid(&format!("name = {name:?}")));
        let has_points_twice = settings.points.is_some() && settings.points_each.is_some();
        ensure!(!has_points_twice, tr!("points-twice", group = name));
        let group_shape = settings.parse_shape()?;

        let mut tests = self.validated_tests(settings, group_shape.as_ref(), members)?;
        // One placeholder in `tests` stands for many generated tests, so we count separately.
        let mut test_count = tests.len();
        if self.should_generate(settings, !tests.is_empty(), notes)? {
            let prefix = if name == "tests" { String::new() } else { format!("{name}-") };
            // The seed is the group's index among the declared groups.
            let seed = earlier.len() as u64 - 1;
            let count = generated_count(settings);
            test_count += count.unwrap_or(0);
            tests.push(generated_placeholder(&prefix, seed, count));
        }
        ensure!(!tests.is_empty(), tr!("group-has-no-tests", group = name));

        let mut group = scored_group(settings, tests, test_count)?;
        group.scoring.upper_bounds = settings.upper_bounds();
        group.scoring.about = settings.about.clone();
        group.scoring.shape = group_shape;
        group.scoring.generator =
            jury_programs::from_setting(self.folder, settings.generator.as_deref())?;
        for need in &settings.needs {
            let needed = find_group(earlier, need)
                .with_context(|| tr!("group-needs-unknown", group = name, need))?;
            group.scoring.needs.push(needed.name.clone());
        }
        Ok(group)
    }

    /// Converts `members` to tests. Fails if an input does not fit the problem's shape, the group's
    /// shape or the group's upper bounds.
    fn validated_tests(
        &self,
        settings: &GroupSettings,
        group_shape: Option<&Shape>,
        members: &[&Pair],
    ) -> Result<Vec<PlannedTest>> {
        let Some(shape) = group_shape.or(self.shape) else {
            ensure!(settings.upper_bounds.is_empty(), tr!("most-needs-shape"));
            return given_tests(members, None);
        };
        let bounded_shape = shape.with_upper_bounds(&settings.upper_bounds())?;
        if group_shape.is_some() {
            // The group's shape does not imply the problem's, so the tests are checked against
            // both.
            given_tests(members, self.shape)?;
        }
        given_tests(members, Some(&bounded_shape))
    }

    /// Whether to generate tests for a group. The `random` setting decides, if it is present.
    /// Otherwise we generate tests only if we can, and the group has no given tests.
    fn should_generate(
        &self,
        settings: &GroupSettings,
        has_given_tests: bool,
        notes: &mut Vec<String>,
    ) -> Result<bool> {
        let can_generate_inputs =
            self.can_generate || settings.shape.is_some() || settings.generator.is_some();
        let is_possible = self.can_judge_without_answer && can_generate_inputs;
        if let Some(count) = settings.random {
            let bounds = tr!("toml-out-of-bounds", low = 0, high = MAX_RANDOM_TESTS);
            ensure!(count <= MAX_RANDOM_TESTS, "random: {bounds}");
            ensure!(count == 0 || is_possible, tr!("random-needs-source"));
            return Ok(count > 0);
        }
        if is_possible && has_given_tests {
            notes.push(tr!("note-no-random", group = settings.name));
        }
        Ok(is_possible && !has_given_tests)
    }

    /// Inserts the extra test `pair` at the start of each subtask whose limits are known and allow
    /// the test. Fails if there is no such subtask.
    fn add_extra_test(&self, pair: &Pair, groups: &mut [TestGroup<PlannedTest>]) -> Result<()> {
        let test = given_test(pair, self.shape)?;
        let input = pair.input.text()?;
        let mut is_in_some_group = false;
        for group in groups.iter_mut().filter(|group| is_subtask(group)) {
            if let Some(shape) = self.known_limits(group)?
                && shape.validate(&input).is_ok()
            {
                let points = group.scoring.points.unwrap_or(0.0);
                group.tests.insert(0, PlannedTest { points, ..test.clone() });
                is_in_some_group = true;
            }
        }
        ensure!(is_in_some_group, tr!("test-in-no-group", file = pair.input.path));
        Ok(())
    }

    /// Returns the shape that describes exactly the inputs allowed in `group`, if we know it.
    ///
    /// We know it only if the group's tests are generated from a shape. Given tests, or a generator
    /// program, may obey further limits that the settings do not state.
    fn known_limits(&self, group: &TestGroup<PlannedTest>) -> Result<Option<Shape>> {
        let scoring = &group.scoring;
        let is_generated = group.tests.iter().any(|test| matches!(test.input, Input::Drawn { .. }));
        match scoring.shape.as_ref().or(self.shape) {
            Some(shape) if is_generated && scoring.generator.is_none() => {
                Ok(Some(shape.with_upper_bounds(&scoring.upper_bounds)?))
            }
            _ => Ok(None),
        }
    }
}

fn require_points_in_all_or_none(declared: &[GroupSettings]) -> Result<()> {
    if declared.iter().any(GroupSettings::has_points)
        && let Some(unscored) = declared.iter().find(|settings| !settings.has_points())
    {
        bail!(tr!("group-has-no-points", group = unscored.name));
    }
    Ok(())
}

fn find_group<'a>(
    groups: &'a [TestGroup<PlannedTest>],
    name: &str,
) -> Option<&'a TestGroup<PlannedTest>> {
    groups.iter().find(|group| group.name.to_string() == name)
}

/// Returns how many tests to generate for a group, or `None` to let the generation decide.
///
/// A group with `points_each` always gets a number, because its total points must be known before
/// any test is generated.
fn generated_count(settings: &GroupSettings) -> Option<usize> {
    match settings.random {
        None if settings.points_each.is_some() => Some(DEFAULT_TESTS_WITH_POINTS),
        count => count,
    }
}

/// Builds a group from `tests`, and sets its points. With `points_each`, each of `test_count` tests
/// scores separately. Otherwise the group is a subtask.
fn scored_group(
    settings: &GroupSettings,
    tests: Vec<PlannedTest>,
    test_count: usize,
) -> Result<TestGroup<PlannedTest>> {
    let stated_points = settings.points.or(settings.points_each).unwrap_or(0.0);
    let points = parse_amount(&stated_points.to_string(), "points")?;
    let mut group = TestGroup::subtask(GroupName::Named(settings.name.clone()), points, tests);
    if settings.points_each.is_some() {
        group.scoring.rule = Rule::Sum;
        group.scoring.points = Some(rounded(points * test_count as f64));
    }
    Ok(group)
}

/// A placeholder for tests that are generated later, and whose names will start with `prefix`.
fn generated_placeholder(prefix: &str, seed: u64, count: Option<usize>) -> PlannedTest {
    Test::of(TestKind::Secret, prefix, Input::Drawn { seed, count }, None)
}

fn select_by_folder<'a>(folder: &String, pairs: &[&'a Pair]) -> Vec<&'a Pair> {
    pairs.iter().copied().filter(|pair| pair.folders.contains(folder)).collect()
}

/// Returns the tests whose numbers appear in `list`, such as `2-11, 15`.
fn select_by_numbers<'a>(list: &str, pairs: &[&'a Pair]) -> Result<Vec<&'a Pair>> {
    let mut selected = Vec::new();
    for item in list.split(',') {
        for number in parse_range(item).with_context(|| tr!("toml-tests", text = list))? {
            let mut matching = pairs.iter().filter(|pair| test_number(pair) == Some(number));
            let pair = matching.next().with_context(|| tr!("no-test-of-number", number))?;
            if let Some(twin) = matching.next() {
                bail!(tr!("tests-share-a-number", one = pair.input.path, other = twin.input.path));
            }
            selected.push(*pair);
        }
    }
    Ok(selected)
}

/// Parses `7`, `2..11`, or `2-11` with any kind of dash.
fn parse_range(text: &str) -> Option<RangeInclusive<u32>> {
    let ends = text.split_once(['-', '–', '—']).or(text.split_once(".."));
    let (first, last) = ends.unwrap_or((text, text));
    let first: u32 = first.trim().parse().ok()?;
    let last: u32 = last.trim().parse().ok()?;
    if first <= last { Some(first..=last) } else { None }
}

/// A test's number is the last number in its path.
fn test_number(pair: &Pair) -> Option<u32> {
    let mut digit_runs = pair.name.split(|c: char| !c.is_ascii_digit());
    digit_runs.rfind(|run| !run.is_empty())?.parse().ok()
}

/// Groups tests by folder, for a problem that declares no groups. Skips the outer folders that all
/// tests share, and uses the next folder as the name of a test's group.
fn groups_by_folder(pairs: &[&Pair], shape: Option<&Shape>) -> Result<Vec<TestGroup<PlannedTest>>> {
    let depth = shared_folder_count(pairs);
    let folders: HashSet<Option<&String>> =
        pairs.iter().map(|pair| pair.folders.get(depth)).collect();
    // Three or more folders with one test in each, as in `Test01/SUM.INP`, are not groups.
    let is_folder_per_test = folders.len() == pairs.len() && pairs.len() >= 3;
    let mut groups = Vec::new();
    for pair in pairs {
        let name = match pair.folders.get(depth) {
            Some(folder) if !is_folder_per_test => GroupName::Named(folder.clone()),
            _ => GroupName::Tests,
        };
        add_to_group(&mut groups, name, given_test(pair, shape)?);
    }
    Ok(groups)
}

/// How many outer folders all the tests have in common.
fn shared_folder_count(pairs: &[&Pair]) -> usize {
    let Some(first) = pairs.first() else { return 0 };
    let is_shared =
        |depth| pairs.iter().all(|pair| pair.folders.get(depth) == first.folders.get(depth));
    (0..first.folders.len()).take_while(|&depth: &usize| is_shared(depth)).count()
}

/// Adds a test to the group of this name, which is created without points if it is new.
fn add_to_group(groups: &mut Vec<TestGroup<PlannedTest>>, name: GroupName, test: PlannedTest) {
    match groups.iter_mut().find(|group| group.name == name) {
        Some(group) => group.tests.push(test),
        None => groups.push(TestGroup::unscored(name, vec![test])),
    }
}

/// Whether `pair` is a sample: it lies in a folder such as `samples`, or it has a name such as
/// `sample-1` and lies in no group's folder.
fn is_sample(pair: &Pair) -> bool {
    let name_without_number =
        last_component(&pair.name).trim_end_matches(|c: char| !c.is_alphabetic());
    let is_ungrouped = pair.folders.iter().all(|folder| folder == "tests");
    pair.folders.iter().any(|folder| means_sample(folder))
        || (means_sample(name_without_number) && is_ungrouped)
}

fn means_sample(word: &str) -> bool {
    matches!(word.to_lowercase().as_str(), "sample" | "samples" | "example" | "examples")
}

fn given_tests(pairs: &[&Pair], shape: Option<&Shape>) -> Result<Vec<PlannedTest>> {
    pairs.iter().map(|pair| given_test(pair, shape)).collect()
}

/// Converts `pair` to a test. Fails if the input does not fit `shape`.
fn given_test(pair: &Pair, shape: Option<&Shape>) -> Result<PlannedTest> {
    let test = if is_sample(pair) {
        pair.to_test(TestKind::Sample, last_component(&pair.name))?
    } else {
        pair.to_test(TestKind::Secret, &pair.name)?
    };
    // Add the final newline if the input lacks it. Otherwise a program that reads up to a newline
    // would wait for ever.
    let input = Data::WholeLines(pair.input.clone());
    if let Some(shape) = shape {
        shape
            .validate(&input.text()?)
            .with_context(|| tr!("test-does-not-fit", file = pair.input.path))?;
    }
    Ok(PlannedTest { input: Input::Given(input), ..test })
}
