//! Printing: colour only where it is wanted, and other people's text made harmless.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
pub use contest_io::terminal::{printable, tell};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const BOLD: Style = Style::new().bold();

pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).context("cannot print")
}

/// The command as the user typed it. `cargo xtask` says so when it hands a command on.
pub fn called_as() -> String {
    let program = std::env::args_os().next().map(std::path::PathBuf::from);
    let own_name = || Some(program?.file_name()?.to_str()?.to_string());
    std::env::var("CONTEST_CALLED_AS").ok().or_else(own_name).unwrap_or("contest".into())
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
