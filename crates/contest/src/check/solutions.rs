//! Judges the solutions that come with a problem, and warns of weak tests and tight time limits.
//!
//! Each such solution is an `Example`. It may be wrong on purpose, and it records the result that
//! its author expects.

use std::time::Duration;

use anyhow::Result;
use contest_judge::{CheckedProblem, Plan, Summary, have_one_answer, judge_all, jury_program};
use contest_problem::{Example, Expected, GroupName, Limits, Problem, SLACK, Verdict};
use contest_report::Wording;
use contest_report::json::Doubt;
use contest_run::{interrupt, parallel};
use contest_texts::{Texts, error_text};

/// The time limit for correct solutions while the real limit is still to be derived from them.
const PROVISIONAL_TIME_LIMIT: Duration = Duration::from_secs(30);
/// A correct solution that uses more than this share of the limit may time out on another machine.
const SAFE_SHARE_OF_TIME_LIMIT: f64 = 0.5;
/// In a problem with no points, an accepted solution counts as having this score.
const PASS_FAIL_SCORE: f64 = 100.0;

/// What `contest check` found out about one problem.
pub struct CheckReport {
    pub limits: Limits,
    pub rows: Vec<SolutionRow>,
    pub warnings: Vec<String>,
    /// Reasons to suspect that the problem is faulty.
    pub doubts: Vec<Doubt>,
}

/// One of the problem's solutions, and how it did.
pub struct SolutionRow {
    pub example: Example,
    /// The error says why the solution could not be judged.
    pub summary: Result<Summary, String>,
}

impl SolutionRow {
    /// Whether the solution did as its author expects, or `None` if it could not be judged.
    pub fn is_as_expected(&self) -> Option<bool> {
        let summary = self.summary.as_ref().ok()?;
        let (earned, max_score) = match summary.score {
            Some(score) => score,
            None if summary.verdict == Verdict::Accepted => (PASS_FAIL_SCORE, PASS_FAIL_SCORE),
            None => (0.0, PASS_FAIL_SCORE),
        };
        Some(match &self.example.expected {
            Expected::Points(expected) => (earned - expected).abs() < SLACK,
            Expected::SomePoints => earned > 0.0 && earned < max_score,
            Expected::Verdicts(verdicts) => {
                let mut failures = summary.groups.iter().filter_map(|group| group.first_failure);
                verdicts.contains(&summary.verdict)
                    || failures.any(|failure| verdicts.contains(&failure))
            }
        })
    }

    /// Whether the solution was judged, and did not do as its author expects.
    pub fn is_unexpected(&self) -> bool {
        self.is_as_expected() == Some(false)
    }
}

/// Judges every solution of the problem. The correct ones go first, because they may set the time
/// limit for the wrong ones.
pub fn check(checked: &mut CheckedProblem, wording: &Wording) -> Result<CheckReport> {
    let mut warnings = problem_warnings(checked, &wording.texts)?;
    let (correct, wrong): (Vec<_>, Vec<_>) =
        checked.problem.examples.iter().cloned().partition(Example::is_right);
    let mut rows = judge_and_set_time_limit(checked, correct, &wording.texts, &mut warnings)?;
    for example in wrong {
        rows.push(judge_example(checked, example)?);
    }
    let problem = &checked.problem;
    let tests = problem.tests.all_tests();
    // If a solution generated the answers, rerun it with run-time checks. Any fault that they find
    // becomes a doubt, so this must come before the doubts are collected.
    parallel::map(checked.context.jobs, &tests, |test| checked.inspect_answer(test))?;
    let doubts = checked.doubts().iter().map(|doubt| Doubt::new(&problem.name, doubt)).collect();
    Ok(CheckReport { limits: problem.limits, rows, warnings, doubts })
}

/// Returns the warnings that can be given without judging any solution.
fn problem_warnings(checked: &CheckedProblem, texts: &Texts) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for group in groups_with_one_answer(&checked.problem)? {
        warnings.push(say!(texts, "check-same-answers", group = group.in_words(texts)));
    }
    if checked.checker_crashes_on_corrupted_output {
        warnings.push(say!(texts, "check-checker-crashes"));
    }
    if checked.problem.examples.is_empty() {
        warnings.push(say!(texts, "check-no-solutions"));
    }
    Ok(warnings)
}

