//! Kattis and DOMjudge packages, in the legacy format and the newer one.

use anyhow::{Result, bail};
use contest_problem::{Comparison, SAMPLES};
use yaml_rust2::Yaml;

use super::loaded::{self, Loaded, needs, number};
use super::pairs;
use crate::tree::Tree;

/// What the format's reference tools use.
const DEFAULT_MEGABYTES: f64 = 2048.0;

pub fn is_package(tree: &Tree) -> bool {
    tree.find("problem.yaml").is_some() || tree.find("domjudge-problem.ini").is_some()
}

/// A value that is words in a string, or a list of them.
fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        value => value.as_str().unwrap_or_default().split_whitespace().map(String::from).collect(),
    }
}

pub fn load(tree: &mut Tree) -> Result<Loaded> {
    let problem = loaded::yaml(tree, "problem.yaml")?;
    let ini = loaded::text(tree, "domjudge-problem.ini")?.unwrap_or_default();
    let setting = |key: &str| {
        let value = ini
            .lines()
            .filter_map(|line| line.split_once('='))
            .find(|(name, _)| name.trim() == key)?
            .1;
        Some(value.trim().trim_matches(['\'', '"']).to_string()).filter(|value| !value.is_empty())
    };
    let kinds = [words(&problem["type"]), words(&problem["validation"])].concat();
    let is = |kind: &str| kinds.iter().any(|other| other == kind);
    let has =
        |part: &str| tree.entries.iter().any(|entry| format!("/{}", entry.path).contains(part));
    let has_at_root =
        |folder: &str| tree.entries.iter().any(|entry| entry.path.starts_with(folder));
    if is("interactive") || is("multi-pass") || setting("special_run").is_some() {
        bail!(needs("interaction"));
    } else if is("custom")
        || has_at_root("output_validator/")
        || setting("special_compare").is_some()
    {
        bail!(needs("a custom checker"));
    } else if is("submit-answer") || has_at_root("include/") || has(".files/") {
        bail!(needs("files of its own beside the program"));
    }

    let time = loaded::text(tree, ".timelimit")?
        .or(setting("timelimit"))
        .map(|text| text.trim().parse().unwrap_or(0.0));
    let mut loaded = Loaded {
        time: number(&problem["limits"]["time_limit"]).or(time).map(loaded::seconds).transpose()?,
        memory: Some(loaded::megabytes(
            number(&problem["limits"]["memory"]).unwrap_or(DEFAULT_MEGABYTES),
        )?),
        ..Loaded::default()
    };
    for folder in ["data/sample/", "data/secret/"] {
        let pairs = pairs::find(tree, folder)?;
        for pair in &pairs {
            let settings = settings_of(tree, &format!("{folder}{}", pair.name))?;
            let is_sample = folder == "data/sample/";
            let group = if is_sample {
                SAMPLES
            } else {
                Some(pairs::group_of(&pair.name)).filter(|&g| g != SAMPLES).unwrap_or("tests")
            };
            let name = pair.name.rsplit('/').next().unwrap_or_default();
            let mut test = loaded::test(tree, group, name, &pair.input, &pair.answer)?;
            test.comparison = comparison(&problem, &settings)?;
            if is("scoring") && !is_sample {
                let is_alone =
                    pairs.iter().filter(|other| parent(&other.name) == parent(&pair.name)).count()
                        == 1;
                test.points = points(&problem, &settings, is_alone);
                loaded.scores_by_group |= test.points.is_none();
            }
            loaded.tests.push(test);
        }
    }
    Ok(loaded)
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The test's own settings, and then those of each folder above it.
fn settings_of(tree: &mut Tree, test: &str) -> Result<Vec<Yaml>> {
    let mut settings = vec![loaded::yaml(tree, &format!("{test}.yaml"))?];
    for folder in std::iter::successors(Some(parent(test)), |folder| Some(parent(folder)))
        .take_while(|f| !f.is_empty())
    {
        let newer = format!("{folder}/test_group.yaml");
        let path =
            if tree.find(&newer).is_some() { newer } else { format!("{folder}/testdata.yaml") };
        settings.push(loaded::yaml(tree, &path)?);
    }
    Ok(settings)
}

fn inherited<'a>(settings: &'a [Yaml], key: &str) -> &'a Yaml {
    settings
        .iter()
        .map(|group| &group[key])
        .find(|value| !value.is_badvalue())
        .unwrap_or(&Yaml::BadValue)
}

fn comparison(problem: &Yaml, settings: &[Yaml]) -> Result<Comparison> {
    let own = ["output_validator_flags", "output_validator_args"]
        .map(|key| words(inherited(settings, key)));
    let flags = [words(&problem["validator_flags"]), own.concat()].concat();
    match flags.iter().find(|&flag| flag != "case_sensitive") {
        Some(flag) if flag.starts_with("float_") => Err(needs("a tolerance")),
        Some(flag) => Err(needs(&format!("the checker's option {flag}"))),
        None if flags.is_empty() => Ok(Comparison::WordsInAnyCase),
        None => Ok(Comparison::Words),
    }
}

/// The test's points, if every group above it just adds up whatever is passed.
fn points(problem: &Yaml, settings: &[Yaml], is_alone: bool) -> Option<u32> {
    let adds_up = |level: usize| {
        let settings = &settings[level..];
        let flags = words(inherited(settings, "grader_flags"));
        let has = |flag: &str| flags.iter().any(|other| other == flag);
        inherited(settings, "grading").as_str() != Some("custom")
            && inherited(settings, "on_reject").as_str() == Some("continue")
            && !["min", "max", "avg"].into_iter().any(has)
            && (has("accept_if_any_accepted") || has("always_accept"))
    };
    // The first level is the test's own, and the last is the root, which holds the samples too.
    let is_legacy =
        problem["problem_format_version"].as_str().is_none_or(|version| version == "legacy");
    let is_sum =
        is_legacy && (1..settings.len() - 1).all(|level| level == 1 && is_alone || adds_up(level));
    loaded::whole_points(number(inherited(settings, "accept_score")).unwrap_or(1.0))
        .filter(|_| is_sum)
}
