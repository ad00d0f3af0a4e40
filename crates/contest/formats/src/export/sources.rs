//! What an export has to know of a jury program: its files, its language, and whether it awards
//! partial points.

use anyhow::{Context, Result};
use contest_problem::{JuryProgram, KnownLanguage};
use regex_lite::Regex;

use super::package::Entries;

pub const TESTLIB: &str = "testlib.h";

/// The program's source, and the files beside it that it mentions, directly or through others.
pub fn needed_files(program: &JuryProgram) -> Result<Entries> {
    let mut files = Entries::new();
    let mut sources = String::new();
    loop {
        let next = program
            .files
            .iter()
            .find(|(name, _)| !files.contains_key(name) && is_needed(program, name, &sources));
        let Some((name, data)) = next else { return Ok(files) };
        // testlib.h needs no other file, and its comments name several.
        if name != TESTLIB {
            sources += &data.text()?;
        }
        files.insert(name.clone(), data.bytes()?);
    }
}

/// Whether `program` needs its file `name`. `sources` is the text of the files known to be needed.
fn is_needed(program: &JuryProgram, name: &str, sources: &str) -> bool {
    if name == program.main || program.main == "run" || has_word(sources, name) {
        return true;
    }
    match name.rsplit_once('.') {
        Some((module, "py")) => {
            sources.lines().any(|line| line.contains("import ") && has_word(line, module))
        }
        Some((unit, "pas" | "pp")) => {
            let is_pascal = KnownLanguage::of(&program.main)
                .is_some_and(|language| language.usual_extension() == "pas");
            is_pascal && has_word(&sources.to_lowercase(), &unit.to_lowercase())
        }
        Some((class, "java")) => program.main.ends_with(".java") && has_word(sources, class),
        _ => false,
    }
}

fn has_word(text: &str, word: &str) -> bool {
    let is_word_character = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(word).any(|(start, _)| {
        !text[..start].ends_with(is_word_character)
            && !text[start + word.len()..].starts_with(is_word_character)
    })
}

/// Fails for an unknown language, since other judges need to be told that of each program.
pub fn language_of(file: &str) -> Result<KnownLanguage> {
    KnownLanguage::of(file).with_context(|| tr!("unknown-language", file))
}

/// Whether a program in testlib's style can award a part of a test's points.
///
/// A program does so with testlib's `quitp` or `_pc`, or by printing the words that those print.
/// The word "points" is common in messages, so it counts only beside the exit code 7 that goes with
/// it.
pub fn awards_partial_points(program: &JuryProgram) -> Result<bool> {
    let through_testlib = Regex::new(r"\b(quitpi?|_pc)\s*\(|\b_points\b|\b_partially\b")?;
    let by_hand = Regex::new(r#"["']points[ "']"#)?;
    for (name, bytes) in needed_files(program)? {
        if name.starts_with("testlib.") {
            continue;
        }
        let source = String::from_utf8_lossy(&bytes);
        if through_testlib.is_match(&source)
            || source.contains("partially correct (")
            || (by_hand.is_match(&source) && has_word(&source, "7"))
        {
            return Ok(true);
        }
    }
    Ok(false)
}
