//! `--input`: a test of the user's own.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use contest_io::Reader;
use contest_problem::{Setter, Test};

const MOST_BYTES: u64 = 64 << 20;

/// The program gets it as a judge would give it. Beyond the statement it could not be blamed.
pub fn read(path: &Path, setter: &Setter) -> Result<Test> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "<stdin>".into() } else { path.display().to_string() };
    let cannot_read = || format!("cannot read {name}");
    let source: Box<dyn Read> = if is_stdin {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(cannot_read)?)
    };
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    ensure!(
        bytes.len() as u64 <= MOST_BYTES,
        "{name} is over the limit of {} MB",
        MOST_BYTES >> 20
    );

    let (text, _) = contest_judge::decode(&bytes);
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    let input: String = text.trim().lines().map(tidy).collect();
    let answer = (setter.solve)(&mut Reader::strict(input.as_bytes())).map_err(|error| {
        anyhow!("the input does not follow the statement\n{}", error.report(&name))
    })?;
    Ok(Test::new("input", &name, input, answer + "\n"))
}
