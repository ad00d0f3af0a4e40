//! Puts the limits, the section on points and the samples in their places.

use super::formula::without_bars;
use super::source::Line;

/// It stands where the samples go, and is the only HTML that is left among a statement's events.
pub const SAMPLES: &str = "<!--samples-->";
const NOTE_HEADINGS: [&str; 7] =
    ["note", "explanation", "примечани", "пояснени", "замечани", "ескерт", "түсіндір"];

/// `body` is the lines below the title. `scoring` is `None` in a statement with no points.
pub fn fill_in(mut body: Vec<Line>, limits: &str, scoring: Option<&str>) -> Vec<Line> {
    add_missing_placeholders(&mut body);
    let mut lines = Vec::new();
    let mut is_left_out = false;
    for Line { number, text } in body {
        // What follows `{scoring}` in its paragraph goes only into a scored statement.
        if text.starts_with("{scoring}") {
            is_left_out = scoring.is_none();
        } else if text.is_empty() {
            is_left_out = false;
        }
        if is_left_out {
            continue;
        }
        let filled = match text.trim_end() {
            "{limits}" => limits.trim_end().to_string(),
            "{samples}" => format!("\n{SAMPLES}\n"),
            row if row.starts_with('|') => without_bars(row),
            _ => text.replace("{scoring}", scoring.unwrap_or_default()),
        };
        lines.extend(filled.split('\n').map(|text| Line { number, text: text.into() }));
    }
    lines
}

/// They go to the end, or before a note, since a note is about the samples.
fn add_missing_placeholders(body: &mut Vec<Line>) {
    let place = body.iter().position(|line| is_heading_of_note(&line.text)).unwrap_or(body.len());
    let number = body[..place].last().map_or(1, |line| line.number);
    for placeholder in ["{samples}", "{scoring}"] {
        if !body.iter().any(|line| line.text.contains(placeholder)) {
            body.splice(
                place..place,
                ["", placeholder, ""].map(|text| Line { number, text: text.into() }),
            );
        }
    }
}

fn is_heading_of_note(line: &str) -> bool {
    let words = line.trim_start_matches(['#', ' ']).to_lowercase();
    line.starts_with('#') && NOTE_HEADINGS.iter().any(|start| words.starts_with(start))
}
