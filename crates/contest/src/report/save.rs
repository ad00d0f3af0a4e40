//! `--save`: keeps a failing input.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use contest_problem::Test;

use crate::terminal;
use crate::writing::atomic;

/// Takes the first number that is free, or that holds this very input already.
pub fn save(folder: &Path, name: &str, test: &Test, has_answer: bool) -> Result<()> {
    let contents = test.files("")?;
    let contents = &contents[..1 + usize::from(has_answer)];
    let path = |number: u32, ending: &str| folder.join(format!("{name}-{number}{ending}"));
    let fits = |path: PathBuf, bytes: &[u8]| {
        path.symlink_metadata().is_err() || atomic::holds(&path, bytes)
    };
    let number = (1..1_000_000)
        .find(|&number| contents.iter().all(|(ending, bytes)| fits(path(number, ending), bytes)));
    let number = number.with_context(|| tr!("cannot-write", path = folder.display()))?;
    let files = contents.iter().map(|(ending, bytes)| (path(number, ending), bytes.clone()));
    atomic::write(&files.collect(), &BTreeSet::new())?;
    let key = if has_answer { "saved-as" } else { "saved-input-as" };
    let [input, answer] = [".in", ".ans"].map(|ending| path(number, ending));
    terminal::tell(&tr!(key, input = input.display(), answer = answer.display()));
    Ok(())
}

/// The running command again, with `--save` into this folder, as a shell needs it typed.
pub fn command(folder: &Path) -> String {
    let mut words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    let end_of_options = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words
        .splice(end_of_options..end_of_options, ["--save".into(), folder.to_string_lossy().into()]);
    let words = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
    format!("{} {words}", terminal::called_as())
}
