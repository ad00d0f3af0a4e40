//! `cargo xtask new`: creates a crate for a new problem's solver from `xtask/template`. If the
//! checkout has the `contest` tool, also adds the problem to the tool's built-in problems.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::terminal::print;
use crate::workspace;

const PROBLEMS_MANIFEST: &str = "crates/contest/problems/Cargo.toml";
const PROBLEMS_LIST: &str = "crates/contest/problems/lib.rs";
const MAX_NAME_LENGTH: usize = 40;

/// The names that Rust, cargo or Windows reserves.
const RESERVED: &str = "abstract alloc as async await aux become bool box break build char con \
    const continue core crate deps do dyn else enum examples extern f32 f64 false final fn for gen \
    i128 i16 i32 i64 i8 if impl in incremental isize let loop macro match mod move mut nul override \
    priv prn proc-macro pub ref return self static std str struct super test tests trait true \
    try type typeof u128 u16 u32 u64 u8 unsafe unsized use usize virtual where while yield";

/// A template, and the new folder that it is copied to. Both are relative to the workspace's root.
struct TemplateCopy {
    template: &'static str,
    target: String,
}

/// A change to an existing file. The old text is kept so that the change can be undone.
struct FileChange {
    path: PathBuf,
    old: String,
    new: String,
}

/// A text to insert into a file, below the last line that contains `anchor`.
struct Insertion {
    anchor: &'static str,
    text: String,
}

pub fn run(name: &str) -> Result<()> {
    check_name(name, &workspace::read("Cargo.lock")?)?;
    let module = name.replace('-', "_");
    let mut copies =
        vec![TemplateCopy { template: "xtask/template", target: format!("crates/{name}") }];
    let mut changes = Vec::new();
    if workspace::has_tool() {
        let target = format!("crates/contest/problems/{name}");
        copies.push(TemplateCopy { template: "crates/contest/template", target });
        changes = plan_registration(name, &module)?;
    }
    for TemplateCopy { target, .. } in &copies {
        let is_free = workspace::root().join(target).symlink_metadata().is_err();
        ensure!(is_free, "the name is taken: {target} exists");
    }

    let placeholders = [("NEW-NAME", name), ("NEW_NAME", &module), ("NEW-UUID", &random_uuid())];
    if let Err(error) = write_all(&copies, &changes, &placeholders) {
        undo(&copies, &changes);
        return Err(error.context(format!("cannot write crates/{name}")));
    }
    Ok(print(&format!(
        "crates/{name} is a working problem. Try `cargo xtask check-samples {name}`,\n\
         and see crates/contest/docs/new-problem.md for how to make it yours.\n"
    ))?)
}

fn check_name(name: &str, lock_file: &str) -> Result<()> {
    ensure!(
        name.len() <= MAX_NAME_LENGTH
            && name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.split('-').all(is_lowercase_word),
        "{name:?} cannot name a problem\n  \
         help: use up to {MAX_NAME_LENGTH} of a-z, 0-9 and single hyphens, \
         starting with a letter, as in two-sums"
    );
    ensure!(!RESERVED.split(' ').any(|word| word == name), "the name {name} is reserved");
    let is_taken = lock_file.replace('_', "-").contains(&format!("name = \"{name}\""));
    ensure!(!is_taken, "the name is taken: the workspace has a package {name}");
    Ok(())
}

fn is_lowercase_word(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

/// Returns the changes that add the problem to the crate `contest-problems`. Writes nothing.
fn plan_registration(name: &str, module: &str) -> Result<Vec<FileChange>> {
    let dependency = Insertion {
        anchor: "path = \"../../",
        text: format!(r#"{name} = {{ path = "../../{name}", version = "0.1.0" }}"#),
    };
    let declaration = Insertion {
        anchor: "mod ",
        text: format!("\n#[path = \"{name}/setter/mod.rs\"]\nmod {module};"),
    };
    let entry = Insertion { anchor: "::PROBLEM,", text: format!("    &{module}::PROBLEM,") };
    Ok(vec![
        plan_change(PROBLEMS_MANIFEST, &[dependency])?,
        plan_change(PROBLEMS_LIST, &[declaration, entry])?,
    ])
}

fn plan_change(file: &str, insertions: &[Insertion]) -> Result<FileChange> {
    let old = workspace::read(file)?;
    let mut lines: Vec<&str> = old.lines().collect();
    for Insertion { anchor, text } in insertions {
        let anchor_line = lines.iter().rposition(|line| line.contains(anchor));
        let anchor_line = anchor_line.with_context(|| format!("{file} lists no problem"))?;
        lines.insert(anchor_line + 1, text);
    }
    let new = lines.join("\n") + "\n";
    Ok(FileChange { path: workspace::root().join(file), old, new })
}

fn write_all(
    copies: &[TemplateCopy],
    changes: &[FileChange],
    placeholders: &[(&str, &str)],
) -> Result<()> {
    let root = workspace::root();
    for TemplateCopy { template, target } in copies {
        copy_template(&root.join(template), &root.join(target), placeholders)?;
    }
    for change in changes {
        fs::write(&change.path, &change.new)?;
    }
    Ok(())
}

/// Reverts a failed `write_all`, as far as possible.
fn undo(copies: &[TemplateCopy], changes: &[FileChange]) {
    for copy in copies {
        let _ = fs::remove_dir_all(workspace::root().join(&copy.target));
    }
    for change in changes {
        let _ = fs::write(&change.path, &change.old);
    }
}

/// Copies a file or a folder, with each placeholder replaced by its value.
fn copy_template(from: &Path, to: &Path, placeholders: &[(&str, &str)]) -> Result<()> {
    if from.is_file() {
        let mut text = fs::read_to_string(from)?;
        for (placeholder, value) in placeholders {
            text = text.replace(placeholder, value);
        }
        return Ok(fs::write(to, text)?);
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        // A template's manifest is named `Cargo.toml.template`, so that cargo does not mistake the
        // template for a package.
        let new_name = name.trim_end_matches(".template");
        copy_template(&from.join(&name), &to.join(new_name), placeholders)?;
    }
    Ok(())
}

/// A UUID of version 4. Its bits are random because the system seeds every `RandomState`.
fn random_uuid() -> String {
    let hex = [1, 2].map(|half| format!("{:016x}", RandomState::new().hash_one(half))).concat();
    format!("{}-{}-4{}-a{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(name: &str) -> Result<(), String> {
        check_name(name, "name = \"serde_json\"\n").map_err(|error| error.to_string())
    }

    #[test]
    fn a_name_is_lowercase_words_with_hyphens() {
        assert_eq!(check("two-sums2"), Ok(()));
        for name in ["", "Sums", "2sums", "a--b", "a-", "a_b", "../a", "сумма"] {
            assert!(check(name).unwrap_err().contains("cannot name"), "{name}");
        }
    }

    #[test]
    fn a_keyword_is_refused() {
        assert!(check("match").unwrap_err().contains("reserved"));
    }

    #[test]
    fn the_name_of_a_package_in_the_lock_file_is_refused() {
        assert!(check("serde-json").unwrap_err().contains("taken"));
    }
}
