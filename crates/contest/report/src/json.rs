//! A type for each object that we write as JSON.
//!
//! The fields are the keys, and users' scripts rely on them: see `judging.md`, `grading.md` and
//! `new-problem.md` in the docs. Many types here mirror a type of the same name elsewhere, so they
//! are best named with their module, as in `json::Report`.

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
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Points>,
    /// The group's maximum score.
    #[serde(skip_serializing_if = "Option::is_none")]
    most_points: Option<Points>,
}

/// The `groups` of a judged program, in the order of the results.
pub fn groups(results: &[GroupResult]) -> Vec<GroupScore> {
    results.iter().map(group_score).collect()
}

fn group_score(group: &GroupResult) -> GroupScore {
    GroupScore {
        name: group.name.to_string(),
        tests: group.tests,
        run: group.run,
        passed: group.passed,
        points: group.points.map(|(points, _)| Points(points)),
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
    /// Puts a doubt about the named problem into words.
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
    /// The reasons to suspect the problem.
    pub doubts: &'a [Doubt],
}

/// One of the solutions that `contest check` judges.
#[derive(Serialize)]
pub struct Solution<'a> {
    /// The name of the solution's file.
    pub file: &'a str,
    /// What the solution should get: verdict codes, a number of points, or `"partial"`.
    pub expected: Value,
    /// Whether the solution got that, or null if it was not judged.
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
    /// The files whose pupil or problem is in question.
    pub unclear: Vec<&'a str>,
    /// The files whose points are in question.
    pub not_judged: Vec<&'a str>,
    /// The files that were left out.
    pub skipped: Vec<Skipped<'a>>,
    /// What the coach has yet to decide.
    pub questions: Vec<Question>,
    /// The reasons to suspect the problems.
    pub doubts: Vec<Doubt>,
    /// The marks that a careful coach would glance at.
    pub review: Vec<Remark>,
    /// Lists of files, from different pupils, that hold the same program.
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
    /// The pupil's web page among the output files.
    pub page: &'a str,
    /// The mark for each problem, which is null if it was not judged.
    pub points: BTreeMap<&'a str, Option<Points>>,
    /// The marks that the coach gave by hand, by problem.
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
    /// Whether these points are the pupil's mark for the problem.
    pub counts: bool,
    /// The name of the first test that failed.
    pub failed_test: Option<String>,
    /// The results by group of tests.
    pub groups: Vec<GroupScore>,
    /// The names of the known mistakes that fit.
    pub likely_mistakes: &'a [String],
    /// The numbers of the lines that the diagnosis points at.
    pub faulty_lines: Vec<u32>,
}

/// A file of the upload that was left out.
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
    /// All the files that the answer applies to.
    pub files: Vec<String>,
    /// The likeliest answer, if there is one.
    pub suggestion: Option<String>,
}

/// One line of the review: a mark that is probably right, but is worth a glance.
#[derive(Serialize)]
pub struct Remark {
    /// The file's path within the upload.
    pub file: String,
    /// Why the mark is worth a glance.
    pub text: String,
}

/// What `contest judge` and `contest stress` print. A key that does not apply is left out.
#[derive(Serialize)]
pub(crate) struct Report<'a> {
    /// The problem's name, or for `stress` the source's.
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
    /// Why the search for a small change did not run, or did not finish.
    pub search_note: Option<String>,
    pub fix: Option<Fix<'a>>,
    pub compiler_messages: Option<String>,
    /// What could not be measured, checked or compared.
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

/// The first place where the output differs from the answer. A text that has ended there is null.
#[derive(Serialize)]
pub(crate) struct Difference<'a> {
    pub line: u64,
    pub expected: Option<&'a str>,
    pub actual: Option<&'a str>,
}

/// What the program and the interactor said. A long dialogue has turns left out of its middle.
#[derive(Serialize)]
pub(crate) struct Dialogue<'a> {
    pub dialogue: Vec<&'a Turn>,
    pub turns_left_out: usize,
}

/// A known mistake that fits the program, with its explanation.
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
    /// The run in which the fault was seen, if there was one.
    #[serde(flatten)]
    pub seen: Option<Seen>,
}

/// The test on which a [`Finding`] was seen.
#[derive(Serialize)]
pub(crate) struct Seen {
    pub test: String,
    pub on_counterexample: bool,
    /// Whether the fault also occurs on tests that pass.
    pub side_remark: bool,
}

/// A small change with which the program passes every test.
#[derive(Serialize)]
pub(crate) struct Fix<'a> {
    pub line: u32,
    pub from: &'a str,
    pub to: &'a str,
}

/// A value as one line of JSON, with every control character escaped. JSON itself lets DEL and the
/// C1 controls through, and terminals act on them.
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
