//! Defines a type for each JSON object that the `contest` command writes.
//!
//! The field names are the JSON keys, and users' scripts rely on them: see `judging.md`,
//! `grading.md` and `new-problem.md` in the docs. Many types here mirror a type of the same name in
//! another crate, so refer to them with the module name, as in `json::Report`.
//!
//! In the types for `contest grade`, a *coach* grades an *upload* (the folder or archive of the
//! pupils' files). A *mark* is the points of one pupil for one problem.

use std::borrow::Cow;
use std::collections::BTreeMap;

use contest_judge::{GroupResult, Turn};
use serde::{Serialize, Serializer};
use serde_json::Value;

/// A number of points. A whole number is written as an integer.
pub struct Points(pub f64);

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// How a program did on one group of tests.
#[derive(Serialize)]
pub struct GroupScore {
    name: String,
    tests: usize,
    /// How many of the tests were run.
    run: usize,
    passed: usize,
    /// The points earned, if the group awards any.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Points>,
    /// The group's maximum score.
    #[serde(skip_serializing_if = "Option::is_none")]
    most_points: Option<Points>,
}

/// Converts `results` to the value of a `groups` key, keeping their order.
pub fn groups(results: &[GroupResult]) -> Vec<GroupScore> {
    results.iter().map(group_score).collect()
}

fn group_score(group: &GroupResult) -> GroupScore {
    GroupScore {
        name: group.name.to_string(),
        tests: group.tests,
        run: group.run,
        passed: group.passed,
        points: group.points.map(|(earned, _)| Points(earned)),
        most_points: group.points.map(|(_, max_score)| Points(max_score)),
    }
}

/// A reason to suspect that a problem is faulty.
#[derive(Serialize)]
pub struct Doubt {
    /// The problem's name.
    pub problem: String,
    /// The reason, as a sentence.
    pub text: String,
}

impl Doubt {
    /// Puts `doubt` into words. `problem` is the name of the problem that it concerns.
    pub fn new(problem: &str, doubt: &contest_problem::Doubt) -> Doubt {
        Doubt { problem: problem.into(), text: doubt.to_string() }
    }
}

/// What `contest check` prints.
#[derive(Serialize)]
pub struct CheckOutput<'a> {
    /// The problem's name.
    pub problem: &'a str,
    /// The maximum score, if the tests award points.
    pub most_points: Option<Points>,
    /// The time limit in seconds.
    pub time_limit: f64,
    /// The right and wrong solutions that come with the problem.
    pub solutions: Vec<Solution<'a>>,
    /// Sentences on weaknesses of the problem.
    pub warnings: &'a [String],
    /// The reasons to suspect that the problem is faulty.
    pub doubts: &'a [Doubt],
}

/// One of the solutions that `contest check` judges.
#[derive(Serialize)]
pub struct Solution<'a> {
    /// The name of the solution's file.
    pub file: &'a str,
    /// What the solution should get: verdict codes, a number of points, or `"partial"`.
    pub expected: Value,
    /// Whether the result matches `expected`, or null if the solution was not judged.
    pub as_expected: Option<bool>,
    /// Why the solution could not be judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_judged: Option<&'a String>,
    /// The result, if the solution was judged.
    #[serde(flatten)]
    pub judged: Option<RunResult>,
}

/// How a [`Solution`] did on all the tests.
#[derive(Serialize)]
pub struct RunResult {
    /// The verdict's code, such as `WA`.
    pub verdict: String,
    /// The points earned, if the tests award any.
    pub score: Option<Points>,
    /// The CPU time of the slowest run.
    pub seconds: f64,
    /// The results by group of tests.
    pub groups: Vec<GroupScore>,
}

/// The file `results.json`, which `contest grade` writes.
#[derive(Serialize)]
pub struct Results<'a> {
    /// The columns of the table of marks.
    pub problems: Vec<Problem<'a>>,
    /// The rows of the table of marks.
    pub pupils: Vec<Pupil<'a>>,
    /// The files for which it is unclear which pupil or problem they belong to.
    pub unclear: Vec<&'a str>,
    /// The files whose pupil and problem are known, but whose points are still undecided.
    pub not_judged: Vec<&'a str>,
    /// The files that were not used for any mark, each with the reason.
    pub skipped: Vec<Skipped<'a>>,
    /// What the coach has yet to decide.
    pub questions: Vec<Question>,
    /// The reasons to suspect that a problem is faulty.
    pub doubts: Vec<Doubt>,
    /// The marks that are probably right, but that the coach may want to check.
    pub review: Vec<Remark>,
    /// Suspected copying. Each inner list holds files from different pupils that contain the same
    /// program.
    pub copies: Vec<Vec<String>>,
}

/// One column of the table of marks.
#[derive(Serialize)]
pub struct Problem<'a> {
    /// The column's heading.
    pub name: &'a str,
    /// The maximum score.
    pub points: Points,
}

/// One row of the table of marks.
#[derive(Serialize)]
pub struct Pupil<'a> {
    /// The pupil's name, as the table shows it.
    pub name: &'a str,
    /// The pupil's school class, if it is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<&'a str>,
    /// The path of the pupil's web page, relative to the output folder.
    pub page: &'a str,
    /// The pupil's marks, keyed by problem name. A mark is null if it was not judged.
    pub points: BTreeMap<&'a str, Option<Points>>,
    /// The marks that the coach gave by hand, keyed by problem name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub by_hand: BTreeMap<&'a str, ByHand<'a>>,
    /// The sum of the marks.
    pub total: Points,
    /// The programs that the pupil handed in.
    pub attempts: Vec<Attempt<'a>>,
}

