//! Pairs input files with their answers, by the names that judges give them.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use contest_problem::{SAMPLES, STRESS};

use super::loaded::{self, Loaded, needs};
use crate::tree::{Entry, Kind, Tree, is_litter, natural_order};

/// The best first: an `.out` beside an `.ans` is somebody's output.
const ANSWERS: [&str; 3] = ["ans", "a", "out"];

pub struct Pair {
    /// The input's path, without its extension.
    pub name: String,
    pub input: Entry,
    pub answer: Entry,
}

enum Role {
    Input,
    /// With its rank.
    Answer(usize),
}

/// What a test's two files have in common, and which of them this is.
fn role(path: &str) -> Option<(String, Role)> {
    let name = path.rsplit('/').next()?.to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let path = path.to_lowercase();
    let key = |path: &str| path.replace("input", "").replace("output", "").replace("answer", "");
    let without_extension = || key(&path[..path.len() - extension.len() - 1]);
    if extension == "in" || extension == "dat" {
        Some((without_extension(), Role::Input))
    } else if let Some(rank) = ANSWERS.iter().position(|&answer| answer == extension) {
        // A compiler's own `a.out` is no test.
        (name != "a.out").then(|| (without_extension(), Role::Answer(rank)))
    } else if is_number(&name) {
        Some((key(&path), if path.contains("output/") { Role::Answer(0) } else { Role::Input }))
    } else if extension != "txt" && !is_number(extension) && !extension.is_empty() {
        None
    } else if stem.starts_with("output") || stem.starts_with("answer") || path.contains("output/") {
        Some((key(&path), Role::Answer(0)))
    } else {
        (stem.starts_with("input") || path.contains("input/")).then(|| (key(&path), Role::Input))
    }
}

/// The tests below `folder`, in order. Half of one is an error.
pub fn find(tree: &Tree, folder: &str) -> Result<Vec<Pair>> {
    let mut halves: BTreeMap<_, (Option<&Entry>, BTreeMap<usize, &Entry>)> = BTreeMap::new();
    let files =
        tree.entries.iter().filter(|entry| entry.kind != Kind::Folder && !is_litter(&entry.path));
    for entry in files.filter(|entry| entry.path.starts_with(folder)) {
        let Some((key, role)) = role(&entry.path) else { continue };
        let (input, answers) = halves.entry(natural_order(&key)).or_default();
        let twin = match role {
            Role::Input => input.replace(entry),
            Role::Answer(rank) => answers.insert(rank, entry),
        };
        if let Some(twin) = twin {
            bail!("{} and {} seem to be the same test", twin.path, entry.path);
        }
    }
    let mut pairs = Vec::new();
    for (input, answers) in halves.into_values() {
        match (input, answers.into_values().next()) {
            (Some(input), Some(answer)) => {
                let name =
                    [".in", ".dat", ".txt"].iter().find_map(|end| input.path.strip_suffix(end));
                let name = name.unwrap_or(&input.path)[folder.len()..].to_string();
                pairs.push(Pair { name, input: input.clone(), answer: answer.clone() });
            }
            (Some(input), None) => bail!("the test {} has no answer", input.path),
            (None, answer) => {
                bail!("the answer {} has no input", answer.map_or("", |entry| &entry.path))
            }
        }
    }
    Ok(pairs)
}

/// A test's group is its first folder. The name of our random tests is not one.
pub fn group_of(name: &str) -> &str {
    match name.split_once('/') {
        Some(("sample" | "samples" | "examples", _)) => SAMPLES,
        Some((folder, _)) if folder != "input" && folder != STRESS => folder,
        _ => "tests",
    }
}

pub fn load_bare(tree: &mut Tree) -> Result<Loaded> {
    for entry in
        tree.entries.iter().filter(|entry| !is_litter(&entry.path) && role(&entry.path).is_none())
    {
        match entry.name().to_lowercase().split('.').next() {
            Some("check" | "checker" | "chk") => {
                return Err(needs(&format!("a custom checker ({})", entry.path)));
            }
            Some("interactor" | "interact") => {
                return Err(needs(&format!("interaction ({})", entry.path)));
            }
            _ => {}
        }
    }
    let pairs = find(tree, "")?;
    let test = |pair: Pair| {
        loaded::test(tree, group_of(&pair.name), &pair.name, &pair.input, &pair.answer)
    };
    Ok(Loaded { tests: pairs.into_iter().map(test).collect::<Result<_>>()?, ..Loaded::default() })
}
