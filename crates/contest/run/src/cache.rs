//! Keeps files that make a toolchain start faster in the user's cache folder.
//!
//! Nothing depends on them. Toolchains do not notice damage to such a file, so its checksum is
//! kept beside it, and a file that fails that check is made again.

use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::time::SystemTime;

use anyhow::Result;

use crate::build_job::BuildJob;

/// One kind of file.
pub struct Kept {
    /// The name of the folder for this kind.
    pub kind: &'static str,
    /// The file's path within the folder of one copy.
    pub file: &'static str,
    /// The copies that were used longest ago make room for a new one.
    pub most_copies: usize,
}

type Known = HashMap<u64, Arc<OnceLock<Option<PathBuf>>>>;

impl Kept {
    /// The folder of the copy for this tool and these flags, which `make` fills if need be.
    /// There is none if it cannot be made, and the work is then only slower.
    pub fn folder(
        &self,
        tool: &Path,
        flags: &str,
        make: impl FnOnce(&BuildJob) -> Result<()>,
    ) -> Option<PathBuf> {
        static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
        let real = tool.canonicalize().ok()?;
        let mut hasher = DefaultHasher::new();
        (&real, real.metadata().ok()?.modified().ok()?, flags).hash(&mut hasher);
        let known = KNOWN.lock().ok()?.entry(hasher.finish()).or_default().clone();
        let find = || {
            let folder = root()?.join(self.kind).join(format!("{:016x}", hasher.finish()));
            (self.is_whole(&folder) || self.fill(&folder, make).is_ok() && self.is_whole(&folder))
                .then_some(folder)
        };
        known.get_or_init(find).clone()
    }

    fn checksum(&self, folder: &Path) -> io::Result<String> {
        let file = flate2::CrcReader::new(File::open(folder.join(self.file))?);
        let mut file = BufReader::with_capacity(1 << 18, file);
        io::copy(&mut file, &mut io::sink())?;
        Ok(file.get_ref().crc().sum().to_string())
    }

    fn is_whole(&self, folder: &Path) -> bool {
        // Its date says when it was last used.
        let _ = File::open(folder).and_then(|folder| folder.set_modified(SystemTime::now()));
        fs::read_to_string(folder.join("checksum"))
            .is_ok_and(|kept| self.checksum(folder).is_ok_and(|sum| sum == kept))
    }

    fn fill(&self, folder: &Path, make: impl FnOnce(&BuildJob) -> Result<()>) -> Result<()> {
        let all = folder.parent().unwrap_or(folder);
        fs::create_dir_all(all)?;
        let mut old: Vec<PathBuf> =
            fs::read_dir(all)?.flatten().map(|entry| entry.path()).collect();
        old.sort_by_key(|path| {
            std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok())
        });
        for path in old.iter().skip(self.most_copies - 1) {
            let _ = fs::remove_dir_all(path);
        }

        // It is put in place whole, so that another copy of this command never sees a part of it.
        let stage = tempfile::tempdir_in(all)?;
        let job = BuildJob::free(stage.path());
        make(&job)?;
        job.write("checksum", self.checksum(stage.path())?)?;
        if !self.is_whole(folder) {
            let _ = fs::remove_dir_all(folder);
        }
        let _ = fs::rename(stage.path(), folder);
        Ok(())
    }
}

/// Our own folder within the user's cache folder.
pub fn root() -> Option<PathBuf> {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().find_map(std::env::var_os);
    let named = named.map(PathBuf::from).filter(|folder| folder.is_absolute());
    Some(named.or_else(|| Some(std::env::home_dir()?.join(".cache")))?.join("contest"))
}