/// A mark that the coach gave by hand.
#[derive(Serialize)]
pub struct ByHand<'a> {
    /// The points that the coach awarded.
    pub points: Points,
    /// The coach's comment, which may be empty.
    pub comment: &'a str,
}

/// One program that a pupil handed in.
#[derive(Serialize)]
pub struct Attempt<'a> {
    /// The file's path within the upload.
    pub file: &'a str,
    /// The problem that the program is for, if that is known.
    pub problem: Option<&'a str>,
    /// The result, if the program was judged.
    #[serde(flatten)]
    pub mark: Option<AttemptResult<'a>>,
}

/// How an [`Attempt`] did on all the tests.
#[derive(Serialize)]
pub struct AttemptResult<'a> {
    /// The verdict's code, such as `WA`.
    pub verdict: String,
    /// The points that the program earned.
    pub points: Points,
    /// Whether this attempt is the one that gives the pupil's mark for the problem.
    pub counts: bool,
    /// The name of the first test that failed.
    pub failed_test: Option<String>,
    /// The results by group of tests.
    pub groups: Vec<GroupScore>,
    /// The names of the known mistakes (common errors that the problem lists) that match the
    /// program.
    pub likely_mistakes: &'a [String],
    /// The numbers of the lines that the diagnosis points at.
    pub faulty_lines: Vec<u32>,
}

/// A file of the upload that was not used for any mark.
#[derive(Serialize)]
pub struct Skipped<'a> {
    /// The file's path within the upload.
    pub file: &'a str,
    /// A code for the reason, such as `not-a-program`.
    pub reason: &'a str,
}

/// Something that only the coach can decide.
#[derive(Serialize)]
pub struct Question {
    /// The file or folder that the question is about.
    pub file: String,
    /// The question in words.
    pub text: String,
    /// All the files that the coach's answer will apply to.
    pub files: Vec<String>,
    /// The likeliest answer, if there is one.
    pub suggestion: Option<String>,
}

/// One entry of [`Results::review`]: a mark that is probably right, but that the coach may want to
/// check.
#[derive(Serialize)]
pub struct Remark {
    /// The file's path within the upload.
    pub file: String,
    /// Why the coach may want to check the mark.
    pub text: String,
}

/// What `contest judge` and `contest stress` print. A key that does not apply is left out.
#[derive(Serialize)]
pub(crate) struct Report<'a> {
    /// The problem's name. For `stress`, which has no problem, the name of the source file.
    pub problem: &'a str,
    pub verdict: String,
    pub failed_test: Option<String>,
    pub score: Option<Points>,
    /// The maximum CPU time of one run. The wall time and the memory are maxima too.
    pub seconds: f64,
    pub wall_seconds: f64,
    pub memory_bytes: Option<u64>,
    pub memory_is_upper_bound: bool,
    pub groups: Vec<GroupScore>,
    pub counterexample: Option<Counterexample<'a>>,
    pub likely_mistakes: Vec<Mistake<'a>>,
    /// Sentences on what the failing tests share.
    pub fails_when: Vec<String>,
    pub findings: Vec<Finding>,
    /// Why the search for `fix` did not run, or did not finish.
    pub search_note: Option<String>,
    pub fix: Option<Fix<'a>>,
    pub compiler_messages: Option<String>,
    /// A warning about anything that could not be measured, checked or compared.
    pub caveat: Option<String>,
}

/// The smallest failing input that was found, and what the program did on it.
#[derive(Serialize)]
pub(crate) struct Counterexample<'a> {
    pub input: Cow<'a, str>,
    pub expected: Cow<'a, str>,
    pub actual: &'a str,
    pub stderr: &'a str,
    pub note: String,
    /// Why the expected answer is right, if the problem can explain that.
    pub explanation: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference<'a>>,
    /// The seed from which the generator produces this input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checker_message: Option<&'a str>,
    #[serde(flatten)]
    pub dialogue: Option<Dialogue<'a>>,
}

/// The first place where the output differs from the answer. `expected` or `actual` is null if that
/// text has already ended.
#[derive(Serialize)]
pub(crate) struct Difference<'a> {
    pub line: u64,
    pub expected: Option<&'a str>,
    pub actual: Option<&'a str>,
}

/// The turns (messages) that the program and the interactor sent each other. The middle turns of a
/// long dialogue are omitted.
#[derive(Serialize)]
pub(crate) struct Dialogue<'a> {
    pub dialogue: Vec<&'a Turn>,
    pub turns_left_out: usize,
}

/// A known mistake that matches the program's behaviour, with its explanation.
#[derive(Serialize)]
pub(crate) struct Mistake<'a> {
    pub name: &'a str,
    pub reason: String,
}

/// A faulty line of the source.
#[derive(Serialize)]
pub(crate) struct Finding {
    pub line: u32,
    pub message: String,
    /// The run in which the fault was seen. A compiler warning and the line of the fix have none.
    #[serde(flatten)]
    pub seen: Option<Seen>,
}

/// The test on which a [`Finding`] was seen.
#[derive(Serialize)]
pub(crate) struct Seen {
    pub test: String,
    /// Whether `test` is the report's `counterexample`.
    pub on_counterexample: bool,
    /// Whether the fault also occurs on tests that pass, and so is probably not the cause.
    pub side_remark: bool,
}

/// A small edit with which the program passes every test: on `line`, replace `from` with `to`.
#[derive(Serialize)]
pub(crate) struct Fix<'a> {
    pub line: u32,
    pub from: &'a str,
    pub to: &'a str,
}

/// Serialises `value` as one line of JSON, with every control character escaped. Standard JSON
/// leaves DEL and the C1 controls unescaped, and a terminal would interpret them.
pub fn line(value: &Value) -> String {
    let mut line = String::new();
    for character in value.to_string().chars() {
        if character.is_control() {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line + "\n"
}