/// Judges the `correct` solutions, and warns if the slowest is close to the time limit. For a
/// Kattis package that states no limit, also sets the limit from the slowest time, by Kattis's
/// rule.
fn judge_and_set_time_limit(
    checked: &mut CheckedProblem,
    correct: Vec<Example>,
    texts: &Texts,
    warnings: &mut Vec<String>,
) -> Result<Vec<SolutionRow>> {
    let original_limit = checked.problem.limits.time;
    let rule = if checked.problem.states_time_limit { None } else { checked.problem.time_rule };
    if rule.is_some() {
        checked.problem.limits.time = PROVISIONAL_TIME_LIMIT;
    }
    let mut rows = Vec::new();
    for example in correct {
        rows.push(judge_example(checked, example)?);
    }
    checked.problem.limits.time = original_limit;

    let Some((slowest_time, file)) = slowest_accepted(&rows) else { return Ok(rows) };
    let usual = format_seconds(original_limit, texts);
    if let Some(rule) = rule {
        checked.problem.limits.time = rule.limit_for(slowest_time);
        let seconds = format_seconds(checked.problem.limits.time, texts);
        warnings.push(say!(texts, "check-kattis-limit", seconds, usual));
    }
    if slowest_time > original_limit.mul_f64(SAFE_SHARE_OF_TIME_LIMIT) {
        let seconds = format_seconds(slowest_time, texts);
        warnings.push(say!(texts, "check-tight-limit", file, seconds, limit = usual));
    }
    Ok(rows)
}

/// The CPU time and the file name of the slowest accepted solution.
fn slowest_accepted(rows: &[SolutionRow]) -> Option<(Duration, &str)> {
    let mut accepted = Vec::new();
    for row in rows {
        if let Ok(summary) = &row.summary
            && summary.verdict == Verdict::Accepted
        {
            accepted.push((summary.cpu, row.example.name.as_str()));
        }
    }
    accepted.into_iter().max()
}

/// The time in seconds, to the millisecond.
fn format_seconds(time: Duration, texts: &Texts) -> String {
    texts.decimal(&(time.as_millis() as f64 / 1000.0).to_string())
}

/// Judges each solution that is expected to get a failing verdict. If it earns points, its expected
/// result is changed from the verdict to those points.
pub fn score_failing_solutions(checked: &mut CheckedProblem) -> Result<()> {
    let mut examples = checked.problem.examples.clone();
    for example in &mut examples {
        if example.is_right() || !matches!(example.expected, Expected::Verdicts(_)) {
            continue;
        }
        let row = judge_example(checked, example.clone())?;
        if let Ok(Summary { score: Some((points, _)), .. }) = row.summary
            && points > 0.0
        {
            example.expected = Expected::Points(points);
        }
    }
    checked.problem.examples = examples;
    Ok(())
}

/// Judges one solution. Returns an error only on Ctrl-C; any other error is stored in the row.
fn judge_example(checked: &CheckedProblem, example: Example) -> Result<SolutionRow> {
    let summary = compile_and_judge(checked, &example).map_err(|error| error_text(&error));
    interrupt::check()?;
    Ok(SolutionRow { example, summary })
}

fn compile_and_judge(checked: &CheckedProblem, example: &Example) -> Result<Summary> {
    let problem = &checked.problem;
    let source =
        jury_program::source(&example.program, &problem.graders, problem.limits, &checked.context)?;
    let program = match contest_run::compile(&source, 1)? {
        Ok(program) => program.with_files(&problem.files),
        Err(error) => return Ok(Summary::not_compiled(problem.limits, error)),
    };
    let plan = Plan { shows_progress: true, is_for_jury: true, ..Plan::for_points(&problem.tests) };
    Ok(judge_all(checked, &program, &plan, |_, _| ())?.summary)
}

/// Returns the groups whose tests all have the same answer, which a program can pass by printing a
/// constant.
fn groups_with_one_answer(problem: &Problem) -> Result<Vec<&GroupName>> {
    let mut names = Vec::new();
    if problem.interactor.is_some() {
        return Ok(names);
    }
    for row in problem.tests.rows() {
        if *row.name != GroupName::Samples && have_one_answer(&row.tests)? {
            names.push(row.name);
        }
    }
    Ok(names)
}
