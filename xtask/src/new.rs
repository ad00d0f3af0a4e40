//! `cargo xtask new`: copies `xtask/template`, and adds the copy to `contest`.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use contest_io::terminal::print;

use crate::workspace;

const MANIFEST: &str = "crates/contest/Cargo.toml";
const LIST: &str = "crates/contest/src/problems/mod.rs";

/// Rust, cargo or Windows has its own use for these.
const RESERVED: &str = "abstract alloc as async await aux become bool box break build char con \
    const continue core crate deps do dyn else enum examples extern f32 f64 false final fn for gen \
    i128 i16 i32 i64 i8 if impl in incremental isize let loop macro match mod move mut nul override \
    priv prn proc-macro pub ref report return self static std str struct super sweep test trait true \
    try type typeof u128 u16 u32 u64 u8 unsafe unsized use usize virtual where while yield";

pub fn run(name: &str) -> Result<()> {
    let (root, folder) = (workspace::root(), workspace::crate_folder(name));
    check_name(name, &workspace::read("Cargo.lock")?)?;
    ensure!(folder.symlink_metadata().is_err(), "the name is taken: crates/{name} exists");
    let dependency =
        format!(r#"{name} = {{ path = "../{name}", version = "0.1.0", features = ["setter"] }}"#);
    let mut edits = Vec::new();
    for (file, mark, line) in [
        (MANIFEST, "[\"setter\"]", dependency),
        (
            LIST,
            "::setter::PROBLEM,",
            format!("    &::{}::setter::PROBLEM,", name.replace('-', "_")),
        ),
    ] {
        let old = workspace::read(file)?;
        let new =
            add_after(&old, mark, &line).with_context(|| format!("{file} lists no problem"))?;
        edits.push((root.join(file), old, new));
    }

    let values = [("NEW-NAME", name), ("NEW_NAME", &name.replace('-', "_")), ("NEW-UUID", &uuid())];
    let written = copy(&root.join("xtask/template"), &folder, &values)
        .and_then(|()| edits.iter().try_for_each(|(path, _, new)| Ok(fs::write(path, new)?)));
    if written.is_err() {
        let _ = fs::remove_dir_all(&folder);
        edits.iter().for_each(|(path, old, _)| drop(fs::write(path, old)));
    }
    written.with_context(|| format!("cannot write crates/{name}"))?;
    Ok(print(&format!(
        "crates/{name} is a working problem. Try `cargo xtask check-samples {name}`,\n\
         and see docs/new-problem.md for how to make it yours.\n"
    ))?)
}

fn check_name(name: &str, lock_file: &str) -> Result<()> {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    ensure!(
        name.len() <= 40
            && name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.split('-').all(is_word),
        "{name:?} cannot name a problem\n  \
         help: use up to 40 of a-z, 0-9 and single hyphens, starting with a letter, as in two-sums"
    );
    ensure!(!RESERVED.split(' ').any(|word| word == name), "the name {name} is reserved");
    let is_taken = lock_file.replace('_', "-").contains(&format!("name = \"{name}\""));
    ensure!(!is_taken, "the name is taken: the workspace has a package {name}");
    Ok(())
}

/// `text` with `line` after the last line that holds `mark`.
fn add_after(text: &str, mark: &str, line: &str) -> Option<String> {
    let at = text.rfind(mark)?;
    let (before, after) = text.split_at(at + text[at..].find('\n')? + 1);
    Some(format!("{before}{line}\n{after}"))
}

fn copy(from: &Path, to: &Path, values: &[(&str, &str)]) -> Result<()> {
    if from.is_file() {
        let fill = |text: String, (mark, value): &(&str, &str)| text.replace(mark, value);
        return Ok(fs::write(to, values.iter().fold(fs::read_to_string(from)?, fill))?);
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        // Cargo would take a manifest under its own name for a package.
        let name = entry?.file_name().to_string_lossy().into_owned();
        copy(&from.join(&name), &to.join(name.trim_end_matches(".template")), values)?;
    }
    Ok(())
}

/// A random one: the system seeds every `RandomState`.
fn uuid() -> String {
    let hex = [1, 2].map(|n| format!("{:016x}", RandomState::new().hash_one(n))).concat();
    format!("{}-{}-4{}-a{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
}

#[test]
fn a_name_is_refused_with_its_reason() {
    let check = |name| check_name(name, "name = \"serde_json\"\n").map_err(|e| e.to_string());
    assert_eq!(check("two-sums2"), Ok(()));
    for name in ["", "Sums", "2sums", "a--b", "a-", "a_b", "../a", "сумма"] {
        assert!(check(name).unwrap_err().contains("cannot name"), "{name}");
    }
    assert!(check("match").unwrap_err().contains("reserved"));
    assert!(check("serde-json").unwrap_err().contains("taken"));
}
