//! Finds out whether a program uses named files, such as `input.txt` and `output.txt`, in place of
//! the standard streams.
//!
//! The input file's name is guessed from the program's string literals and error output. The
//! program is then run with that input file, and the files that it creates are tried as the output
//! file.

use std::collections::HashSet;

use anyhow::Result;
use contest_judge::{Judge, Outcome, ReadyProblem};
use contest_problem::{NamedFiles, Test, Verdict};
use contest_run::Program;
use regex_lite::Regex;

/// How many names are tried for the input file.
const MAX_INPUT_NAMES: usize = 8;
/// How many names are tried for the output file, for each name of the input file.
const MAX_OUTPUT_NAMES: usize = 2;
/// The detection runs the program on at most this many tests.
const MAX_TESTS: usize = 3;
/// Only a string shorter than this can be a file name, or a part of a file name.
const NAME_BYTES_LIMIT: usize = 64;

/// A regex for a whole file name.
const FILE_NAME: &str = r"[\w-]+\.(?:txt|in|inp|out|dat|ans|sol|res)";
/// A regex for a file name without its extension.
const FILE_STEM: &str = r"[\w-]+";
/// A regex for a string that adds an input file's extension to a stem, such as `%s.in` or
/// `{name}.in`.
const INPUT_EXTENSION: &str = r"(?:%s|\{\w*\})?\.?(?:in|inp|dat|txt)";

/// Returns the input and output files that `program` uses, or `None` if there is no sign that they
/// differ from the files that the problem specifies.
///
/// The guess that passes the most of a few tests wins. One test is not enough: a program that
/// cannot open its input may pass a single test by chance.
pub fn detect_named_files(ready: &ReadyProblem, program: &Program) -> Result<Option<NamedFiles>> {
    // The default `NamedFiles` names no file, which means the standard streams.
    let program_on_streams = program.with_files(&NamedFiles::default());
    let judge = ready.judge(&program_on_streams);
    let mut tests = ready.problem.distinguishing_tests();
    tests.truncate(MAX_TESTS);
    let problem_files = &ready.problem.files;
    if judge.interactor.is_some() {
        return Ok(None);
    }
    // A program that passes a test with the problem's own files needs no others.
    if !problem_files.are_streams() && count_passed(ready, program, problem_files, &tests)? > 0 {
        return Ok(None);
    }
    let mut best_files = None;
    let mut best_passed = 0;
    for test in &tests {
        let streams_outcome = judge.test(test)?;
        // Give up if the program creates no file and mentions no file name.
        if streams_outcome.created.is_empty()
            && guess_input_names(&program.text(), &streams_outcome)?.is_empty()
        {
            break;
        }
        let Some(files) = files_needed(&judge, test, &streams_outcome)? else { continue };
        let passed = count_passed(ready, program, &files, &tests)?;
        if best_files.is_none() || passed > best_passed {
            best_files = Some(files);
            best_passed = passed;
        }
        if passed == tests.len() {
            break;
        }
    }
    Ok(best_files.filter(|files| files != problem_files))
}

/// Counts the `tests` that `program` passes with `files`. Stops at the first run that hits a
/// resource limit.
fn count_passed(
    ready: &ReadyProblem,
    program: &Program,
    files: &NamedFiles,
    tests: &[&Test],
) -> Result<usize> {
    let program = program.with_files(files);
    let outcomes = ready.judge(&program).until(tests, |_, outcome| outcome.hit_a_limit())?;
    Ok(outcomes.iter().filter(|outcome| !outcome.failed()).count())
}

/// Returns the files with which the program does better on `test` than in `streams_outcome`, its
/// run on the standard streams. Prefers files with which the program passes. Failing that, returns
/// the first files with which it [`gets_further`].
pub(crate) fn files_needed(
    judge: &Judge,
    test: &Test,
    streams_outcome: &Outcome,
) -> Result<Option<NamedFiles>> {
    if !streams_outcome.failed() || judge.interactor.is_some() || !judge.program.files.are_streams()
    {
        return Ok(None);
    }
    let names = guess_input_names(&judge.program.text(), streams_outcome)?;
    let mut input_names: Vec<Option<String>> =
        names.into_iter().take(MAX_INPUT_NAMES).map(Some).collect();
    // The program may also read the standard input, and only write to a file.
    input_names.push(None);
    let mut fallback = None;
    for input_name in input_names {
        for (files, outcome) in try_outputs(judge, test, input_name, streams_outcome)? {
            let is_improvement = !outcome.failed()
                || (fallback.is_none() && gets_further(&outcome, streams_outcome));
            if !is_improvement || ignores_input_file(judge, test, &files, &outcome)? {
                continue;
            }
            if !outcome.failed() {
                return Ok(Some(files));
            }
            fallback = Some(files);
        }
    }
    Ok(fallback)
}

