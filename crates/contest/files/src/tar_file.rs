//! Lists the files of a `.tar` or a `.tgz`, as ejudge sends its runs.
//!
//! A tar can only be read from its start, so its files are copied one after another into one
//! nameless temporary file. No name or link in it leads anywhere.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek};

use anyhow::{Context, Result, ensure};
use flate2::read::MultiGzDecoder;

use crate::encoding::decode_name;
use crate::entry::{Entry, EntryKind, Storage};
use crate::guards::{MAX_UNPACKED_BYTES, check_totals, path_in_archive};
use crate::machine::MachineFault;
use crate::shared_file::SharedFile;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const TAR_MAGIC: &[u8] = b"ustar";
const TAR_MAGIC_OFFSET: usize = 257;
const TAR_HEADER_BYTES: u64 = 512;

/// Returns `None` if the file is not a tar.
pub fn entries(file: &mut File, is_listed: fn(&str) -> bool) -> Result<Option<Vec<Entry>>> {
    let mut start = Vec::new();
    file.rewind()?;
    file.take(TAR_HEADER_BYTES).read_to_end(&mut start)?;
    file.rewind()?;
    if start.starts_with(GZIP_MAGIC) {
        list(MultiGzDecoder::new(file), is_listed).map(Some)
    } else if start.get(TAR_MAGIC_OFFSET..).is_some_and(|rest| rest.starts_with(TAR_MAGIC)) {
        list(file, is_listed).map(Some)
    } else {
        Ok(None)
    }
}

fn list(tar: impl Read, is_listed: fn(&str) -> bool) -> Result<Vec<Entry>> {
    let damaged = || tr!("no-folder-or-zip");
    let mut copy = tempfile::tempfile().context(MachineFault::NoRoom)?;
    let shared_copy = SharedFile::new(copy.try_clone()?);
    // The `tar` crate reads a long name into memory, however long the header says that it is, so
    // the stream itself is limited.
    let mut archive = tar::Archive::new(tar.take(MAX_UNPACKED_BYTES));
    let mut entries = Vec::new();
    let mut paths = HashSet::new();
    let mut total_bytes = 0u64;
    for file in archive.entries().ok().with_context(damaged)? {
        let mut file = file.ok().with_context(damaged)?;
        total_bytes = total_bytes.saturating_add(file.size());
        check_totals(entries.len(), total_bytes)?;
        let name = decode_name(&file.path_bytes());
        let safe_path = path_in_archive(&name);
        let kind = match file.header().entry_type() {
            tar::EntryType::XGlobalHeader => continue,
            tar::EntryType::Regular if safe_path.is_some() => EntryKind::File,
            tar::EntryType::Directory if safe_path.is_some() => EntryKind::Folder,
            _ => EntryKind::Unsafe,
        };
        let path = safe_path.unwrap_or(name);
        if path.is_empty() || !is_listed(&path) {
            continue;
        }
        let is_new = paths.insert(path.clone());
        ensure!(is_new || kind == EntryKind::Folder, tr!("zip-name-twice", name = path));
        let storage = Storage::Slice { file: shared_copy.clone(), offset: copy.stream_position()? };
        let size = io::copy(&mut file, &mut copy)?;
        ensure!(size == file.size(), damaged());
        entries.push(Entry::new(path, kind, size, storage));
    }
    Ok(entries)
}
