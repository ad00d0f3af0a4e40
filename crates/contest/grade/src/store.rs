//! Keeps each finished report among the results, so that grading again costs only what is new.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use contest_files::fingerprint;
use contest_run::Cache;

use crate::mark::Mark;

/// The folder among the results in which we keep things between runs.
pub const STORE_FOLDER: &str = ".contest-reports";

const MARK_FILE: &str = "mark.json";

/// The finished reports of one folder of results.
pub struct Store {
    cache: Cache,
    /// Whether to ignore the reports of earlier runs.
    is_fresh: bool,
    /// A part of every key, since another build of this command may judge in another way.
    executable_fingerprint: u64,
    /// While this file is open, no other `grade` works in this folder.
    _lock: File,
    /// Whether the folder of the results was made for this store.
    made_results_folder: bool,
}

/// A grading that ends before it has kept anything leaves no folder behind.
impl Drop for Store {
    fn drop(&mut self) {
        // An unused store is the only entry among the results, and holds only its lock.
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
    /// Opens the store in the folder `results`, and fails if another `grade` is writing there. With
    /// `is_fresh`, no earlier report is used.
    pub fn new(results: &Path, is_fresh: bool) -> Result<Store> {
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
            is_fresh,
            executable_fingerprint: fingerprint(&size_and_date),
            _lock: lock,
            made_results_folder,
        })
    }

    pub(crate) fn get(&self, key: u64) -> Option<Mark> {
        if self.is_fresh {
            return None;
        }
        let folder = self.cache.get(key ^ self.executable_fingerprint)?;
        serde_json::from_slice(&fs::read(folder.join(MARK_FILE)).ok()?).ok()
    }

    /// A failure is ignored, since it only makes the next run slower.
    pub(crate) fn put(&self, key: u64, mark: &Mark) {
        let write =
            |folder: &Path| Ok(fs::write(folder.join(MARK_FILE), serde_json::to_vec(mark)?)?);
        let _ = self.cache.put(key ^ self.executable_fingerprint, write);
    }
}
