//! The result of `contest check`, as a table or as JSON.

use contest_judge::{GroupResult, ReadyProblem};
use contest_problem::{Expected, Verdict};
use contest_report::Wording;
use contest_report::json::{self, Doubt, Points};
use contest_texts::{columns, printable};
use serde_json::json;

use super::solutions::{CheckReport, SolutionRow};
use crate::terminal;

fn codes(verdicts: &[Verdict]) -> String {
    verdicts.iter().map(Verdict::to_string).collect::<Vec<_>>().join("/")
}

fn cells(row: &SolutionRow, groups: usize, wording: &Wording) -> Vec<String> {
    let texts = &wording.texts;
    let mut cells = vec![row.example.name.clone()];
    let cell = |group: &GroupResult| match (group.points, group.first_failure) {
        (Some((points, _)), None) => wording.points(points),
        (Some((points, _)), Some(verdict)) => format!("{} {verdict}", wording.points(points)),
        (None, Some(verdict)) => verdict.to_string(),
        (None, None) if group.run < group.tests => "-".into(),
        (None, None) => Verdict::Accepted.to_string(),
    };
    cells.extend(row.judged.iter().flat_map(|summary| &summary.groups).map(cell));
    cells.resize(1 + groups, "-".into());
    match &row.judged {
        Ok(summary) => {
            let points =
                summary.score.map_or(String::new(), |(points, _)| wording.points(points) + " ");
            cells.push(format!("{points}{}", summary.verdict));
            cells.push(texts.decimal(&format!("{:.2}", summary.cpu.as_secs_f64())));
        }
        Err(_) => cells.extend([say!(texts, "not-judged"), "-".into()]),
    }
    cells.push(match &row.example.expected {
        Expected::Verdicts(verdicts) if *verdicts == Verdict::FAILURES => {
            say!(texts, "check-any-failure")
        }
        Expected::Verdicts(verdicts) => codes(verdicts),
        Expected::Points(points) => wording.points(*points),
        Expected::SomePoints => say!(texts, "check-some-points"),
    });
    cells.extend((row.is_as_expected() == Some(false)).then(|| say!(texts, "check-differs")));
    cells
}

pub fn table(checked: &CheckReport, wording: &Wording) -> String {
    let texts = &wording.texts;
    let summaries = checked.rows.iter().filter_map(|row| row.judged.as_ref().ok());
    let groups = summaries.map(|summary| &summary.groups[..]);
    let groups = groups.max_by_key(|groups| groups.len()).unwrap_or_default();
    let mut heading = vec![say!(texts, "check-solution")];
    heading.extend(groups.iter().map(|group| group.name.in_words(texts)));
    heading.extend(["check-result", "check-seconds", "check-expected"].map(|key| say!(texts, key)));
    let mut lines = vec![heading];
    lines.extend(checked.rows.iter().map(|row| cells(row, groups.len(), wording)));

    let mut text = format!("{}\n{}\n", wording.title(checked.limits), say!(texts, "check-sound"));
    if !checked.rows.is_empty() {
        text += &format!("\n{}\n", columns(&lines, &[]));
    }
    for row in &checked.rows {
        let compile_error = row.judged.as_ref().map(|summary| summary.compile_error.as_ref());
        match compile_error {
            Ok(Some(error)) => {
                text += &format!("{}: {:.400}\n", row.example.name, error.messages.trim_end())
            }
            Ok(None) => {}
            Err(reason) => text += &format!("{}: {reason}\n", row.example.name),
        }
    }
    text += &terminal::wrap(&checked.warnings.join("\n"), 0);
    for Doubt { problem, text: doubt } in &checked.doubts {
        text += &terminal::wrap(&say!(texts, "doubt", problem, text = doubt), 0);
    }
    printable(&text)
}

pub fn json(ready: &ReadyProblem, checked: &CheckReport) -> String {
    let solutions = checked.rows.iter().map(|row| json::Solution {
        file: &row.example.name,
        expected: match &row.example.expected {
            Expected::Verdicts(verdicts) => codes(verdicts).into(),
            Expected::Points(points) => json!(Points(*points)),
            Expected::SomePoints => "partial".into(),
        },
        as_expected: row.is_as_expected(),
        not_judged: row.judged.as_ref().err(),
        judged: row.judged.as_ref().ok().map(|summary| json::RunResult {
            verdict: summary.verdict.to_string(),
            score: summary.score.map(|(points, _)| Points(points)),
            seconds: summary.cpu.as_secs_f64(),
            groups: json::groups(&summary.groups),
        }),
    });
    json::line(&json!(json::CheckOutput {
        problem: &ready.problem.name,
        most_points: ready.problem.full_score().map(Points),
        time_limit: checked.limits.time.as_secs_f64(),
        solutions: solutions.collect(),
        warnings: &checked.warnings,
        doubts: &checked.doubts,
    }))
}
