//! Writes a command's output files. `--force` may replace files that an earlier run wrote, but
//! never any other file.
//!
//! We recognise a single file as ours by a signature (a fixed text) inside it. In a folder we write
//! a list of our files, with their checksums. If the user has edited one of our files, it is copied
//! to a backup before it is replaced.

pub mod atomic;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use self::atomic::FileContents;
use crate::terminal;

/// The files that a command is about to write.
#[derive(Default)]
pub struct OutputFiles {
    files: FileContents,
    /// The files of an earlier run that this run would replace or remove.
    replaced: BTreeSet<PathBuf>,
    /// Maps each file of an earlier run that has since been edited to the path of its backup.
    backups: BTreeMap<PathBuf, PathBuf>,
    /// The receipts to create after writing: marker files that let a later run tell that a single
    /// file is unedited. See [`receipt_path`].
    receipts: Vec<PathBuf>,
}

impl OutputFiles {
    /// Adds a single file. An existing file at `path` counts as ours only if it contains
    /// `signature`.
    pub fn file(mut self, path: &Path, bytes: Vec<u8>, signature: &str) -> OutputFiles {
        if let Some(old) = read_regular_file(path)
            && old.windows(signature.len()).any(|window| window == signature.as_bytes())
        {
            self.replaced.insert(path.to_path_buf());
            let is_unedited = receipt_path(&old).is_some_and(|receipt| receipt.exists());
            if !is_unedited {
                self.backups.insert(path.to_path_buf(), backup_path(path));
            }
        }
        self.receipts.extend(receipt_path(&bytes));
        self.files.insert(path.to_path_buf(), bytes);
        self
    }

    /// Adds a folder of files, with a list of them in the file `list_name`. Each command has its
    /// own list, so that several commands can share a folder.
    pub fn folder(
        mut self,
        folder: &Path,
        list_name: &str,
        entries: BTreeMap<String, Vec<u8>>,
    ) -> OutputFiles {
        let list_path = folder.join(list_name);
        let old_list = read_regular_file(&list_path).unwrap_or_default();
        for line in String::from_utf8_lossy(&old_list).lines() {
            if let Some((listed_checksum, name)) = line.split_once(' ')
                && is_inside(folder, name)
            {
                self.add_earlier_file(folder, name, listed_checksum, entries.contains_key(name));
            }
        }
        // The old list is replaced too. A file with no line end in it cannot be a list of files.
        if old_list.contains(&b'\n') {
            self.replaced.insert(list_path.clone());
        }
        let list: String =
            entries.iter().map(|(name, bytes)| format!("{} {name}\n", checksum(bytes))).collect();
        self.files.insert(list_path, list.into());
        self.files.extend(entries.into_iter().map(|(name, bytes)| (folder.join(name), bytes)));
        self
    }

    /// Marks a file that an earlier run listed in `folder` for replacement, removal or backup.
    fn add_earlier_file(
        &mut self,
        folder: &Path,
        name: &str,
        listed_checksum: &str,
        is_written_again: bool,
    ) {
        let path = folder.join(name);
        let Some(old) = read_regular_file(&path) else { return };
        let is_edited = checksum(&old) != listed_checksum;
        // A file that this run does not write again is removed only if nobody has edited it.
        if is_written_again || !is_edited {
            self.replaced.insert(path.clone());
        }
        if is_edited {
            let backup_folder = backup_path(&folder.canonicalize().unwrap_or(folder.into()));
            self.backups.insert(path, backup_folder.join(name));
        }
    }

    /// Puts each backup beside its file. By default, the backups of a folder's files go to a
    /// sibling folder, so that a judge does not mistake them for tests.
    pub fn with_backups_beside_files(mut self) -> OutputFiles {
        for (path, backup) in &mut self.backups {
            *backup = backup_path(path);
        }
        self
    }

    /// Writes all of the files or none. Only with `force` are the files of an earlier run replaced.
    pub fn write(mut self, force: bool) -> Result<()> {
        self.check(force)?;
        self.backups.retain(|path, _| self.replaced.contains(path));
        for (path, backup) in &self.backups {
            let old = fs::read(path).with_context(|| tr!("cannot-read", file = path.display()))?;
            self.files.insert(backup.clone(), old);
        }
        atomic::write(&self.files, &self.replaced)?;
        for (path, backup) in &self.backups {
            terminal::print_to_stderr(&tr!(
                "edited-file-kept",
                file = path.display(),
                copy = backup.display()
            ));
        }
        for receipt in &self.receipts {
            if let Some(folder) = receipt.parent() {
                let _ = fs::create_dir_all(folder);
            }
            let _ = fs::write(receipt, "");
        }
        Ok(())
    }

    /// Fails if `write` would be refused because of an existing file. Writes nothing.
    pub fn check(&mut self, force: bool) -> Result<()> {
        let files = &self.files;
        // A file that already holds its new contents needs no replacing.
        self.replaced.retain(|path| files.get(path).is_none_or(|new| !atomic::holds(path, new)));
        if !force && let Some(path) = self.replaced.last() {
            bail!(tr!("earlier-run-differs", path = path.display()));
        }
        atomic::check(files, &self.replaced)
    }
}

