//! A plain folder: tests in any naming, and perhaps a checker and a `problem.toml`.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, ensure};
use contest_problem::folder::Folder;
use contest_problem::{
    Checker, Comparison, GroupName, Input, NamedFiles, PartialPoints, PlannedTest, ProblemAsRead,
    Protocol, Shape, Test, TestGroup, TestKind, tr,
};
use serde::Deserialize;

use crate::helpers;
use crate::pairs::{self, Pair};
use crate::settings::{self, amount, wrong};

pub const SETTINGS: &str = "problem.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    title: Option<String>,
    seconds: Option<f64>,
    megabytes: Option<f64>,
    files: [String; 2],
    tolerance: Option<f64>,
    ignore_case: bool,
    checker: Option<String>,
    solution: Option<String>,
    shape: Option<String>,
    group: Vec<Group>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    name: String,
    #[serde(default)]
    points: f64,
    #[serde(default)]
    most: BTreeMap<String, i64>,
    #[serde(default)]
    needs: Vec<String>,
}

pub fn read(folder: &Folder, notes: &mut Vec<String>) -> Result<ProblemAsRead> {
    let text = folder.text(SETTINGS)?.unwrap_or_default();
    let settings: Settings = toml::from_str(&text).map_err(|error| {
        let line = text[..error.span().map_or(0, |span| span.start)].matches('\n').count();
        anyhow::anyhow!(tr!(
            "wrong-toml",
            line = line + 1,
            text = text.lines().nth(line).unwrap_or_default().trim()
        ))
    })?;
    if folder.files().any(|file| {
        ["interactor", "interact"]
            .contains(&file.name().to_lowercase().split('.').next().unwrap_or_default())
    }) {
        return Err(settings::interactive());
    }
    let (aside, files): (Vec<_>, Vec<_>) =
        folder.files().partition(|file| pairs::is_aside(&file.path));
    if let Some(file) = aside.into_iter().find(|file| pairs::looks_like_a_test(file)) {
        notes.push(tr!("note-not-tests", file = file.path));
    }
    let shape = settings.shape.as_deref().map(Shape::parse).transpose()?;
    let solution =
        settings.solution.as_ref().map(|path| helpers::helper(folder, path)).transpose()?;
    let pairs = pairs::find(files.into_iter(), solution.is_some())?;
    let tests = Tests { shape: shape.as_ref(), can_make: solution.is_some() }.all(
        &pairs,
        &settings.group,
        notes,
    )?;
    let files = NamedFiles::new(&settings.files[0], &settings.files[1])?;
    let mut problem = ProblemAsRead {
        checker: checker(folder, &settings)?,
        title: settings.title,
        solution_files: files.clone(),
        files,
        solution,
        shape,
        ..ProblemAsRead::new(tests)
    };
    settings::set_limits(&mut problem, settings.seconds, settings.megabytes)?;
    Ok(problem)
}

fn checker(folder: &Folder, settings: &Settings) -> Result<Checker> {
    let program = match &settings.checker {
        Some(path) => Some(helpers::helper(folder, path)?),
        None => helpers::named(folder, &["check", "checker", "chk"])?,
    };
    let how = Comparison { ignores_case: settings.ignore_case, ..Comparison::default() };
    let how = settings.tolerance.map_or(Ok(how), |error| {
        amount(&error.to_string(), "tolerance").map(|error| how.within(error))
    })?;
    let Some(program) = program else { return Ok(Checker::Words(how)) };
    ensure!(how == Comparison::default(), tr!("checker-and-tolerance", file = program.main));
    Ok(Checker::Program(program, Protocol::Testlib(PartialPoints::Points)))
}

struct Tests<'a> {
    shape: Option<&'a Shape>,
    /// Whether there is a solution to answer the inputs that the shape gives.
    can_make: bool,
}

fn is_sample(pair: &&Pair) -> bool {
    pair.folders.iter().any(|folder| {
        ["sample", "samples", "example", "examples"].contains(&&*folder.to_lowercase())
    })
}

impl Tests<'_> {
    fn all(
        &self,
        pairs: &[Pair],
        groups: &[Group],
        notes: &mut Vec<String>,
    ) -> Result<TestGroup<PlannedTest>> {
        let (samples, mut others): (Vec<&Pair>, Vec<&Pair>) = pairs.iter().partition(is_sample);
        let mut all = vec![TestGroup::unscored(GroupName::Samples, given(&samples, self.shape)?)];
        for group in groups {
            let own: Vec<&Pair> =
                others.extract_if(.., |pair| pair.folders.contains(&group.name)).collect();
            all.push(self.subtask(group, &own, &all)?);
        }
        if groups.is_empty() {
            all.extend(rows(&others, given(&others, self.shape)?));
            if let Some(shape) = self.shape {
                add_to(&mut all, GroupName::Tests, self.made(shape, "", 0));
            }
        } else if let Some(pair) = others.first() {
            notes.push(tr!("note-in-no-group", file = pair.input.path));
            all.push(TestGroup::unscored(GroupName::Tests, given(&others, self.shape)?));
        }
        Ok(TestGroup::sum_of(all))
    }

    /// The first of the `earlier` groups is that of the samples.
    fn subtask(
        &self,
        group: &Group,
        pairs: &[&Pair],
        earlier: &[TestGroup<PlannedTest>],
    ) -> Result<TestGroup<PlannedTest>> {
        let find = |name: &str| earlier.iter().find(|other| other.name.to_string() == name);
        ensure!(
            !group.name.is_empty() && find(&group.name).is_none(),
            wrong(&format!("name = {:?}", group.name))
        );
        ensure!(self.shape.is_some() || group.most.is_empty(), tr!("most-needs-shape"));
        let most = group.most.iter().map(|(name, most)| (&**name, i128::from(*most)));
        let shape = self.shape.map(|shape| shape.with_most(most)).transpose()?;
        let mut tests = given(pairs, shape.as_ref())?;
        if tests.is_empty()
            && let Some(shape) = &shape
        {
            let prefix =
                if group.name == "tests" { String::new() } else { format!("{}-", group.name) };
            tests = self.made(shape, &prefix, earlier.len() as u64 - 1);
        }
        ensure!(!tests.is_empty(), tr!("group-has-no-tests", group = group.name));
        let points = amount(&group.points.to_string(), "points")?;
        let mut subtask = TestGroup::subtask(GroupName::Own(group.name.clone()), points, tests);
        for need in &group.needs {
            let needed = find(need)
                .with_context(|| tr!("group-needs-unknown", group = group.name, need = need))?;
            subtask.scoring.needs.push(needed.name.clone());
        }
        Ok(subtask)
    }

    fn made(&self, shape: &Shape, prefix: &str, seed: u64) -> Vec<PlannedTest> {
        if !self.can_make {
            return Vec::new();
        }
        let test = |((name, input), number): ((&str, String), u32)| {
            let name = format!("{prefix}{number:02}-{name}");
            Test::of(TestKind::Secret, &name, Input::Given(input.into()), None)
        };
        shape.test_set(seed).into_iter().zip(1..).map(test).collect()
    }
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
        if let (Some(shape), Input::Given(input)) = (shape, &test.input) {
            shape
                .validate(&input.text()?)
                .with_context(|| tr!("test-does-not-fit", file = pair.input.path))?;
        }
        tests.push(test);
    }
    Ok(tests)
}
