//! Printing: colour only where it is wanted, and other people's text made harmless.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const BOLD: Style = Style::new().bold();

pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).context("cannot print")
}

/// A line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(message: &str) {
    let _ = writeln!(std::io::stderr(), "{}", printable(message));
}

pub fn is_invisible(c: char) -> bool {
    !matches!(c, '\n' | '\'' | '"' | '\\') && c.escape_debug().len() > 1
}

/// Spells out control codes and invisible characters. Line ends stay.
pub fn printable(text: &str) -> String {
    let show = |c: char| if is_invisible(c) { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(show).collect()
}

/// A heading, and under it the first `most_lines` lines of `text`, indented and printable.
pub fn block(heading: &str, text: &str, most_lines: usize) -> String {
    const MOST_COLUMNS: usize = 200;
    let mut block = format!("{BOLD}{heading}{BOLD:#}\n");
    for line in text.lines().take(most_lines) {
        let start: String = line.chars().take(MOST_COLUMNS).collect();
        let more = if start.len() < line.len() { " ..." } else { "" };
        block += format!("    {}{more}", printable(&start.replace('\t', "    "))).trim_end();
        block += "\n";
    }
    match text.lines().count() {
        0 => block + "    (nothing)\n",
        lines if lines > most_lines => block + "    ...\n",
        _ => block,
    }
}
