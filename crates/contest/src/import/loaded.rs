//! What each format's reader hands back, and what they share.

use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, ensure};
use contest_problem::Test;
use yaml_rust2::{Yaml, YamlLoader};

use crate::tree::{Entry, Tree};

#[derive(Default)]
pub struct Loaded {
    pub tests: Vec<Test>,
    pub time: Option<Duration>,
    /// In bytes.
    pub memory: Option<u64>,
    /// Whether its points follow other rules than a sum over the tests passed.
    pub scores_by_group: bool,
}

pub fn needs(what: &str) -> Error {
    anyhow!("it needs {what}, and only answers that are compared word by word can be judged here")
}

pub fn seconds(value: f64) -> Result<Duration> {
    ensure!((0.001..=3600.0).contains(&value), "its time limit is not from 0.001 to 3600 seconds");
    Ok(Duration::from_secs_f64(value))
}

pub fn megabytes(value: f64) -> Result<u64> {
    ensure!(
        (1.0..=f64::from(1 << 20)).contains(&value),
        "its memory limit is not from 1 MB to 1 TB"
    );
    Ok((value * f64::from(1 << 20)) as u64)
}

/// `None` unless the points are a whole number of a sane size.
pub fn whole_points(value: f64) -> Option<u32> {
    (value.fract() == 0.0 && (0.0..=10_000.0).contains(&value)).then_some(value as u32)
}

pub fn test(
    tree: &mut Tree,
    group: &str,
    name: &str,
    input: &Entry,
    answer: &Entry,
) -> Result<Test> {
    // A program is owed the plain text that a judge would give it, however Windows saved it.
    let plain = |bytes: Vec<u8>| {
        let marked =
            encoding_rs::Encoding::for_bom(&bytes).map(|(encoding, _)| encoding.decode(&bytes).0);
        let bytes = marked.map(|text| text.as_bytes().to_vec()).unwrap_or(bytes);
        let is_kept =
            |&(at, &byte): &(usize, &u8)| byte != b'\r' || bytes.get(at + 1) != Some(&b'\n');
        bytes.iter().enumerate().filter(is_kept).map(|(_, &byte)| byte).collect::<Vec<u8>>()
    };
    Ok(Test::new(group, name, plain(tree.read(input)?), plain(tree.read(answer)?)))
}

/// The text of a file, if there is one.
pub fn text(tree: &mut Tree, path: &str) -> Result<Option<String>> {
    tree.find(path).map(|entry| Ok(contest_judge::decode(&tree.read(&entry)?).0)).transpose()
}

/// A missing or empty file has no keys.
pub fn yaml(tree: &mut Tree, path: &str) -> Result<Yaml> {
    let text = text(tree, path)?.unwrap_or_default();
    // Aliases of aliases can blow a small file up to any size, and no package needs many.
    let aliases = text.split([' ', '[', ',']).filter(|word| word.starts_with('*')).count();
    ensure!(aliases <= 20, "{path} has too many aliases");
    let documents =
        YamlLoader::load_from_str(&text).with_context(|| format!("cannot read {path}"))?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

pub fn number(value: &Yaml) -> Option<f64> {
    value
        .as_f64()
        .or(value.as_i64().map(|whole| whole as f64))
        .or_else(|| value.as_str()?.parse().ok())
}