/// Runs the program with the input file `input_name` (`None` for the standard input) and each
/// likely output: the files that the program creates, and the standard output. Returns each choice
/// of files with its outcome.
fn try_outputs(
    judge: &Judge,
    test: &Test,
    input_name: Option<String>,
    streams_outcome: &Outcome,
) -> Result<Vec<(NamedFiles, Outcome)>> {
    let input_only = NamedFiles { input: input_name, ..NamedFiles::default() };
    let input_only_outcome = if input_only.are_streams() {
        streams_outcome.clone()
    } else {
        run_with(judge, test, &input_only)?
    };
    let mut runs = Vec::new();
    for output in input_only_outcome.created.iter().take(MAX_OUTPUT_NAMES).rev() {
        let files = NamedFiles { output: Some(output.clone()), ..input_only.clone() };
        let outcome = run_with(judge, test, &files)?;
        runs.push((files, outcome));
    }
    if !input_only.are_streams() {
        runs.push((input_only, input_only_outcome));
    }
    Ok(runs)
}

/// Whether the program still has the same `outcome` when the input file is renamed. If so, the
/// program never read the file, and did better only because its standard input was empty.
fn ignores_input_file(
    judge: &Judge,
    test: &Test,
    files: &NamedFiles,
    outcome: &Outcome,
) -> Result<bool> {
    if files.input.is_none() {
        return Ok(false);
    }
    let renamed = NamedFiles { input: Some("unread.txt".into()), ..files.clone() };
    let renamed_outcome = run_with(judge, test, &renamed)?;
    Ok(renamed_outcome.verdict == outcome.verdict && renamed_outcome.output == outcome.output)
}

fn run_with(judge: &Judge, test: &Test, files: &NamedFiles) -> Result<Outcome> {
    Judge { program: &judge.program.with_files(files), ..*judge }.test(test)
}

/// Whether a program that still fails seems to have found its files: unlike on the standard
/// streams, it now prints an answer or runs into a resource limit. Such files are worth keeping,
/// since the program may be wrong on this test and right on others.
fn gets_further(with_files: &Outcome, streams_outcome: &Outcome) -> bool {
    (prints_wrong_answer(with_files) && !prints_wrong_answer(streams_outcome))
        || (with_files.hit_a_limit() && !streams_outcome.hit_a_limit())
}

fn prints_wrong_answer(outcome: &Outcome) -> bool {
    outcome.verdict == Verdict::WrongAnswer && !outcome.output.trim().is_empty()
}

/// Returns possible names of the input file, with the likeliest first: names in the program's error
/// output, names in its text, and names that it may build at run time. Names that look like an
/// output file's come last.
fn guess_input_names(program_text: &str, outcome: &Outcome) -> Result<Vec<String>> {
    let file_name = Regex::new(&format!(r"(?i)\b{FILE_NAME}\b"))?;
    let mut names: Vec<String> =
        file_name.find_iter(&outcome.stderr).map(|name| name.as_str().into()).collect();
    names.extend(strings_matching(program_text, FILE_NAME)?.into_iter().map(String::from));
    names.extend(composed_names(program_text, &outcome.created)?);

    let output_name = Regex::new("(?i)^output|(out|ans|sol|res)$")?;
    names.retain(|name| !outcome.created.contains(name));
    names.sort_by_key(|name| output_name.is_match(name));
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    Ok(names)
}

/// Returns the names that the program may build at run time, as in `name + ".in"`. Each extension
/// is a string in the program. Each stem comes from `created_files` or is also a string in the
/// program.
fn composed_names(program_text: &str, created_files: &[String]) -> Result<Vec<String>> {
    let extensions: Vec<&str> = strings_matching(program_text, INPUT_EXTENSION)?
        .into_iter()
        .map(|string| string.rsplit(['.', '}']).next().unwrap_or(string))
        .collect();
    let created_stems =
        created_files.iter().filter_map(|name| name.rsplit_once('.')).map(|(stem, _)| stem);
    let mut names = Vec::new();
    for stem in created_stems.chain(strings_matching(program_text, FILE_STEM)?) {
        names.extend(extensions.iter().map(|extension| format!("{stem}.{extension}")));
    }
    Ok(names)
}

/// Returns the short strings in `program_text` that match the whole of `pattern`, ignoring case. A
/// string is any text between quotes or, in a compiled program, between zero bytes.
fn strings_matching<'a>(program_text: &'a str, pattern: &str) -> Result<Vec<&'a str>> {
    let pattern = Regex::new(&format!("(?i)^(?:{pattern})$"))?;
    let strings = program_text.split(['"', '\'', '\0']);
    Ok(strings
        .filter(|string| string.len() < NAME_BYTES_LIMIT && pattern.is_match(string))
        .collect())
}
