//! Builds the template values for a pupil's own page: the pupil's points, and each attempt with its
//! verdict, tests and annotated source. The page omits anything that only the coach can act on.

use std::collections::BTreeMap;

use anyhow::Result;
use contest_diagnose::Diagnosis;
use contest_judge::{GroupResult, Summary};
use contest_problem::TestName;
use contest_report::Wording;
use contest_texts::Texts;
use serde_json::{Value, json};

use super::table;
use crate::class::Cell;
use crate::fates::Fate;
use crate::mark::{Judged, TestRun};
use crate::standings::{Standings, points_text};

/// Returns the page's values. `wordings` phrase each problem's reports, and are indexed like
/// `standings.tasks`.
pub fn values(standings: &Standings, wordings: &[Wording], pupil: usize) -> Result<Value> {
    let mut attempts = Vec::new();
    for file in standings.attempts_of(pupil) {
        attempts.push(attempt_values(standings, wordings, pupil, file)?);
    }
    let skipped = table::skipped(standings, standings.files_of(pupil).iter().copied());
    Ok(json!({ "pupil": table::row(standings, pupil), "attempts": attempts, "skipped": skipped }))
}

fn attempt_values(
    standings: &Standings,
    wordings: &[Wording],
    pupil: usize,
    file: usize,
) -> Result<Value> {
    let submission = &standings.class.submissions[file];
    let mut values = json!({
        "file": submission.shown_path,
        "problem": standings.task_of(file).map(|task| table::heading(&standings.tasks[task])),
        "style": "none",
        "status": status(standings, pupil, file),
    });
    let mut findings = BTreeMap::new();
    if let Some(judged) = standings.judged(file) {
        let wording = &wordings[judged.task];
        findings = findings_by_line(wording, &judged.report.diagnosis);
        add_report(&mut values, wording, judged, submission.file.name())?;
    }
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(submission.file.text().lines()) {
        let finding = findings.get(&number);
        lines.push(json!({ "number": number, "text": expand_tabs(text), "finding": finding }));
    }
    values["lines"] = lines.into();
    values["has_findings"] = (!findings.is_empty()).into();
    Ok(values)
}

/// Returns the note to show under each faulty source line, by line number. A suggested fix replaces
/// any other note on its line.
fn findings_by_line(wording: &Wording, diagnosis: &Diagnosis) -> BTreeMap<u32, String> {
    let mut findings = BTreeMap::new();
    for finding in &diagnosis.inspection.findings {
        findings.insert(finding.line, wording.finding(finding).join(" "));
    }
    findings.extend(wording.fix(diagnosis));
    findings
}

/// Returns a sentence that says whether the attempt counts, waits for the coach's answer, or is
/// overridden. It also gives any points that the coach set for this file by hand.
fn status(standings: &Standings, pupil: usize, file: usize) -> String {
    let cell = standings.task_of(file).map(|task| Cell { pupil, task });
    let is_cell_marked_by_hand =
        cell.is_some_and(|cell| standings.class.marks_by_hand.contains_key(&cell));
    let sentence = match standings.accounting.fates[file] {
        Fate::Asked(_) => tr!("attempt-waits"),
        Fate::Counted => tr!("attempt-counts"),
        _ if is_cell_marked_by_hand => tr!("attempt-gives-way-to-hand"),
        _ => tr!("attempt-does-not-count"),
    };
    match &standings.class.submissions[file].overrides.points {
        Some(mark) => {
            format!("{} {sentence}", tr!("attempt-by-hand", points = points_text(mark.points)))
        }
        None => sentence,
    }
}

/// Adds the verdict, the tests and the explanation of any failure to `values`. `original_name` is
/// the pupil's name for the file, which replaces our temporary name in error messages.
fn add_report(
    values: &mut Value,
    wording: &Wording,
    judged: &Judged,
    original_name: &str,
) -> Result<()> {
    let summary = &judged.report.summary;
    let verdict = wording.verdict(summary.verdict, summary.failed_test.as_ref());
    values["headline"] = format!("{}: {verdict}", summary.verdict).into();
    values["style"] = table::style(judged).into();
    values["runs"] = judged.runs.iter().map(|(test, run)| run_values(test, run.as_ref())).collect();
    if summary.score.is_some() {
        values["groups"] =
            summary.groups.iter().map(|group| group_values(wording, group)).collect();
    }
    values["remarks"] = remarks(wording, summary).into();
    let mut sections = Vec::new();
    for section in wording.failure(&judged.report)? {
        let body = expand_tabs(&judged.with_original_name(&section.body, original_name));
        sections.push(
            json!({ "heading": section.heading, "body": body, "is_prose": section.is_prose }),
        );
    }
    values["sections"] = sections.into();
    Ok(())
}

fn run_values(test: &TestName, run: Option<&TestRun>) -> Value {
    let Some(TestRun { verdict, cpu, .. }) = run else {
        return json!({ "test": test.to_string(), "verdict": tr!("group-not-run"), "seconds": "" });
    };
    let seconds = Texts::of_messages().decimal(&format!("{:.2}", cpu.as_secs_f64()));
    json!({ "test": test.to_string(), "verdict": verdict.to_string(), "seconds": seconds })
}

/// Returns the table row for one group of tests (a subtask).
fn group_values(wording: &Wording, group: &GroupResult) -> Value {
    let [name, mut passed, points, remark] = wording.group(group);
    if group.run < group.tests {
        let left = group.tests - group.run;
        passed = tr!("some-not-run", passed = group.passed, run = group.run, left);
    }
    let verdict = group.first_failure.map(|verdict| verdict.to_string()).unwrap_or_default();
    json!({
        "name": name,
        "passed": passed,
        "points": points,
        "verdict": verdict,
        "remark": remark,
    })
}

/// Returns the lines under the verdict: the time, memory and score, and any input and output files
/// that were used.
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

fn expand_tabs(text: &str) -> String {
    text.replace('\t', "    ")
}
