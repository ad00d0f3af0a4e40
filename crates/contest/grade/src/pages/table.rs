//! Builds the template values that several HTML pages share: the rows of the results table, and the
//! list of skipped files. A *cell* is one pupil's result on one task.

use contest_problem::Verdict;
use contest_texts::Texts;
use serde_json::{Value, json};

use crate::class::Cell;
use crate::mark::Judged;
use crate::standings::{Standings, points_text};
use crate::tasks::Task;

/// The most test groups (subtasks) whose separate points fit in a cell.
const MAX_GROUPS_SHOWN: usize = 12;

/// Returns a task's column heading: its short name and its problem's full title, such as
/// `A. Сумма`.
pub fn heading(task: &Task) -> String {
    match task.full_title(Texts::of_messages().lang) {
        Some(title) if !task.title.contains(title) => format!("{}. {title}", task.title),
        _ => task.title.clone(),
    }
}

/// The CSS class for a program's result.
pub fn style(judged: &Judged) -> &'static str {
    match judged.verdict() {
        Verdict::Accepted => "good",
        _ if judged.points > 0.0 => "part",
        _ => "bad",
    }
}

/// The rows from the highest total down, each with its place. Equal totals share a place. A pupil
/// who sent nothing has no place, and comes last.
pub fn ranked_rows(standings: &Standings) -> Vec<Value> {
    let (mut ranked, absent): (Vec<usize>, Vec<usize>) =
        standings.rows.iter().partition(|&&pupil| has_taken_part(standings, pupil));
    ranked.sort_by(|&left, &right| standings.total(right).total_cmp(&standings.total(left)));
    let row_with_place = |pupil, place: String| {
        let mut values = row(standings, pupil);
        values["place"] = place.into();
        values
    };
    let mut rows = Vec::new();
    for &pupil in &ranked {
        let pupils_ahead =
            ranked.partition_point(|&rival| standings.total(rival) > standings.total(pupil));
        rows.push(row_with_place(pupil, (pupils_ahead + 1).to_string()));
    }
    rows.extend(absent.into_iter().map(|pupil| row_with_place(pupil, String::new())));
    rows
}

fn has_taken_part(standings: &Standings, pupil: usize) -> bool {
    standings.attempts_of(pupil).next().is_some()
        || standings.cells_of(pupil).any(|cell| standings.mark_by_hand(cell).is_some())
}

pub fn row(standings: &Standings, pupil: usize) -> Value {
    let member = &standings.class.pupils[pupil];
    let cells: Value = standings.cells_of(pupil).map(|cell| cell_values(standings, cell)).collect();
    // Omit the class if the name includes it already, as it does for namesakes.
    let class = member.class.as_deref().filter(|class| !member.name.contains(class));
    json!({
        "name": member.name,
        "class": class.unwrap_or_default(),
        "page": member.page,
        "cells": cells,
        "total": points_text(standings.total(pupil)),
    })
}

fn cell_values(standings: &Standings, cell: Cell) -> Value {
    let Some(points) = standings.points(cell) else {
        return json!({ "text": tr!("not-judged"), "short": "?", "style": "none" });
    };
    // The coach set these points, so there is no verdict to show.
    if let Some(mark) = standings.mark_by_hand(cell) {
        return json!({
            "text": points_text(points),
            "verdict": tr!("by-hand"),
            "details": mark.comment,
            "style": "hand",
        });
    }
    let best = standings.accounting.best.get(&cell);
    let Some(judged) = best.and_then(|best| standings.judged(best.file)) else {
        return json!({ "text": "—", "style": "none" });
    };
    json!({
        "text": points_text(points),
        "verdict": judged.verdict().to_string(),
        "details": points_by_group(judged),
        "style": style(judged),
    })
}

/// Returns the points of each test group as a sum, such as `20 + 0 + 50`. Returns an empty string
/// if there are fewer than two groups, or too many.
fn points_by_group(judged: &Judged) -> String {
    let scores = judged.report.summary.groups.iter().filter_map(|group| group.points);
    let terms: Vec<String> = scores.map(|(earned, _max_score)| points_text(earned)).collect();
    if (2..=MAX_GROUPS_SHOWN).contains(&terms.len()) { terms.join(" + ") } else { String::new() }
}

/// The files among `files` that were skipped, each with its reason.
pub fn skipped(standings: &Standings, files: impl Iterator<Item = usize>) -> Vec<Value> {
    let mut entries = Vec::new();
    for file in files {
        if let Some(reason) = standings.skip_reason(file) {
            let path = &standings.class.submissions[file].shown_path;
            entries.push(json!({ "file": path, "reason": reason.to_string() }));
        }
    }
    entries
}
