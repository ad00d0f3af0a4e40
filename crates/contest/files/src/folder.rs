//! [`Folder`] presents a folder on disk, a zip or a tar as one flat list of entries, so that
//! callers need not know which of the three they were given.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::entry::{Entry, EntryKind};
use crate::guards::check_totals;
use crate::machine::MachineFault;
use crate::order::natural_order;
use crate::{disk, tar_file, zip_file};

/// Everything in a folder on disk, a zip or a tar, at every depth.
pub struct Folder {
    entries: Vec<Entry>,
    /// Maps an entry's path to its index in `entries`.
    index_by_path: HashMap<String, usize>,
}

impl Folder {
    /// A folder of these entries, which may come in any order.
    pub fn new(mut entries: Vec<Entry>) -> Folder {
        entries.sort_by_cached_key(|entry| natural_order(&entry.path));
        let index_by_path = entries.iter().map(|entry| entry.path.clone()).zip(0..).collect();
        Folder { entries, index_by_path }
    }

    /// Lists the folder or archive at `path`. With `follows_links`, a symbolic link to a file is
    /// listed as that file, and a link to a folder is followed only if the folder lies inside
    /// `path`.
    pub fn open(path: &Path, follows_links: bool) -> Result<Folder> {
        Folder::open_filtered(path, follows_links, |_| true)
    }

    /// Like [`Folder::open`], but lists only the paths for which `should_list` returns true. The
    /// limit on the number of entries applies to those paths only.
    pub fn open_filtered(
        path: &Path,
        follows_links: bool,
        should_list: fn(&str) -> bool,
    ) -> Result<Folder> {
        let entries = list(path, follows_links, should_list)
            .with_context(|| tr!("cannot-read", file = path.display()))?;
        Ok(Folder::new(entries))
    }

    /// Lists a nested zip or tar, which is itself an entry of another folder or archive. Symbolic
    /// links in it are not followed.
    pub fn open_archive(archive: &Entry, should_list: fn(&str) -> bool) -> Result<Folder> {
        // The archive is copied to a temporary file, since a zip needs random access. Refuse an
        // oversized archive before copying it.
        check_totals(0, archive.size)?;
        let mut copy = tempfile::tempfile().context(MachineFault::NoRoom)?;
        archive.read_with(|file| Ok(io::copy(file, &mut copy)?))?;
        archive_entries(copy, false, should_list).map(Folder::new)
    }

    /// Returns this folder without the entries under the `excluded` paths on disk. `path` is where
    /// this folder was opened. An excluded path is ignored unless it lies strictly inside `path`.
    pub fn without(self, path: &Path, excluded: &[&Path]) -> Result<Folder> {
        let root = path.canonicalize()?;
        let mut entries = self.entries;
        for excluded_path in excluded {
            if let Ok(real_path) = excluded_path.canonicalize()
                && real_path != root
                && let Ok(relative_path) = real_path.strip_prefix(&root)
            {
                entries.retain(|entry| !Path::new(&entry.path).starts_with(relative_path));
            }
        }
        Ok(Folder::new(entries))
    }

    /// Every entry, in the [`natural_order`] of the paths.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Every entry except folders and litter, such as hidden files (see [`is_litter`]).
    pub fn files(&self) -> impl Iterator<Item = &Entry> {
        self.entries
            .iter()
            .filter(|entry| entry.kind != EntryKind::Folder && !is_litter(&entry.path))
    }

    /// The entry with this path, which may start with `./`.
    pub fn find(&self, path: &str) -> Option<&Entry> {
        let index = self.index_by_path.get(path.trim_start_matches("./"))?;
        Some(&self.entries[*index])
    }

    /// Like [`Folder::find`], but a missing file is an error.
    pub fn file(&self, path: &str) -> Result<&Entry> {
        self.find(path).with_context(|| tr!("no-such-file", file = path))
    }

    /// The text of a file, if there is one.
    pub fn text(&self, path: &str) -> Result<Option<String>> {
        self.find(path).map(Entry::text).transpose()
    }

    /// The contents of a subfolder, with that subfolder as the root.
    pub fn below(&self, subfolder: &str) -> Folder {
        let prefix = format!("{subfolder}/");
        let mut entries = Vec::new();
        for entry in &self.entries {
            if let Some(path) = entry.path.strip_prefix(&prefix) {
                entries.push(entry.with_path(path.into()));
            }
        }
        Folder::new(entries)
    }

    /// If one top-level subfolder holds every file, as in most zips, returns its name.
    pub fn only_folder(&self) -> Option<&str> {
        let (folder, _) = self.files().next()?.path.split_once('/')?;
        if self.files().all(|entry| entry.parts()[0] == folder) { Some(folder) } else { None }
    }
}

fn list(path: &Path, follows_links: bool, should_list: fn(&str) -> bool) -> Result<Vec<Entry>> {
    let metadata = path.metadata()?;
    if metadata.is_dir() {
        disk::entries(path, follows_links, should_list)
    } else if metadata.is_file() {
        // Refuses an oversized archive before reading it.
        check_totals(0, metadata.len())?;
        archive_entries(File::open(path)?, follows_links, should_list)
    } else {
        bail!(tr!("no-folder-or-zip"))
    }
}

/// Lists `file` as a tar if it is one, and otherwise as a zip.
fn archive_entries(
    mut file: File,
    follows_links: bool,
    should_list: fn(&str) -> bool,
) -> Result<Vec<Entry>> {
    match tar_file::entries(&mut file, should_list)? {
        Some(entries) => Ok(entries),
        None => zip_file::entries(file, follows_links, should_list),
    }
}

/// Whether `path` is litter, or lies in a folder that is. Litter is what an operating system or a
/// tool leaves behind: any name that starts with a dot, and a few well-known names.
pub fn is_litter(path: &str) -> bool {
    const LITTER: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
    path.split('/').any(|part| part.starts_with('.') || LITTER.contains(&part))
}
