//! Replaces the placeholders `{limits}`, `{scoring}` and `{samples}` in a statement's Markdown.

use super::formula::escape_bars_in_formulas;
use super::source::MarkdownLine;

/// `{samples}` becomes this HTML comment, and each renderer puts the samples in its place. The
/// parser turns all other HTML into text, so the marker is the only HTML that a renderer sees.
pub const SAMPLES_MARKER: &str = "<!--samples-->";
/// A heading that starts with one of these English, Russian or Kazakh words opens a note that
/// explains the samples.
const NOTE_HEADINGS: [&str; 7] =
    ["note", "explanation", "примечани", "пояснени", "замечани", "ескерт", "түсіндір"];

/// Replaces the placeholders in `body`, which is the lines below the title. `limits` and `scoring`
/// are the Markdown to insert. `scoring` is `None` if there is no scoring section to insert.
pub fn fill_in(
    mut body: Vec<MarkdownLine>,
    limits: &str,
    scoring: Option<&str>,
) -> Vec<MarkdownLine> {
    add_missing_placeholders(&mut body);
    let mut lines = Vec::new();
    let mut is_skipping_paragraph = false;
    for MarkdownLine { number, text } in body {
        // Without a scoring section, drop the `{scoring}` line and the rest of its paragraph.
        if text.starts_with("{scoring}") {
            is_skipping_paragraph = scoring.is_none();
        } else if text.is_empty() {
            is_skipping_paragraph = false;
        }
        if is_skipping_paragraph {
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

/// Adds `{scoring}` and `{samples}` to `body` if the author has not placed them. They go before the
/// note that explains the samples, or at the end if there is no such note.
fn add_missing_placeholders(body: &mut Vec<MarkdownLine>) {
    let index = body.iter().position(|line| is_heading_of_note(&line.text)).unwrap_or(body.len());
    let number = body[..index].last().map_or(1, |line| line.number);
    // Both are inserted at the same index, so `{scoring}` ends up before `{samples}`.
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
