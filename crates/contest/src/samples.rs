//! The statement's samples, which each crate keeps as `samples/N.in` and `N.ans`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::problem::{SAMPLES, Test};

/// Each sample in `folder`, or why it cannot be read. None at all is an error.
pub fn read(folder: &Path) -> Result<Vec<Result<Test>>> {
    let mut names = BTreeSet::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "in" || extension == "ans") {
            names.extend(path.file_stem().map(|stem| stem.to_string_lossy().into_owned()));
        }
    }
    ensure!(!names.is_empty(), "there are no samples in {}", folder.display());
    let sample = |name: &str| {
        let text = |extension: &str| {
            let path = folder.join(format!("{name}.{extension}"));
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
        };
        Ok(Test {
            group: SAMPLES,
            name: name.to_string(),
            input: text("in")?,
            answer: text("ans")?,
        })
    };
    Ok(names.iter().map(|name| sample(name)).collect())
}
