//! The files of a folder or a zip, as one list.
//!
//! A zip is never unpacked: an entry is read into memory when it is needed. So no name
//! or link in it can lead anywhere, and only sizes have to be watched.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

const MOST_ENTRIES: usize = 50_000;
const MOST_BYTES: u64 = 2 << 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    File,
    Folder,
    /// A link, a device, or a name that points out of the zip.
    Unsafe,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// Its parts are joined by `/`.
    pub path: String,
    pub kind: Kind,
    pub size: u64,
    place: Place,
}

#[derive(Clone, Debug)]
enum Place {
    Disk(PathBuf),
    Zip(usize),
}

pub struct Tree {
    /// In natural order.
    pub entries: Vec<Entry>,
    zip: Option<ZipArchive<File>>,
}

impl Entry {
    pub fn parts(&self) -> Vec<&str> {
        self.path.split('/').collect()
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

impl Tree {
    /// In a folder, a link to a file counts as that file if `trusts_links`.
    pub fn open(path: &Path, trusts_links: bool) -> Result<Tree> {
        let tree =
            if path.is_dir() { Tree::of_folder(path, trusts_links) } else { Tree::of_zip(path) };
        let mut tree = tree.with_context(|| format!("cannot read {}", path.display()))?;
        tree.entries.sort_by_cached_key(|entry| natural_order(&entry.path));
        Ok(tree)
    }

    fn of_folder(root: &Path, trusts_links: bool) -> Result<Tree> {
        let (mut entries, mut waiting) = (Vec::new(), vec![(root.to_path_buf(), String::new())]);
        while let Some((folder, prefix)) = waiting.pop() {
            for item in fs::read_dir(&folder).with_context(|| folder.display().to_string())? {
                let item = item?;
                let path = format!("{prefix}{}", decode_name(item.file_name().as_encoded_bytes()));
                let target =
                    item.path().metadata().ok().filter(|file| trusts_links && file.is_file());
                let file = target.map_or_else(|| item.metadata(), Ok)?;
                let kind = if file.is_dir() {
                    Kind::Folder
                } else if file.is_file() {
                    Kind::File
                } else {
                    Kind::Unsafe
                };
                waiting.extend(file.is_dir().then(|| (item.path(), format!("{path}/"))));
                entries.push(Entry {
                    path,
                    kind,
                    size: file.len(),
                    place: Place::Disk(item.path()),
                });
                ensure!(
                    entries.len() <= MOST_ENTRIES,
                    "it is over the limit of {MOST_ENTRIES} files"
                );
            }
        }
        Ok(Tree { entries, zip: None })
    }

    fn of_zip(path: &Path) -> Result<Tree> {
        let too_large = || format!("it is over the limit of {} GB", MOST_BYTES >> 30);
        let file = path.metadata()?;
        ensure!(file.is_file(), "it is no folder and no zip");
        ensure!(file.len() <= MOST_BYTES, too_large());
        let mut zip = ZipArchive::new(File::open(path)?).context("it is no folder and no zip")?;
        ensure!(zip.len() <= MOST_ENTRIES, "it is over the limit of {MOST_ENTRIES} files");
        let (mut entries, mut total) = (Vec::new(), 0u64);
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index)?;
            total = total.saturating_add(file.size());
            ensure!(total <= MOST_BYTES, too_large());
            let name = decode_name(file.name_raw()).replace('\\', "/");
            let parts: Vec<&str> =
                name.split('/').filter(|part| !["", "."].contains(part)).collect();
            let leads_out =
                name.starts_with('/') || parts.contains(&"..") || name.get(1..3) == Some(":/");
            let kind = if leads_out || file.is_symlink() {
                Kind::Unsafe
            } else if name.ends_with('/') {
                Kind::Folder
            } else {
                Kind::File
            };
            let path = if leads_out { name.clone() } else { parts.join("/") };
            entries.extend((!path.is_empty()).then(|| Entry {
                path,
                kind,
                size: file.size(),
                place: Place::Zip(index),
            }));
        }
        Ok(Tree { entries, zip: Some(zip) })
    }

    /// It never reads more than the listed size, which a zip could lie about.
    pub fn read(&mut self, entry: &Entry) -> Result<Vec<u8>> {
        let mut read = || {
            ensure!(entry.kind == Kind::File, "it is a link or no plain file");
            let mut bytes = Vec::new();
            match (&entry.place, &mut self.zip) {
                (Place::Zip(index), Some(zip)) => {
                    zip.by_index(*index)?.take(entry.size + 1).read_to_end(&mut bytes)?
                }
                (Place::Disk(path), _) => {
                    File::open(path)?.take(entry.size + 1).read_to_end(&mut bytes)?
                }
                _ => 0,
            };
            ensure!(bytes.len() as u64 == entry.size, "its size is not the listed one");
            Ok(bytes)
        };
        read().with_context(|| format!("cannot read {}", entry.path))
    }

    pub fn find(&self, path: &str) -> Option<Entry> {
        self.entries.iter().find(|entry| entry.path == path).cloned()
    }

    /// Makes `folder` the root. Whatever is outside it keeps its path.
    pub fn enter(&mut self, folder: &str) {
        self.entries.retain(|entry| entry.path != folder);
        for entry in &mut self.entries {
            if let Some(rest) = entry.path.strip_prefix(&format!("{folder}/")) {
                entry.path = rest.to_string();
            }
        }
    }
}

/// What macOS, Windows and editors leave behind.
pub fn is_litter(path: &str) -> bool {
    let is_litter = |part: &str| {
        part.starts_with('.')
            || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&part)
    };
    path.split('/').any(is_litter)
}

/// Russian Windows writes a zip's names in code page 866, and macOS writes й as two characters.
fn decode_name(bytes: &[u8]) -> String {
    str::from_utf8(bytes)
        .map_or_else(|_| encoding_rs::IBM866.decode(bytes).0, Into::into)
        .nfc()
        .collect()
}

/// Sorts 9 before 10, and ignores case.
pub fn natural_order(text: &str) -> Vec<(usize, String)> {
    let letters: Vec<char> = text.to_lowercase().replace('ё', "е").chars().collect();
    let runs =
        letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_iter);
    let key = |run: String| match run.starts_with(|c: char| c.is_ascii_digit()) {
        true => (run.trim_start_matches('0').len(), run.trim_start_matches('0').to_string()),
        false => (usize::MAX, run),
    };
    runs.map(key).chain([(0, text.to_string())]).collect()
}
