//! Sorts the tests of a folder into groups.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use contest_files::{Data, Folder};
use contest_problem::{
    GroupName, Input, PlannedTest, Rule, Shape, Test, TestGroup, TestKind, rounded,
};

use super::settings::GroupSettings;
use crate::jury_programs;
use crate::pairs::Pair;
use crate::settings::{amount, wrong};

/// The folder of tests that are added to the generated ones.
pub const EXTRA_TESTS: &str = "extra";
const MAX_RANDOM: usize = 1000;
const TESTS_WITH_POINTS: usize = 20;

pub struct Tests<'a> {
    pub shape: Option<&'a Shape>,
    pub folder: &'a Folder,
    pub can_answer: bool,
    /// Whether the whole problem has a shape or a generator.
    pub can_draw: bool,
}

/// It lies in a folder of samples, or is called `sample-1` and lies in no group's folder.
fn is_sample(pair: &&Pair) -> bool {
    let is_word =
        |name: &str| ["sample", "samples", "example", "examples"].contains(&&*name.to_lowercase());
    let own_name = pair.name.rsplit('/').next().unwrap_or_default();
    let is_named = is_word(own_name.trim_end_matches(|c: char| !c.is_alphabetic()));
    pair.folders.iter().any(|folder| is_word(folder))
        || is_named && pair.folders.iter().all(|folder| folder == "tests")
}

impl Tests<'_> {
    pub fn all(
        &self,
        pairs: &[Pair],
        groups: &[GroupSettings],
        notes: &mut Vec<String>,
    ) -> Result<TestGroup<PlannedTest>> {
        let (samples, mut others): (Vec<&Pair>, Vec<&Pair>) = pairs.iter().partition(is_sample);
        let mut all = vec![TestGroup::unscored(GroupName::Samples, given(&samples, self.shape)?)];
        let has_points = |group: &GroupSettings| group.points.or(group.points_each).is_some();
        if let Some(group) = groups.iter().find(|group| !has_points(group)) {
            ensure!(!groups.iter().any(has_points), tr!("group-has-no-points", group = group.name));
        }
        let is_extra = |pair: &mut &Pair| {
            pair.folders == [EXTRA_TESTS]
                && !groups.is_empty()
                && groups.iter().all(|group| group.name != EXTRA_TESTS)
        };
        let extra: Vec<&Pair> = others.extract_if(.., is_extra).collect();
        let numbered = others.clone();
        for group in groups {
            let own = match &group.tests {
                Some(numbers) => by_numbers(numbers, &numbered)?,
                None => others.extract_if(.., |pair| pair.folders.contains(&group.name)).collect(),
            };
            others.retain(|pair| !own.iter().any(|taken| std::ptr::eq(*taken, *pair)));
            all.push(self.subtask(group, &own, &all, notes)?);
        }
        if groups.is_empty() {
            all.extend(rows(&others, given(&others, self.shape)?));
            if self.can_answer && self.can_draw {
                add_to(&mut all, GroupName::Tests, vec![drawn("", 0, None)]);
            }
        } else {
            // A sanity check refuses these, wherever a mark could rest on them.
            all.push(TestGroup::unscored(GroupName::Tests, given(&others, self.shape)?));
        }
        for pair in extra {
            self.add_extra(pair, &mut all)?;
        }
        Ok(TestGroup::sum_of(all))
    }

    /// An extra test joins each subtask whose limits are known to allow it.
    fn add_extra(&self, pair: &Pair, groups: &mut [TestGroup<PlannedTest>]) -> Result<()> {
        let test = given(&[pair], self.shape)?.remove(0);
        let input = pair.input.text()?;
        let mut has_joined = false;
        for group in groups.iter_mut().filter(|group| group.scoring.rule == Rule::Least) {
            let scoring = &group.scoring;
            let is_drawn = group.tests.iter().any(|test| matches!(test.input, Input::Drawn { .. }));
            if let (Some(shape), true, None) =
                (scoring.shape.as_ref().or(self.shape), is_drawn, &scoring.generator)
                && shape.with_upper_bounds(&scoring.upper_bounds)?.validate(&input).is_ok()
            {
                group.tests.insert(
                    0,
                    PlannedTest { points: scoring.points.unwrap_or(0.0), ..test.clone() },
                );
                has_joined = true;
            }
        }
        ensure!(has_joined, tr!("test-in-no-group", file = pair.input.path));
        Ok(())
    }

    /// The first of the `earlier` groups is that of the samples.
    fn subtask(
        &self,
        group: &GroupSettings,
        pairs: &[&Pair],
        earlier: &[TestGroup<PlannedTest>],
        notes: &mut Vec<String>,
    ) -> Result<TestGroup<PlannedTest>> {
        let find = |name: &str| earlier.iter().find(|other| other.name.to_string() == name);
        let is_new = !group.name.is_empty() && find(&group.name).is_none();
        ensure!(is_new, wrong(&format!("name = {:?}", group.name)));
        ensure!(
            group.points.and(group.points_each).is_none(),
            tr!("points-twice", group = group.name)
        );
        let own_shape = group.shape.as_deref().map(Shape::parse);
        let own_shape = own_shape.transpose().with_context(|| group.name.clone())?;
        let can_make =
            self.can_answer && (self.can_draw || own_shape.is_some() || group.generator.is_some());
        let shape = own_shape.as_ref().or(self.shape);
        ensure!(shape.is_some() || group.most.is_empty(), tr!("most-needs-shape"));
        let most: Vec<(String, i64)> = group.most.clone().into_iter().collect();
        let shape = shape.map(|shape| shape.with_upper_bounds(&most)).transpose()?;
        if own_shape.is_some() {
            given(pairs, self.shape)?;
        }
        let mut tests = given(pairs, shape.as_ref())?;
        if let Some(count) = group.random {
            let bounds = tr!("toml-out-of-bounds", low = 0, high = MAX_RANDOM);
            ensure!(count <= MAX_RANDOM, "random: {bounds}");
            ensure!(count == 0 || can_make, tr!("random-needs-source"));
        }
        let mut count = tests.len();
        if can_make && group.random.map_or(tests.is_empty(), |count| count > 0) {
            let prefix =
                if group.name == "tests" { String::new() } else { format!("{}-", group.name) };
            // The group's points must be known before any test is made.
            let random = group.random.or(group.points_each.map(|_| TESTS_WITH_POINTS));
            count += random.unwrap_or(0);
            tests.push(drawn(&prefix, earlier.len() as u64 - 1, random));
        } else if can_make && group.random.is_none() {
            notes.push(tr!("note-no-random", group = group.name));
        }
        ensure!(!tests.is_empty(), tr!("group-has-no-tests", group = group.name));
        let points =
            amount(&group.points.or(group.points_each).unwrap_or(0.0).to_string(), "points")?;
        let mut subtask = TestGroup::subtask(GroupName::Own(group.name.clone()), points, tests);
        if group.points_each.is_some() {
            subtask.scoring.rule = Rule::Sum;
            subtask.scoring.points = Some(rounded(points * count as f64));
        }
        subtask.scoring.upper_bounds = most;
        subtask.scoring.about = group.about.clone();
        subtask.scoring.shape = own_shape;
        subtask.scoring.generator = group
            .generator
            .as_ref()
            .map(|path| jury_programs::jury_program(self.folder, path))
            .transpose()?;
        for need in &group.needs {
            let needed =
                find(need).with_context(|| tr!("group-needs-unknown", group = group.name, need))?;
            subtask.scoring.needs.push(needed.name.clone());
        }
        Ok(subtask)
    }
}

