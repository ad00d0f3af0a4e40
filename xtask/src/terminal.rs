//! Printing that does not panic on a closed stream.

use std::io::{self, Write};

/// Writes `text` with its control codes escaped, since it may hold a solver's output.
pub fn write(mut stream: impl Write, text: &str) -> io::Result<()> {
    let mut escaped = String::new();
    for c in text.chars() {
        if c.is_control() && c != '\n' {
            escaped.extend(c.escape_debug());
        } else {
            escaped.push(c);
        }
    }
    stream.write_all(escaped.as_bytes())?;
    stream.flush()
}

pub fn print(text: &str) -> io::Result<()> {
    write(io::stdout(), text)
}
