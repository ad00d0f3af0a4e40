//! What the readers share: values in settings, and the errors about them.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, ensure};
use contest_files::Folder;
use contest_problem::{ProblemAsRead, Rule, TestGroup};
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, Yaml, YamlLoader};

/// No package's settings are nested anywhere near this deep.
pub const MAX_DEPTH: usize = 64;

/// For a setting that could change a mark, and that we do not obey.
pub fn refused(setting: &str) -> Error {
    anyhow!(tr!("refused-setting", setting))
}

pub fn wrong(setting: &str) -> Error {
    anyhow!(tr!("wrong-setting", setting))
}

pub fn set_limits(
    problem: &mut ProblemAsRead,
    seconds: Option<f64>,
    megabytes: Option<f64>,
) -> Result<()> {
    if let Some(seconds) = seconds {
        ensure!((0.001..=3600.0).contains(&seconds), tr!("wrong-time-limit"));
        problem.limits.time = Duration::from_secs_f64(seconds);
        problem.states_time_limit = true;
    }
    if let Some(megabytes) = megabytes {
        ensure!((1.0..=f64::from(1 << 20)).contains(&megabytes), tr!("wrong-memory-limit"));
        problem.limits.memory = (megabytes * f64::from(1 << 20)) as u64;
    }
    Ok(())
}

/// Whether it earns what its worst test does.
pub fn is_subtask(group: &TestGroup) -> bool {
    group.scoring.rule == Rule::Least
}

/// Points, limits and tolerances are all finite, and not negative.
pub fn amount(text: &str, setting: &str) -> Result<f64> {
    let value = text.trim().parse().ok().filter(|value| (0.0..1e15).contains(value));
    value.ok_or_else(|| wrong(setting))
}

/// A missing or empty file has no keys.
pub fn yaml(folder: &Folder, path: &str) -> Result<Yaml> {
    parse_yaml(&folder.text(path)?.unwrap_or_default())
        .with_context(|| tr!("cannot-read", file = path))
}

pub fn parse_yaml(text: &str) -> Result<Yaml> {
    check_size(text)?;
    Ok(YamlLoader::load_from_str(text)?.into_iter().next().unwrap_or(Yaml::Null))
}

/// The loader works by recursion, and copies what an alias stands for. So the parser's events are
/// counted first, which takes neither.
fn check_size(text: &str) -> Result<()> {
    const MAX_BYTES: usize = 64 << 20;
    const BYTES_OF_A_VALUE: usize = 64;
    let mut parser = Parser::new_from_str(text);
    let mut bytes = 0;
    // The anchor of each open list or map, and how many bytes came before it.
    let mut open = Vec::new();
    // The bytes and the depth of what each anchor stands for.
    let mut anchors = HashMap::new();
    let mut deepest = 0;
    loop {
        match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, bytes));
                bytes += BYTES_OF_A_VALUE;
                deepest = deepest.max(open.len());
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let (anchor, before) = open.pop().unwrap_or_default();
                anchors.insert(anchor, (bytes - before, deepest - open.len()));
            }
            Event::Scalar(value, _, anchor, _) => {
                anchors.insert(anchor, (BYTES_OF_A_VALUE + value.len(), 0));
                bytes += BYTES_OF_A_VALUE + value.len();
            }
            Event::Alias(anchor) => {
                let (size, depth) = anchors.get(&anchor).copied().unwrap_or_default();
                bytes += size;
                deepest = deepest.max(open.len() + depth);
            }
            _ => {}
        }
        ensure!(deepest <= MAX_DEPTH && bytes <= MAX_BYTES, tr!("settings-too-deep"));
    }
}

pub fn is_set(value: &Yaml) -> bool {
    // The judges' own reader takes these words for false too.
    let is_no = value.as_str().is_some_and(|word| ["no", "off"].contains(&&*word.to_lowercase()));
    !is_no && !matches!(value, Yaml::BadValue | Yaml::Null | Yaml::Boolean(false))
}

/// The first of `levels` that has the key gives its value.
pub fn inherited<'a>(levels: &[&'a Yaml], key: &str) -> &'a Yaml {
    let mut values = levels.iter().map(|level| &level[key]);
    values.find(|value| !value.is_badvalue()).unwrap_or(&Yaml::BadValue)
}

/// A value that is words in a string, or a list of them.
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

/// The same, but each item of a list is one argument, even if it has spaces.
pub fn arguments(value: &Yaml) -> Vec<String> {
    let whole = |item: &Yaml| item.as_str().map_or_else(|| words(item).concat(), String::from);
    value.as_vec().map_or_else(|| words(value), |items| items.iter().map(whole).collect())
}

pub fn number(levels: &[&Yaml], key: &str) -> Result<Option<f64>> {
    let value = inherited(levels, key);
    is_set(value).then(|| amount(&words(value).join(" "), key)).transpose()
}

/// `known` are the keys that we obey, and those that cannot change a mark.
pub fn refuse_unknown_keys(settings: &Yaml, known: &str) -> Result<()> {
    let keys = settings.as_hash().into_iter().flatten().filter(|(_, value)| is_set(value));
    let mut keys = keys.map(|(key, _)| key.as_str().unwrap_or("?"));
    keys.find(|key| !known.split_whitespace().any(|other| other == *key))
        .map_or(Ok(()), |key| Err(refused(key)))
}
