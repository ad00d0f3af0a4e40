//! `contest judge --input`: makes a test from an input that the user gives.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Error, Result, bail};
use contest_files::encoding;
use contest_io::ErrorKind;
use contest_problem::{Test, TestKind, TestSource};
use contest_texts::{Lang, Texts};

const MAX_MEGABYTES: u64 = 64;
const MAX_BYTES: u64 = MAX_MEGABYTES << 20;

/// Reads a test from the file at `path`, or from standard input if the path is `-`.
///
/// `source` validates inputs and computes their answers, if the problem can do that. Whitespace is
/// then normalised, so that the program gets what a judge would give it, and an input that breaks
/// the statement's constraints is refused. Without a `source`, only line ends are normalised, and
/// the test has no answer.
pub fn read(path: &Path, source: Option<&dyn TestSource>) -> Result<Test> {
    let name = if is_stdin(path) { "<stdin>".into() } else { path.display().to_string() };
    let text = read_text(path, &name)?;
    let Some(source) = source else {
        let input: String = text.lines().map(|line| format!("{line}\n")).collect();
        return Ok(Test::new(TestKind::Secret, &name, input, ""));
    };
    let input: String = text.trim().lines().map(normalise_line).collect();
    if let Err(error) = source.validate(&input) {
        bail!("{}\n{}", tr!("input-breaks-rules"), describe_violation(&error, &name));
    }
    Ok(Test::new(TestKind::Secret, &name, &*input, source.answer(&input)?))
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads and decodes the whole input. `name` identifies it in error messages.
fn read_text(path: &Path, name: &str) -> Result<String> {
    let cannot_read = || tr!("cannot-read", file = name);
    let file: Box<dyn Read> = if is_stdin(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(cannot_read)?)
    };
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    if bytes.len() as u64 > MAX_BYTES {
        bail!(tr!("file-too-large", file = name, megabytes = MAX_MEGABYTES));
    }
    let (text, _encoding) = encoding::decode(&bytes);
    Ok(text)
}

/// Joins the line's tokens with single spaces, and appends a newline.
fn normalise_line(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n"
}

/// Says where and why the input is invalid. The messages of `contest-io` are all in English, so
/// another language gets a shorter message, chosen by the kind of the error.
fn describe_violation(error: &Error, file: &str) -> String {
    let Some(error) = error.downcast_ref::<contest_io::Error>() else {
        return format!("{file}: {error:#}");
    };
    if Texts::of_messages().lang == Lang::En {
        return error.report(file);
    }
    let message = match (error.bounds(), error.kind()) {
        (Some((low, high)), _) => tr!("expected-number", low, high),
        (_, ErrorKind::TooFewValues) => tr!("reader-too-few"),
        (_, ErrorKind::TooManyValues) => tr!("reader-too-many"),
        (_, ErrorKind::Malformed) => tr!("reader-malformed"),
        (_, ErrorKind::OutOfRange) => tr!("reader-out-of-range"),
        (_, ErrorKind::Layout) => tr!("reader-layout"),
        _ => tr!("reader-rule"),
    };
    let position = error.position();
    format!("{file}:{}:{}: {message}", position.line, position.column)
}
