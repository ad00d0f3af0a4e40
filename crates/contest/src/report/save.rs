//! Implements `--save`, which writes the input that a program failed on to a file.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use contest_problem::Test;

use crate::terminal;
use crate::writing::atomic;

/// The search for a free file name gives up at this number.
const NUMBER_LIMIT: u32 = 1_000_000;

/// Saves the test as `NAME-N.in`, and as `NAME-N.ans` if it has an answer. `N` is the first number
/// whose files either do not exist or already hold this same test.
pub fn save(folder: &Path, name: &str, test: &Test, has_answer: bool) -> Result<()> {
    // With an empty stem, the names of the test's files are just their suffixes.
    let [input, answer] = test.files("")?;
    let contents = if has_answer { vec![input, answer] } else { vec![input] };
    let path = |number: u32, suffix: &str| folder.join(format!("{name}-{number}{suffix}"));
    let is_usable = |number| {
        contents.iter().all(|(suffix, bytes)| is_free_or_identical(&path(number, suffix), bytes))
    };
    let number = (1..NUMBER_LIMIT).find(|&number| is_usable(number));
    let number = number.with_context(|| atomic::cannot_write(folder))?;

    let files = contents.into_iter().map(|(suffix, bytes)| (path(number, &suffix), bytes));
    atomic::write(&files.collect(), &BTreeSet::new())?;
    let key = if has_answer { "saved-as" } else { "saved-input-as" };
    let input = path(number, ".in");
    let answer = path(number, ".ans");
    terminal::print_to_stderr(&tr!(key, input = input.display(), answer = answer.display()));
    Ok(())
}

/// Whether nothing exists at `path`, or the file there already holds `bytes`.
fn is_free_or_identical(path: &Path, bytes: &[u8]) -> bool {
    path.symlink_metadata().is_err() || atomic::holds(path, bytes)
}

/// The current command line with `--save FOLDER` added, quoted for a shell.
pub fn command_with_save(folder: &Path) -> String {
    let mut arguments: Vec<String> =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into()).collect();
    let end_of_options =
        arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
    arguments.insert(end_of_options, "--save".into());
    arguments.insert(end_of_options + 1, folder.to_string_lossy().into());
    let quoted = shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default();
    format!("{} {quoted}", terminal::called_as())
}