/// Fails unless files can be created in `folder`, which need not exist yet.
pub fn check_writable(folder: &Path) -> Result<()> {
    let nearest_existing =
        atomic::topmost_missing(folder)?.and_then(Path::parent).unwrap_or(folder);
    let is_writable = tempfile::tempdir_in(Path::new(".").join(nearest_existing)).is_ok();
    ensure!(is_writable, atomic::cannot_write(folder));
    Ok(())
}

/// Changes the contents of a user's file from `old` to `new`. If `new` only adds to the end, it is
/// appended, so that the file keeps its links and its permissions.
pub fn update_file(path: &Path, old: &[u8], new: Vec<u8>) -> Result<()> {
    let Some(added) = new.strip_prefix(old) else {
        let path = path.canonicalize()?;
        return atomic::write(&FileContents::from([(path.clone(), new)]), &BTreeSet::from([path]));
    };
    let file = fs::File::options().append(true).create(true).open(path);
    file.and_then(|mut file| file.write_all(added)).with_context(|| atomic::cannot_write(path))
}

/// Returns the first unused path among `NAME-edited-1.EXT`, `NAME-edited-2.EXT` and so on.
fn backup_path(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().display();
    let suffix = match path.extension() {
        Some(extension) => format!(".{}", extension.display()),
        None => String::new(),
    };
    let mut candidates =
        (1..).map(|number| path.with_file_name(format!("{stem}-edited-{number}{suffix}")));
    candidates.find(|candidate| candidate.symlink_metadata().is_err()).unwrap_or_default()
}

/// Returns the path of the receipt for `bytes`. A receipt is an empty file in the user's cache,
/// named after the checksum of a single file that we wrote. If a file's contents have a receipt,
/// the file is unedited. A lost receipt only causes an unnecessary backup.
fn receipt_path(bytes: &[u8]) -> Option<PathBuf> {
    let receipts = contest_run::Cache::of_user("written", None)?.root;
    Some(receipts.join(format!("{}-{}", checksum(bytes), bytes.len())))
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:08x}", contest_files::crc32(bytes))
}

/// The file's bytes, or `None` for a link, a folder or anything that cannot be read.
fn read_regular_file(path: &Path) -> Option<Vec<u8>> {
    if path.symlink_metadata().ok()?.is_file() { fs::read(path).ok() } else { None }
}

/// Whether `name`, read from a folder's list, stays inside `folder`. The list is untrusted, since
/// anyone may have edited it, so `..`, absolute paths and symbolic links are all rejected.
fn is_inside(folder: &Path, name: &str) -> bool {
    let name = Path::new(name);
    let mut prefixes = name.ancestors().filter(|prefix| !prefix.as_os_str().is_empty());
    name.components().all(|component| matches!(component, Component::Normal(_)))
        && !prefixes.any(|prefix| folder.join(prefix).is_symlink())
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIST: &str = ".contest-test";

    /// The folder of an earlier run. The user has since edited a file, added one, and put a file
    /// outside the folder on the list.
    struct EarlierRun {
        folder: PathBuf,
        _parent: tempfile::TempDir,
    }

    impl EarlierRun {
        fn new() -> EarlierRun {
            let parent = tempfile::tempdir().unwrap();
            let run = EarlierRun { folder: parent.path().join("out"), _parent: parent };
            run.write(&[("kept", "1"), ("old/stale", "1"), ("edited", "1")], false).unwrap();
            for name in ["edited", "mine", "../outside"] {
                fs::write(run.folder.join(name), "mine").unwrap();
            }
            let list = run.read(LIST) + &checksum(b"mine") + " ../outside\n";
            fs::write(run.folder.join(LIST), list).unwrap();
            run
        }

        fn write(&self, entries: &[(&str, &str)], force: bool) -> Result<(), String> {
            let entries = entries.iter().map(|&(name, text)| (name.into(), text.into())).collect();
            let output = OutputFiles::default().folder(&self.folder, LIST, entries);
            output.write(force).map_err(|error| error.to_string())
        }

        fn read(&self, name: &str) -> String {
            fs::read_to_string(self.folder.join(name)).unwrap()
        }
    }

    #[test]
    fn replacing_a_file_needs_force() {
        let run = EarlierRun::new();
        assert!(run.write(&[("kept", "2")], false).unwrap_err().contains("--force"));
        assert_eq!(run.read("kept"), "1");
    }

    #[test]
    fn force_does_not_replace_a_users_file() {
        let run = EarlierRun::new();
        let error = run.write(&[("kept", "2"), ("mine", "2")], true).unwrap_err();
        assert!(error.contains("mine exists"));
        assert_eq!(run.read("kept"), "1");
        assert_eq!(run.read("mine"), "mine");
    }

    #[test]
    fn an_edited_file_is_backed_up_before_it_is_replaced() {
        let run = EarlierRun::new();
        fs::write(run.folder.join("kept"), "corrected").unwrap();
        run.write(&[("kept", "2")], true).unwrap();
        assert_eq!(run.read("../out-edited-1/kept"), "corrected");
        assert_eq!(run.read("kept"), "2");
    }

    #[test]
    fn force_removes_only_unedited_files_of_the_earlier_run() {
        let run = EarlierRun::new();
        run.write(&[("kept", "2")], true).unwrap();
        assert!(!run.folder.join("old").exists());
        for name in ["edited", "mine", "../outside"] {
            assert_eq!(run.read(name), "mine", "{name}");
        }
    }
}
