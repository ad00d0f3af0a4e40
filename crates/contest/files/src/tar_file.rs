//! Lists the files of a `.tar` or a `.tgz`, the format in which the ejudge contest system exports
//! submissions.
//!
//! A tar allows no random access, so its files are copied one after another into a single anonymous
//! temporary file, and each entry remembers its offset. Nothing is created under a name from the
//! tar, so a hostile name or link cannot reach the disk.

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

/// Lists the entries for whose path `should_list` returns true. Returns `None` if `file` starts
/// like neither a tar nor a gzip file.
pub fn entries(file: &mut File, should_list: fn(&str) -> bool) -> Result<Option<Vec<Entry>>> {
    let mut start = Vec::new();
    file.rewind()?;
    file.take(TAR_HEADER_BYTES).read_to_end(&mut start)?;
    file.rewind()?;
    if start.starts_with(GZIP_MAGIC) {
        list(MultiGzDecoder::new(file), should_list).map(Some)
    } else if start.get(TAR_MAGIC_OFFSET..).is_some_and(|rest| rest.starts_with(TAR_MAGIC)) {
        list(file, should_list).map(Some)
    } else {
        Ok(None)
    }
}

fn list(tar: impl Read, should_list: fn(&str) -> bool) -> Result<Vec<Entry>> {
    let damaged_message = || tr!("no-folder-or-zip");
    let mut contents_file = tempfile::tempfile().context(MachineFault::NoRoom)?;
    let shared_contents = SharedFile::new(contents_file.try_clone()?);
    // The `tar` crate reads a file's name into memory, however long the header claims it is.
    // Limiting the whole stream bounds that memory.
    let mut archive = tar::Archive::new(tar.take(MAX_UNPACKED_BYTES));
    let mut entries = Vec::new();
    let mut paths = HashSet::new();
    let mut total_bytes = 0u64;
    for file in archive.entries().ok().with_context(damaged_message)? {
        let mut file = file.ok().with_context(damaged_message)?;
        total_bytes = total_bytes.saturating_add(file.size());
        // Guards against an archive bomb: too many files, or too many bytes.
        check_totals(entries.len(), total_bytes)?;
        let name = decode_name(&file.path_bytes());
        // `safe_path` is `None` if the name points outside the archive, as `../x` does.
        let safe_path = path_in_archive(&name);
        let kind = match file.header().entry_type() {
            // This header holds metadata for the whole archive, and is not a file.
            tar::EntryType::XGlobalHeader => continue,
            tar::EntryType::Regular if safe_path.is_some() => EntryKind::File,
            tar::EntryType::Directory if safe_path.is_some() => EntryKind::Folder,
            _ => EntryKind::Unsafe,
        };
        let path = safe_path.unwrap_or(name);
        if path.is_empty() || !should_list(&path) {
            continue;
        }
        let is_new = paths.insert(path.clone());
        ensure!(is_new || kind == EntryKind::Folder, tr!("zip-name-twice", name = path));
        let storage = Storage::Slice {
            file: shared_contents.clone(),
            offset: contents_file.stream_position()?,
        };
        let size = io::copy(&mut file, &mut contents_file)?;
        ensure!(size == file.size(), damaged_message());
        entries.push(Entry::new(path, kind, size, storage));
    }
    Ok(entries)
}
