//! A cache on disk for folders that take long to make: compiled headers and libraries, generated
//! tests and finished reports.
//!
//! No result depends on the cache. Each folder has a checksum, and a folder that fails its checksum
//! counts as missing.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;

use anyhow::Result;
use contest_files::{Folder, fingerprint};

/// The file in each cached folder that stores the folder's checksum. The name starts with a dot, so
/// the checksum skips this file as a hidden one.
const CHECKSUM_FILE: &str = ".checksum";

/// A set of cached folders. The key of a folder is a hash of the inputs that it was made from.
pub struct Cache {
    /// The folder that holds the cached folders. The first `put` creates it.
    pub root: PathBuf,
    /// Above this size, the least recently used folders are removed.
    pub max_bytes: Option<u64>,
}

impl Cache {
    /// Returns the cache in the subfolder `kind`, such as `headers`, of the user's cache folder.
    /// Returns `None` if the user has neither a cache folder nor a home folder.
    pub fn of_user(kind: &str, max_bytes: Option<u64>) -> Option<Cache> {
        let variable = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().find_map(std::env::var_os);
        let user_cache = match variable.map(PathBuf::from) {
            Some(folder) if folder.is_absolute() => folder,
            _ => std::env::home_dir()?.join(".cache"),
        };
        Some(Cache { root: user_cache.join("contest").join(kind), max_bytes })
    }

    /// The folder for `key`, if it exists and is intact.
    pub fn get(&self, key: u64) -> Option<PathBuf> {
        let folder = self.folder_for(key);
        // `evict` goes by the modification time, so mark the folder as just used.
        let _ = File::open(&folder).and_then(|folder| folder.set_modified(SystemTime::now()));
        let stored_checksum = fs::read_to_string(folder.join(CHECKSUM_FILE)).ok()?;
        if stored_checksum == checksum(key, &folder).ok()? { Some(folder) } else { None }
    }

    /// Returns the folder for `key`, and first makes it with `fill` if it is missing. Returns
    /// `None` if `fill` fails, or if the cache cannot be written.
    ///
    /// Threads that ask for the same key wait for the first thread, so `fill` runs at most once.
    pub(crate) fn get_or_put(
        &self,
        key: u64,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Option<PathBuf> {
        type CacheSlot = Arc<OnceLock<Option<PathBuf>>>;
        static SLOTS: Mutex<BTreeMap<u64, CacheSlot>> = Mutex::new(BTreeMap::new());
        let slot = SLOTS.lock().ok()?.entry(key).or_default().clone();
        slot.get_or_init(|| self.get(key).or_else(|| self.put(key, fill).ok())).clone()
    }

    /// Calls `fill` with an empty folder, stores that folder under `key`, and returns its path. The
    /// folder is renamed into place, so another process never sees it half written.
    pub fn put(&self, key: u64, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        fs::create_dir_all(&self.root)?;
        let staging = tempfile::tempdir_in(&self.root)?;
        fill(staging.path())?;
        let new_checksum = checksum(key, staging.path())?;
        fs::write(staging.path().join(CHECKSUM_FILE), &new_checksum)?;

        let folder = self.folder_for(key);
        // Another process may have stored the same contents meanwhile, and may be using them now.
        let is_already_there =
            checksum(key, &folder).ok() == Some(new_checksum) && self.get(key).is_some();
        if !is_already_there {
            let _ = fs::remove_dir_all(&folder);
            fs::rename(staging.path(), &folder)?;
        }
        let _ = self.evict();
        Ok(folder)
    }

    fn folder_for(&self, key: u64) -> PathBuf {
        self.root.join(format!("{key:016x}"))
    }

    /// Keeps the most recently used folders that fit in `max_bytes`, and removes the rest.
    fn evict(&self) -> Result<()> {
        let Some(mut free_bytes) = self.max_bytes else { return Ok(()) };
        let mut folders: Vec<PathBuf> =
            self.root.read_dir()?.flatten().map(|entry| entry.path()).collect();
        folders.sort_by_cached_key(|folder| folder.metadata().ok()?.modified().ok());
        for folder in folders.iter().rev() {
            let bytes: u64 = Folder::open(folder, false)?.files().map(|file| file.size).sum();
            if bytes <= free_bytes {
                free_bytes -= bytes;
            } else {
                fs::remove_dir_all(folder)?;
            }
        }
        Ok(())
    }
}

/// A hash of `key` and of the path and contents of each file in `folder`.
fn checksum(key: u64, folder: &Path) -> Result<String> {
    let folder = Folder::open(folder, false)?;
    let file_checksums: Vec<_> = folder.files().map(|file| (&file.path, file.checksum())).collect();
    Ok(fingerprint(&(key, file_checksums)).to_string())
}
