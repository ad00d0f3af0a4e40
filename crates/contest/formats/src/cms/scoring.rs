//! Sorts tests into scored groups according to a *score type*, which is CMS's name for a scoring
//! rule. We support `Sum`, `GroupMin` and `GroupMul`.

use anyhow::{Error, Result, bail, ensure};
use contest_problem::{GroupName, PlannedTest, Rule, TestGroup};
use regex_lite::Regex;
use yaml_rust2::Yaml;

use crate::settings::{invalid, parse_amount, unsupported};
use crate::yaml::{self, has_key, words};

/// We keep points to this many decimal places, so we cap CMS's `score_precision` at this value.
pub const MAX_DECIMALS: usize = 6;
const PARAMETERS_KEY: &str = "score_type_parameters";

/// A `score_type` with its `score_type_parameters`.
pub struct ScoreType {
    pub name: String,
    /// For `Sum`, the points of each test. Otherwise a list with an item for each subtask.
    pub parameters: Yaml,
}

impl ScoreType {
    /// Extracts the score type from `script`, the text of a Polygon package's `cms_conf.py`. We
    /// only search the text, and never run it.
    pub fn from_cms_conf(script: &str) -> Result<Option<ScoreType>> {
        let lines: Vec<&str> =
            script.lines().filter(|line| !line.trim_start().starts_with('#')).collect();
        // The settings may be JSON inside a Python string, with its quotes and line ends escaped.
        let code = lines.join(" ").replace("\\\"", "\"").replace("\\n", " ").replace('\t', " ");
        let name_pattern = Regex::new(r"score_type\b\W+(\w+)")?;
        let Some(name) = name_pattern.captures(&code) else { return Ok(None) };
        // The value is a number or a list. For a list, the pattern captures the rest of the script,
        // and `up_to_end_of_list` trims the excess.
        let value_pattern = Regex::new(r"score_type_parameters\b[^:=]*[:=][^\[\d]*([\d.]+|\[.*)")?;
        let value = value_pattern.captures(&code).ok_or_else(invalid_parameters)?;
        let parameters = yaml::parse(up_to_end_of_list(&value[1]))?;
        Ok(Some(ScoreType { name: name[1].into(), parameters }))
    }

    /// Sorts `tests` into groups with points, and returns the root group.
    pub fn group(&self, mut tests: Vec<PlannedTest>) -> Result<TestGroup<PlannedTest>> {
        let groups = match self.name.as_str() {
            "GroupMin" => subtasks(tests, &self.parameters, Rule::Min)?,
            "GroupMul" => subtasks(tests, &self.parameters, Rule::Product)?,
            "Sum" => {
                let points = parse_points(&self.parameters)?;
                for test in &mut tests {
                    test.points = points;
                }
                vec![TestGroup::test_by_test(GroupName::Tests, tests)]
            }
            name => bail!(unsupported(name)),
        };
        Ok(TestGroup::sum_of(groups))
    }
}

fn invalid_parameters() -> Error {
    invalid(PARAMETERS_KEY)
}

fn parse_points(value: &Yaml) -> Result<f64> {
    parse_amount(&words(value).concat(), PARAMETERS_KEY)
}

/// `text` up to the bracket that closes its first list, or all of it if there is no such bracket.
fn up_to_end_of_list(text: &str) -> &str {
    let mut depth = 0;
    for (index, character) in text.char_indices() {
        match character {
            '[' => depth += 1,
            ']' if depth == 1 => return &text[..=index],
            ']' => depth -= 1,
            _ => {}
        }
    }
    text
}

/// Returns one group for each subtask in `parameters`, followed by an unscored group of the tests
/// that are in no subtask.
fn subtasks(
    tests: Vec<PlannedTest>,
    parameters: &Yaml,
    rule: Rule,
) -> Result<Vec<TestGroup<PlannedTest>>> {
    let mut selector = TestSelector { test_count: tests.len(), next_index: 0 };
    // Indexed like `tests`.
    let mut is_in_subtask = vec![false; tests.len()];
    let mut groups = Vec::new();
    for subtask in parameters.as_vec().ok_or_else(invalid_parameters)? {
        let (points, selection) = points_and_selection(subtask);
        let points = parse_points(points)?;
        let mut members = Vec::new();
        for index in selector.select(selection)? {
            members.push(tests.get(index).ok_or_else(invalid_parameters)?.clone());
            is_in_subtask[index] = true;
        }
        ensure!(points == 0.0 || !members.is_empty(), invalid_parameters());
        let number = groups.len() + 1;
        let mut group = TestGroup::subtask(GroupName::Named(number.to_string()), points, members);
        group.scoring.rule = rule.clone();
        groups.push(group);
    }
    let mut ungrouped = Vec::new();
    for (index, test) in tests.into_iter().enumerate() {
        if !is_in_subtask[index] {
            ungrouped.push(test);
        }
    }
    groups.push(TestGroup::unscored(GroupName::Tests, ungrouped));
    Ok(groups)
}

/// Returns a subtask's points, and the value that selects its tests. `subtask` is either a pair
/// `[points, tests]` or a map.
fn points_and_selection(subtask: &Yaml) -> (&Yaml, &Yaml) {
    match subtask {
        Yaml::Hash(_) if has_key(subtask, "points") => (&subtask["points"], &subtask["testcases"]),
        Yaml::Hash(_) => (&subtask["max_score"], &subtask["testcases"]),
        _ => (&subtask[0], &subtask[1]),
    }
}

/// Works out which tests each subtask takes, one subtask after another.
struct TestSelector {
    test_count: usize,
    /// The index of the next subtask's first test, if that subtask gives only a number of tests.
    next_index: usize,
}

impl TestSelector {
    /// Returns the 0-based indices of a subtask's tests. `selection` is one of:
    ///
    /// - a regular expression for the [`codename`]s of the tests;
    /// - a list of inclusive ranges `[first, last]`, which count from 1;
    /// - a number of tests, which follow the tests of the previous subtask.
    fn select(&mut self, selection: &Yaml) -> Result<Vec<usize>> {
        match selection {
            Yaml::String(pattern) => {
                let pattern =
                    Regex::new(&format!("^(?:{pattern})")).map_err(|_| invalid_parameters())?;
                Ok((0..self.test_count)
                    .filter(|&index| pattern.is_match(&codename(index)))
                    .collect())
            }
            Yaml::Array(ranges) => {
                let mut indices = Vec::new();
                for range in ranges {
                    let first = self.parse_number(&range[0])?;
                    let last = self.parse_number(&range[1])?;
                    ensure!(first >= 1, invalid_parameters());
                    indices.extend(first - 1..last);
                }
                Ok(indices)
            }
            count => {
                let start = self.next_index;
                self.next_index += self.parse_number(count)?;
                Ok((start..self.next_index).collect())
            }
        }
    }

    /// A whole number from 0 to the number of tests.
    fn parse_number(&self, value: &Yaml) -> Result<usize> {
        match value.as_i64().map(usize::try_from) {
            Some(Ok(number)) if number <= self.test_count => Ok(number),
            _ => Err(invalid_parameters()),
        }
    }
}

/// Returns CMS's name for the test at `index`: 000, 001 and so on.
pub fn codename(index: usize) -> String {
    format!("{index:03}")
}
