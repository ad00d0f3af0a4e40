//! Handles a program that is split over several files. If a source does not build alone, this looks
//! for the missing code among the other sources in the same folder.
//!
//! Here a candidate is any such source in the same language, and a library is a candidate that has
//! no `main`.

use std::path::Path;

use anyhow::{Result, bail};

use crate::build_failure::BuildResult;
use crate::build_job::BuildMode;
use crate::pattern::holds;
use crate::program::Program;
use crate::source::Source;
use crate::{building, languages};

/// Each candidate costs a build, and a contest program has far fewer sources than this.
const MAX_CANDIDATES: usize = 30;

/// Tries to build `source` together with other sources from its folder. `messages` are the
/// compiler's errors from building `source` alone. Returns `None` if no other source helps.
pub fn with_other_sources(source: &Source, messages: &str) -> Result<Option<Program>> {
    // The grader is the problem's code that calls the solution. A function that it cannot find must
    // come from `source` itself, since a nearby file may be another attempt at the problem.
    let is_error_in_grader =
        source.grader.as_ref().is_some_and(|grader| messages.contains(&grader.program.main));
    if is_error_in_grader || lacks_main(messages) {
        Ok(None)
    } else if source.language.name == "Java" {
        with_missing_classes(source, messages)
    } else if holds(messages, "(?i)undefined (reference|symbol)") {
        with_libraries(source)
    } else {
        Ok(None)
    }
}

/// Whether the compiler's `messages` say that the source has no entry point.
fn lacks_main(messages: &str) -> bool {
    holds(messages, r"undefined (reference to|symbol:?) .?_?(Win)?[mM]ain\b")
        || holds(messages, "main. function not found|Illegal unit name")
}

fn build_with(source: &Source, linked: &[String]) -> Result<BuildResult<Program>> {
    building::build(&Source { linked: linked.into(), ..source.clone() }, BuildMode::Normal)
}

/// Adds the Java files whose class names appear in the compiler's messages, one at a time, until
/// the program builds. This works because `javac` quotes each line that uses a missing class.
fn with_missing_classes(source: &Source, messages: &str) -> Result<Option<Program>> {
    let candidates = candidates_in(&source.home, source);
    let mut messages = messages.to_string();
    let mut linked = Vec::new();
    while let Some(name) = candidates.iter().find(|name| is_missing_class(name, &linked, &messages))
    {
        linked.push(name.clone());
        match build_with(source, &linked)? {
            Ok(program) => return Ok(Some(program)),
            Err(failure) => messages = failure.compiler_messages().into(),
        }
    }
    Ok(None)
}

/// Whether `messages` mention the class in `file_name`, and no `linked` file has that class yet.
fn is_missing_class(file_name: &str, linked: &[String], messages: &str) -> bool {
    let class = stem(file_name);
    let is_linked = linked.iter().any(|linked_name| stem(linked_name) == class);
    !is_linked && holds(messages, &format!(r"\b{}\b", regex_lite::escape(&class)))
}

/// Links `source` with libraries from its folder. Tries all the libraries together first, then
/// those whose headers `source` includes, or, if it includes none, each library alone.
fn with_libraries(source: &Source) -> Result<Option<Program>> {
    let libraries = libraries_near(source)?;
    if libraries.len() > 1
        && let Ok(program) = build_with(source, &libraries)?
    {
        return Ok(Some(program));
    }
    // Linking them all fails if two are versions of the same library. The header that the source
    // includes, such as `calc.h` for `calc.cpp`, shows which version the author meant.
    let is_included = |name: &&String| source.text.contains(&format!("{}.h", stem(name)));
    let included: Vec<String> = libraries.iter().filter(is_included).cloned().collect();
    if included.is_empty() {
        with_only_library_that_links(source, &libraries)
    } else {
        Ok(build_with(source, &included)?.ok())
    }
}

/// Returns the libraries: the candidates that fail to build alone because they have no `main`.
fn libraries_near(source: &Source) -> Result<Vec<String>> {
    let mut libraries = Vec::new();
    for name in candidates_in(&source.home, source) {
        let candidate = Source { path: source.home.join(&name), grader: None, ..source.clone() };
        if let Err(failure) = building::build(&candidate, BuildMode::Draft)?
            && lacks_main(failure.compiler_messages())
        {
            libraries.push(name);
        }
    }
    Ok(libraries)
}

/// Links `source` with each library in turn, and returns the one program that builds. Fails if
/// several build, as we cannot tell which library the author meant.
fn with_only_library_that_links(source: &Source, libraries: &[String]) -> Result<Option<Program>> {
    let mut successes = Vec::new();
    for library in libraries {
        if let Ok(program) = build_with(source, std::slice::from_ref(library))? {
            successes.push((library, program));
        }
    }
    if let [(first, _), (second, _), ..] = &successes[..] {
        bail!(tr!("two-libraries", one = first, other = second));
    }
    Ok(successes.pop().map(|(_, program)| program))
}

fn stem(name: &str) -> String {
    Path::new(name).file_stem().unwrap_or_default().display().to_string()
}

/// Lists the other sources in `folder` that have the language of `source`, shallowest first, as
/// paths relative to `source.home`. Subfolders are searched only if `source.has_neighbours`, which
/// means that the whole folder belongs to this program.
fn candidates_in(folder: &Path, source: &Source) -> Vec<String> {
    let Ok(entries) = folder.read_dir() else { return Vec::new() };
    let mut names = Vec::new();
    for path in entries.flatten().map(|entry| entry.path()) {
        if path.is_dir() && source.has_neighbours {
            names.extend(candidates_in(&path, source));
        } else if is_candidate(&path, source)
            && let Ok(name) = path.strip_prefix(&source.home)
        {
            names.push(name.display().to_string());
        }
    }
    names.sort_by_key(|name| (name.matches('/').count(), name.clone()));
    names.truncate(MAX_CANDIDATES);
    names
}

fn is_candidate(path: &Path, source: &Source) -> bool {
    let is_same_language =
        languages::of(path, false).is_some_and(|language| language.name == source.language.name);
    is_same_language && path != source.path && path.is_file()
}
