//! Keeps each finished report among the results, so that grading again costs only what is new.

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use contest_problem::tr;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Store {
    folder: PathBuf,
    /// Whether to ignore what is kept there.
    is_fresh: bool,
    /// Another build of this command may judge in another way.
    build: String,
    /// While it is open, no other `grade` works in this folder.
    _lock: File,
    /// Whether the folder of the results was made for this store.
    is_new: bool,
}

/// A grading that ends before it has kept anything leaves no folder behind.
impl Drop for Store {
    fn drop(&mut self) {
        let holds_one = |folder: &Path| folder.read_dir().is_ok_and(|files| files.count() == 1);
        if let Some(results) = self.folder.parent()
            && self.is_new
            && holds_one(results)
            && holds_one(&self.folder)
        {
            let _ = fs::remove_dir_all(results);
        }
    }
}

fn hash_of(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Store {
    pub fn new(results: &Path, is_fresh: bool) -> Result<Store> {
        let own = std::env::current_exe()
            .and_then(fs::metadata)
            .ok()
            .map(|file| (file.len(), file.modified().ok()));
        let is_new = !results.exists();
        let folder = results.join(".contest-reports");
        let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
        let lock = lock.with_context(|| tr!("cannot-write", path = folder.display()))?;
        // Some network disks have no locks, and grading goes on there without one.
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_taken, tr!("grading-is-running", folder = results.display()));
        Ok(Store { folder, is_fresh, build: format!("{own:?}"), _lock: lock, is_new })
    }

    fn path(&self, key: &impl Hash) -> PathBuf {
        self.folder.join(format!("{:016x}.json", hash_of(&(&self.build, key))))
    }

    /// A damaged file counts as a missing one.
    pub fn get<T: DeserializeOwned>(&self, key: &impl Hash) -> Option<T> {
        if self.is_fresh {
            return None;
        }
        let (checksum, text): (u64, String) =
            serde_json::from_slice(&fs::read(self.path(key)).ok()?).ok()?;
        if checksum == hash_of(&(key, &text)) { serde_json::from_str(&text).ok() } else { None }
    }

    /// If it cannot be kept, the next run is only slower.
    pub fn put(&self, key: &impl Hash, value: &impl Serialize) {
        let write = || {
            let text = serde_json::to_string(value)?;
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(&serde_json::to_vec(&(hash_of(&(key, &text)), &text))?)?;
            anyhow::Ok(file.persist(self.path(key))?)
        };
        let _ = write();
    }
}
