//! Finds out whether a program wants `input.txt` and `output.txt`, or other names.

use std::fs;

use anyhow::Result;
use contest_problem::{NamedFiles, Test, Verdict};
use regex_lite::Regex;

use crate::program::Program;
use crate::suite::Runner;
use crate::verdict::outcome::Outcome;

const MOST_INPUT_NAMES: usize = 8;
const ENDINGS: &str = "txt|in|inp|out|dat|ans|sol|res";

/// The input's name is a guess, and the output's is that of the file which the program then
/// creates. They count if the program does better with them on `test`.
pub fn find(runner: &Runner, test: &Test, without: &Outcome) -> Result<Option<NamedFiles>> {
    let run = |input: &Option<String>, output: Option<&String>| {
        let mut program = runner.program.clone();
        program.files = NamedFiles { input: input.clone(), output: output.cloned() };
        anyhow::Ok((Runner { program: &program, ..*runner }.one(test)?, program.files))
    };
    let answers = |outcome: &Outcome| {
        outcome.verdict == Verdict::WrongAnswer && !outcome.output.trim().is_empty()
    };
    let guesses = input_names(&text_of(runner.program), without)?;
    let mut best = None;
    for input in guesses.into_iter().take(MOST_INPUT_NAMES).map(Some).chain([None]) {
        let mut tries = vec![if input.is_some() {
            run(&input, None)?
        } else {
            (without.clone(), NamedFiles::default())
        }];
        for output in tries[0].0.created.clone().iter().take(2) {
            tries.push(run(&input, Some(output))?);
        }
        for (outcome, files) in tries.into_iter().rev().filter(|(_, files)| !files.are_streams()) {
            // It may be wrong on this test and right on others. It has found its files if it
            // now gets as far as an answer, or as far as the end of its time.
            let gets_further = answers(&outcome) && !answers(without)
                || outcome.hit_a_limit() && !without.hit_a_limit();
            if outcome.failed() && (!gets_further || best.is_some()) {
                continue;
            }
            // If it does the same with a file of another name, it only liked the empty input.
            let decoy = input
                .as_ref()
                .map(|_| run(&Some("unread.txt".into()), files.output.as_ref()))
                .transpose()?;
            if decoy.is_some_and(|(other, _)| {
                other.verdict == outcome.verdict && other.output == outcome.output
            }) {
                continue;
            } else if !outcome.failed() {
                return Ok(Some(files));
            }
            best = Some(files);
        }
    }
    Ok(best)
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

/// The likeliest come first: a name that the traceback misses, one that is written out, one that
/// goes with the file that was created, and one that is put together from two strings.
fn input_names(source: &str, outcome: &Outcome) -> Result<Vec<String>> {
    let name = format!(r"[\w-]+\.(?:{ENDINGS})");
    let missed = Regex::new(&format!(r"(?i)\b{name}\b"))?;
    let mut names: Vec<String> =
        missed.find_iter(&outcome.stderr).map(|name| name.as_str().into()).collect();
    // Strings stand in quotes, or between the zero bytes of a compiled program.
    let strings = |pattern: &str| {
        let pattern = Regex::new(&format!("(?i)^(?:{pattern})$"))?;
        let pieces = source
            .split(['"', '\'', '\0'])
            .filter(|piece| piece.len() < 64 && pattern.is_match(piece));
        anyhow::Ok(pieces.collect::<Vec<_>>())
    };
    names.extend(strings(&name)?.into_iter().map(String::from));
    let endings = strings(r"(?:%s|\{\w*\})?\.?(?:in|inp|dat|txt)")?;
    let endings: Vec<&str> =
        endings.iter().map(|ending| ending.rsplit(['.', '}']).next().unwrap_or(ending)).collect();
    let created = outcome.created.iter().filter_map(|name| Some(name.rsplit_once('.')?.0));
    for stem in created.chain(strings(r"[\w-]+")?) {
        names.extend(endings.iter().map(|ending| format!("{stem}.{ending}")));
    }
    let is_output = |name: &String| {
        ["out", "ans", "sol", "res"].iter().any(|end| {
            name.to_lowercase().ends_with(end)
                || name.to_lowercase().starts_with(&format!("{end}put"))
        })
    };
    names.retain(|name| !outcome.created.contains(name));
    names.sort_by_key(is_output);
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    Ok(names)
}
