//! Finds, by trying, the other sources that a program needs when it does not link alone.

use std::path::Path;

use anyhow::{Result, bail};

use crate::advice::holds;
use crate::build_job::Mode;
use crate::languages;
use crate::program::Program;
use crate::source::Source;

/// Each costs a build, and a program for a contest has far fewer.
const MAX_SOURCES: usize = 30;

pub fn lacks_main(messages: &str) -> bool {
    holds(messages, r"undefined (reference to|symbol:?) .?_?(Win)?[mM]ain\b")
        || holds(messages, "main. function not found|Illegal unit name")
}

/// `messages` are what the compiler said of the source alone.
pub fn with_other_sources(source: &Source, messages: &str) -> Result<Option<Program>> {
    let with = |linked: &[String]| {
        Program::build(&Source { linked: linked.into(), ..source.clone() }, Mode::Normal)
    };
    // What the grader misses is for this source to give, and not for another attempt.
    let is_graders =
        source.grader.as_ref().is_some_and(|grader| messages.contains(&grader.program.main));
    if is_graders || lacks_main(messages) {
        return Ok(None);
    }
    let mut linked: Vec<String> = Vec::new();
    if source.language.name == "Java" {
        // The compiler quotes each line with a class that it misses.
        let (others, mut messages) = (others(source, &source.home), messages.to_string());
        while let Some(next) = others.iter().find(|name| {
            linked.iter().all(|other| stem(other) != stem(name))
                && holds(&messages, &format!(r"\b{}\b", regex_lite::escape(&stem(name))))
        }) {
            linked.push(next.clone());
            match with(&linked)? {
                Ok(program) => return Ok(Some(program)),
                Err(next) => messages = next,
            }
        }
    } else if holds(messages, "(?i)undefined (reference|symbol)") {
        for name in others(source, &source.home) {
            let path = source.home.join(&name);
            let other = Source { path, grader: None, ..source.clone() };
            if Program::build(&other, Mode::Draft)?.is_err_and(|messages| lacks_main(&messages)) {
                linked.push(name);
            }
        }
        if linked.len() > 1
            && let Ok(program) = with(&linked)?
        {
            return Ok(Some(program));
        }
        // Two versions of one library do not link together. A header's own source is the one meant.
        let has_header = |name: &String| source.text.contains(&format!("{}.h", stem(name)));
        let meant: Vec<String> = linked.iter().filter(|name| has_header(name)).cloned().collect();
        let mut fitting = Vec::new();
        for some in if meant.is_empty() { linked.chunks(1).collect() } else { vec![&meant[..]] } {
            fitting.extend(with(some)?.ok().map(|program| (some.join(", "), program)));
        }
        if let [(one, _), (other, _), ..] = &fitting[..] {
            bail!(tr!("two-libraries", one, other));
        }
        return Ok(fitting.pop().map(|(_, program)| program));
    }
    Ok(None)
}

fn stem(name: &str) -> String {
    Path::new(name).file_stem().unwrap_or_default().display().to_string()
}

/// The other sources in its language, nearest first. Only a folder that we made is searched below.
fn others(source: &Source, folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for path in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        let is_kin =
            languages::of(&path, false).is_some_and(|other| other.name == source.language.name);
        if path.is_dir() && source.has_neighbours {
            names.extend(others(source, &path));
        } else if is_kin && path != source.path && path.is_file() {
            names.extend(path.strip_prefix(&source.home).map(|name| name.display().to_string()));
        }
    }
    names.sort_by_key(|name| (name.matches('/').count(), name.clone()));
    names.truncate(MAX_SOURCES);
    names
}
