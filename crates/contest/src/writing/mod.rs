//! What a command writes, and which files of an earlier run `--force` may replace.
//!
//! A single file is known by a mark inside it. A folder gets a list of the
//! files that were written to it, each with a checksum.

pub mod atomic;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};

use self::atomic::Files;
use crate::terminal;

#[derive(Default)]
pub struct Output {
    files: Files,
    /// The files of an earlier run that this one would replace or remove.
    earlier: BTreeSet<PathBuf>,
    /// Those among them that somebody has changed, each with the place for its copy.
    edited: BTreeMap<PathBuf, PathBuf>,
    receipts: Vec<PathBuf>,
}

impl Output {
    /// `mark` is a part of `bytes` that every file of this command has.
    pub fn file(mut self, path: &Path, bytes: Vec<u8>, mark: &str) -> Output {
        let is_marked = |old: &Vec<u8>| old.windows(mark.len()).any(|part| part == mark.as_bytes());
        if let Some(old) = read_plain_file(path).filter(is_marked) {
            self.earlier.insert(path.to_path_buf());
            if !receipt(&old).is_some_and(|receipt| receipt.exists()) {
                self.edited.insert(path.to_path_buf(), free_name(path));
            }
        }
        self.receipts.extend(receipt(&bytes));
        self.files.insert(path.to_path_buf(), bytes);
        self
    }

    /// Each edited file gets its copy beside it. By default the copies go to a folder beside
    /// theirs, where no judge takes them for tests.
    pub fn keeping_edits_inside(mut self) -> Output {
        for (path, copy) in &mut self.edited {
            *copy = free_name(path);
        }
        self
    }

    /// Each command has its own `list_name`, so that several can share a folder.
    pub fn folder(
        mut self,
        folder: &Path,
        list_name: &str,
        entries: BTreeMap<String, Vec<u8>>,
    ) -> Output {
        let list_path = folder.join(list_name);
        let old_list = read_plain_file(&list_path).unwrap_or_default();
        let lines = String::from_utf8_lossy(&old_list);
        let listed = lines.lines().filter_map(|line| line.split_once(' '));
        for (sum, name) in listed.filter(|(_, name)| is_inside(folder, name)) {
            let Some(old) = read_plain_file(&folder.join(name)) else { continue };
            // A file that is no longer needed is removed only if nobody has changed it.
            if entries.contains_key(name) || checksum(&old) == sum {
                self.earlier.insert(folder.join(name));
            }
            if checksum(&old) != sum {
                let copies = free_name(&folder.canonicalize().unwrap_or(folder.into()));
                self.edited.insert(folder.join(name), copies.join(name));
            }
        }
        let list = entries.iter().map(|(name, bytes)| format!("{} {name}\n", checksum(bytes)));
        if old_list.contains(&b'\n') {
            self.earlier.insert(list_path.clone());
        }
        self.files.insert(list_path, list.collect::<String>().into());
        self.files.extend(entries.into_iter().map(|(name, bytes)| (folder.join(name), bytes)));
        self
    }

    pub fn write(mut self, force: bool) -> Result<()> {
        self.check(force)?;
        self.edited.retain(|path, _| self.earlier.contains(path));
        for (path, copy) in &self.edited {
            let old = fs::read(path).with_context(|| tr!("cannot-read", file = path.display()))?;
            self.files.insert(copy.clone(), old);
        }
        atomic::write(&self.files, &self.earlier)?;
        for (path, copy) in &self.edited {
            terminal::tell(&tr!("edited-file-kept", file = path.display(), copy = copy.display()));
        }
        for receipt in &self.receipts {
            let _ = receipt.parent().map(fs::create_dir_all);
            let _ = fs::write(receipt, "");
        }
        Ok(())
    }

    /// Fails as `write` would for a file in the way, and writes nothing.
    pub fn check(&mut self, force: bool) -> Result<()> {
        let files = &self.files;
        self.earlier.retain(|path| files.get(path).is_none_or(|new| !atomic::holds(path, new)));
        if !force && let Some(path) = self.earlier.last() {
            bail!(tr!("earlier-run-differs", path = path.display()));
        }
        atomic::check(files, &self.earlier)
    }
}

