//! What the workspace's own exporters and tests need. Internal: it may change in any release.

use std::io::Write;
use std::process::{Command, Stdio};

macro_rules! sources {
    ($($name:literal),*) => { &[$(($name, include_str!($name))),*] };
}

/// The reader's files by name, for the validators in packages.
pub const SOURCES: &[(&str, &str)] = sources![
    "bulk.rs",
    "cells.rs",
    "cursor.rs",
    "digits.rs",
    "error.rs",
    "gap.rs",
    "hints.rs",
    "lib.rs",
    "message.rs",
    "number.rs",
    "quick.rs",
    "reader.rs",
    "table.rs",
    "text.rs",
    "title.rs",
    "token.rs",
    "types.rs",
    "utf16.rs"
];

/// One run of a solver's command, for a snapshot test.
pub fn transcript(program: &str, arguments: &str, input: &str) -> String {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the solver is built");
    // A solver that refuses its arguments reads nothing.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
    let run = child.wait_with_output().expect("the solver runs");
    let [out, err] = [&run.stdout, &run.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let err: String = err.lines().flat_map(|line| ["(stderr) ", line, "\n"]).collect();
    let code = run.status.code().unwrap_or(-1);
    format!("$ {arguments} < {:.60}\n{out}{err}exit {code}\n\n", format!("{input:?}"))
}
