//! `--save`: keeps a failing input.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use contest_problem::{Test, say};

use crate::wording::Wording;
use crate::{files, terminal};

/// Takes the first number that is free, or that holds this very input already.
pub fn save(folder: &Path, wording: &Wording, test: &Test) -> Result<()> {
    let stem = |number| format!("{}-{number}", wording.problem.name);
    let numbered = (1..1_000_000)
        .map(|n| test.files(&stem(n)).map(|(name, bytes)| (folder.join(name), bytes)));
    let fits = |(path, bytes): &(PathBuf, Vec<u8>)| {
        path.symlink_metadata().is_err() || files::holds(path, bytes)
    };
    let files =
        numbered.into_iter().find(|files| files.iter().all(fits)).context("no free name")?;
    let saved = say!(
        wording.texts,
        "saved-as",
        input = files[0].0.display(),
        answer = files[1].0.display()
    );
    files::write(&files.into(), &BTreeSet::new())?;
    terminal::tell(&saved);
    Ok(())
}

/// The running command again, with `--save`, as a shell needs it typed.
pub fn command() -> String {
    let quoted = |word: String| {
        let is_plain =
            !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./+=:,".contains(c));
        if is_plain { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    let words = std::env::args_os().skip(1).map(|word| quoted(word.to_string_lossy().into()));
    let mut words: Vec<String> = words.collect();
    let end_of_options = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.insert(end_of_options, "--save .".into());
    format!("{} {}", terminal::called_as(), words.join(" "))
}
