//! Creates temporary files and folders, and detects a full disk. A failure to create a file here is
//! reported as `MachineFault::NoRoom`.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use contest_files::{Data, MachineFault};
use regex_lite::Regex;
use tempfile::TempDir;

use crate::{interrupt, os};

/// A disk with less free space than this counts as full.
const MIN_FREE_BYTES: u64 = 1 << 20;

/// Creates a temporary folder. This also starts to catch Ctrl-C, which would otherwise end the
/// process before the folder is removed.
pub fn folder() -> Result<TempDir> {
    interrupt::catch()?;
    tempfile::tempdir().context(MachineFault::NoRoom)
}

/// Removes our temporary folders from the paths in a compiler's message or a traceback.
pub fn without_paths(text: &str) -> String {
    let root = regex_lite::escape(&std::env::temp_dir().join("").to_string_lossy());
    // Two subfolders of ours are removed too: `own-folder`, which holds a pupil's file when a class
    // is graded, and `staged`, where a source is built with the problem's grader.
    match Regex::new(&format!(r"{root}\.tmp\w+[/\\]((own-folder|staged)[/\\])*")) {
        Ok(our_folders) => our_folders.replace_all(text, "").into(),
        Err(_) => text.into(),
    }
}

fn create_with_parents(path: &Path) -> Result<File> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent).context(MachineFault::NoRoom)?;
    }
    File::create(path).context(MachineFault::NoRoom)
}

/// Writes a file, and creates the folders above it.
pub fn write(path: &Path, data: &Data) -> Result<()> {
    data.write_to(&mut create_with_parents(path)?)
}

/// Returns an anonymous temporary file that holds `data`, to stand in for a program's output.
pub fn file_with(data: &Data) -> Result<File> {
    let mut file = tempfile::tempfile().context(MachineFault::NoRoom)?;
    data.write_to(&mut file)?;
    Ok(file)
}

/// Copies all that a program wrote to `file` into a new file at `path`.
pub fn copy(mut file: &File, path: &Path) -> Result<()> {
    file.rewind()?;
    io::copy(&mut file, &mut create_with_parents(path)?).context(MachineFault::NoRoom)?;
    Ok(())
}

/// Fails unless a temporary file of `bytes` bytes can be written. Call this before blaming a
/// program or a source for a failure that a full disk could explain.
pub fn check_disk_space(bytes: u64) -> Result<()> {
    let mut file = tempfile::tempfile().context(MachineFault::NoRoom)?;
    io::copy(&mut io::repeat(b'x').take(bytes), &mut file).context(MachineFault::NoRoom)?;
    Ok(())
}

/// Detects whether the disk fills up while one process runs.
///
/// All watches share the counter `TIMES_FULL`. If one process fills the disk and then ends, its
/// files are removed, and the watch of a parallel process could miss the full disk by itself.
pub(crate) struct DiskWatch {
    times_full_at_start: usize,
}

/// How many times any watch has found the disk full.
static TIMES_FULL: AtomicUsize = AtomicUsize::new(0);

impl DiskWatch {
    pub fn start() -> DiskWatch {
        DiskWatch { times_full_at_start: TIMES_FULL.load(Ordering::Relaxed) }
    }

    /// Checks the free space on the disk that holds `folder`, and records it if the disk is full.
    pub fn check_free_space(&self, folder: &Path) {
        if os::free_bytes(folder).is_some_and(|bytes| bytes < MIN_FREE_BYTES) {
            TIMES_FULL.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Whether any watch has seen a full disk since this one started.
    pub fn was_full(&self) -> bool {
        TIMES_FULL.load(Ordering::Relaxed) != self.times_full_at_start
    }
}
