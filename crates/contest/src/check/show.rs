//! Formats the report of `contest check`, as text or as JSON. The report compares the result of
//! each solution that comes with a problem (an `Example`) with what its author expects.

use contest_judge::{GroupResult, Summary};
use contest_problem::{Expected, Problem, Verdict};
use contest_report::Wording;
use contest_report::json::{self, Doubt, Points};
use contest_texts::{columns, printable};
use serde_json::json;

use super::solutions::{CheckReport, SolutionRow};
use crate::terminal;

/// A table cell that has no value.
const EMPTY_CELL: &str = "-";
/// How many characters of a compiler's messages are shown.
const MAX_COMPILER_CHARS: usize = 400;

/// Returns the report for a terminal: the table of solutions, then the errors, the warnings, and
/// the doubts (reasons to suspect that the problem is faulty).
pub fn text(report: &CheckReport, wording: &Wording) -> String {
    let texts = &wording.texts;
    let mut text = format!("{}\n{}\n", wording.title(report.limits), say!(texts, "check-sound"));
    if !report.rows.is_empty() {
        text += &format!("\n{}\n", table(&report.rows, wording));
    }
    for row in &report.rows {
        let name = &row.example.name;
        match &row.summary {
            Ok(Summary { compile_error: Some(error), .. }) => {
                text += &format!("{name}: {:.MAX_COMPILER_CHARS$}\n", error.messages.trim_end())
            }
            Ok(_) => {}
            Err(reason) => text += &format!("{name}: {reason}\n"),
        }
    }
    text += &terminal::wrap(&report.warnings.join("\n"), 0);
    for Doubt { problem, text: doubt } in &report.doubts {
        text += &terminal::wrap(&say!(texts, "doubt", problem, text = doubt), 0);
    }
    printable(&text)
}

/// A table with a line for each solution and a column for each group of tests.
fn table(rows: &[SolutionRow], wording: &Wording) -> String {
    let texts = &wording.texts;
    // A solution that did not compile has no groups, so the longest list names the columns.
    let summaries = rows.iter().filter_map(|row| row.summary.as_ref().ok());
    let groups = summaries.map(|summary| &summary.groups[..]).max_by_key(|groups| groups.len());
    let groups = groups.unwrap_or_default();

    let mut heading = vec![say!(texts, "check-solution")];
    heading.extend(groups.iter().map(|group| group.name.in_words(texts)));
    heading.extend(["check-result", "check-seconds", "check-expected"].map(|key| say!(texts, key)));
    let mut lines = vec![heading];
    lines.extend(rows.iter().map(|row| row_cells(row, groups.len(), wording)));
    columns(&lines, &[])
}

/// Returns one solution's line of the table: its name, a cell for each group, its result, its time
/// and the expected result, plus a marker if the two results differ.
fn row_cells(row: &SolutionRow, group_count: usize, wording: &Wording) -> Vec<String> {
    let texts = &wording.texts;
    let mut cells = vec![row.example.name.clone()];
    if let Ok(summary) = &row.summary {
        cells.extend(summary.groups.iter().map(|group| group_cell(group, wording)));
    }
    cells.resize(1 + group_count, EMPTY_CELL.into());
    match &row.summary {
        Ok(summary) => {
            cells.push(result_cell(summary, wording));
            cells.push(texts.decimal(&format!("{:.2}", summary.cpu.as_secs_f64())));
        }
        Err(_) => cells.extend([say!(texts, "not-judged"), EMPTY_CELL.into()]),
    }
    cells.push(expected_cell(&row.example.expected, wording));
    if row.is_unexpected() {
        cells.push(say!(texts, "check-differs"));
    }
    cells
}

/// Shows the points earned in `group` and its first failing verdict. An unscored group with no
/// failure shows as accepted only if all of its tests were run.
fn group_cell(group: &GroupResult, wording: &Wording) -> String {
    match (group.points, group.first_failure) {
        (Some((earned, _)), None) => wording.points(earned),
        (Some((earned, _)), Some(verdict)) => format!("{} {verdict}", wording.points(earned)),
        (None, Some(verdict)) => verdict.to_string(),
        (None, None) if group.run < group.tests => EMPTY_CELL.into(),
        (None, None) => Verdict::Accepted.to_string(),
    }
}

fn result_cell(summary: &Summary, wording: &Wording) -> String {
    match summary.score {
        Some((earned, _)) => format!("{} {}", wording.points(earned), summary.verdict),
        None => summary.verdict.to_string(),
    }
}

fn expected_cell(expected: &Expected, wording: &Wording) -> String {
    match expected {
        Expected::Verdicts(verdicts) if *verdicts == Verdict::FAILURES => {
            say!(wording.texts, "check-any-failure")
        }
        Expected::Verdicts(verdicts) => verdict_codes(verdicts),
        Expected::Points(points) => wording.points(*points),
        Expected::SomePoints => say!(wording.texts, "check-some-points"),
    }
}

/// The verdicts with slashes between them, such as `WA/TLE`.
fn verdict_codes(verdicts: &[Verdict]) -> String {
    verdicts.iter().map(Verdict::to_string).collect::<Vec<_>>().join("/")
}

/// The report as one line of JSON.
pub fn json(problem: &Problem, report: &CheckReport) -> String {
    json::line(&json!(json::CheckOutput {
        problem: &problem.name,
        most_points: problem.full_score().map(Points),
        time_limit: report.limits.time.as_secs_f64(),
        solutions: report.rows.iter().map(solution_json).collect(),
        warnings: &report.warnings,
        doubts: &report.doubts,
    }))
}

fn solution_json(row: &SolutionRow) -> json::Solution<'_> {
    json::Solution {
        file: &row.example.name,
        expected: match &row.example.expected {
            Expected::Verdicts(verdicts) => verdict_codes(verdicts).into(),
            Expected::Points(points) => json!(Points(*points)),
            Expected::SomePoints => "partial".into(),
        },
        as_expected: row.is_as_expected(),
        not_judged: row.summary.as_ref().err(),
        judged: row.summary.as_ref().ok().map(|summary| json::RunResult {
            verdict: summary.verdict.to_string(),
            score: summary.score.map(|(earned, _)| Points(earned)),
            seconds: summary.cpu.as_secs_f64(),
            groups: json::groups(&summary.groups),
        }),
    }
}
