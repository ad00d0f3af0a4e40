//! All that we write as JSON. The keys are a promise: see `judging.md`, `grading.md` and
//! `new-problem.md` in the docs.

use std::borrow::Cow;
use std::collections::BTreeMap;

use contest_judge::{GroupResult, Turn};
use serde::{Serialize, Serializer};
use serde_json::Value;

/// Whole points are written as an integer.
pub struct Points(pub f64);

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            to.serialize_i64(self.0 as i64)
        } else {
            to.serialize_f64(self.0)
        }
    }
}

#[derive(Serialize)]
pub struct GroupScore {
    name: String,
    tests: usize,
    run: usize,
    passed: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    most_points: Option<Points>,
}

pub fn groups(results: &[GroupResult]) -> Vec<GroupScore> {
    let group = |&GroupResult { ref name, tests, run, passed, points, .. }: &GroupResult| {
        let (points, most_points) = points.map(|(own, most)| (Points(own), Points(most))).unzip();
        GroupScore { name: name.to_string(), tests, run, passed, points, most_points }
    };
    results.iter().map(group).collect()
}

#[derive(Serialize)]
pub struct Doubt {
    pub problem: String,
    pub text: String,
}

impl Doubt {
    pub fn new(problem: &str, doubt: &contest_problem::Doubt) -> Doubt {
        Doubt { problem: problem.into(), text: doubt.to_string() }
    }
}

/// From `check`.
#[derive(Serialize)]
pub struct CheckOutput<'a> {
    pub problem: &'a str,
    pub most_points: Option<Points>,
    pub time_limit: f64,
    pub solutions: Vec<Solution<'a>>,
    pub warnings: &'a [String],
    pub doubts: &'a [Doubt],
}

#[derive(Serialize)]
pub struct Solution<'a> {
    pub file: &'a str,
    pub expected: Value,
    pub as_expected: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_judged: Option<&'a String>,
    #[serde(flatten)]
    pub judged: Option<RunResult>,
}

#[derive(Serialize)]
pub struct RunResult {
    pub verdict: String,
    pub score: Option<Points>,
    pub seconds: f64,
    pub groups: Vec<GroupScore>,
}

/// `results.json`.
#[derive(Serialize)]
pub struct Results<'a> {
    pub problems: Vec<Problem<'a>>,
    pub pupils: Vec<Pupil<'a>>,
    pub unclear: Vec<&'a str>,
    pub not_judged: Vec<&'a str>,
    pub skipped: Vec<Skipped<'a>>,
    pub questions: Vec<Question>,
    pub doubts: Vec<Doubt>,
    pub review: Vec<Remark>,
    pub copies: Vec<Vec<String>>,
}

#[derive(Serialize)]
pub struct Problem<'a> {
    pub name: &'a str,
    pub points: Points,
}

#[derive(Serialize)]
pub struct Pupil<'a> {
    pub name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<&'a str>,
    pub page: &'a str,
    pub points: BTreeMap<&'a str, Option<Points>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub by_hand: BTreeMap<&'a str, ByHand<'a>>,
    pub total: Points,
    pub attempts: Vec<Attempt<'a>>,
}

#[derive(Serialize)]
pub struct ByHand<'a> {
    pub points: Points,
    pub comment: &'a str,
}

#[derive(Serialize)]
pub struct Attempt<'a> {
    pub file: &'a str,
    pub problem: Option<&'a str>,
    #[serde(flatten)]
    pub mark: Option<AttemptResult<'a>>,
}

#[derive(Serialize)]
pub struct AttemptResult<'a> {
    pub verdict: String,
    pub points: Points,
    pub counts: bool,
    pub failed_test: Option<String>,
    pub groups: Vec<GroupScore>,
    pub likely_mistakes: &'a [String],
    pub faulty_lines: Vec<u32>,
}

#[derive(Serialize)]
pub struct Skipped<'a> {
    pub file: &'a str,
    pub reason: &'a str,
}

#[derive(Serialize)]
pub struct Question {
    pub file: String,
    pub text: String,
    pub files: Vec<String>,
    pub suggestion: Option<String>,
}

/// One line of the review.
#[derive(Serialize)]
pub struct Remark {
    pub file: String,
    pub text: String,
}

/// From `judge` and `stress`. A key that does not apply is left out.
#[derive(Serialize)]
pub struct Report<'a> {
    pub problem: &'a str,
    pub verdict: String,
    pub failed_test: Option<String>,
    pub score: Option<Points>,
    pub seconds: f64,
    pub wall_seconds: f64,
    pub memory_bytes: Option<u64>,
    pub memory_is_upper_bound: bool,
    pub groups: Vec<GroupScore>,
    pub counterexample: Option<Counterexample<'a>>,
    pub likely_mistakes: Vec<Mistake<'a>>,
    pub fails_when: Vec<String>,
    pub findings: Vec<Finding>,
    pub search_note: Option<String>,
    pub fix: Option<Fix<'a>>,
    pub compiler_messages: Option<String>,
    pub caveat: Option<String>,
}

#[derive(Serialize)]
pub struct Counterexample<'a> {
    pub input: Cow<'a, str>,
    pub expected: Cow<'a, str>,
    pub actual: &'a str,
    pub stderr: &'a str,
    pub note: String,
    pub explanation: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checker_message: Option<&'a str>,
    #[serde(flatten)]
    pub dialogue: Option<Dialogue<'a>>,
}

#[derive(Serialize)]
pub struct Difference<'a> {
    pub line: u64,
    pub expected: Option<&'a str>,
    pub actual: Option<&'a str>,
}

#[derive(Serialize)]
pub struct Dialogue<'a> {
    pub dialogue: Vec<&'a Turn>,
    pub turns_left_out: usize,
}

#[derive(Serialize)]
pub struct Mistake<'a> {
    pub name: &'a str,
    pub reason: String,
}

#[derive(Serialize)]
pub struct Finding {
    pub line: u32,
    pub message: String,
    #[serde(flatten)]
    pub seen: Option<Seen>,
}

#[derive(Serialize)]
pub struct Seen {
    pub test: String,
    pub on_counterexample: bool,
    pub side_remark: bool,
}

#[derive(Serialize)]
pub struct Fix<'a> {
    pub line: u32,
    pub from: &'a str,
    pub to: &'a str,
}

/// JSON lets DEL and the second set of control codes through, and terminals act on them.
pub fn line(value: &Value) -> String {
    let escape =
        |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    value.to_string().chars().map(escape).collect::<String>() + "\n"
}
