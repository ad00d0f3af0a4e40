//! Parses settings in YAML, and reads their values as PyYAML does, because the judges use PyYAML.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use contest_files::Folder;
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, Yaml, YamlLoader};

use crate::settings::{MAX_DEPTH, is_listed, parse_amount, unsupported};

/// The most memory that a document may take once its aliases are expanded.
const MAX_EXPANDED_BYTES: usize = 64 << 20;
/// Roughly the memory that the loader needs for a node, besides its text.
const BYTES_PER_NODE: usize = 64;

/// Reads the file at `path`. A missing or empty file has no keys.
pub fn read(folder: &Folder, path: &str) -> Result<Yaml> {
    let text = folder.text(path)?.unwrap_or_default();
    parse(&text).with_context(|| tr!("cannot-read", file = path))
}

/// Parses the first document of `text`.
pub fn parse(text: &str) -> Result<Yaml> {
    check_size(text)?;
    Ok(YamlLoader::load_from_str(text)?.into_iter().next().unwrap_or(Yaml::Null))
}

/// A list or a map whose end the parser has not reached yet.
#[derive(Default)]
struct OpenCollection {
    /// The parser's id of the collection's `&anchor`, by which an alias may refer to it.
    anchor: usize,
    /// The expanded size of the document before this collection started.
    bytes_before: usize,
}

/// The size of the value that an anchor stands for.
#[derive(Clone, Copy, Default)]
struct AnchoredSize {
    bytes: usize,
    depth: usize,
}

/// Refuses a document that would exhaust the stack or the memory.
///
/// `YamlLoader` is recursive, and copies a value for each alias to it. This check only walks the
/// parser's events, which needs no recursion and no copies.
fn check_size(text: &str) -> Result<()> {
    let mut parser = Parser::new_from_str(text);
    let mut open: Vec<OpenCollection> = Vec::new();
    let mut anchors: HashMap<usize, AnchoredSize> = HashMap::new();
    let mut total_bytes = 0;
    let mut max_depth = 0;
    loop {
        let (event, _) = parser.next_token()?;
        match event {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push(OpenCollection { anchor, bytes_before: total_bytes });
                total_bytes += BYTES_PER_NODE;
                max_depth = max_depth.max(open.len());
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let closed = open.pop().unwrap_or_default();
                let bytes = total_bytes - closed.bytes_before;
                // This is an upper bound, since `max_depth` may stem from an earlier collection.
                let depth = max_depth - open.len();
                anchors.insert(closed.anchor, AnchoredSize { bytes, depth });
            }
            Event::Scalar(value, _, anchor, _) => {
                let bytes = BYTES_PER_NODE + value.len();
                anchors.insert(anchor, AnchoredSize { bytes, depth: 0 });
                total_bytes += bytes;
            }
            Event::Alias(anchor) => {
                let size = anchors.get(&anchor).copied().unwrap_or_default();
                total_bytes += size.bytes;
                max_depth = max_depth.max(open.len() + size.depth);
            }
            _ => {}
        }
        let fits = max_depth <= MAX_DEPTH && total_bytes <= MAX_EXPANDED_BYTES;
        ensure!(fits, tr!("settings-too-deep"));
    }
}

/// Whether `settings` has `key` at all, even with a null or false value.
pub fn has_key(settings: &Yaml, key: &str) -> bool {
    !settings[key].is_badvalue()
}

/// Whether a value is present, and neither null nor false.
pub fn is_set(value: &Yaml) -> bool {
    match value {
        Yaml::BadValue | Yaml::Null | Yaml::Boolean(false) => false,
        // PyYAML takes these words for false too.
        Yaml::String(word) => !matches!(word.to_lowercase().as_str(), "no" | "off"),
        _ => true,
    }
}

/// Returns the value of `key` in the first of `levels` that has the key. `levels` lists nested
/// settings from the innermost, such as a test's, then its group's, then the root's.
pub fn inherited<'a>(levels: &[&'a Yaml], key: &str) -> &'a Yaml {
    match levels.iter().find(|level| has_key(level, key)) {
        Some(&level) => &level[key],
        None => &Yaml::BadValue,
    }
}

/// Splits a string, or each item of a list, at white space. A number counts as one word.
pub fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        Yaml::Integer(number) => vec![number.to_string()],
        Yaml::String(text) | Yaml::Real(text) => {
            text.split_whitespace().map(String::from).collect()
        }
        _ => Vec::new(),
    }
}

/// Reads a program's arguments. A string is split at white space. In a list, each item is one
/// argument, even if it contains spaces.
pub fn arguments(value: &Yaml) -> Vec<String> {
    let Yaml::Array(items) = value else { return words(value) };
    let mut arguments = Vec::new();
    for item in items {
        arguments.push(match item {
            Yaml::String(text) => text.clone(),
            _ => words(item).concat(),
        });
    }
    arguments
}

/// Returns the non-negative number under `key`, or `None` if the key is not set.
pub fn number(settings: &Yaml, key: &str) -> Result<Option<f64>> {
    inherited_number(&[settings], key)
}

/// Like [`number`], for a key that may be [`inherited`].
pub fn inherited_number(levels: &[&Yaml], key: &str) -> Result<Option<f64>> {
    let value = inherited(levels, key);
    if !is_set(value) {
        return Ok(None);
    }
    parse_amount(&words(value).join(" "), key).map(Some)
}

/// Fails if `settings` sets a key that is not in `known_keys`, a list separated by white space.
/// Callers list the keys that we implement, and the keys that cannot change a score.
pub fn refuse_unknown_keys(settings: &Yaml, known_keys: &str) -> Result<()> {
    let Yaml::Hash(entries) = settings else { return Ok(()) };
    for (key, value) in entries {
        let key = key.as_str().unwrap_or("?");
        if is_set(value) && !is_listed(key, known_keys) {
            bail!(unsupported(key));
        }
    }
    Ok(())
}
