//! Finds out whether a program uses files, such as `input.txt` and `output.txt`, in place of the
//! standard streams.
//!
//! The input file's name is guessed from the program's strings and errors. The output file's name
//! is that of a file which the program then creates.

use std::collections::HashSet;

use anyhow::Result;
use contest_judge::{Judge, Outcome, ReadyProblem};
use contest_problem::{NamedFiles, Test, Verdict};
use contest_run::Program;
use regex_lite::Regex;

/// How many names are tried for the input file, and how many for the output file with each of them.
const MAX_INPUT_NAMES: usize = 8;
const MAX_OUTPUT_NAMES: usize = 2;
/// A program's files are looked for on this many tests.
const MAX_TESTS: usize = 3;
/// A string in a program is taken for a file's name, or a part of one, only if it is shorter than
/// this.
const NAME_BYTES_LIMIT: usize = 64;

/// Patterns for a file's whole name, and for the stem of one.
const FILE_NAME: &str = r"[\w-]+\.(?:txt|in|inp|out|dat|ans|sol|res)";
const FILE_STEM: &str = r"[\w-]+";
/// A pattern for an input's extension that a program adds to a stem, as in `%s.in` or `{name}.in`.
const INPUT_EXTENSION: &str = r"(?:%s|\{\w*\})?\.?(?:in|inp|dat|txt)";

/// The files that a program uses, if it does better with them on a few tests than with the
/// problem's own. One test is not enough: a program that cannot open its input may pass it by
/// chance.
pub fn detect_named_files(ready: &ReadyProblem, program: &Program) -> Result<Option<NamedFiles>> {
    let program_on_streams = program.with_files(&NamedFiles::default());
    let judge = ready.judge(&program_on_streams);
    let mut tests = ready.problem.distinguishing_tests();
    tests.truncate(MAX_TESTS);
    let problem_files = &ready.problem.files;
    if judge.interactor.is_some() {
        return Ok(None);
    }
    if !problem_files.are_streams() && count_passed(ready, program, problem_files, &tests)? > 0 {
        return Ok(None);
    }
    let mut best_files = None;
    let mut best_passed = 0;
    for test in &tests {
        let on_streams = judge.test(test)?;
        if on_streams.created.is_empty()
            && guess_input_names(&program.text(), &on_streams)?.is_empty()
        {
            break;
        }
        let Some(files) = files_needed(&judge, test, &on_streams)? else { continue };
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

/// How many of `tests` a program passes with these files, before the first that hits a limit.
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

/// The files with which a program does better on `test` than it did `on_streams`. Files with which
/// it passes are preferred, and otherwise the first with which it gets further.
pub(crate) fn files_needed(
    judge: &Judge,
    test: &Test,
    on_streams: &Outcome,
) -> Result<Option<NamedFiles>> {
    if !on_streams.failed() || judge.interactor.is_some() || !judge.program.files.are_streams() {
        return Ok(None);
    }
    let names = guess_input_names(&judge.program.text(), on_streams)?;
    let mut inputs: Vec<Option<String>> =
        names.into_iter().take(MAX_INPUT_NAMES).map(Some).collect();
    // The program may also read the standard input, and only write to a file.
    inputs.push(None);
    let mut fallback = None;
    for input in inputs {
        for (files, outcome) in try_outputs(judge, test, input, on_streams)? {
            let is_improvement =
                !outcome.failed() || (fallback.is_none() && gets_further(&outcome, on_streams));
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

/// Runs a program with one choice of input and each likely output: the files that it creates, and
/// the standard output.
fn try_outputs(
    judge: &Judge,
    test: &Test,
    input: Option<String>,
    on_streams: &Outcome,
) -> Result<Vec<(NamedFiles, Outcome)>> {
    let input_only = NamedFiles { input, ..NamedFiles::default() };
    let input_only_outcome = if input_only.are_streams() {
        on_streams.clone()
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

/// Whether a program has the same `outcome` when its input file gets another name. If so, it never
/// read the file, and did better only because its standard input was empty.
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

/// Whether a program that still fails has found its files: it now gets as far as an answer, or as
/// far as a limit. A program may be wrong on this test and right on others.
fn gets_further(with_files: &Outcome, on_streams: &Outcome) -> bool {
    (prints_wrong_answer(with_files) && !prints_wrong_answer(on_streams))
        || (with_files.hit_a_limit() && !on_streams.hit_a_limit())
}

fn prints_wrong_answer(outcome: &Outcome) -> bool {
    outcome.verdict == Verdict::WrongAnswer && !outcome.output.trim().is_empty()
}

/// Possible names of the input file, with the likeliest first: names in the program's error
/// output, names in its text, and names that it may put together. Names like an output's come last.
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

/// Names that join a stem to an extension among the program's strings. The stem is that of a file
/// which the program created, or another of its strings.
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

/// The short strings of a program that match `pattern` as a whole, in either case. Strings stand in
/// quotes, or between the zero bytes of a compiled program.
fn strings_matching<'a>(program_text: &'a str, pattern: &str) -> Result<Vec<&'a str>> {
    let pattern = Regex::new(&format!("(?i)^(?:{pattern})$"))?;
    let strings = program_text.split(['"', '\'', '\0']);
    Ok(strings
        .filter(|string| string.len() < NAME_BYTES_LIMIT && pattern.is_match(string))
        .collect())
}
