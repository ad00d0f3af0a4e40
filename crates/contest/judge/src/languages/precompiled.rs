//! Keeps `bits/stdc++.h` precompiled in the user's cache folder, which cuts a typical C++ build
//! from seconds to a fraction of one.
//!
//! GCC looks for `bits/stdc++.h.gch` in each `-I` folder before it looks for the header. It uses
//! that file only if the same compiler made it with the same flags, so a stale one does no harm.
//! It does not notice damage, so we keep the file's checksum beside it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::time::SystemTime;

use anyhow::Result;

use super::workshop::Workshop;

const HEADER: &str = "bits/stdc++.h";
const COMPILED: &str = "bits/stdc++.h.gch";
/// One for each way that we build, and one to spare. Each takes about 120 MB.
const MOST_KEPT: usize = 4;

type Known = HashMap<u64, Arc<OnceLock<Option<PathBuf>>>>;

/// The folder for `-I`. There is none if it cannot be made, and the build is then only slower.
pub fn folder(compiler: &Path, flags: &str) -> Option<PathBuf> {
    static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
    let (real, mut hasher) = (compiler.canonicalize().ok()?, DefaultHasher::new());
    (&real, real.metadata().ok()?.modified().ok()?, flags).hash(&mut hasher);
    let known = KNOWN.lock().ok()?.entry(hasher.finish()).or_default().clone();
    let find = || {
        let folder = cache()?.join(format!("{:016x}", hasher.finish()));
        (is_whole(&folder) || make(compiler, flags, &folder).is_ok() && is_whole(&folder))
            .then_some(folder)
    };
    known.get_or_init(find).clone()
}

fn cache() -> Option<PathBuf> {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].into_iter().find_map(std::env::var_os);
    let named = named.map(PathBuf::from).filter(|folder| folder.is_absolute());
    Some(named.or_else(|| Some(std::env::home_dir()?.join(".cache")))?.join("contest/headers"))
}

fn checksum(folder: &Path) -> io::Result<String> {
    let mut file = BufReader::with_capacity(
        1 << 18,
        flate2::CrcReader::new(File::open(folder.join(COMPILED))?),
    );
    io::copy(&mut file, &mut io::sink())?;
    Ok(file.get_ref().crc().sum().to_string())
}

fn is_whole(folder: &Path) -> bool {
    // Its date says when it was last used.
    let _ = File::open(folder).and_then(|folder| folder.set_modified(SystemTime::now()));
    fs::read_to_string(folder.join("checksum"))
        .is_ok_and(|kept| checksum(folder).is_ok_and(|sum| sum == kept))
}

fn make(compiler: &Path, flags: &str, folder: &Path) -> Result<()> {
    let cache = folder.parent().unwrap_or(folder);
    fs::create_dir_all(cache)?;
    let mut old: Vec<PathBuf> = fs::read_dir(cache)?.flatten().map(|entry| entry.path()).collect();
    old.sort_by_key(|path| {
        std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok())
    });
    old.iter().skip(MOST_KEPT - 1).for_each(|path| drop(fs::remove_dir_all(path)));

    // It is put in place whole, so that another copy of this command never sees a part of it.
    let stage = tempfile::tempdir_in(cache)?;
    let shop = Workshop::free(stage.path());
    fs::create_dir(stage.path().join("bits"))?;
    shop.write("all.h", format!("#include <{HEADER}>\n"))?;
    let printed = shop.run(compiler, &format!("{flags} -xc++-header all.h -o {COMPILED}"), &[])?;
    printed.map_err(anyhow::Error::msg)?;
    shop.write("checksum", checksum(stage.path())?)?;
    if !is_whole(folder) {
        let _ = fs::remove_dir_all(folder);
    }
    let _ = fs::rename(stage.path(), folder);
    Ok(())
}

pub fn is_used_by(source: &[u8]) -> bool {
    source.windows(HEADER.len()).any(|part| part == HEADER.as_bytes())
}
