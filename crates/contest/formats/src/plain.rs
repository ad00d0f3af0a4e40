//! A plain folder: tests in any naming, and perhaps a checker and a `problem.toml`.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, ensure};
use contest_problem::folder::Folder;
use contest_problem::{
    Checker, Comparison, Data, NamedFiles, PartialPoints, Problem, Protocol, Recipe, SAMPLES,
    Shape, TESTS, Test, TestGroup, tr,
};
use serde::Deserialize;

use crate::helpers;
use crate::pairs::{self, Pair};
use crate::settings::{self, amount, group_name, wrong};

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

pub fn read(folder: &Folder, notes: &mut Vec<String>) -> Result<Problem> {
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
    let mut problem = Problem {
        checker: checker(folder, &settings)?,
        title: settings.title,
        solution_files: files.clone(),
        files,
        solution,
        shape,
        ..Problem::with_tests(tests)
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
    fn all(&self, pairs: &[Pair], groups: &[Group], notes: &mut Vec<String>) -> Result<TestGroup> {
        let (samples, mut others): (Vec<&Pair>, Vec<&Pair>) = pairs.iter().partition(is_sample);
        let mut all = vec![TestGroup::unscored(SAMPLES, given(&samples, self.shape)?)];
        for (at, group) in groups.iter().enumerate() {
            let is_known = |name: &str| all.iter().any(|earlier| earlier.name == name);
            ensure!(
                group_name(&group.name) == group.name && !is_known(&group.name),
                wrong(&format!("name = {:?}", group.name))
            );
            if let Some(need) = group.needs.iter().find(|need| !is_known(need)) {
                anyhow::bail!(tr!("group-needs-unknown", group = group.name, need = need));
            }
            ensure!(self.shape.is_some() || group.most.is_empty(), tr!("most-needs-shape"));
            let most = group.most.iter().map(|(name, most)| (&**name, i128::from(*most)));
            let shape = self.shape.map(|shape| shape.with_most(most)).transpose()?;
            let own: Vec<&Pair> =
                others.extract_if(.., |pair| pair.folders.contains(&group.name)).collect();
            let mut tests = given(&own, shape.as_ref())?;
            if tests.is_empty() {
                tests = self.made(shape.as_ref(), &group.name, at as u64);
            }
            ensure!(!tests.is_empty(), tr!("group-has-no-tests", group = group.name));
            let points = amount(&group.points.to_string(), "points")?;
            all.push(TestGroup {
                needs: group.needs.clone(),
                ..TestGroup::subtask(&group.name, points, tests)
            });
        }
        notes.extend(
            others
                .first()
                .filter(|_| !groups.is_empty())
                .map(|pair| tr!("note-in-no-group", file = pair.input.path)),
        );
        let mut tests = given(&others, self.shape)?;
        // The first folder in which the tests differ names their rows, unless each has its own.
        let shared = (0..)
            .take_while(|&depth| {
                others.iter().all(|pair| {
                    pair.folders.get(depth).is_some_and(|own| *own == others[0].folders[depth])
                }) && !others.is_empty()
            })
            .count();
        let rows: Vec<&str> = others
            .iter()
            .map(|pair| pair.folders.get(shared).map_or(TESTS, |folder| group_name(folder)))
            .collect();
        let are_rows =
            groups.is_empty() && rows.iter().collect::<HashSet<_>>().len() < rows.len().max(3);
        tests
            .iter_mut()
            .zip(rows)
            .for_each(|(test, row)| test.group = if are_rows { row } else { TESTS }.into());
        tests.extend(self.made(self.shape.filter(|_| groups.is_empty()), TESTS, 0));
        all.extend(TestGroup::by_name(&tests));
        Ok(TestGroup::sum_of(all))
    }

    fn made(&self, shape: Option<&Shape>, group: &str, seed: u64) -> Vec<Test> {
        let inputs =
            shape.filter(|_| self.can_make).map_or(Vec::new(), |shape| shape.test_set(seed));
        let prefix = if group == TESTS { String::new() } else { format!("{group}-") };
        let test = |((name, input), number): ((&str, String), u32)| {
            Test::new(
                group,
                &format!("{prefix}{number:02}-{name}"),
                input,
                Data::ToBeMade(Recipe::Solved),
            )
        };
        inputs.into_iter().zip(1..).map(test).collect()
    }
}

fn given(pairs: &[&Pair], shape: Option<&Shape>) -> Result<Vec<Test>> {
    let test = |pair: &&Pair| {
        let name = if is_sample(pair) {
            pair.name.rsplit('/').next().unwrap_or_default()
        } else {
            &pair.name
        };
        let test = pair.test(TESTS, name)?;
        if let Some(shape) = shape {
            let input = test.input.bytes()?;
            shape
                .validate(&String::from_utf8_lossy(&input))
                .with_context(|| tr!("test-does-not-fit", file = pair.input.path))?;
        }
        Ok(test)
    };
    pairs.iter().map(test).collect()
}
