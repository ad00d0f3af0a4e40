//! Parses `problem.toml`, the settings of a problem in our own format, and explains any error in
//! the user's language.

use std::collections::BTreeMap;

use anyhow::{Context, Error, Result, anyhow};
use contest_files::Entry;
use contest_problem::Shape;
use serde::Deserialize;

pub const SETTINGS_FILE: &str = "problem.toml";
/// [`parses_as_settings`] skips files of this size or more.
const MAX_MISNAMED_BYTES: u64 = 16 << 10;
/// The top-level keys, as an error message lists them.
const TOP_LEVEL_KEYS: &str = "title, seconds, megabytes, files, tolerance, ignore_case, exact_spacing, checker, checker_style, interactor, grader, solution, shape, generator, validator";
/// The keys of a `[[group]]` table, as an error message lists them.
const GROUP_KEYS: &str =
    "name, about, points, points_each, tests, random, most, shape, generator, needs";

/// The whole of `problem.toml`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    /// The time limit.
    pub seconds: Option<f64>,
    /// The memory limit.
    pub megabytes: Option<f64>,
    /// The names of the input file and the output file. An empty name is the standard stream.
    pub files: [String; 2],
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
    pub exact_spacing: Option<bool>,
    pub checker: Option<CheckerSetting>,
    /// The name of the checker's protocol. The default is `testlib`.
    pub checker_style: Option<String>,
    pub interactor: Option<String>,
    /// The paths of the jury's files that are compiled with a solution.
    pub grader: Option<Vec<String>>,
    /// The path of the reference solution, which produces any missing answers.
    pub solution: Option<String>,
    /// A description of the valid inputs, such as `n=1..100; a[n]=0..9`.
    pub shape: Option<String>,
    pub generator: Option<String>,
    pub validator: Option<String>,
    #[serde(rename = "group")]
    pub groups: Vec<GroupSettings>,
    /// Maps the path of a solution to the points or the verdict that the solution should get.
    pub expect: BTreeMap<String, toml::Value>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum CheckerSetting {
    Path(String),
    /// `true` requires a source with a usual checker's name, such as `check.cpp`. `false` ignores
    /// any such source.
    IsUsed(bool),
}

/// One `[[group]]` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupSettings {
    pub name: String,
    /// A description of the group, for the statement's table of subtasks.
    pub about: Option<String>,
    /// The points for passing all of the group's tests.
    pub points: Option<f64>,
    /// The points for each test, if the tests score separately.
    pub points_each: Option<f64>,
    /// A shape that replaces the problem's shape for this group.
    pub shape: Option<String>,
    pub generator: Option<String>,
    /// The numbers of the group's tests, as in `2-11, 15`.
    pub tests: Option<String>,
    /// How many tests to generate, in addition to the group's test files.
    pub random: Option<usize>,
    /// Tighter upper bounds for this group, by the name of a variable in the shape.
    #[serde(default, rename = "most")]
    pub upper_bounds: BTreeMap<String, i64>,
    /// The earlier groups that a program has to pass to earn the points of this one.
    #[serde(default)]
    pub needs: Vec<String>,
}

impl GroupSettings {
    pub fn has_points(&self) -> bool {
        self.points.is_some() || self.points_each.is_some()
    }

    pub fn parse_shape(&self) -> Result<Option<Shape>> {
        let Some(text) = &self.shape else { return Ok(None) };
        Shape::parse(text).map(Some).with_context(|| self.name.clone())
    }

    /// The upper bounds in the form that a [`Shape`] takes.
    pub fn upper_bounds(&self) -> Vec<(String, i64)> {
        self.upper_bounds.clone().into_iter().collect()
    }
}

impl Settings {
    pub fn parse(text: &str) -> Result<Settings> {
        toml::from_str(text).map_err(|error| explain_error(text, &error))
    }
}

/// Whether `file` would be a valid, non-empty `problem.toml`. We use this to detect settings that
/// were saved under a wrong name.
pub fn parses_as_settings(file: &Entry) -> bool {
    if file.size >= MAX_MISNAMED_BYTES {
        return false;
    }
    let Ok(text) = file.text() else { return false };
    let has_keys = text.parse::<toml::Table>().is_ok_and(|table| !table.is_empty());
    has_keys && Settings::parse(&text).is_ok()
}

/// Builds a translated error for a mistake in `text`. The parser's own message is only in English,
/// so we work out the reason from the faulty line.
fn explain_error(text: &str, error: &toml::de::Error) -> Error {
    let text_before = &text[..error.span().map_or(0, |span| span.start)];
    let line_index = text_before.matches('\n').count();
    let line = text.lines().nth(line_index).unwrap_or_default().trim();
    let key = line.split('=').next().unwrap_or_default().trim_matches([' ', '[', ']']);
    let last_header = text_before.lines().rfind(|line| line.trim_start().starts_with('['));
    let is_in_group = last_header.is_some_and(|header| header.contains("group"));
    let allowed_keys = if is_in_group { GROUP_KEYS } else { TOP_LEVEL_KEYS };
    let key_is_among = |keys: &str| keys.split(", ").any(|known| known == key);
    let reason = if text.parse::<toml::Table>().is_err() {
        tr!("toml-syntax")
    } else if key == "group" {
        tr!("toml-group")
    } else if key_is_among(allowed_keys) {
        tr!("toml-wrong-kind", key)
    } else if key_is_among(TOP_LEVEL_KEYS) {
        tr!("toml-key-in-group", key)
    } else {
        tr!("toml-unknown-key", key)
    };
    let known_keys = tr!("toml-keys", keys = TOP_LEVEL_KEYS, group = GROUP_KEYS);
    anyhow!("{}\n{line}\n{known_keys}", tr!("toml-error", line = line_index + 1, reason))
}
