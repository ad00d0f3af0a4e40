//! `results.csv` and `results.json`. Their columns and keys are a promise: see `docs/grading.md`.

use std::collections::BTreeMap;

use anyhow::Result;
use contest_report::json::{self, Points};
use contest_texts::Texts;
use serde_json::Value;

use crate::class::Pupil;
use crate::fates::{Reason, task_of};
use crate::questions::Question;
use crate::sheet::{as_text, delimiter, writer};
use crate::standings::Standings;
use crate::work::ByHand;

/// `results.csv`.
pub fn csv(standings: &Standings, texts: &Texts) -> Result<Vec<u8>> {
    // A spreadsheet takes a file for UTF-8 only after a byte-order mark.
    let mut table = writer(delimiter(), "\u{feff}");
    let titles =
        standings.account.columns.iter().map(|&task| as_text(&standings.tasks[task].title));
    table.write_record(["name".into()].into_iter().chain(titles).chain(["total".into()]))?;
    let number = |points: f64| texts.decimal(&points.to_string());
    for &index in &standings.rows {
        let pupil = &standings.class.pupils[index];
        let cell = |&task: &usize| {
            standings.points(index, task).map_or_else(|| say!(texts, "not-judged"), number)
        };
        let cells = standings.account.columns.iter().map(cell);
        table.write_record(
            [as_text(&pupil.name)].into_iter().chain(cells).chain([number(standings.total(index))]),
        )?;
    }
    Ok(table.into_inner()?)
}

/// `results.json`.
pub fn json(standings: &Standings) -> Result<Vec<u8>> {
    let problem = |&task: &usize| json::Problem {
        name: &standings.tasks[task].title,
        points: Points(standings.tasks[task].max_score()),
    };
    let mut skipped = Vec::new();
    for (index, work) in standings.class.work.iter().enumerate() {
        let file = &work.shown_path;
        skipped
            .extend(standings.skip(index).map(|skip| json::Skipped { file, reason: skip.name() }));
    }
    let mut unclear = Vec::new();
    let mut not_judged = Vec::new();
    for (work, reason) in standings.asked() {
        match reason {
            Reason::NotJudged(_) | Reason::Unused => not_judged.push(&*work.shown_path),
            _ => unclear.push(&*work.shown_path),
        }
    }
    let results = json::Results {
        problems: standings.account.columns.iter().map(problem).collect(),
        pupils: standings.rows.iter().map(|&index| pupil(standings, index)).collect(),
        unclear,
        not_judged,
        skipped,
        questions: standings.questions().into_iter().map(question).collect(),
        doubts: standings.doubts(),
        review: standings.review(),
        copies: standings.copies(),
    };
    Ok((serde_json::to_string_pretty(&results)? + "\n").into())
}

fn question(question: Question) -> json::Question {
    let suggestion = if question.has_suggestion() { Some(question.suggestion()) } else { None };
    json::Question { file: question.file, text: question.text, files: question.files, suggestion }
}

fn pupil<'a>(standings: &'a Standings, index: usize) -> json::Pupil<'a> {
    let mut points = BTreeMap::new();
    let mut by_hand = BTreeMap::new();
    for &task in &standings.account.columns {
        let title = &*standings.tasks[task].title;
        points.insert(title, standings.points(index, task).map(Points));
        if let Some(ByHand { points, comment, .. }) = standings.by_hand(index, task) {
            by_hand.insert(title, json::ByHand { points: Points(*points), comment });
        }
    }
    let Pupil { name, class, page, .. } = &standings.class.pupils[index];
    json::Pupil {
        name,
        class: class.as_deref(),
        page,
        points,
        by_hand,
        total: Points(standings.total(index)),
        attempts: standings.attempts_of(index).map(|work| attempt(standings, work)).collect(),
    }
}

fn attempt<'a>(standings: &'a Standings, index: usize) -> json::Attempt<'a> {
    let work = &standings.class.work[index];
    let task = task_of(work, standings.marks[index].as_ref());
    let mark = standings.judged(index).map(|judged| json::AttemptResult {
        verdict: judged.report.summary.verdict.to_string(),
        points: Points(judged.points),
        counts: standings.counts(index) && work.answer.points.is_none(),
        failed_test: judged.report.summary.failed_test.as_ref().map(ToString::to_string),
        groups: json::groups(&judged.report.summary.groups),
        likely_mistakes: &judged.report.diagnosis.mistakes,
        faulty_lines: judged.report.diagnosis.faulty_lines(),
    });
    json::Attempt {
        file: &work.shown_path,
        problem: task.map(|task| &*standings.tasks[task].title),
        mark,
    }
}

/// A sentence for each mark that differs from the one in an earlier `results.json`.
pub fn changes(earlier: &[u8], standings: &Standings) -> Vec<String> {
    let earlier: Value = serde_json::from_slice(earlier).unwrap_or_default();
    let rows = earlier["pupils"].as_array().into_iter().flatten();
    let mut rows: BTreeMap<_, _> =
        rows.filter_map(|row| Some((row["name"].as_str()?, row))).collect();
    if rows.is_empty() {
        return Vec::new();
    }
    let shown = |points: Option<f64>| {
        points.map_or(tr!("not-judged"), |points| Texts::of_messages().decimal(&points.to_string()))
    };
    let mut changes = Vec::new();
    for &index in &standings.rows {
        let pupil = &standings.class.pupils[index];
        let row = rows.remove(&*pupil.name);
        for &task in &standings.account.columns {
            let problem = &standings.tasks[task].title;
            let old =
                row.and_then(|row| row["points"].get(problem)).map_or(Some(0.0), Value::as_f64);
            let new = standings.points(index, task);
            if old != new {
                let (old, new) = (shown(old), shown(new));
                changes.push(tr!("mark-changed", pupil = pupil.name, problem, old, new));
            }
        }
    }
    changes.extend(rows.into_iter().map(|(name, row)| {
        tr!("pupil-is-gone", pupil = name, total = shown(row["total"].as_f64()))
    }));
    changes
}
