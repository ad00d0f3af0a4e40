//! Other people's text, made harmless for a terminal. Internal to the workspace.

use std::io::Write;

/// Whether a terminal would hide `c`, or obey it.
pub fn is_invisible(c: char) -> bool {
    !matches!(c, '\n' | '\'' | '"' | '\\') && c.escape_debug().len() > 1
}

/// Spells out control codes and invisible characters. Line ends stay.
pub fn printable(text: &str) -> String {
    let show = |c: char| if is_invisible(c) { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(show).collect()
}

/// A line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(message: &str) {
    let _ = writeln!(std::io::stderr(), "{}", printable(message));
}

/// Unlike `print!`, it does not panic if standard output is closed or full.
pub fn print(text: &str) -> std::io::Result<()> {
    let mut stdout = std::io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
