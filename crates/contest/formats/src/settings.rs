//! What the readers share: values in settings, and the errors about them.

use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, ensure};
use contest_problem::folder::Folder;
use contest_problem::{ProblemAsRead, tr};
use yaml_rust2::{Yaml, YamlLoader};

/// For a setting that could change a mark, and that we do not obey.
pub fn refused(setting: &str) -> Error {
    anyhow!(tr!("refused-setting", setting = setting))
}

pub fn wrong(setting: &str) -> Error {
    anyhow!(tr!("wrong-setting", setting = setting))
}

pub fn interactive() -> Error {
    anyhow!(tr!("refused-interaction"))
}

pub fn set_limits(
    problem: &mut ProblemAsRead,
    seconds: Option<f64>,
    megabytes: Option<f64>,
) -> Result<()> {
    if let Some(seconds) = seconds {
        ensure!((0.001..=3600.0).contains(&seconds), tr!("wrong-time-limit"));
        problem.limits.time = Duration::from_secs_f64(seconds);
        problem.names_its_time_limit = true;
    }
    if let Some(megabytes) = megabytes {
        ensure!((1.0..=f64::from(1 << 20)).contains(&megabytes), tr!("wrong-memory-limit"));
        problem.limits.memory = (megabytes * f64::from(1 << 20)) as u64;
    }
    Ok(())
}

/// Points, limits and tolerances are all finite, and not negative.
pub fn amount(text: &str, setting: &str) -> Result<f64> {
    text.trim()
        .parse()
        .ok()
        .filter(|value| (0.0..1e15).contains(value))
        .ok_or_else(|| wrong(setting))
}

/// A missing or empty file has no keys.
pub fn yaml(folder: &Folder, path: &str) -> Result<Yaml> {
    parse_yaml(&folder.text(path)?.unwrap_or_default())
        .with_context(|| tr!("cannot-read", file = path))
}

pub fn parse_yaml(text: &str) -> Result<Yaml> {
    // Aliases of aliases can blow a small file up to any size, and no package needs many.
    let aliases = text.split([' ', '[', ',']).filter(|word| word.starts_with('*')).count();
    ensure!(aliases <= 20, refused("*alias"));
    Ok(YamlLoader::load_from_str(text)?.into_iter().next().unwrap_or(Yaml::Null))
}

pub fn is_set(value: &Yaml) -> bool {
    !matches!(value, Yaml::BadValue | Yaml::Null | Yaml::Boolean(false))
}

/// The first of `levels` that has the key gives its value.
pub fn inherited<'a>(levels: &[&'a Yaml], key: &str) -> &'a Yaml {
    levels
        .iter()
        .map(|level| &level[key])
        .find(|value| !value.is_badvalue())
        .unwrap_or(&Yaml::BadValue)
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
