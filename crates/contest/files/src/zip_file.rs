//! Lists the files of a zip.
//!
//! A zip is never unpacked: an entry is read when it is needed. So no name or link in it can
//! lead anywhere, and only sizes have to be watched.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};

use anyhow::{Context, Result, bail};
use zip::ZipArchive;

use crate::encoding::decode_name;
use crate::entry::{Entry, Kind, Place, check_totals, path_in_archive};
use crate::shared_file::SharedFile;

/// Links may lead to links, up to this many times.
const MAX_LINK_STEPS: usize = 8;

pub fn entries(file: File, follows_links: bool, is_listed: fn(&str) -> bool) -> Result<Vec<Entry>> {
    let mut file = SharedFile::new(file);
    let mut zip = ZipArchive::new(file.clone()).ok().with_context(|| tr!("no-folder-or-zip"))?;
    file.seek(SeekFrom::Start(zip.central_directory_start()))?;
    check_names_differ(file)?;
    let mut entries = vec![];
    let mut links = vec![];
    let mut total = 0u64;
    let archive = zip.clone();
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index)?;
        let name = decode_name(file.name_raw()).replace('\\', "/");
        if !is_listed(name.trim_end_matches('/')) {
            continue;
        }
        total = total.saturating_add(file.size());
        check_totals(entries.len() + links.len() + 1, total)?;
        let inside = path_in_archive(&name);
        let leads_out = inside.is_none();
        let kind = match () {
            _ if leads_out || file.is_symlink() => Kind::Unsafe,
            _ if name.ends_with('/') => Kind::Folder,
            _ if file.encrypted() => Kind::Locked,
            _ => Kind::File,
        };
        let path = inside.unwrap_or(name);
        let is_link = follows_links && file.is_symlink() && !leads_out && file.size() < 4096;
        let entry = Entry::new(path, kind, file.size(), Place::Zip(archive.clone(), index));
        if is_link {
            links.push(entry);
        } else if !entry.path.is_empty() {
            entries.push(entry);
        }
    }
    for _ in 0..MAX_LINK_STEPS {
        links = follow(links, &mut entries)?;
    }
    Ok([entries, links].concat())
}

/// Adds what each link leads to under the link's own name, and returns the links that are left.
fn follow(links: Vec<Entry>, entries: &mut Vec<Entry>) -> Result<Vec<Entry>> {
    let mut left = Vec::new();
    for link in &links {
        let mut file = link.clone();
        file.kind = Kind::File;
        let target = decode_name(&file.bytes()?);
        let mut parts = link.parts();
        parts.pop();
        let stays_inside = !target.starts_with('/')
            && target.split('/').filter(|part| !["", "."].contains(part)).all(|part| match part {
                ".." => parts.pop().is_some(),
                name => {
                    parts.push(name);
                    true
                }
            });
        let target = parts.join("/");
        let rest = |entry: &Entry| {
            let rest = entry.path.strip_prefix(&target)?;
            (rest.is_empty() || rest.starts_with('/')).then(|| rest.to_string())
        };
        let copy = |entry: &Entry| Some(entry.at(link.path.clone() + &rest(entry)?));
        // A folder is copied only after the links inside it have been followed.
        let is_ready = stays_inside && links.iter().all(|other| rest(other).is_none());
        let copies: Vec<Entry> =
            if is_ready { entries.iter().filter_map(copy).collect() } else { Vec::new() };
        if copies.is_empty() {
            left.push(link.clone());
        }
        entries.extend(copies);
        check_totals(entries.len(), 0)?;
    }
    Ok(left)
}

/// The library keeps only the last entry of each name, so this reads the zip's own list. Each
/// record has 46 bytes, with the lengths of a name and of two more fields at 28, 30 and 32.
fn check_names_differ(list: SharedFile) -> Result<()> {
    let mut list = BufReader::new(list);
    let mut names = HashSet::new();
    let mut record = [0; 46];
    while list.read_exact(&mut record).is_ok() && record.starts_with(b"PK\x01\x02") {
        let length = |at: usize| u16::from_le_bytes([record[at], record[at + 1]]);
        let mut name = vec![0; length(28).into()];
        list.read_exact(&mut name)?;
        list.seek_relative(i64::from(length(30)) + i64::from(length(32)))?;
        let name = decode_name(&name).replace('\\', "/");
        if !name.ends_with('/') && !names.insert(name.clone()) {
            bail!(tr!("zip-name-twice", name));
        }
    }
    Ok(())
}
