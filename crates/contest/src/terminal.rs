//! Prints to standard output and standard error, and wraps prose. Colour codes are stripped from
//! standard output when it does not support them.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use contest_texts::printable;

/// The exit status when the command could not do its job. Clap uses it for usage errors too.
pub const EXIT_ERROR: u8 = 2;

/// The number of columns that prose is wrapped to.
const WIDTH: usize = 80;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const BOLD: Style = Style::new().bold();

/// Writes to standard output. The caller must first escape untrusted text with [`printable`],
/// because `text` may hold our own colour codes and so cannot be escaped here.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    let result = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    result.with_context(|| tr!("cannot-print"))
}

/// Writes a line to standard error, with control codes made harmless. Unlike `eprintln!`, this
/// does not panic if the stream is closed.
pub fn print_to_stderr(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// Whether the reader of our output has closed the pipe, as `head` does. That needs no message.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// The command's name as the user typed it. `cargo xtask` passes its name in `CONTEST_CALLED_AS`.
pub fn called_as() -> String {
    std::env::var("CONTEST_CALLED_AS").ok().or_else(executable_name).unwrap_or("contest".into())
}

fn executable_name() -> Option<String> {
    let path = PathBuf::from(std::env::args_os().next()?);
    Some(path.file_name()?.to_str()?.to_string())
}

/// Wraps each line of `text` at spaces, to `WIDTH - indent` columns. The caller adds the indent. A
/// line that starts with a space is taken to be data or code, and is not wrapped.
pub fn wrap(text: &str, indent: usize) -> String {
    let options = textwrap::Options::new(WIDTH - indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut wrapped = String::new();
    for line in text.lines() {
        if line.starts_with(' ') {
            wrapped += line;
        } else {
            wrapped += &textwrap::fill(line, &options);
        }
        wrapped.push('\n');
    }
    wrapped
}
