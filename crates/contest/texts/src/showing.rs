//! Formats text for a terminal: escapes control characters in untrusted text (such as a program's
//! output), shortens long texts, and lays out tables.

/// [`excerpt`] shows a text in full if it is within both this limit and [`MAX_WHOLE_LINES`].
const MAX_WHOLE_BYTES: usize = 2000;
const MAX_WHOLE_LINES: usize = 60;
/// [`excerpt`] cuts a longer text to this many lines, each of at most [`EXCERPT_COLUMNS`]
/// characters.
const EXCERPT_LINES: usize = 12;
const EXCERPT_COLUMNS: usize = 200;

/// Whether a terminal would show nothing for `c`, or treat it as a control code. A line end does
/// not count.
pub fn is_invisible(c: char) -> bool {
    // `escape_debug` escapes every unprintable character, so it serves as the test. It also escapes
    // these four, which are harmless.
    let is_harmless = matches!(c, '\n' | '\'' | '"' | '\\');
    !is_harmless && c.escape_debug().len() > 1
}

/// Replaces control codes and invisible characters with escapes such as `\u{feff}`. Line ends are
/// kept.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if is_invisible(c) {
            shown.extend(c.escape_debug());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Returns all of a short `text`, or the start of a long `text` with `...` at each cut. Invisible
/// characters are escaped as by [`printable`].
pub fn excerpt(text: &str) -> String {
    let is_short = text.len() <= MAX_WHOLE_BYTES && text.lines().count() <= MAX_WHOLE_LINES;
    let max_lines = if is_short { usize::MAX } else { EXCERPT_LINES };
    let max_columns = if is_short { usize::MAX } else { EXCERPT_COLUMNS };
    let mut shown = String::new();
    for line in text.lines().take(max_lines) {
        let start: String = line.chars().take(max_columns).collect();
        shown += &printable(&start.replace('\t', "    "));
        shown += if start.len() < line.len() { " ...\n" } else { "\n" };
    }
    if text.lines().count() > max_lines {
        shown += "...\n";
    }
    shown
}

/// Lays out `rows` as a table, with each column as wide as its widest cell. `right_aligned` holds
/// the indices of the columns to align to the right. A column with only empty cells is omitted.
pub fn columns(rows: &[Vec<String>], right_aligned: &[usize]) -> String {
    let widths = column_widths(rows);
    let mut text = String::new();
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            if widths[column] == 0 {
                continue;
            }
            let padding = " ".repeat(widths[column] - cell.chars().count());
            if right_aligned.contains(&column) {
                text += &format!("{padding}{cell}  ");
            } else {
                text += &format!("{cell}{padding}  ");
            }
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

fn column_widths(rows: &[Vec<String>]) -> Vec<usize> {
    let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut widths = vec![0; column_count];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    widths
}
