//! The temporary folder, and whether it has room.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use contest_problem::{Data, tr};
use tempfile::TempDir;

use crate::run::{interrupt, os};

static TIMES_FULL: AtomicUsize = AtomicUsize::new(0);

/// The message for a write that failed. Each such failure counts towards [`times_full`].
pub fn full() -> String {
    TIMES_FULL.fetch_add(1, Ordering::Relaxed);
    tr!("temporary-folder-full")
}

pub fn folder() -> Result<TempDir> {
    interrupt::catch()?;
    tempfile::tempdir().with_context(full)
}

/// Makes the file, and the folders above it.
pub fn write(path: &Path, data: &Data) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).with_context(full)?;
    data.write_to(&mut File::create(path).with_context(full)?)
}

/// A program or a compiler that could not write is not to blame for failing.
pub fn check_room(bytes: u64) -> Result<()> {
    let mut file = tempfile::tempfile().with_context(full)?;
    io::copy(&mut io::repeat(b'x').take(bytes), &mut file).map(drop).with_context(full)
}

pub fn note_if_full(folder: &Path) {
    if os::free_bytes(folder).is_some_and(|bytes| bytes < 1 << 20) {
        TIMES_FULL.fetch_add(1, Ordering::Relaxed);
    }
}

/// It grows whenever the temporary folder is seen to be full. A program that ran meanwhile may
/// have failed through the fault of another.
pub fn times_full() -> usize {
    TIMES_FULL.load(Ordering::Relaxed)
}
