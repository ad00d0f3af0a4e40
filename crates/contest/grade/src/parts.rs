//! Joins the files of one program into one attempt.

use std::collections::BTreeMap;

use contest_problem::encoding;
use contest_run::tokens::{Syntax, tokens};

use crate::upload::{Part, Submission};

/// A file that a program may use, and whose it is.
pub struct Owned<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
    pub pupil: Option<usize>,
}

/// The files that `main` uses, directly or through others. They are its pupil's, and lie in its
/// folder or below.
pub fn of(main: &Submission, pupil: usize, files: &[Owned]) -> Vec<Part> {
    let Ok((language, bytes)) = &main.source else { return Vec::new() };
    let folder = &main.path[..main.path.rfind('/').map_or(0, |at| at + 1)];
    let own = files.iter().filter(|file| file.pupil == Some(pupil) && file.path != main.path);
    let mut left: BTreeMap<&str, &[u8]> =
        own.filter_map(|file| Some((file.path.strip_prefix(folder)?, file.bytes))).collect();
    let mut text = encoding::decode(bytes).0;
    let mut parts = Vec::new();
    loop {
        let usage = |(&name, &bytes): (&&str, &&[u8])| {
            Some((name.to_string(), use_of(language.name, &text, name, bytes)?))
        };
        let Some((name, is_linked)) = left.iter().find_map(usage) else { return parts };
        let bytes = left.remove(&*name).unwrap_or_default().to_vec();
        text += &format!("\n{}", encoding::decode(&bytes).0);
        parts.push(Part { name, bytes, is_linked });
    }
}

/// If `text` uses this file: whether it has to be built by itself and linked.
fn use_of(language: &str, text: &str, name: &str, bytes: &[u8]) -> Option<bool> {
    let (stem, extension) = name.rsplit_once('.')?;
    let last = stem.rsplit('/').next()?;
    let on_line = |starts: &[&str], syntax, word: &str| {
        let mut lines = text
            .lines()
            .filter(|line| starts.iter().any(|start| line.trim_start().starts_with(start)));
        lines.any(|line| tokens(syntax, line).any(|token| token.text == word))
    };
    let is_used = match (language, extension.to_lowercase().as_str()) {
        ("C++" | "C", extension) => {
            if included(text)
                .any(|path| path == name || path.rsplit('/').next() == name.rsplit('/').next())
            {
                return Some(false);
            }
            // The bodies of what a header declares lie in a source that includes the same header.
            let own = encoding::decode(bytes).0;
            let shares_header =
                included(&own).any(|header| included(text).any(|other| other == header));
            let is_source = ["c", "cc", "cpp", "cxx"].contains(&extension)
                && (extension == "c") == (language == "C");
            return (is_source && shares_header && !starts_a_program(Syntax::C, &own))
                .then_some(true);
        }
        ("Python" | "PyPy", "py") => {
            let is_imported = |word: &str| {
                word == "__init__" || on_line(&["import ", "from "], Syntax::Python, word)
            };
            stem.split('/').all(is_imported)
        }
        ("Pascal", "pas" | "pp" | "inc") => {
            let text = text.to_lowercase();
            let last = last.to_lowercase();
            let words: Vec<&str> = tokens(Syntax::Pascal, &text).map(|token| token.text).collect();
            let is_unit = words
                .split(|word| *word == ";")
                .any(|list| list.contains(&"uses") && list.contains(&&*last));
            is_unit && !starts_a_program(Syntax::Pascal, &encoding::decode(bytes).0)
                || text.contains("{$i") && text.contains(&name.to_lowercase())
        }
        ("Java", "java") => {
            tokens(Syntax::C, text).any(|token| token.text == last)
                && !text.contains(&format!("class {last}"))
        }
        _ => false,
    };
    is_used.then_some(false)
}

/// What stands in quotes after each `#include`.
fn included(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|line| line.trim_start().starts_with('#'))
        .filter_map(|line| line.split_once("include")?.1.split('"').nth(1))
}

/// A file that another uses may still be a program of its own.
pub fn starts_a_program(syntax: Syntax, text: &str) -> bool {
    match syntax {
        Syntax::C => tokens(syntax, text).any(|token| token.text == "main"),
        Syntax::Pascal => {
            tokens(syntax, text).next().is_none_or(|first| !first.text.eq_ignore_ascii_case("unit"))
        }
        Syntax::Python => {
            let mut outer = text
                .lines()
                .filter(|line| !line.starts_with([' ', '\t', '#']) && !line.starts_with("def "));
            outer.any(|line| {
                ["input(", "print(", "stdout", "__main__"].iter().any(|sign| line.contains(sign))
                    || line.trim_end().ends_with("()") && !line.contains('=')
            })
        }
    }
}
