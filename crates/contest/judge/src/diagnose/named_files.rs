//! Finds out whether a program wants `input.txt` and `output.txt`, or other names.

use std::fs;

use anyhow::Result;
use contest_problem::{Test, Verdict};
use regex_lite::Regex;

use crate::program::{NamedFiles, Program};
use crate::suite::Runner;
use crate::verdict::outcome::Outcome;

const MOST_TRIES: usize = 6;

/// The source only suggests names. They count if the program then does better on `test`.
pub fn find(runner: &Runner, test: &Test, without: &Outcome) -> Result<Option<NamedFiles>> {
    let names = names_in(&text_of(runner.program))?;
    let is_output = |name: &&String| {
        ["out", "ans", "sol", "res"].iter().any(|end| name.to_lowercase().contains(end))
    };
    let (outputs, inputs): (Vec<_>, Vec<_>) = names.iter().partition(is_output);
    let or_stream = |names: &[&String]| {
        names.iter().map(|&name| Some(name.clone())).chain([None]).collect::<Vec<_>>()
    };
    let pairs = or_stream(&inputs).into_iter().flat_map(|input| {
        or_stream(&outputs)
            .into_iter()
            .map(move |output| NamedFiles { input: input.clone(), output })
    });
    let answers = |outcome: &Outcome| {
        outcome.verdict == Verdict::WrongAnswer && !outcome.output.trim().is_empty()
    };
    for files in pairs.filter(|files| *files != NamedFiles::default()).take(MOST_TRIES) {
        let mut program = runner.program.clone();
        program.files = files;
        let with = Runner { program: &program, ..*runner }.one(test)?;
        if !with.failed() || answers(&with) && !answers(without) {
            return Ok(Some(program.files));
        }
    }
    Ok(None)
}

/// The source, or for a command the scripts and programs that it names.
fn text_of(program: &Program) -> String {
    if let Some(source) = &program.source {
        return source.text.clone();
    }
    let is_small = |part: &&std::ffi::OsString| {
        fs::metadata(part).is_ok_and(|file| file.is_file() && file.len() < 1 << 20)
    };
    let files =
        program.built.command.iter().filter(is_small).filter_map(|part| fs::read(part).ok());
    files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect()
}

fn names_in(text: &str) -> Result<Vec<String>> {
    // In quotes, or between the zero bytes of a compiled program.
    let name = Regex::new(r"(?i)^[\w-]+\.(txt|in|inp|out|dat|ans|sol|res)$")?;
    let mut names: Vec<String> = Vec::new();
    for piece in
        text.split(['"', '\'', '\0']).filter(|piece| piece.len() < 64 && name.is_match(piece))
    {
        if !names.iter().any(|known| known == piece) {
            names.push(piece.to_string());
        }
    }
    Ok(names)
}

#[test]
fn names_are_plain_and_quoted() {
    let source = r#"freopen("input.txt", "r"); open('a.out'); "../x.in" cout.out "input.txt""#;
    assert_eq!(names_in(source).unwrap(), ["input.txt", "a.out"]);
}