fn drawn(prefix: &str, seed: u64, count: Option<usize>) -> PlannedTest {
    Test::of(TestKind::Secret, prefix, Input::Drawn { seed, count }, None)
}

/// A test's number is the last one in its path.
fn by_numbers<'a>(list: &str, pairs: &[&'a Pair]) -> Result<Vec<&'a Pair>> {
    let number_of = |pair: &Pair| {
        let mut runs = pair.name.split(|c: char| !c.is_ascii_digit());
        runs.rfind(|run| !run.is_empty())?.parse::<u32>().ok()
    };
    let mut chosen = Vec::new();
    for part in list.split(',') {
        let (first, last) =
            part.split_once(['-', '–', '—']).or(part.split_once("..")).unwrap_or((part, part));
        let range = match [first, last].map(|number| number.trim().parse::<u32>()) {
            [Ok(first), Ok(last)] if first <= last => first..=last,
            _ => bail!(tr!("toml-tests", text = list)),
        };
        for number in range {
            let mut fitting = pairs.iter().filter(|pair| number_of(pair) == Some(number));
            let pair = fitting.next().with_context(|| tr!("no-test-of-number", number))?;
            if let Some(other) = fitting.next() {
                bail!(tr!("tests-share-a-number", one = pair.input.path, other = other.input.path));
            }
            chosen.push(*pair);
        }
    }
    Ok(chosen)
}

/// The first folder in which the tests differ names their groups, unless each has its own.
fn rows(pairs: &[&Pair], tests: Vec<PlannedTest>) -> Vec<TestGroup<PlannedTest>> {
    let Some(first) = pairs.first() else { return Vec::new() };
    let is_shared = |depth: &usize| {
        pairs.iter().all(|pair| pair.folders.get(*depth) == first.folders.get(*depth))
    };
    let depth = (0..first.folders.len()).take_while(is_shared).count();
    let folders: Vec<Option<&String>> = pairs.iter().map(|pair| pair.folders.get(depth)).collect();
    let are_groups = folders.iter().collect::<HashSet<_>>().len() < folders.len().max(3);
    let mut groups = Vec::new();
    for (test, folder) in tests.into_iter().zip(folders) {
        let name = match folder {
            Some(folder) if are_groups => GroupName::Own(folder.clone()),
            _ => GroupName::Tests,
        };
        add_to(&mut groups, name, vec![test]);
    }
    groups
}

fn add_to(groups: &mut Vec<TestGroup<PlannedTest>>, name: GroupName, tests: Vec<PlannedTest>) {
    match groups.iter_mut().find(|group| group.name == name) {
        Some(group) => group.tests.extend(tests),
        None => groups.push(TestGroup::unscored(name, tests)),
    }
}

fn given(pairs: &[&Pair], shape: Option<&Shape>) -> Result<Vec<PlannedTest>> {
    let mut tests = Vec::new();
    for pair in pairs {
        let test = if is_sample(pair) {
            pair.test(TestKind::Sample, pair.name.rsplit('/').next().unwrap_or_default())?
        } else {
            pair.test(TestKind::Secret, &pair.name)?
        };
        // A program that reads up to a line end would wait for ever on an input without its last one.
        let test =
            PlannedTest { input: Input::Given(Data::WholeLines(pair.input.clone())), ..test };
        if let (Some(shape), Input::Given(input)) = (shape, &test.input) {
            shape
                .validate(&input.text()?)
                .with_context(|| tr!("test-does-not-fit", file = pair.input.path))?;
        }
        tests.push(test);
    }
    Ok(tests)
}
