//! The rows of points that every page shows, and the list of skipped files.

use contest_problem::Verdict;
use contest_texts::Texts;
use serde_json::{Value, json};

use crate::mark::Judged;
use crate::standings::Standings;
use crate::tasks::Task;

/// With more groups than this, their points do not fit under a cell's own.
const MAX_GROUPS_SHOWN: usize = 12;

pub fn heading(task: &Task) -> String {
    match task.full_title(Texts::of_messages().lang) {
        Some(title) if !task.title.contains(title) => format!("{}. {title}", task.title),
        _ => task.title.clone(),
    }
}

pub fn number(points: f64) -> String {
    Texts::of_messages().decimal(&points.to_string())
}

/// The CSS class for a program's result.
pub fn style(judged: &Judged) -> &'static str {
    match judged.report.summary.verdict {
        Verdict::Accepted => "good",
        _ if judged.points > 0.0 => "part",
        _ => "bad",
    }
}

/// Each row with its place, from the first. Equal totals share a place, and a pupil who sent nothing
/// has none and comes last.
pub fn ranked_rows(standings: &Standings) -> Vec<Value> {
    let has_taken_part = |pupil: usize| {
        let is_marked = |&task: &usize| standings.by_hand(pupil, task).is_some();
        standings.attempts_of(pupil).next().is_some()
            || standings.account.columns.iter().any(is_marked)
    };
    let (mut ranked, absent): (Vec<usize>, Vec<usize>) =
        standings.rows.iter().partition(|&&pupil| has_taken_part(pupil));
    ranked.sort_by(|&one, &other| standings.total(other).total_cmp(&standings.total(one)));
    let mut rows = Vec::new();
    for &pupil in &ranked {
        let better =
            ranked.partition_point(|&other| standings.total(other) > standings.total(pupil));
        rows.push(json!([(better + 1).to_string(), row(standings, pupil)]));
    }
    rows.extend(absent.into_iter().map(|pupil| json!(["", row(standings, pupil)])));
    rows
}

pub fn row(standings: &Standings, index: usize) -> Value {
    let pupil = &standings.class.pupils[index];
    let cells: Value =
        standings.account.columns.iter().map(|&task| cell(standings, index, task)).collect();
    // A namesake's name has the class in it already.
    let class =
        pupil.class.as_deref().filter(|class| !pupil.name.contains(class)).unwrap_or_default();
    json!({ "name": pupil.name, "class": class, "page": pupil.page, "cells": cells, "total": number(standings.total(index)) })
}

fn cell(standings: &Standings, pupil: usize, task: usize) -> Value {
    let Some(points) = standings.points(pupil, task) else {
        return json!({ "text": tr!("not-judged"), "short": "?", "style": "none" });
    };
    let text = number(points);
    if let Some(mark) = standings.by_hand(pupil, task) {
        return json!({ "text": text, "verdict": tr!("by-hand"), "parts": mark.comment, "style": "hand" });
    }
    let best = standings.account.best.get(&(pupil, task));
    let Some(judged) = best.and_then(|best| standings.judged(best.work)) else {
        return json!({ "text": "—", "style": "none" });
    };
    let summary = &judged.report.summary;
    let mut parts: Vec<String> =
        summary.groups.iter().filter_map(|group| Some(number(group.points?.0))).collect();
    if !(2..=MAX_GROUPS_SHOWN).contains(&parts.len()) {
        parts.clear();
    }
    json!({ "text": text, "verdict": summary.verdict.to_string(), "parts": parts.join(" + "), "style": style(judged) })
}

/// Those of the files that were skipped, each with its reason.
pub fn skipped(standings: &Standings, files: impl Iterator<Item = usize>) -> Value {
    let line = |index: usize| {
        Some(json!([standings.class.work[index].shown_path, standings.skip(index)?.to_string()]))
    };
    files.filter_map(line).collect()
}
