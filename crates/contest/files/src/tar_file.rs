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
use crate::entry::{Entry, Kind, MAX_UNPACKED_BYTES, Place, check_totals, path_in_archive};
use crate::machine::MachineFault;
use crate::shared_file::SharedFile;

const GZIP_MARK: &[u8] = b"\x1f\x8b";
/// A tar has this mark at this offset.
const TAR_MARK: (&[u8], usize) = (b"ustar", 257);

/// There are none if the file is no tar.
pub fn entries(file: &mut File, is_listed: fn(&str) -> bool) -> Result<Option<Vec<Entry>>> {
    let mut start = Vec::new();
    file.rewind()?;
    file.take(512).read_to_end(&mut start)?;
    file.rewind()?;
    if start.starts_with(GZIP_MARK) {
        list(MultiGzDecoder::new(file), is_listed).map(Some)
    } else if start.get(TAR_MARK.1..).is_some_and(|rest| rest.starts_with(TAR_MARK.0)) {
        list(file, is_listed).map(Some)
    } else {
        Ok(None)
    }
}

fn list(tar: impl Read, is_listed: fn(&str) -> bool) -> Result<Vec<Entry>> {
    let damaged = || tr!("no-folder-or-zip");
    let mut copy = tempfile::tempfile().context(MachineFault::NoRoom)?;
    let shared = SharedFile::new(copy.try_clone()?);
    // The library keeps a long name in memory, however long the header says that it is.
    let mut archive = tar::Archive::new(tar.take(MAX_UNPACKED_BYTES));
    let mut entries = Vec::new();
    let mut paths = HashSet::new();
    let mut total = 0u64;
    for file in archive.entries().ok().with_context(damaged)? {
        let mut file = file.ok().with_context(damaged)?;
        total = total.saturating_add(file.size());
        check_totals(entries.len(), total)?;
        let name = decode_name(&file.path_bytes());
        let inside = path_in_archive(&name);
        let kind = match file.header().entry_type() {
            tar::EntryType::XGlobalHeader => continue,
            tar::EntryType::Regular if inside.is_some() => Kind::File,
            tar::EntryType::Directory if inside.is_some() => Kind::Folder,
            _ => Kind::Unsafe,
        };
        let path = inside.unwrap_or(name);
        if path.is_empty() || !is_listed(&path) {
            continue;
        }
        let is_new = paths.insert(path.clone());
        ensure!(is_new || kind == Kind::Folder, tr!("zip-name-twice", name = path));
        let place = Place::Slice(shared.clone(), copy.stream_position()?);
        let copied = io::copy(&mut file, &mut copy)?;
        ensure!(copied == file.size(), damaged());
        entries.push(Entry::new(path, kind, copied, place));
    }
    Ok(entries)
}
