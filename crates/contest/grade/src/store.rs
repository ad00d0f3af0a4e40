//! Keeps each finished report among the results, so that grading again costs only what is new.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use contest_files::fingerprint;
use contest_run::Cache;

use crate::mark::Mark;

/// The folder among the results in which we keep things between runs.
pub const STORE_FOLDER: &str = ".contest-reports";

/// The finished reports of one folder of results.
pub struct Store {
    cache: Cache,
    /// Whether to ignore what is kept there.
    is_fresh: bool,
    /// Another build of this command may judge in another way.
    build: u64,
    /// While it is open, no other `grade` works in this folder.
    _lock: File,
    /// Whether the folder of the results was made for this store.
    is_new: bool,
}

/// A grading that ends before it has kept anything leaves no folder behind.
impl Drop for Store {
    fn drop(&mut self) {
        let holds_one = |folder: &Path| folder.read_dir().is_ok_and(|files| files.count() == 1);
        if let Some(results) = self.cache.root.parent()
            && self.is_new
            && holds_one(results)
            && holds_one(&self.cache.root)
        {
            let _ = fs::remove_dir_all(results);
        }
    }
}

impl Store {
    /// It fails if another `grade` is writing to `results`. With `is_fresh` it gives no report.
    pub fn new(results: &Path, is_fresh: bool) -> Result<Store> {
        let own = std::env::current_exe().and_then(fs::metadata);
        let own = own.ok().map(|file| (file.len(), file.modified().ok()));
        let is_new = !results.exists();
        let folder = results.join(STORE_FOLDER);
        let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
        let lock = lock.with_context(|| tr!("cannot-write", path = folder.display()))?;
        // Some network disks have no locks, and grading goes on there without one.
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_taken, tr!("grading-is-running", folder = results.display()));
        let cache = Cache { root: folder, max_bytes: None };
        Ok(Store { cache, is_fresh, build: fingerprint(&own), _lock: lock, is_new })
    }

    pub(crate) fn get(&self, key: u64) -> Option<Mark> {
        if self.is_fresh {
            return None;
        }
        let folder = self.cache.get(key ^ self.build)?;
        serde_json::from_slice(&fs::read(folder.join("mark.json")).ok()?).ok()
    }

    /// If it cannot be kept, the next run is only slower.
    pub(crate) fn put(&self, key: u64, mark: &Mark) {
        let write =
            |folder: &Path| Ok(fs::write(folder.join("mark.json"), serde_json::to_vec(mark)?)?);
        let _ = self.cache.put(key ^ self.build, write);
    }
}
