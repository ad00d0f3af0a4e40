//! Runs a problem's solutions, and looks for weak spots in its tests and limits.

use std::time::Duration;

use anyhow::Result;
use contest_judge::{CheckedProblem, Plan, Summary, have_one_answer, judge_all, jury_program};
use contest_problem::{Example, Expected, GroupName, Limits, Problem, SLACK, Verdict};
use contest_report::Wording;
use contest_report::json::Doubt;
use contest_run::{interrupt, parallel};
use contest_texts::error_text;

/// What right solutions get while the time limit is still to be worked out from them.
const OPEN_TIME: Duration = Duration::from_secs(30);
/// A right solution that takes more of the time limit than this may fail on another machine.
const SAFE_SHARE: f64 = 0.5;

pub struct CheckReport {
    pub limits: Limits,
    pub rows: Vec<SolutionRow>,
    pub warnings: Vec<String>,
    pub doubts: Vec<Doubt>,
}

pub struct SolutionRow {
    pub example: Example,
    /// The error says why it could not be judged.
    pub judged: Result<Summary, String>,
}

impl SolutionRow {
    /// `None` if it could not be judged.
    pub fn is_as_expected(&self) -> Option<bool> {
        let summary = self.judged.as_ref().ok()?;
        let is_accepted = summary.verdict == Verdict::Accepted;
        let (points, most) =
            summary.score.unwrap_or((if is_accepted { 100.0 } else { 0.0 }, 100.0));
        Some(match &self.example.expected {
            Expected::Points(expected) => (points - expected).abs() < SLACK,
            Expected::SomePoints => points > 0.0 && points < most,
            Expected::Verdicts(verdicts) => {
                let mut failures = summary.groups.iter().filter_map(|group| group.first_failure);
                verdicts.contains(&summary.verdict) || failures.any(|one| verdicts.contains(&one))
            }
        })
    }
}

pub fn check(ready: &mut CheckedProblem, wording: &Wording) -> Result<CheckReport> {
    let texts = &wording.texts;
    let mut warnings = Vec::new();
    for group in groups_with_one_answer(&ready.problem)? {
        warnings.push(say!(texts, "check-same-answers", group = group.in_words(texts)));
    }
    if ready.checker_crashes_on_rubbish {
        warnings.push(say!(texts, "check-checker-crashes"));
    }
    let (right, wrong): (Vec<_>, Vec<_>) =
        ready.problem.examples.iter().cloned().partition(Example::is_right);
    if right.is_empty() && wrong.is_empty() {
        warnings.push(say!(texts, "check-no-solutions"));
    }
    let usual_time = ready.problem.limits.time;
    let rule = if ready.problem.states_time_limit { None } else { ready.problem.time_rule };
    if rule.is_some() {
        ready.problem.limits.time = OPEN_TIME;
    }
    let mut rows = Vec::new();
    for example in right {
        rows.push(judge(ready, example)?);
    }
    let times = rows.iter().filter_map(|row| Some((row.judged.as_ref().ok()?, &row.example.name)));
    let accepted = times.filter(|(summary, _)| summary.verdict == Verdict::Accepted);
    let slowest = accepted.map(|(summary, name)| (summary.cpu, name)).max();
    let seconds = |time: Duration| texts.decimal(&(time.as_millis() as f64 / 1000.0).to_string());
    ready.problem.limits.time = usual_time;
    if let Some((longest, file)) = slowest {
        let usual = seconds(usual_time);
        if let Some(rule) = rule {
            ready.problem.limits.time = rule.limit_for(longest);
            let seconds = seconds(ready.problem.limits.time);
            warnings.push(say!(texts, "check-kattis-limit", seconds, usual));
        }
        if longest > usual_time.mul_f64(SAFE_SHARE) {
            let seconds = seconds(longest);
            warnings.push(say!(texts, "check-tight-limit", file, seconds, limit = usual));
        }
    }
    for example in wrong {
        rows.push(judge(ready, example)?);
    }
    parallel::map(ready.context.jobs, &ready.problem.tests.all_tests(), |test| {
        ready.inspect_answer(test)
    })?;
    let doubts = ready.doubts().iter().map(|one| Doubt::new(&ready.problem.name, one)).collect();
    Ok(CheckReport { limits: ready.problem.limits, rows, warnings, doubts })
}

/// Puts the points that a failing solution earns in the place of its verdict, if it earns any.
pub fn score_failing_solutions(ready: &mut CheckedProblem) -> Result<()> {
    let mut examples = ready.problem.examples.clone();
    for example in &mut examples {
        if !example.is_right()
            && matches!(example.expected, Expected::Verdicts(_))
            && let Ok(Summary { score: Some((points, _)), .. }) =
                judge(ready, example.clone())?.judged
            && points > 0.0
        {
            example.expected = Expected::Points(points);
        }
    }
    ready.problem.examples = examples;
    Ok(())
}

fn judge(ready: &CheckedProblem, example: Example) -> Result<SolutionRow> {
    let problem = &ready.problem;
    let judge = || {
        let source = jury_program::source(
            &example.program,
            &problem.graders,
            problem.limits,
            &ready.context,
        )?;
        let program = match contest_run::compile(&source, 1)? {
            Ok(program) => program.with_files(&problem.files),
            Err(error) => return Ok(Summary::not_compiled(problem.limits, error)),
        };
        let plan =
            Plan { shows_progress: true, is_for_jury: true, ..Plan::for_points(&problem.tests) };
        anyhow::Ok(judge_all(ready, &program, &plan, |_, _| ())?.summary)
    };
    let judged = judge().map_err(|error| error_text(&error));
    interrupt::check()?;
    Ok(SolutionRow { example, judged })
}

/// A program that prints one thing earns all the points of such a group.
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
