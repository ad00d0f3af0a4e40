//! The files of a folder or a zip, as one list.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use crate::encoding::decode_name;
use crate::entry::{Entry, Kind, Place, check_totals};
use crate::machine::MachineFault;
use crate::{tar_file, zip_file};

pub struct Folder {
    entries: Vec<Entry>,
    by_path: HashMap<String, usize>,
}

impl Folder {
    pub fn new(mut entries: Vec<Entry>) -> Folder {
        entries.sort_by_cached_key(|entry| natural_order(&entry.path));
        let by_path = entries.iter().map(|entry| entry.path.clone()).zip(0..).collect();
        Folder { entries, by_path }
    }

    /// With `follows_links`, a link counts as the file that it leads to, or as the folder if
    /// that lies inside `path`.
    pub fn open(path: &Path, follows_links: bool) -> Result<Folder> {
        Folder::open_part(path, follows_links, |_| true)
    }

    /// The same, with only the paths that `is_listed` allows. The others count against no limit.
    pub fn open_part(
        path: &Path,
        follows_links: bool,
        is_listed: fn(&str) -> bool,
    ) -> Result<Folder> {
        let entries = || match path.metadata()? {
            file if file.is_dir() => walk(path, follows_links, is_listed),
            file if file.is_file() => {
                check_totals(0, file.len())?;
                archive_entries(File::open(path)?, follows_links, is_listed)
            }
            _ => bail!(tr!("no-folder-or-zip")),
        };
        entries().map(Folder::new).with_context(|| tr!("cannot-read", file = path.display()))
    }

    /// A zip or a tar that lies in another folder or archive. No link in it is followed.
    pub fn open_archive(archive: &Entry, is_listed: fn(&str) -> bool) -> Result<Folder> {
        check_totals(0, archive.size)?;
        let mut copy = tempfile::tempfile().context(MachineFault::NoRoom)?;
        archive.read_with(|file| Ok(io::copy(file, &mut copy)?))?;
        archive_entries(copy, false, is_listed).map(Folder::new)
    }

    /// The same folder, which lies at `path`, without those of the `others` that lie inside it.
    pub fn without(self, path: &Path, others: &[&Path]) -> Result<Folder> {
        let root = path.canonicalize()?;
        let mut entries = self.entries;
        for other in others.iter().filter_map(|other| other.canonicalize().ok()) {
            if let (Ok(inside), false) = (other.strip_prefix(&root), other == root) {
                entries.retain(|entry| !Path::new(&entry.path).starts_with(inside));
            }
        }
        Ok(Folder::new(entries))
    }

    /// In natural order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// All but folders and litter.
    pub fn files(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.kind != Kind::Folder && !is_litter(&entry.path))
    }

    pub fn find(&self, path: &str) -> Option<&Entry> {
        self.by_path.get(path.trim_start_matches("./")).map(|&index| &self.entries[index])
    }

    /// The same, for a file that has to be there.
    pub fn file(&self, path: &str) -> Result<&Entry> {
        self.find(path).with_context(|| tr!("no-such-file", file = path))
    }

    /// The text of a file, if there is one.
    pub fn text(&self, path: &str) -> Result<Option<String>> {
        self.find(path).map(Entry::text).transpose()
    }

    /// What lies in one of its folders, with that folder as the root.
    pub fn below(&self, folder: &str) -> Folder {
        let start = format!("{folder}/");
        let inside = |entry: &Entry| Some(entry.at(entry.path.strip_prefix(&start)?.into()));
        Folder::new(self.entries.iter().filter_map(inside).collect())
    }

    /// The folder that wraps everything, as in most zips.
    pub fn only_folder(&self) -> Option<&str> {
        let (folder, _) = self.files().next()?.path.split_once('/')?;
        self.files().all(|entry| entry.parts()[0] == folder).then_some(folder)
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

fn walk(root: &Path, follows_links: bool, is_listed: fn(&str) -> bool) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let real_root = root.canonicalize()?;
    let mut items = WalkDir::new(root).min_depth(1).follow_links(follows_links).into_iter();
    while let Some(item) = items.next() {
        let (place, kind, size) = match item {
            Ok(item) if item.file_type().is_file() => {
                (item.path().to_path_buf(), Kind::File, item.metadata()?.len())
            }
            Ok(item) if !item.file_type().is_dir() => (item.into_path(), Kind::Unsafe, 0),
            Ok(item)
                if item.path_is_symlink()
                    && !item.path().canonicalize()?.starts_with(&real_root) =>
            {
                items.skip_current_dir();
                (item.into_path(), Kind::Unsafe, 0)
            }
            Ok(item) => (item.into_path(), Kind::Folder, 0),
            Err(error) => match error.path() {
                // The link leads nowhere, or round in a circle.
                Some(link) if link.is_symlink() => (link.into(), Kind::Unsafe, 0),
                path => bail!(tr!("cannot-read", file = path.unwrap_or(root).display())),
            },
        };
        let parts =
            place.strip_prefix(root)?.iter().map(|part| decode_name(part.as_encoded_bytes()));
        let path = parts.collect::<Vec<_>>().join("/");
        if is_listed(&path) {
            let is_link_out = place.is_symlink()
                && !place.canonicalize().is_ok_and(|real| real.starts_with(&real_root));
            let mut entry = Entry::new(path, kind, size, Place::Disk(place));
            entry.is_link_out = is_link_out;
            entries.push(entry);
        } else if kind == Kind::Folder {
            items.skip_current_dir();
        }
        check_totals(entries.len(), 0)?;
    }
    Ok(entries)
}

/// What macOS, Windows and editors leave behind.
pub fn is_litter(path: &str) -> bool {
    let is_litter = |part: &str| {
        part.starts_with('.')
            || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&part)
    };
    path.split('/').any(is_litter)
}

/// The Kazakh alphabet holds the Russian one, in the same order.
const ALPHABET: &str = "аәбвгғдеёжзийкқлмнңоөпрстуұүфхһцчшщъыіьэюя";

/// A key that sorts 9 before 10, ignores case, and follows the Russian and Kazakh alphabets.
pub fn natural_order(text: &str) -> (Vec<(usize, Vec<u32>)>, String) {
    // Lists of names file ё with е. The other letters take the places of the Cyrillic block.
    let letters: Vec<char> = text.to_lowercase().replace('ё', "е").chars().collect();
    let rank = |&c: &char| match c.is_ascii() {
        true => c.into(),
        false => {
            ALPHABET.chars().position(|other| other == c).map_or(c.into(), |at| 0x400 + at as u32)
        }
    };
    let key = |run: &[char]| {
        let digits = &run[run.iter().take_while(|&&c| c == '0').count()..];
        let length = if run[0].is_ascii_digit() { digits.len() } else { usize::MAX };
        (length, digits.iter().map(rank).collect())
    };
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    (runs.map(key).collect(), text.to_string())
}

#[test]
fn names_sort_as_in_a_class_register() {
    let sorted = "2 10 Kim Абай Әлия Бек Ёлкин Есен Ким Қали Ли Іңкәр Ян";
    let mut names = Vec::from_iter(sorted.rsplit(' '));
    names.sort_by_key(|name| natural_order(name));
    assert_eq!(names.join(" "), sorted);
}
