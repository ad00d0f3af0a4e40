//! Lists the files of a folder on disk. An item that must not be read, such as a device or a
//! symbolic link that is not followed, is listed as [`EntryKind::Unsafe`].

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::{DirEntry, WalkDir};

use crate::encoding::decode_name;
use crate::entry::{Entry, EntryKind, Storage};
use crate::guards::check_totals;

/// A file, folder or link that was found while walking the folder.
struct DiskItem {
    location: PathBuf,
    kind: EntryKind,
    size: u64,
}

/// Lists everything under `root`, at every depth. `should_list` gets each path relative to `root`,
/// and a folder that it rejects is not entered.
pub fn entries(
    root: &Path,
    follows_links: bool,
    should_list: fn(&str) -> bool,
) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let real_root = root.canonicalize()?;
    let mut walk = WalkDir::new(root).min_depth(1).follow_links(follows_links).into_iter();
    while let Some(walked) = walk.next() {
        let is_folder = walked.as_ref().is_ok_and(|found| found.file_type().is_dir());
        let DiskItem { location, kind, size } = match walked {
            Ok(found) => classify(found, &real_root)?,
            Err(error) => broken_link(&error, root)?,
        };
        let path = decode_path(location.strip_prefix(root)?);
        let is_wanted = should_list(&path);
        if is_folder && (kind == EntryKind::Unsafe || !is_wanted) {
            walk.skip_current_dir();
        }
        if is_wanted {
            let is_link_out = is_link_out(&location, &real_root);
            let mut entry = Entry::new(path, kind, size, Storage::Disk(location));
            entry.is_link_out = is_link_out;
            entries.push(entry);
        }
        // Fails if there are too many entries. Files on disk have no limit on their total size.
        check_totals(entries.len(), 0)?;
    }
    Ok(entries)
}

/// Determines the kind and the size of `found`. Devices, links that are not followed, and links to
/// folders outside `real_root` (the canonical path of the root) are unsafe.
fn classify(found: DirEntry, real_root: &Path) -> Result<DiskItem> {
    let kind = if found.file_type().is_file() {
        EntryKind::File
    } else if found.file_type().is_dir() {
        let leads_out =
            found.path_is_symlink() && !found.path().canonicalize()?.starts_with(real_root);
        if leads_out { EntryKind::Unsafe } else { EntryKind::Folder }
    } else {
        EntryKind::Unsafe
    };
    let size = if kind == EntryKind::File { found.metadata()?.len() } else { 0 };
    Ok(DiskItem { location: found.into_path(), kind, size })
}

/// Turns an error about a dangling or circular link into an unsafe item. Any other error is
/// returned, and ends the listing.
fn broken_link(error: &walkdir::Error, root: &Path) -> Result<DiskItem> {
    match error.path() {
        Some(link) if link.is_symlink() => {
            Ok(DiskItem { location: link.into(), kind: EntryKind::Unsafe, size: 0 })
        }
        path => bail!(tr!("cannot-read", file = path.unwrap_or(root).display())),
    }
}

/// Whether `location` is a symbolic link that dangles or points outside `real_root`.
fn is_link_out(location: &Path, real_root: &Path) -> bool {
    location.is_symlink() && !location.canonicalize().is_ok_and(|real| real.starts_with(real_root))
}

/// The path as text, with `/` between its parts on every system.
fn decode_path(path: &Path) -> String {
    let parts: Vec<String> = path.iter().map(|part| decode_name(part.as_encoded_bytes())).collect();
    parts.join("/")
}
