//! Writes a set of files whole or not at all, and never over anything else.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::interrupt;

/// Contents by path. The order is fixed, so whatever is made from it is too.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// A file that already has these very bytes is left alone. Any other in the way is an error.
pub fn write(files: &Files) -> Result<()> {
    // What has to be created: each new file, or the topmost new folder above it.
    let mut new: BTreeMap<&Path, Vec<(&Path, &[u8])>> = BTreeMap::new();
    for (path, bytes) in files {
        if let Some(top) = topmost_missing(path)? {
            new.entry(top).or_default().push((path, bytes));
        } else {
            ensure!(
                holds(path, bytes),
                "{} exists and differs, so nothing was written\n  \
                 help: move it away, or choose another place",
                path.display()
            );
        }
    }

    interrupt::catch()?;
    let mut staged = Vec::new();
    for (top, files) in new {
        let stage =
            stage(top, &files).with_context(|| format!("cannot write {}", top.display()))?;
        staged.push((stage, top));
    }
    interrupt::check()?;
    for (moved, (stage, top)) in staged.iter().enumerate() {
        if let Err(error) = fs::rename(stage.path().join("new"), top) {
            for (stage, top) in &staged[..moved] {
                let _ = fs::rename(top, stage.path().join("new"));
            }
            bail!("cannot write {}: {error}", top.display());
        }
    }
    Ok(())
}

pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|old| old == bytes)
}

/// Writes `files` to `new` in a temporary folder beside `top`, so that one rename puts them in place.
fn stage(top: &Path, files: &[(&Path, &[u8])]) -> Result<tempfile::TempDir> {
    let stage = tempfile::tempdir_in(top.parent().unwrap_or(top))?;
    for (path, bytes) in files {
        let mut staged = stage.path().join("new");
        for part in path.strip_prefix(top)? {
            ensure!(part != "..", "the path goes through a folder that does not exist");
            staged.push(part);
        }
        fs::create_dir_all(staged.parent().unwrap_or(stage.path()))?;
        fs::write(staged, bytes)?;
    }
    Ok(stage)
}

fn topmost_missing(path: &Path) -> Result<Option<&Path>> {
    let mut missing = None;
    for ancestor in path.ancestors().filter(|ancestor| !ancestor.as_os_str().is_empty()) {
        // A link counts as being there even if it points nowhere.
        match ancestor.symlink_metadata() {
            Ok(_) => break,
            Err(error) if error.kind() == ErrorKind::NotFound => missing = Some(ancestor),
            Err(error) => bail!("cannot write {}: {error}", path.display()),
        }
    }
    Ok(missing)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(folder: &Path, entries: &[(&str, &str)]) -> Files {
        entries.iter().map(|(name, text)| (folder.join(name), text.as_bytes().to_vec())).collect()
    }

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn adds_beside_other_files_and_can_be_repeated() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("mine"), "keep").unwrap();
        let files = files(folder.path(), &[("a/b/c", "1"), ("a/d", "2"), ("e", "3")]);
        write(&files).unwrap();
        write(&files).unwrap();
        assert_eq!(names(folder.path()), ["a", "e", "mine"]);
        assert!(files.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes));
    }

    #[test]
    fn any_failure_writes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("mine"), "keep").unwrap();
        let too_long = format!("z/{}", "z".repeat(5000));
        for bad in ["mine", "mine/below", "z/../mine", &too_long] {
            assert!(write(&files(folder.path(), &[("a/b", "1"), (bad, "2")])).is_err());
            assert_eq!(names(folder.path()), ["mine"]);
            assert_eq!(fs::read(folder.path().join("mine")).unwrap(), b"keep");
        }
    }
}
