//! `problem.toml`.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use contest_files::Entry;
use serde::Deserialize;

pub const SETTINGS: &str = "problem.toml";
const KEYS: &str = "title, seconds, megabytes, files, tolerance, ignore_case, exact_spacing, checker, checker_style, interactor, grader, solution, shape, generator, validator";
const GROUP_KEYS: &str =
    "name, about, points, points_each, tests, random, most, shape, generator, needs";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    pub seconds: Option<f64>,
    pub megabytes: Option<f64>,
    pub files: [String; 2],
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    pub exact_spacing: Option<bool>,
    pub checker: Option<CheckerSetting>,
    pub checker_style: Option<String>,
    pub interactor: Option<String>,
    pub grader: Option<Vec<String>>,
    pub solution: Option<String>,
    pub shape: Option<String>,
    pub generator: Option<String>,
    pub validator: Option<String>,
    pub group: Vec<GroupSettings>,
    /// Points or a verdict, by the path of a solution.
    pub expect: BTreeMap<String, toml::Value>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum CheckerSetting {
    Path(String),
    /// Whether a source that is called `check` is the checker.
    IsUsed(bool),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupSettings {
    pub name: String,
    pub about: Option<String>,
    pub points: Option<f64>,
    pub points_each: Option<f64>,
    pub shape: Option<String>,
    pub generator: Option<String>,
    /// Numbers and ranges of them, as in `2-11, 15`.
    pub tests: Option<String>,
    /// So many tests are made, besides any that the group has.
    pub random: Option<usize>,
    #[serde(default)]
    pub most: BTreeMap<String, i64>,
    #[serde(default)]
    pub needs: Vec<String>,
}

/// Whether a file of any name holds some of our keys, and nothing else.
pub fn are_settings(file: &Entry) -> bool {
    let has_keys = |text: &str| text.parse::<toml::Table>().is_ok_and(|keys| !keys.is_empty());
    let text = (file.size < 16 << 10).then(|| file.text().ok()).flatten();
    text.is_some_and(|text| has_keys(&text) && Settings::parse(&text).is_ok())
}

impl Settings {
    pub fn parse(text: &str) -> Result<Settings> {
        toml::from_str(text).map_err(|error| {
            let before = &text[..error.span().map_or(0, |span| span.start)];
            let number = before.matches('\n').count();
            let line = text.lines().nth(number).unwrap_or_default().trim();
            let key = line.split('=').next().unwrap_or_default().trim_matches([' ', '[', ']']);
            let is_among = |keys: &str| keys.split(", ").any(|other| other == key);
            let is_in_group = before
                .lines()
                .rfind(|line| line.trim_start().starts_with('['))
                .is_some_and(|header| header.contains("group"));
            let reason = if text.parse::<toml::Table>().is_err() {
                tr!("toml-syntax")
            } else if key == "group" {
                tr!("toml-group")
            } else if is_among(if is_in_group { GROUP_KEYS } else { KEYS }) {
                tr!("toml-wrong-kind", key)
            } else if is_among(KEYS) {
                tr!("toml-key-in-group", key)
            } else {
                tr!("toml-unknown-key", key)
            };
            let keys = tr!("toml-keys", keys = KEYS, group = GROUP_KEYS);
            anyhow!("{}\n{line}\n{keys}", tr!("toml-error", line = number + 1, reason))
        })
    }
}
