//! Inspects the source of a jury program (such as a checker) for an export: which files it needs,
//! what language it is in, and whether it gives partial points.

use anyhow::{Context, Result};
use contest_problem::{JuryProgram, KnownLanguage};
use regex_lite::Regex;

use super::package::Entries;

pub const TESTLIB: &str = "testlib.h";

/// Returns the main source of `program`, and each of its other files that the source includes or
/// imports, directly or indirectly.
pub fn needed_files(program: &JuryProgram) -> Result<Entries> {
    let mut files = Entries::new();
    let mut sources = String::new();
    loop {
        let next = program
            .files
            .iter()
            .find(|(name, _)| !files.contains_key(name) && is_needed(program, name, &sources));
        let Some((name, data)) = next else { return Ok(files) };
        // Do not search testlib.h. It needs no other file, but its comments mention several.
        if name != TESTLIB {
            sources += &data.text()?;
        }
        files.insert(name.clone(), data.bytes()?);
    }
}

/// Whether `program` needs the file `name`. `sources` is the concatenated text of the files that
/// are already known to be needed.
fn is_needed(program: &JuryProgram, name: &str, sources: &str) -> bool {
    // If the main file is a `run` script, we cannot tell what it uses, so we keep every file.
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

/// Whether `word` appears in `text` as a whole word.
fn has_word(text: &str, word: &str) -> bool {
    let is_word_character = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(word).any(|(start, _)| {
        !text[..start].ends_with(is_word_character)
            && !text[start + word.len()..].starts_with(is_word_character)
    })
}

/// Returns the language of the source `file`. Fails if it is unknown, because a package must state
/// the language of each program.
pub fn language_of(file: &str) -> Result<KnownLanguage> {
    KnownLanguage::of(file).with_context(|| tr!("unknown-language", file))
}

/// Guesses from its source whether a testlib-style program can give partial points for a test.
///
/// A program does so by calling testlib's `quitp` or `_pc`, or by printing what those functions
/// print. The word "points" is common in other messages, so it counts only if the source also
/// contains 7, which is the exit code for partial points.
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
