//! Finds out whether a program wants `input.txt` and `output.txt`, or other names.

use std::collections::HashSet;

use anyhow::Result;
use contest_judge::{Judge, Outcome, ReadyProblem};
use contest_problem::{NamedFiles, Test, Verdict};
use contest_run::Program;
use regex_lite::Regex;

const MAX_INPUT_NAMES: usize = 8;
/// A program's files are looked for on this many tests.
const MAX_TESTS: usize = 3;
const ENDINGS: &str = "txt|in|inp|out|dat|ans|sol|res";

/// The files that a program does better with on `test` than it did `without` them. The input's
/// name is a guess, and the output's is that of a file which the program then creates.
pub fn files_needed(judge: &Judge, test: &Test, without: &Outcome) -> Result<Option<NamedFiles>> {
    if !without.failed() || judge.interactor.is_some() || !judge.program.files.are_streams() {
        return Ok(None);
    }
    let run = |files: &NamedFiles| {
        Judge { program: &judge.program.with_files(files), ..*judge }.test(test)
    };
    let guesses = input_names(&judge.program.text(), without)?;
    let mut best = None;
    for input in guesses.into_iter().take(MAX_INPUT_NAMES).map(Some).chain([None]) {
        let input_only = NamedFiles { input, ..NamedFiles::default() };
        let first = if input_only.are_streams() { without.clone() } else { run(&input_only)? };
        let mut tries = Vec::new();
        for output in first.created.iter().take(2).rev() {
            let files = NamedFiles { output: Some(output.clone()), ..input_only.clone() };
            tries.push((run(&files)?, files));
        }
        if !input_only.are_streams() {
            tries.push((first, input_only));
        }
        for (outcome, files) in tries {
            if outcome.failed() && (best.is_some() || !gets_further(&outcome, without)) {
                continue;
            }
            // If it does the same with a file of another name, it only liked the empty input.
            if files.input.is_some() {
                let decoy = run(&NamedFiles { input: Some("unread.txt".into()), ..files.clone() })?;
                if decoy.verdict == outcome.verdict && decoy.output == outcome.output {
                    continue;
                }
            }
            if !outcome.failed() {
                return Ok(Some(files));
            }
            best = Some(files);
        }
    }
    Ok(best)
}

/// The files that a program names, if it does better with them on a few tests than with the
/// problem's own. One test is not enough: a program that cannot open its input may pass it by chance.
pub fn files_that_suit(ready: &ReadyProblem, program: &Program) -> Result<Option<NamedFiles>> {
    let on_streams = program.with_files(&NamedFiles::default());
    let judge = ready.judge(&on_streams);
    let mut tests = ready.problem.distinguishing_tests();
    tests.truncate(MAX_TESTS);
    let passed_with = |files: &NamedFiles| {
        let outcomes = ready
            .judge(&program.with_files(files))
            .until(&tests, |_, outcome| outcome.hit_a_limit())?;
        anyhow::Ok(outcomes.iter().filter(|outcome| !outcome.failed()).count())
    };
    let as_set = &ready.problem.files;
    if judge.interactor.is_some() || !as_set.are_streams() && passed_with(as_set)? > 0 {
        return Ok(None);
    }
    let mut best: Option<(usize, NamedFiles)> = None;
    for test in &tests {
        let without = judge.test(test)?;
        if without.created.is_empty() && input_names(&program.text(), &without)?.is_empty() {
            break;
        }
        let Some(files) = files_needed(&judge, test, &without)? else { continue };
        let passed = passed_with(&files)?;
        if best.as_ref().is_none_or(|(most, _)| passed > *most) {
            best = Some((passed, files));
        }
        if passed == tests.len() {
            break;
        }
    }
    Ok(best.map(|(_, files)| files).filter(|files| files != as_set))
}

/// A program may be wrong on this test and right on others. It has found its files if it now gets
/// as far as an answer, or as far as the end of its time.
fn gets_further(with: &Outcome, without: &Outcome) -> bool {
    let answers = |outcome: &Outcome| {
        outcome.verdict == Verdict::WrongAnswer && !outcome.output.trim().is_empty()
    };
    answers(with) && !answers(without) || with.hit_a_limit() && !without.hit_a_limit()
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
        let pieces = source.split(['"', '\'', '\0']).filter(|piece| piece.len() < 64);
        anyhow::Ok(Vec::from_iter(pieces.filter(|piece| pattern.is_match(piece))))
    };
    names.extend(strings(&name)?.into_iter().map(String::from));
    let endings = strings(r"(?:%s|\{\w*\})?\.?(?:in|inp|dat|txt)")?;
    let endings: Vec<&str> =
        endings.iter().map(|ending| ending.rsplit(['.', '}']).next().unwrap_or(ending)).collect();
    let created = outcome.created.iter().filter_map(|name| Some(name.rsplit_once('.')?.0));
    for stem in created.chain(strings(r"[\w-]+")?) {
        names.extend(endings.iter().map(|ending| format!("{stem}.{ending}")));
    }
    let is_output = Regex::new("(?i)^output|(out|ans|sol|res)$")?;
    names.retain(|name| !outcome.created.contains(name));
    names.sort_by_key(|name| is_output.is_match(name));
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    Ok(names)
}
