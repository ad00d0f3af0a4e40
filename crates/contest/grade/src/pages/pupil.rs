//! What a pupil's own page shows. It says nothing that only the coach can act on.

use std::collections::BTreeMap;

use anyhow::Result;
use contest_judge::{GroupResult, Summary};
use contest_problem::TestName;
use contest_report::Wording;
use contest_texts::Texts;
use serde_json::{Value, json};

use super::table;
use crate::fates::{Fate, task_of};
use crate::mark::{Judged, Run};
use crate::standings::Standings;

pub fn values(standings: &Standings, wordings: &[Wording], pupil: usize) -> Result<Value> {
    let mut attempts = Vec::new();
    for index in standings.attempts_of(pupil) {
        attempts.push(attempt(standings, wordings, pupil, index)?);
    }
    let skipped = table::skipped(standings, standings.work_of(pupil).iter().copied());
    Ok(json!({ "pupil": table::row(standings, pupil), "attempts": attempts, "skipped": skipped }))
}

fn attempt(
    standings: &Standings,
    wordings: &[Wording],
    pupil: usize,
    index: usize,
) -> Result<Value> {
    let work = &standings.class.work[index];
    let task = task_of(work, standings.marks[index].as_ref());
    let mut values = json!({
        "file": work.shown_path,
        "problem": task.map(|task| table::heading(&standings.tasks[task])),
        "style": "none",
        "counts": standing(standings, pupil, index),
    });
    let mut remarks_by_line = BTreeMap::new();
    if let Some(judged) = standings.judged(index) {
        let wording = &wordings[judged.task];
        for finding in &judged.report.diagnosis.inspection.findings {
            remarks_by_line.insert(finding.line, wording.finding(finding).join(" "));
        }
        remarks_by_line.extend(wording.fix(&judged.report.diagnosis));
        add_report(&mut values, wording, judged, work.file.name())?;
    }
    let line = |(text, number): (&str, u32)| {
        json!([number, text.replace('\t', "    "), remarks_by_line.get(&number)])
    };
    values["lines"] = work.file.text().lines().zip(1..).map(line).collect();
    values["has_findings"] = (!remarks_by_line.is_empty()).into();
    Ok(values)
}

/// A sentence on what the attempt means for the mark.
fn standing(standings: &Standings, pupil: usize, index: usize) -> String {
    let work = &standings.class.work[index];
    let task = task_of(work, standings.marks[index].as_ref());
    let is_cell_by_hand =
        task.is_some_and(|task| standings.class.by_hand.contains_key(&(pupil, task)));
    let sentence = match standings.account.fates[index] {
        Fate::Asked(_) => tr!("attempt-waits"),
        Fate::Counted => tr!("attempt-counts"),
        _ if is_cell_by_hand => tr!("attempt-gives-way-to-hand"),
        _ => tr!("attempt-does-not-count"),
    };
    match &work.answer.points {
        Some(mark) => {
            format!("{} {sentence}", tr!("attempt-by-hand", points = table::number(mark.points)))
        }
        None => sentence,
    }
}

fn add_report(
    values: &mut Value,
    wording: &Wording,
    judged: &Judged,
    own_name: &str,
) -> Result<()> {
    let summary = &judged.report.summary;
    let verdict = wording.verdict(summary.verdict, summary.failed_test.as_ref());
    values["headline"] = format!("{}: {verdict}", summary.verdict).into();
    values["style"] = table::style(judged).into();
    values["runs"] = judged.runs.iter().map(run).collect();
    if summary.score.is_some() {
        values["groups"] = summary.groups.iter().map(|one| group(wording, one)).collect();
    }
    values["remarks"] = remarks(wording, summary).into();
    let mut sections = Vec::new();
    for section in wording.failure(&judged.report)? {
        let body = judged.with_own_name(&section.body, own_name).replace('\t', "    ");
        sections.push(json!([section.heading, body, section.is_prose]));
    }
    values["sections"] = sections.into();
    Ok(())
}

fn run((name, run): &(TestName, Option<Run>)) -> Value {
    let Some(Run { verdict, cpu, .. }) = run else {
        return json!([name.to_string(), tr!("group-not-run"), ""]);
    };
    let seconds = Texts::of_messages().decimal(&format!("{:.2}", cpu.as_secs_f64()));
    json!([name.to_string(), verdict.to_string(), seconds])
}

fn group(wording: &Wording, group: &GroupResult) -> Value {
    let mut cells = wording.group(group);
    if group.run < group.tests {
        cells[1] = tr!(
            "some-not-run",
            passed = group.passed,
            run = group.run,
            left = group.tests - group.run
        );
    }
    json!([cells, group.first_failure.map(|verdict| verdict.to_string()).unwrap_or_default()])
}

fn remarks(wording: &Wording, summary: &Summary) -> Vec<String> {
    if summary.compile_error.is_some() {
        return Vec::new();
    }
    let mut remarks = wording.figures(summary);
    let files: Vec<&str> =
        summary.files.input.iter().chain(&summary.files.output).map(String::as_str).collect();
    if !files.is_empty() && !summary.files.are_optional {
        remarks.push(tr!("judged-with-files", files = files.join(", ")));
    }
    remarks
}
