//! The files of a folder or a zip, as one list.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use crate::archive::{self, Archive};
use crate::encoding::{decode, decode_name};
use crate::tr;

const MOST_ENTRIES: usize = 50_000;
const MOST_UNPACKED_BYTES: u64 = 2 << 30;
/// No file of settings is anywhere near this size.
const MOST_TEXT_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    File,
    Folder,
    /// A file in a zip that has a password.
    Locked,
    /// A device, a link that is not followed, or a name that points out of the zip.
    Unsafe,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// Its parts are joined by `/`.
    pub path: String,
    pub kind: Kind,
    pub size: u64,
    pub(crate) place: Place,
}

#[derive(Clone, Debug)]
pub(crate) enum Place {
    Disk(PathBuf),
    Zip(Archive, usize),
}

pub struct Folder {
    entries: Vec<Entry>,
    by_path: HashMap<String, usize>,
}

impl Entry {
    pub fn on_disk(path: &Path) -> Result<Entry> {
        let file = path.metadata().ok().filter(|file| file.is_file());
        let size = file.with_context(|| tr!("no-such-file", file = path.display()))?.len();
        let name = decode_name(path.file_name().unwrap_or_default().as_encoded_bytes());
        Ok(Entry { path: name, kind: Kind::File, size, place: Place::Disk(path.into()) })
    }

    pub fn parts(&self) -> Vec<&str> {
        self.path.split('/').collect()
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The path of the folder that it is in, with a `/` at its end unless it is empty.
    pub fn parent(&self) -> &str {
        &self.path[..self.path.len() - self.name().len()]
    }

    /// In lower case.
    pub fn extension(&self) -> String {
        self.name().rsplit_once('.').map_or(String::new(), |(_, end)| end.to_lowercase())
    }

    pub fn disk_path(&self) -> Option<&Path> {
        if let Place::Disk(path) = &self.place { Some(path) } else { None }
    }

    pub fn check_readable(&self) -> Result<()> {
        match self.kind {
            Kind::File => Ok(()),
            Kind::Locked => bail!(tr!("file-locked", file = self.path)),
            Kind::Folder | Kind::Unsafe => bail!(tr!("file-unsafe", file = self.path)),
        }
    }

    /// It never reads more than the listed size, which a zip could lie about.
    pub fn read_with<T>(&self, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        self.check_readable()?;
        let cannot_read = || tr!("cannot-read", file = self.path);
        let checked =
            |file: &mut dyn Read| read(&mut Checked { file, entry: self, left: self.size });
        match &self.place {
            Place::Disk(path) => checked(&mut File::open(path).with_context(cannot_read)?),
            Place::Zip(zip, index) => {
                checked(&mut zip.clone().by_index(*index).ok().with_context(cannot_read)?)
            }
        }
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_with(|file| Ok(file.read_to_end(&mut bytes)?))?;
        Ok(bytes)
    }

    pub fn text(&self) -> Result<String> {
        let megabytes = MOST_TEXT_BYTES >> 20;
        ensure!(
            self.size <= MOST_TEXT_BYTES,
            tr!("file-too-large", file = self.path, megabytes = megabytes)
        );
        Ok(decode(&self.bytes()?).0)
    }
}

/// A reader whose errors name the file, and which fails unless the file has its listed size.
struct Checked<'a> {
    file: &'a mut dyn Read,
    entry: &'a Entry,
    left: u64,
}

impl Read for Checked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let fails = |key: &str| io::Error::other(tr!(key, file = self.entry.path));
        let count = self.file.read(buffer).map_err(|_| fails("cannot-read"))?;
        let has_ended_early = count == 0 && !buffer.is_empty() && self.left > 0;
        let left = self.left.checked_sub(count as u64).filter(|_| !has_ended_early);
        self.left = left.ok_or_else(|| fails("file-changed"))?;
        Ok(count)
    }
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
        let entries = || match path.metadata()? {
            file if file.is_dir() => walk(path, follows_links),
            file if file.is_file() => {
                check_totals(0, file.len())?;
                archive::entries(File::open(path)?, follows_links)
            }
            _ => bail!(tr!("no-folder-or-zip")),
        };
        entries().map(Folder::new).with_context(|| tr!("cannot-read", file = path.display()))
    }

    /// A zip that lies in another folder or zip. No link in it is followed.
    pub fn open_zip(zip: &Entry) -> Result<Folder> {
        check_totals(0, zip.size)?;
        let mut copy = tempfile::tempfile().with_context(|| tr!("temporary-folder-full"))?;
        zip.read_with(|file| Ok(io::copy(file, &mut copy)?))?;
        archive::entries(copy, false).map(Folder::new)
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

    /// The text of a file, if there is one.
    pub fn text(&self, path: &str) -> Result<Option<String>> {
        self.find(path).map(Entry::text).transpose()
    }

    /// What lies in one of its folders, with that folder as the root.
    pub fn below(&self, folder: &str) -> Folder {
        let inside = |entry: &Entry| {
            let path = entry.path.strip_prefix(folder)?.strip_prefix('/')?.into();
            Some(Entry { path, ..entry.clone() })
        };
        Folder::new(self.entries.iter().filter_map(inside).collect())
    }

    /// The folder that wraps everything, as in most zips.
    pub fn only_folder(&self) -> Option<&str> {
        let (folder, _) = self.files().next()?.path.split_once('/')?;
        self.files().all(|entry| entry.parts()[0] == folder).then_some(folder)
    }
}

fn walk(root: &Path, follows_links: bool) -> Result<Vec<Entry>> {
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
        entries.push(Entry { path, kind, size, place: Place::Disk(place) });
        check_totals(entries.len(), 0)?;
    }
    Ok(entries)
}

pub fn check_totals(entries: usize, unpacked_bytes: u64) -> Result<()> {
    ensure!(entries <= MOST_ENTRIES, tr!("too-many-files", count = MOST_ENTRIES));
    let gigabytes = MOST_UNPACKED_BYTES >> 30;
    ensure!(unpacked_bytes <= MOST_UNPACKED_BYTES, tr!("zip-too-large", gigabytes = gigabytes));
    Ok(())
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
    let sorted = [
        "2",
        "10",
        "Kim",
        "Абай",
        "Әлия",
        "Бек",
        "Ёлкин",
        "Есен",
        "Ким",
        "Қали",
        "Ли",
        "Іңкәр",
        "Ян",
    ];
    let mut names = sorted;
    names.reverse();
    names.sort_by_key(|name| natural_order(name));
    assert_eq!(names, sorted);
}
