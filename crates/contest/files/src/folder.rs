//! The files of a folder or an archive, as one list.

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
    index_by_path: HashMap<String, usize>,
}

impl Folder {
    /// A folder of these entries, which may come in any order.
    pub fn new(mut entries: Vec<Entry>) -> Folder {
        entries.sort_by_cached_key(|entry| natural_order(&entry.path));
        let index_by_path = entries.iter().map(|entry| entry.path.clone()).zip(0..).collect();
        Folder { entries, index_by_path }
    }

    /// Lists a folder or an archive. With `follows_links`, a link counts as the file that it leads
    /// to, or as the folder if that lies inside `path`.
    pub fn open(path: &Path, follows_links: bool) -> Result<Folder> {
        Folder::open_filtered(path, follows_links, |_| true)
    }

    /// Like [`Folder::open`], but lists only the paths that `is_listed` allows. The other paths
    /// count against no limit.
    pub fn open_filtered(
        path: &Path,
        follows_links: bool,
        is_listed: fn(&str) -> bool,
    ) -> Result<Folder> {
        let entries = list(path, follows_links, is_listed)
            .with_context(|| tr!("cannot-read", file = path.display()))?;
        Ok(Folder::new(entries))
    }

    /// A zip or a tar that lies in another folder or archive. No link in it is followed.
    pub fn open_archive(archive: &Entry, is_listed: fn(&str) -> bool) -> Result<Folder> {
        check_totals(0, archive.size)?;
        let mut copy = tempfile::tempfile().context(MachineFault::NoRoom)?;
        archive.read_with(|file| Ok(io::copy(file, &mut copy)?))?;
        archive_entries(copy, false, is_listed).map(Folder::new)
    }

    /// Drops everything under the `excluded` paths that lie inside this folder, which was opened
    /// at `path`.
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

    /// Every entry that is neither a folder nor litter (see [`is_litter`]).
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

    /// The name of the one subfolder that holds every file, as in most zips.
    pub fn only_folder(&self) -> Option<&str> {
        let (folder, _) = self.files().next()?.path.split_once('/')?;
        if self.files().all(|entry| entry.parts()[0] == folder) { Some(folder) } else { None }
    }
}

fn list(path: &Path, follows_links: bool, is_listed: fn(&str) -> bool) -> Result<Vec<Entry>> {
    let metadata = path.metadata()?;
    if metadata.is_dir() {
        disk::entries(path, follows_links, is_listed)
    } else if metadata.is_file() {
        check_totals(0, metadata.len())?;
        archive_entries(File::open(path)?, follows_links, is_listed)
    } else {
        bail!(tr!("no-folder-or-zip"))
    }
}

fn archive_entries(
    mut file: File,
    follows_links: bool,
    is_listed: fn(&str) -> bool,
) -> Result<Vec<Entry>> {
    match tar_file::entries(&mut file, is_listed)? {
        Some(entries) => Ok(entries),
        None => zip_file::entries(file, follows_links, is_listed),
    }
}

/// Whether the path is, or lies in, something that macOS, Windows or an editor leaves behind.
pub fn is_litter(path: &str) -> bool {
    const LITTER: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
    path.split('/').any(|part| part.starts_with('.') || LITTER.contains(&part))
}
