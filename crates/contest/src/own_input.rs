//! `--input`: a test of the user's own.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};
use contest_files::encoding;
use contest_io::ErrorKind;
use contest_problem::{Test, TestKind, TestSource};
use contest_texts::{Lang, Texts};

const MAX_BYTES: u64 = 64 << 20;

/// Spaces and line ends are tidied, so that the program gets what a judge would give it. An
/// input that breaks the statement's rules is refused, since no program has to cope with that. With no
/// `source`, the rules are not known and the test has no answer.
pub fn read(path: &Path, source: Option<&dyn TestSource>) -> Result<Test> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "<stdin>".into() } else { path.display().to_string() };
    let cannot_read = || tr!("cannot-read", file = name);
    let file: Box<dyn Read> = if is_stdin {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(cannot_read)?)
    };
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    let megabytes = MAX_BYTES >> 20;
    ensure!(bytes.len() as u64 <= MAX_BYTES, tr!("file-too-large", file = name, megabytes));

    let Some(source) = source else {
        let lines: String =
            encoding::decode(&bytes).0.lines().map(|line| format!("{line}\n")).collect();
        return Ok(Test::new(TestKind::Secret, &name, lines, ""));
    };
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    let input: String = encoding::decode(&bytes).0.trim().lines().map(tidy).collect();
    source
        .validate(&input)
        .map_err(|error| anyhow!("{}\n{}", tr!("input-breaks-rules"), reason(&error, &name)))?;
    Ok(Test::new(TestKind::Secret, &name, &*input, source.answer(&input)?))
}

/// The reader speaks only English, so in another language its error is told by its kind.
fn reason(error: &Error, file: &str) -> String {
    let Some(error) = error.downcast_ref::<contest_io::Error>() else {
        return format!("{file}: {error:#}");
    };
    let place = error.position();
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
    format!("{file}:{}:{}: {message}", place.line, place.column)
}
