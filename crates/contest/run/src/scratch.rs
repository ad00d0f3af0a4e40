//! The temporary folder, and whether it has room.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use contest_files::{Data, MachineFault};
use tempfile::TempDir;

use crate::{interrupt, os};

pub fn folder() -> Result<TempDir> {
    interrupt::catch()?;
    tempfile::tempdir().context(MachineFault::NoRoom)
}

/// A compiler's message or a traceback, with only the last name of each path in our folders.
pub fn without_paths(text: &str) -> String {
    let temporary = regex_lite::escape(&std::env::temp_dir().join("").to_string_lossy());
    let ours =
        regex_lite::Regex::new(&format!(r"{temporary}\.tmp\w+[/\\]((own-folder|staged)[/\\])*"));
    ours.map_or(text.into(), |ours| ours.replace_all(text, "").into())
}

fn create(path: &Path) -> Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all).context(MachineFault::NoRoom)?;
    File::create(path).context(MachineFault::NoRoom)
}

/// Makes the file, and the folders above it.
pub fn write(path: &Path, data: &Data) -> Result<()> {
    data.write_to(&mut create(path)?)
}

/// A nameless file, as if a program had printed this.
pub fn file_with(data: &Data) -> Result<File> {
    let mut file = tempfile::tempfile().context(MachineFault::NoRoom)?;
    data.write_to(&mut file).map(|()| file)
}

/// Copies all that a program wrote to `file`.
pub fn copy(mut file: &File, path: &Path) -> Result<()> {
    file.rewind()?;
    io::copy(&mut file, &mut create(path)?).context(MachineFault::NoRoom)?;
    Ok(())
}

/// A program or a compiler that could not write is not to blame for failing.
pub fn check_room(bytes: u64) -> Result<()> {
    let mut file = tempfile::tempfile().context(MachineFault::NoRoom)?;
    io::copy(&mut io::repeat(b'x').take(bytes), &mut file).context(MachineFault::NoRoom)?;
    Ok(())
}

/// Notices whether the temporary folder fills up while a process runs.
///
/// All watches share one count. The process that filled the folder may end, and its files be
/// removed, before the watch of another process has looked.
pub(crate) struct RoomWatch {
    times_full_at_start: usize,
}

static TIMES_FULL: AtomicUsize = AtomicUsize::new(0);

impl RoomWatch {
    pub fn start() -> RoomWatch {
        RoomWatch { times_full_at_start: TIMES_FULL.load(Ordering::Relaxed) }
    }

    pub fn look(&self, folder: &Path) {
        if os::free_bytes(folder).is_some_and(|bytes| bytes < 1 << 20) {
            TIMES_FULL.fetch_add(1, Ordering::Relaxed);
        }
    }

    pub fn was_full(&self) -> bool {
        TIMES_FULL.load(Ordering::Relaxed) != self.times_full_at_start
    }
}
