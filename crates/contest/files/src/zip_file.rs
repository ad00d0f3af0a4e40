//! Lists the files of a zip.
//!
//! A zip is never unpacked to disk: each entry is read from the archive when it is needed. So a
//! hostile name or symbolic link cannot reach the disk, and only the sizes need limits. A link is
//! "followed" by listing its target inside the zip again under the link's path.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};

use anyhow::{Context, Result, bail};
use zip::ZipArchive;

use crate::encoding::decode_name;
use crate::entry::{Entry, EntryKind, Storage};
use crate::guards::{check_totals, path_in_archive};
use crate::shared_file::SharedFile;

/// A link may point to another link. This many passes are made to resolve such chains.
const MAX_LINK_PASSES: usize = 8;
/// A link's contents are its target path, so a link of this size or more is bogus and is not
/// followed.
const LINK_BYTES_LIMIT: u64 = 4096;

/// Lists the entries for whose name `should_list` returns true. A link that is not followed is
/// listed as [`EntryKind::Unsafe`], which cannot be read.
pub fn entries(
    file: File,
    follows_links: bool,
    should_list: fn(&str) -> bool,
) -> Result<Vec<Entry>> {
    let mut zip = open(file)?;
    let archive = zip.clone();
    let mut entries = Vec::new();
    let mut links = Vec::new();
    let mut total_bytes = 0u64;
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index)?;
        let name = name_with_slashes(file.name_raw());
        if !should_list(name.trim_end_matches('/')) {
            continue;
        }
        total_bytes = total_bytes.saturating_add(file.size());
        check_totals(entries.len() + links.len() + 1, total_bytes)?;
        let safe_path = path_in_archive(&name);
        let leads_out = safe_path.is_none();
        let kind = if leads_out || file.is_symlink() {
            EntryKind::Unsafe
        } else if name.ends_with('/') {
            EntryKind::Folder
        } else if file.encrypted() {
            EntryKind::Locked
        } else {
            EntryKind::File
        };
        let storage = Storage::Zip { archive: archive.clone(), index };
        let entry = Entry::new(safe_path.unwrap_or(name), kind, file.size(), storage);
        if follows_links && file.is_symlink() && !leads_out && file.size() < LINK_BYTES_LIMIT {
            links.push(entry);
        } else if !entry.path.is_empty() {
            entries.push(entry);
        }
    }
    for _ in 0..MAX_LINK_PASSES {
        links = follow_links(&links, &mut entries)?;
    }
    // The links that remain could not be resolved, and stay unsafe.
    entries.extend(links);
    Ok(entries)
}

fn open(file: File) -> Result<ZipArchive<SharedFile>> {
    let mut file = SharedFile::new(file);
    let zip = ZipArchive::new(file.clone()).ok().with_context(|| tr!("no-folder-or-zip"))?;
    file.seek(SeekFrom::Start(zip.central_directory_start()))?;
    check_names_differ(file)?;
    Ok(zip)
}

/// Some Windows programs write a zip's names with backslashes.
fn name_with_slashes(raw_name: &[u8]) -> String {
    decode_name(raw_name).replace('\\', "/")
}

/// Makes one pass over `links`. Adds each link's target to `entries` under the link's path, and
/// returns the links that are still unresolved.
fn follow_links(links: &[Entry], entries: &mut Vec<Entry>) -> Result<Vec<Entry>> {
    let mut unresolved = Vec::new();
    for link in links {
        let mut copies = Vec::new();
        // If the target is itself a link, or a folder with links inside, wait for a later pass so
        // that those links are resolved first.
        if let Some(target) = target_of(link)?
            && links.iter().all(|pending| path_after(pending, &target).is_none())
        {
            copies = copies_under(&link.path, &target, entries);
        }
        if copies.is_empty() {
            unresolved.push(link.clone());
        }
        entries.extend(copies);
        check_totals(entries.len(), 0)?;
    }
    Ok(unresolved)
}

/// The target of `link`, as a path from the zip's root. Returns `None` if the target is outside the
/// zip.
fn target_of(link: &Entry) -> Result<Option<String>> {
    // An unsafe entry refuses to be read, so read the target path through a copy marked as a file.
    let mut readable_link = link.clone();
    readable_link.kind = EntryKind::File;
    let relative_target = decode_name(&readable_link.bytes()?);
    if relative_target.starts_with('/') {
        return Ok(None);
    }
    let mut parts = link.parts();
    parts.pop();
    for part in relative_target.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.is_empty() => return Ok(None),
            ".." => parts.truncate(parts.len() - 1),
            name => parts.push(name),
        }
    }
    Ok(Some(parts.join("/")))
}

/// The rest of the entry's path after `target`, if the entry is `target` or lies inside it.
fn path_after<'a>(entry: &'a Entry, target: &str) -> Option<&'a str> {
    let rest = entry.path.strip_prefix(target)?;
    if rest.is_empty() || rest.starts_with('/') { Some(rest) } else { None }
}

/// Clones the entries at or under the path `target`, and replaces that prefix with `link_path`.
fn copies_under(link_path: &str, target: &str, entries: &[Entry]) -> Vec<Entry> {
    let mut copies = Vec::new();
    for entry in entries {
        if let Some(rest) = path_after(entry, target) {
            copies.push(entry.with_path(format!("{link_path}{rest}")));
        }
    }
    copies
}

/// Fails if two files have the same name. The `zip` crate silently keeps only the last of them, so
/// this function parses the zip's central directory (its table of entries) itself.
fn check_names_differ(central_directory: SharedFile) -> Result<()> {
    // A record has a header of a fixed size, and then a name, an extra field and a comment.
    const SIGNATURE: &[u8] = b"PK\x01\x02";
    const HEADER_BYTES: usize = 46;
    const NAME_LENGTH_OFFSET: usize = 28;
    const EXTRA_LENGTH_OFFSET: usize = 30;
    const COMMENT_LENGTH_OFFSET: usize = 32;

    let mut records = BufReader::new(central_directory);
    let mut names = HashSet::new();
    let mut header = [0; HEADER_BYTES];
    while records.read_exact(&mut header).is_ok() && header.starts_with(SIGNATURE) {
        let length_at = |offset: usize| u16::from_le_bytes([header[offset], header[offset + 1]]);
        let mut raw_name = vec![0; length_at(NAME_LENGTH_OFFSET).into()];
        records.read_exact(&mut raw_name)?;
        let extra_length = i64::from(length_at(EXTRA_LENGTH_OFFSET));
        let comment_length = i64::from(length_at(COMMENT_LENGTH_OFFSET));
        records.seek_relative(extra_length + comment_length)?;
        let name = name_with_slashes(&raw_name);
        if !name.ends_with('/') && !names.insert(name.clone()) {
            bail!(tr!("zip-name-twice", name));
        }
    }
    Ok(())
}
