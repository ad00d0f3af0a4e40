//! Writes `results.csv` and `results.json`, and lists the points that changed since the last run.
//! Other programs read both files, so their columns and keys must stay as `docs/grading.md`
//! describes them.

use std::collections::BTreeMap;

use anyhow::Result;
use contest_report::json::{self, Points};
use contest_texts::Texts;
use serde_json::Value;

use crate::class::ClassMember;
use crate::fates::AskReason;
use crate::questions::Question;
use crate::sheet::{BYTE_ORDER_MARK, as_text, default_delimiter, writer};
use crate::standings::{Standings, points_text};
use crate::submission::MarkByHand;
use crate::tasks::Task;

/// Returns the bytes of `results.csv`: each pupil's name, points on each problem, and total.
/// `as_text` keeps a spreadsheet from reading a name as a formula.
pub fn csv(standings: &Standings, texts: &Texts) -> Result<Vec<u8>> {
    let mut table = writer(default_delimiter(), BYTE_ORDER_MARK);
    let mut header = vec!["name".to_string()];
    header.extend(standings.column_tasks().map(|task| as_text(&task.title)));
    header.push("total".into());
    table.write_record(header)?;

    let number = |points: f64| texts.decimal(&points.to_string());
    for &pupil in &standings.rows {
        let mut row = vec![as_text(&standings.class.pupils[pupil].name)];
        for cell in standings.cells_of(pupil) {
            row.push(standings.points(cell).map_or_else(|| say!(texts, "not-judged"), number));
        }
        row.push(number(standings.total(pupil)));
        table.write_record(row)?;
    }
    Ok(table.into_inner()?)
}

/// Returns the bytes of `results.json`: the points, and what became of every file.
pub fn json(standings: &Standings) -> Result<Vec<u8>> {
    let mut skipped = Vec::new();
    for (file, submission) in standings.class.submissions.iter().enumerate() {
        if let Some(reason) = standings.skip_reason(file) {
            skipped.push(json::Skipped { file: &submission.shown_path, reason: reason.name() });
        }
    }
    // The files that wait for the coach's answer go into two lists, by the reason for asking.
    let mut unclear = Vec::new();
    let mut not_judged = Vec::new();
    for (submission, reason) in standings.asked() {
        match reason {
            AskReason::NotJudged(_) | AskReason::Unused => not_judged.push(&*submission.shown_path),
            _ => unclear.push(&*submission.shown_path),
        }
    }
    let results = json::Results {
        problems: standings.column_tasks().map(problem_json).collect(),
        pupils: standings.rows.iter().map(|&pupil| pupil_json(standings, pupil)).collect(),
        unclear,
        not_judged,
        skipped,
        questions: standings.questions().into_iter().map(question_json).collect(),
        doubts: standings.doubts(),
        review: standings.review(),
        copies: standings.copies(),
    };
    Ok((serde_json::to_string_pretty(&results)? + "\n").into())
}

fn problem_json(task: &Task) -> json::Problem<'_> {
    json::Problem { name: &task.title, points: Points(task.max_score()) }
}

fn question_json(question: Question) -> json::Question {
    let suggestion = if question.has_suggestion() { Some(question.suggestion()) } else { None };
    json::Question { file: question.file, text: question.text, files: question.files, suggestion }
}

/// Builds one pupil's entry. Its `by_hand` holds the points that the coach gave, by the task's
/// title.
fn pupil_json<'a>(standings: &'a Standings, pupil: usize) -> json::Pupil<'a> {
    let mut points = BTreeMap::new();
    let mut by_hand = BTreeMap::new();
    for cell in standings.cells_of(pupil) {
        let title = &*standings.tasks[cell.task].title;
        points.insert(title, standings.points(cell).map(Points));
        if let Some(MarkByHand { points, comment, .. }) = standings.mark_by_hand(cell) {
            by_hand.insert(title, json::ByHand { points: Points(*points), comment });
        }
    }
    let ClassMember { name, class, page, .. } = &standings.class.pupils[pupil];
    json::Pupil {
        name,
        class: class.as_deref(),
        page,
        points,
        by_hand,
        total: Points(standings.total(pupil)),
        attempts: standings.attempts_of(pupil).map(|file| attempt_json(standings, file)).collect(),
    }
}

fn attempt_json<'a>(standings: &'a Standings, file: usize) -> json::Attempt<'a> {
    let submission = &standings.class.submissions[file];
    let mark = standings.judged(file).map(|judged| json::AttemptResult {
        verdict: judged.verdict().to_string(),
        points: Points(judged.points),
        counts: standings.is_counted(file) && submission.overrides.points.is_none(),
        failed_test: judged.report.summary.failed_test.as_ref().map(ToString::to_string),
        groups: json::groups(&judged.report.summary.groups),
        likely_mistakes: &judged.report.diagnosis.mistakes,
        faulty_lines: judged.report.diagnosis.faulty_lines(),
    });
    let problem = standings.task_of(file).map(|task| &*standings.tasks[task].title);
    json::Attempt { file: &submission.shown_path, problem, mark }
}

/// Compares `standings` with `earlier`, the bytes of the previous `results.json`. Returns a
/// sentence for each pupil and task whose points changed, and for each pupil who is gone.
pub fn changes(earlier: &[u8], standings: &Standings) -> Vec<String> {
    let earlier: Value = serde_json::from_slice(earlier).unwrap_or_default();
    let mut old_rows = rows_by_name(&earlier);
    if old_rows.is_empty() {
        return Vec::new();
    }
    let points_or_not_judged = |points: Option<f64>| points.map_or(tr!("not-judged"), points_text);
    let mut changes = Vec::new();
    for &pupil in &standings.rows {
        let name = &*standings.class.pupils[pupil].name;
        let old_row = old_rows.remove(name);
        for cell in standings.cells_of(pupil) {
            let problem = &standings.tasks[cell.task].title;
            // A missing entry counts as 0 points. A JSON null means "not judged", and gives `None`.
            let old_cell = old_row.and_then(|row| row["points"].get(problem));
            let old = old_cell.map_or(Some(0.0), Value::as_f64);
            let new = standings.points(cell);
            if old != new {
                changes.push(tr!(
                    "mark-changed",
                    pupil = name,
                    problem,
                    old = points_or_not_judged(old),
                    new = points_or_not_judged(new)
                ));
            }
        }
    }
    for (name, row) in old_rows {
        changes.push(tr!(
            "pupil-is-gone",
            pupil = name,
            total = points_or_not_judged(row["total"].as_f64())
        ));
    }
    changes
}

fn rows_by_name(results: &Value) -> BTreeMap<&str, &Value> {
    let rows = results["pupils"].as_array().into_iter().flatten();
    rows.filter_map(|row| Some((row["name"].as_str()?, row))).collect()
}
