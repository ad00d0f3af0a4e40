//! The other files of a pupil's that one of their programs may use.

use std::sync::LazyLock;

use contest_run::Language;
use contest_run::tokens::Syntax;
use regex_lite::Regex;

use crate::file::{Content, File};

/// A file within reach of a program.
#[derive(Hash)]
pub struct Part<'a> {
    /// Its path from the program's folder.
    pub name: String,
    pub bytes: &'a [u8],
}

/// Those of the pupil's `files` that are headers, or sources in the same language in the program's
/// folder or below. Which of them it uses shows when it is built.
pub fn in_reach<'a>(program: &File, files: &[&'a File]) -> Vec<Part<'a>> {
    let Some((language, own)) = program.source() else { return Vec::new() };
    let folder = program.path.trim_end_matches(|c| c != '/');
    // A package of Java's may use those beside it.
    let is_package = language.name == "Java" && own.windows(8).any(|word| word == b"package ");
    let mut parts: Vec<Part> = Vec::new();
    for (at, file) in files.iter().enumerate().filter(|(_, file)| file.path != program.path) {
        let (bytes, is_header) = match &file.content {
            Content::Source(other, bytes) if is_kin(language, other) => (bytes, false),
            Content::Header(bytes) if language.syntax != Syntax::Python => (bytes, true),
            _ => continue,
        };
        let name = match file.path.strip_prefix(folder) {
            Some(name) => name.to_string(),
            None if is_package => format!("outer/{at}/{}", file.name()),
            None if is_header => from_above(folder, &file.path),
            None => continue,
        };
        if let Some(original) = name_before_upload(&name)
            && parts.iter().all(|part| part.name != original)
        {
            parts.push(Part { name: original, bytes });
        }
        parts.push(Part { name, bytes });
    }
    parts
}

fn is_kin(language: &Language, other: &Language) -> bool {
    other.name == language.name || other.name == "C" && language.name == "C++"
}

/// The way to `path` from `folder`, for an `#include "../calc.h"`.
fn from_above(folder: &str, path: &str) -> String {
    let steps = folder.split_inclusive('/');
    let shared = steps.clone().zip(path.split_inclusive('/')).take_while(|(a, b)| a == b).count();
    "../".repeat(steps.count() - shared)
        + &path.split_inclusive('/').skip(shared).collect::<String>()
}

/// Google puts the pupil's name after that of a module, and Canvas before it.
fn name_before_upload(name: &str) -> Option<String> {
    static ADDED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^[^/_]+_(?:LATE_)?\d+_\d+_| - [^/]*(\.\w+)$").expect("it is valid")
    });
    if !name.contains(['_', '-']) {
        return None;
    }
    let original = ADDED.replace(name, "$1");
    if original != name && !original.starts_with('.') { Some(original.into()) } else { None }
}

/// The name by which another source would import or include this file, in lower case.
pub fn module_name(file: &File) -> String {
    let name = name_before_upload(file.name()).unwrap_or(file.name().into());
    let is_package = name == "__init__.py";
    let own = if is_package { file.path.rsplit('/').nth(1) } else { name.split('.').next() };
    own.unwrap_or_default().to_lowercase()
}

/// The words of each line in which a source imports or includes something, in lower case.
pub fn imported_names(source: &File) -> Vec<String> {
    let text = source.text();
    let mut names = Vec::new();
    // Java needs no import for a class beside it.
    if source.source().is_some_and(|(language, _)| language.name == "Java") {
        let classes = identifiers(&text).filter(|word| word.starts_with(char::is_uppercase));
        names.extend(classes.map(str::to_lowercase).filter(|name| *name != module_name(source)));
    }
    for line in text.to_lowercase().lines() {
        let mut words = identifiers(line);
        let starts_import = words.next().is_some_and(|first| {
            ["import", "from", "include", "uses", "mod", "i"].contains(&first)
                && (first != "i" || line.contains("{$"))
        });
        if starts_import || line.contains("require(") {
            // In `from calc import add`, what follows `import` is no module.
            let modules = words.take_while(|&word| word != "import" || line.contains("from . "));
            names.extend(modules.map(String::from));
        }
    }
    names
}

fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
