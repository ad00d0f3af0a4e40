//! Finds the other sources that a program needs, by building it with those that lie near it.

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

/// Builds `source` together with the sources near it that it needs, if that helps. `messages` are
/// what the compiler said of the source alone.
pub fn with_other_sources(source: &Source, messages: &str) -> Result<Option<Program>> {
    // A function that the grader misses has to come from this source, and not from a file nearby,
    // which may be another attempt at the problem.
    let grader_misses_something =
        source.grader.as_ref().is_some_and(|grader| messages.contains(&grader.program.main));
    if grader_misses_something || lacks_main(messages) {
        Ok(None)
    } else if source.language.name == "Java" {
        with_missing_classes(source, messages)
    } else if holds(messages, "(?i)undefined (reference|symbol)") {
        with_libraries(source)
    } else {
        Ok(None)
    }
}

fn lacks_main(messages: &str) -> bool {
    holds(messages, r"undefined (reference to|symbol:?) .?_?(Win)?[mM]ain\b")
        || holds(messages, "main. function not found|Illegal unit name")
}

fn build_with(source: &Source, linked: &[String]) -> Result<BuildResult<Program>> {
    building::build(&Source { linked: linked.into(), ..source.clone() }, BuildMode::Normal)
}

/// Java's compiler quotes each line that uses a missing class. So this adds, one at a time, the
/// files whose names appear in the messages.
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

fn is_missing_class(file_name: &str, linked: &[String], messages: &str) -> bool {
    let class = stem(file_name);
    let is_linked = linked.iter().any(|linked_name| stem(linked_name) == class);
    !is_linked && holds(messages, &format!(r"\b{}\b", regex_lite::escape(&class)))
}

/// Links `source` with all the libraries near it, or else with those that it seems to mean.
fn with_libraries(source: &Source) -> Result<Option<Program>> {
    let libraries = libraries_near(source)?;
    if libraries.len() > 1
        && let Ok(program) = build_with(source, &libraries)?
    {
        return Ok(Some(program));
    }
    // Two versions of one library do not link together. If the source names a library's header,
    // that library is the one meant.
    let is_included = |name: &&String| source.text.contains(&format!("{}.h", stem(name)));
    let included: Vec<String> = libraries.iter().filter(is_included).cloned().collect();
    if included.is_empty() {
        with_only_library_that_links(source, &libraries)
    } else {
        Ok(build_with(source, &included)?.ok())
    }
}

/// The candidates that fail to build alone for lack of a `main`.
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

/// Tries each library alone. If two of them link, the choice is unclear, and that is an error.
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

/// The other files in the language of `source`, nearest first, as paths from its home folder.
/// Subfolders are searched only within a temporary folder of ours.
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
