//! Keeps folders that took long to make: compiled headers and libraries, made tests and finished reports.
//!
//! Nothing depends on them. Each has a checksum, and one that fails it counts as missing.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;

use anyhow::Result;
use contest_files::{Folder, fingerprint};

/// Hidden files are no part of the sum.
const CHECKSUM: &str = ".checksum";

pub struct Cache {
    pub root: PathBuf,
    /// Past this, the folders that were used longest ago are removed.
    pub max_bytes: Option<u64>,
}

impl Cache {
    /// For one kind of thing, within the user's cache folder.
    pub fn of_user(kind: &str, max_bytes: Option<u64>) -> Option<Cache> {
        let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().find_map(std::env::var_os);
        let named = named.map(PathBuf::from).filter(|folder| folder.is_absolute());
        let root = named.or_else(|| Some(std::env::home_dir()?.join(".cache")))?;
        Some(Cache { root: root.join("contest").join(kind), max_bytes })
    }

    pub fn get(&self, key: u64) -> Option<PathBuf> {
        let folder = self.root.join(format!("{key:016x}"));
        // Its date says when it was last used.
        let _ = File::open(&folder).and_then(|folder| folder.set_modified(SystemTime::now()));
        let kept = fs::read_to_string(folder.join(CHECKSUM)).ok()?;
        (kept == checksum(key, &folder).ok()?).then_some(folder)
    }

    /// Threads that want the same folder wait for the first, so `fill` runs once. There is no
    /// folder if that fails, or if the cache cannot be written.
    pub fn get_or_put(&self, key: u64, fill: impl FnOnce(&Path) -> Result<()>) -> Option<PathBuf> {
        static KNOWN: Mutex<BTreeMap<u64, Arc<OnceLock<Option<PathBuf>>>>> =
            Mutex::new(BTreeMap::new());
        let known = KNOWN.lock().ok()?.entry(key).or_default().clone();
        known.get_or_init(|| self.get(key).or_else(|| self.put(key, fill).ok())).clone()
    }

    /// The folder is put in place whole, so another copy of this command never sees a part of it.
    pub fn put(&self, key: u64, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        fs::create_dir_all(&self.root)?;
        let stage = tempfile::tempdir_in(&self.root)?;
        fill(stage.path())?;
        let sum = checksum(key, stage.path())?;
        fs::write(stage.path().join(CHECKSUM), &sum)?;
        let folder = self.root.join(format!("{key:016x}"));
        if checksum(key, &folder).ok() != Some(sum) || self.get(key).is_none() {
            let _ = fs::remove_dir_all(&folder);
            fs::rename(stage.path(), &folder)?;
        }
        let _ = self.make_room();
        Ok(folder)
    }

    fn make_room(&self) -> Result<()> {
        let Some(mut room) = self.max_bytes else { return Ok(()) };
        let mut folders = Vec::from_iter(self.root.read_dir()?.flatten().map(|one| one.path()));
        folders.sort_by_cached_key(|path| path.metadata().and_then(|one| one.modified()).ok());
        for folder in folders.iter().rev() {
            let bytes = Folder::open(folder, false)?.files().map(|file| file.size).sum();
            match room.checked_sub(bytes) {
                Some(left) => room = left,
                None => fs::remove_dir_all(folder)?,
            }
        }
        Ok(())
    }
}

fn checksum(key: u64, folder: &Path) -> Result<String> {
    let folder = Folder::open(folder, false)?;
    let sums = Vec::from_iter(folder.files().map(|file| (&file.path, file.checksum())));
    Ok(fingerprint(&(key, sums)).to_string())
}
