//! Lists the files of a folder on disk.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::{DirEntry, WalkDir};

use crate::encoding::decode_name;
use crate::entry::{Entry, EntryKind, Storage};
use crate::guards::check_totals;

/// Something that the walk through a folder has come across.
struct DiskItem {
    location: PathBuf,
    kind: EntryKind,
    size: u64,
}

pub fn entries(
    root: &Path,
    follows_links: bool,
    is_listed: fn(&str) -> bool,
) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let real_root = root.canonicalize()?;
    let mut walk = WalkDir::new(root).min_depth(1).follow_links(follows_links).into_iter();
    while let Some(step) = walk.next() {
        let is_folder = step.as_ref().is_ok_and(|found| found.file_type().is_dir());
        let DiskItem { location, kind, size } = match step {
            Ok(found) => classify(found, &real_root)?,
            Err(error) => broken_link(&error, root)?,
        };
        let path = decode_path(location.strip_prefix(root)?);
        let is_wanted = is_listed(&path);
        if is_folder && (kind == EntryKind::Unsafe || !is_wanted) {
            walk.skip_current_dir();
        }
        if is_wanted {
            let is_link_out = is_link_out(&location, &real_root);
            let mut entry = Entry::new(path, kind, size, Storage::Disk(location));
            entry.is_link_out = is_link_out;
            entries.push(entry);
        }
        check_totals(entries.len(), 0)?;
    }
    Ok(entries)
}

/// A device is unsafe, and so is a link that is not followed or that leads to a folder outside
/// the root.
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

/// A link that leads nowhere, or round in a circle, is listed as unsafe. Any other error of the
/// walk ends the listing.
fn broken_link(error: &walkdir::Error, root: &Path) -> Result<DiskItem> {
    match error.path() {
        Some(link) if link.is_symlink() => {
            Ok(DiskItem { location: link.into(), kind: EntryKind::Unsafe, size: 0 })
        }
        path => bail!(tr!("cannot-read", file = path.unwrap_or(root).display())),
    }
}

fn is_link_out(location: &Path, real_root: &Path) -> bool {
    location.is_symlink() && !location.canonicalize().is_ok_and(|real| real.starts_with(real_root))
}

/// The path as text, with `/` between its parts on every system.
fn decode_path(path: &Path) -> String {
    let parts: Vec<String> = path.iter().map(|part| decode_name(part.as_encoded_bytes())).collect();
    parts.join("/")
}