/// Fails unless files can be made in `folder`, which need not exist yet.
pub fn check_writable(folder: &Path) -> Result<()> {
    let existing = atomic::topmost_missing(folder)?.and_then(Path::parent).unwrap_or(folder);
    let trial = tempfile::tempdir_in(Path::new(".").join(existing));
    trial.map(drop).ok().with_context(|| atomic::cannot_write(folder))
}

/// Puts `new` in the place of a user's own file, which holds `old`. Where it only adds to that, the
/// file itself is kept, with its links and its rights.
pub fn extend(path: &Path, old: &[u8], new: Vec<u8>) -> Result<()> {
    let Some(added) = new.strip_prefix(old) else {
        let path = path.canonicalize()?;
        return atomic::write(&[(path.clone(), new)].into(), &[path].into());
    };
    let file = fs::File::options().append(true).create(true).open(path);
    file.and_then(|mut file| file.write_all(added)).with_context(|| atomic::cannot_write(path))
}

/// The first of `name-edited-1`, `name-edited-2` and so on that is free, with the same extension.
fn free_name(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().display();
    let end = path.extension().map_or(String::new(), |end| format!(".{}", end.display()));
    let mut copies =
        (1..).map(|number| path.with_file_name(format!("{stem}-edited-{number}{end}")));
    copies.find(|copy| copy.symlink_metadata().is_err()).unwrap_or_default()
}

/// A single file has no list beside it, so an empty file in the user's cache says that we wrote
/// these bytes. If that is gone, the file only gets a copy that it did not need.
fn receipt(bytes: &[u8]) -> Option<PathBuf> {
    let receipts = contest_run::Cache::of_user("written", None)?.root;
    Some(receipts.join(format!("{}-{}", checksum(bytes), bytes.len())))
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:08x}", contest_files::crc32(bytes))
}

fn read_plain_file(path: &Path) -> Option<Vec<u8>> {
    path.symlink_metadata().ok().filter(fs::Metadata::is_file).and_then(|_| fs::read(path).ok())
}

/// The list is a file that anyone may have edited, and a link could lead out too.
fn is_inside(folder: &Path, name: &str) -> bool {
    let name = Path::new(name);
    let mut steps = name.ancestors().filter(|step| !step.as_os_str().is_empty());
    name.components().all(|part| matches!(part, Component::Normal(_)))
        && !steps.any(|step| folder.join(step).is_symlink())
}

#[test]
fn force_replaces_its_own_files_and_no_others() {
    let dir = tempfile::tempdir().unwrap();
    let folder = dir.path().join("out");
    let write = |entries: &[(&str, &str)], force| {
        let entries = entries.iter().map(|(name, text)| (name.to_string(), text.as_bytes().into()));
        Output::default()
            .folder(&folder, ".contest-test", entries.collect())
            .write(force)
            .map_err(|e| e.to_string())
    };
    let read = |name: &str| fs::read_to_string(folder.join(name)).ok();
    write(&[("kept", "1"), ("old/stale", "1"), ("edited", "1")], false).unwrap();
    for name in ["edited", "mine", "../outside"] {
        fs::write(folder.join(name), "mine").unwrap();
    }
    let list = read(".contest-test").unwrap() + &checksum(b"mine") + " ../outside\n";
    fs::write(folder.join(".contest-test"), list).unwrap();

    assert!(write(&[("kept", "2")], false).unwrap_err().contains("--force"));
    assert!(write(&[("kept", "2"), ("mine", "2")], true).unwrap_err().contains("mine exists"));
    assert_eq!(read("kept").unwrap(), "1");
    fs::write(folder.join("kept"), "corrected").unwrap();
    write(&[("kept", "2")], true).unwrap();
    assert_eq!(read("../out-edited-1/kept").unwrap(), "corrected");
    assert_eq!(read("kept").unwrap(), "2");
    assert!(!folder.join("old").exists());
    assert!(["edited", "mine", "../outside"].iter().all(|name| read(name).unwrap() == "mine"));
}
