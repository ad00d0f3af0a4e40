//! Temporary files and folders. A failure to write one is reported as a full disk.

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

/// A new temporary folder. Interrupts are caught from now on, so that the folder is always removed.
pub fn folder() -> Result<TempDir> {
    interrupt::catch()?;
    tempfile::tempdir().context(MachineFault::NoRoom)
}

/// Removes our temporary folders from the paths in a compiler's message or a traceback.
pub fn without_paths(text: &str) -> String {
    let root = regex_lite::escape(&std::env::temp_dir().join("").to_string_lossy());
    // The grading of a class puts a pupil's file in `own-folder`, and a problem's grader is built
    // in `staged`.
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

/// A nameless file that holds `data`, as if a program had printed it.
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

/// Fails unless a temporary file of this size can be written. A program or a compiler that could
/// not write is not to blame for failing.
pub fn check_disk_space(bytes: u64) -> Result<()> {
    let mut file = tempfile::tempfile().context(MachineFault::NoRoom)?;
    io::copy(&mut io::repeat(b'x').take(bytes), &mut file).context(MachineFault::NoRoom)?;
    Ok(())
}

/// Notices whether the temporary folder's disk fills up while a process runs.
///
/// All watches share one count. The process that filled the disk may end, and its files be
/// removed, before the watch of another process has looked.
pub(crate) struct DiskWatch {
    times_full_at_start: usize,
}

static TIMES_FULL: AtomicUsize = AtomicUsize::new(0);

impl DiskWatch {
    pub fn start() -> DiskWatch {
        DiskWatch { times_full_at_start: TIMES_FULL.load(Ordering::Relaxed) }
    }

    pub fn look_at(&self, folder: &Path) {
        if os::free_bytes(folder).is_some_and(|bytes| bytes < MIN_FREE_BYTES) {
            TIMES_FULL.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Whether any watch has seen a full disk since this one started.
    pub fn was_full(&self) -> bool {
        TIMES_FULL.load(Ordering::Relaxed) != self.times_full_at_start
    }
}
