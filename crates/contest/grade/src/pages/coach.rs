//! Builds the template values for `index.html`, the coach's page: the results table, open
//! questions, suspect problems, copied programs and the class's common mistakes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use contest_diagnose::Diagnosis;
use contest_report::Wording;
use serde::Serialize;
use serde_json::{Value, json};

use super::table;
use crate::questions::Question;
use crate::standings::Standings;

/// One explanation of why a program fails.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct FailureCause {
    /// The name of one of the problem's known mistakes. Empty if the cause was instead found by
    /// inspecting the source.
    name: String,
    description: String,
}

/// The key that groups pupils into one row of the table of common mistakes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CommonMistake {
    task: usize,
    /// Usually one cause. There are several if the program's behaviour fits several known mistakes.
    causes: Vec<FailureCause>,
}

/// The numbers of the faulty lines in each pupil's program, by the pupil's name.
type LinesByPupil<'a> = BTreeMap<&'a str, Vec<u32>>;

/// Returns the page's values. `wordings` phrase each problem's reports, and are indexed like
/// `standings.tasks`.
pub fn values(standings: &Standings, wordings: &[Wording]) -> Value {
    json!({
        "doubts": standings.doubts(),
        "review": standings.review(),
        "questions": standings.questions().iter().map(question_values).collect::<Value>(),
        "rows": table::ranked_rows(standings),
        "copies": standings.copies(),
        "mistakes": common_mistakes(standings, wordings),
        "skipped": table::skipped(standings, 0..standings.class.submissions.len()),
    })
}

fn question_values(question: &Question) -> Value {
    let suggestion = if question.has_suggestion() {
        tr!("suggested", answer = question.suggestion())
    } else {
        String::new()
    };
    json!({ "file": question.file, "text": question.text, "suggestion": suggestion })
}

/// Returns the rows of the table of common mistakes, with the most frequent mistake first.
fn common_mistakes(standings: &Standings, wordings: &[Wording]) -> Vec<Value> {
    let mut pupils_by_mistake: BTreeMap<CommonMistake, LinesByPupil> = BTreeMap::new();
    for &pupil in &standings.rows {
        let name = &standings.class.pupils[pupil].name;
        for judged in standings.attempts_of(pupil).filter_map(|file| standings.judged(file)) {
            let task = judged.task;
            if let Some((causes, lines)) =
                causes_and_lines(&judged.report.diagnosis, &wordings[task])
            {
                pupils_by_mistake
                    .entry(CommonMistake { task, causes })
                    .or_default()
                    .insert(name, lines);
            }
        }
    }
    let mut mistakes: Vec<_> = pupils_by_mistake.into_iter().collect();
    mistakes.sort_by_key(|(_, pupils)| Reverse(pupils.len()));
    let mut rows = Vec::new();
    for (CommonMistake { task, causes }, pupils) in mistakes {
        let problem = &standings.tasks[task].title;
        rows.push(json!({ "problem": problem, "causes": causes, "pupils": pupils }));
    }
    rows
}

/// Returns why a program fails, and the numbers of the faulty lines. The causes are the known
/// mistakes that fit the program, or else the first fault in its source that explains the failure.
fn causes_and_lines(
    diagnosis: &Diagnosis,
    wording: &Wording,
) -> Option<(Vec<FailureCause>, Vec<u32>)> {
    if diagnosis.mistakes.is_empty() {
        let finding = diagnosis.inspection.findings.iter().find(|finding| finding.is_cause())?;
        let cause = FailureCause { name: String::new(), description: tr!(finding.fault.key()) };
        return Some((vec![cause], vec![finding.line]));
    }
    let cause =
        |name: &String| FailureCause { name: name.clone(), description: wording.reason(name) };
    Some((diagnosis.mistakes.iter().map(cause).collect(), diagnosis.faulty_lines()))
}
