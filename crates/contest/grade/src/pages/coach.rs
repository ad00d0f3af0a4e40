//! What `index.html` shows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use contest_diagnose::Diagnosis;
use contest_report::Wording;
use serde_json::{Value, json};

use super::table;
use crate::questions::Question;
use crate::standings::Standings;

/// A mistake's name, which is empty for a fault in a line, and what it is.
type Lesson = (String, String);

pub fn values(standings: &Standings, wordings: &[Wording]) -> Value {
    let question = |question: &Question| {
        let suggestion = if question.has_suggestion() {
            tr!("suggested", answer = question.suggestion())
        } else {
            String::new()
        };
        json!([question.file, question.text, suggestion])
    };
    json!({
        "doubts": standings.doubts(),
        "review": standings.review(),
        "questions": standings.questions().iter().map(question).collect::<Value>(),
        "rows": table::ranked_rows(standings),
        "copies": standings.copies(),
        "mistakes": common_mistakes(standings, wordings),
        "skipped": table::skipped(standings, 0..standings.class.work.len()),
    })
}

/// The mistakes by how many pupils made each. A pupil comes with the lines that their report points at.
fn common_mistakes(standings: &Standings, wordings: &[Wording]) -> Value {
    type LinesByPupil<'a> = BTreeMap<&'a str, Vec<u32>>;
    let mut makers: BTreeMap<(usize, Vec<Lesson>), LinesByPupil> = BTreeMap::new();
    for &pupil in &standings.rows {
        for judged in standings.attempts_of(pupil).filter_map(|index| standings.judged(index)) {
            if let Some((lessons, lines)) =
                lessons(&judged.report.diagnosis, &wordings[judged.task])
            {
                let name = &standings.class.pupils[pupil].name;
                makers.entry((judged.task, lessons)).or_default().insert(name, lines);
            }
        }
    }
    let mut makers: Vec<_> = makers.into_iter().collect();
    makers.sort_by_key(|(_, pupils)| Reverse(pupils.len()));
    makers
        .into_iter()
        .map(|((task, lessons), pupils)| json!([standings.tasks[task].title, lessons, pupils]))
        .collect()
}

/// The named mistakes that fit a program, or else the fault that explains its failure, with the
/// lines. Mistakes that cannot be told apart stay together.
fn lessons(diagnosis: &Diagnosis, wording: &Wording) -> Option<(Vec<Lesson>, Vec<u32>)> {
    if diagnosis.mistakes.is_empty() {
        let cause = diagnosis.inspection.findings.iter().find(|finding| finding.is_cause())?;
        return Some((vec![(String::new(), tr!(cause.fault.key()))], vec![cause.line]));
    }
    let named = diagnosis.mistakes.iter().map(|name| (name.clone(), wording.reason(name)));
    Some((named.collect(), diagnosis.faulty_lines()))
}
