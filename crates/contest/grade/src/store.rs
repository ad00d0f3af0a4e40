//! Caches each program's *mark* (the result of judging it) in the results folder, so that grading
//! again judges only new or changed programs.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use contest_files::fingerprint;
use contest_run::Cache;

use crate::mark::Mark;

/// The subfolder of the results folder that holds our data between runs.
pub const STORE_FOLDER: &str = ".contest-reports";

const MARK_FILE: &str = "mark.json";

/// The cache of marks in one results folder. It also locks that folder against a second run.
pub struct Store {
    cache: Cache,
    /// Whether to ignore the marks that earlier runs saved.
    ignores_saved: bool,
    /// A hash of this executable's size and date. It is mixed into every key, since another version
    /// may judge differently.
    executable_fingerprint: u64,
    /// While this file is open, no other `grade` command can use the results folder.
    _lock: File,
    /// Whether [`Store::new`] created the results folder.
    made_results_folder: bool,
}

/// Removes the results folder if we created it and then wrote nothing, as after an early error.
impl Drop for Store {
    fn drop(&mut self) {
        // If nothing was written, the results folder holds only the store, and the store only its
        // lock.
        let holds_one_entry =
            |folder: &Path| folder.read_dir().is_ok_and(|files| files.count() == 1);
        if let Some(results) = self.cache.root.parent()
            && self.made_results_folder
            && holds_one_entry(results)
            && holds_one_entry(&self.cache.root)
        {
            let _ = fs::remove_dir_all(results);
        }
    }
}

impl Store {
    /// Opens the store in the folder `results`, and fails if another `grade` command is writing
    /// there. With `ignores_saved`, every program is judged again.
    pub fn new(results: &Path, ignores_saved: bool) -> Result<Store> {
        let executable = std::env::current_exe().and_then(fs::metadata);
        let size_and_date = executable.ok().map(|file| (file.len(), file.modified().ok()));
        let made_results_folder = !results.exists();
        let folder = results.join(STORE_FOLDER);
        let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
        let lock = lock.with_context(|| tr!("cannot-write", path = folder.display()))?;
        // Some network disks have no locks, and grading goes on there without one.
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_taken, tr!("grading-is-running", folder = results.display()));
        let cache = Cache { root: folder, max_bytes: None };
        Ok(Store {
            cache,
            ignores_saved,
            executable_fingerprint: fingerprint(&size_and_date),
            _lock: lock,
            made_results_folder,
        })
    }

    pub(crate) fn get(&self, key: u64) -> Option<Mark> {
        if self.ignores_saved {
            return None;
        }
        let folder = self.cache.get(key ^ self.executable_fingerprint)?;
        serde_json::from_slice(&fs::read(folder.join(MARK_FILE)).ok()?).ok()
    }

    /// Saves `mark` under `key`. A failure is ignored, since it only makes the next run slower.
    pub(crate) fn put(&self, key: u64, mark: &Mark) {
        let write =
            |folder: &Path| Ok(fs::write(folder.join(MARK_FILE), serde_json::to_vec(mark)?)?);
        let _ = self.cache.put(key ^ self.executable_fingerprint, write);
    }
}
