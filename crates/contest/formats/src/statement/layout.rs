//! Puts the limits, the section on points and the samples in their places.

use super::formula::escape_bars_in_formulas;
use super::source::MarkdownLine;

/// This marker stands where the samples go, and is the only HTML that is left among a statement's
/// events.
pub const SAMPLES_MARKER: &str = "<!--samples-->";
/// The heading of a note on the samples starts with one of these.
const NOTE_HEADINGS: [&str; 7] =
    ["note", "explanation", "примечани", "пояснени", "замечани", "ескерт", "түсіндір"];

/// Replaces `{limits}`, `{scoring}` and `{samples}` in `body`, which is the lines below the title.
/// `scoring` is `None` in a statement with no points.
pub fn fill_in(
    mut body: Vec<MarkdownLine>,
    limits: &str,
    scoring: Option<&str>,
) -> Vec<MarkdownLine> {
    add_missing_placeholders(&mut body);
    let mut lines = Vec::new();
    let mut is_left_out = false;
    for MarkdownLine { number, text } in body {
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
            "{samples}" => format!("\n{SAMPLES_MARKER}\n"),
            row if row.starts_with('|') => escape_bars_in_formulas(row),
            _ => text.replace("{scoring}", scoring.unwrap_or_default()),
        };
        lines.extend(filled.split('\n').map(|text| MarkdownLine { number, text: text.into() }));
    }
    lines
}

/// Adds `{scoring}` and `{samples}` if the author has not placed them. They go to the end, or
/// before a note, since a note is about the samples.
fn add_missing_placeholders(body: &mut Vec<MarkdownLine>) {
    let index = body.iter().position(|line| is_heading_of_note(&line.text)).unwrap_or(body.len());
    let number = body[..index].last().map_or(1, |line| line.number);
    for placeholder in ["{samples}", "{scoring}"] {
        if !body.iter().any(|line| line.text.contains(placeholder)) {
            let paragraph =
                ["", placeholder, ""].map(|text| MarkdownLine { number, text: text.into() });
            body.splice(index..index, paragraph);
        }
    }
}

fn is_heading_of_note(line: &str) -> bool {
    let words = line.trim_start_matches(['#', ' ']).to_lowercase();
    line.starts_with('#') && NOTE_HEADINGS.iter().any(|start| words.starts_with(start))
}
