//! One file of a folder or a zip, and the limits on all of them together.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use zip::ZipArchive;

use crate::encoding::{decode, decode_name};
use crate::shared_file::SharedFile;

const MAX_ENTRIES: usize = 50_000;
pub(crate) const MAX_UNPACKED_BYTES: u64 = 2 << 30;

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
    /// Whether it is a link to a file outside the folder that was listed.
    pub is_link_out: bool,
    place: Place,
    /// When a file on disk was last written, as of the time that it was listed.
    modified: Option<SystemTime>,
    checksum: Arc<OnceLock<Option<u32>>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Place {
    Disk(PathBuf),
    Zip(ZipArchive<SharedFile>, usize),
    /// The bytes of a file from this offset on.
    Slice(SharedFile, u64),
}

impl Entry {
    pub(crate) fn new(path: String, kind: Kind, size: u64, place: Place) -> Entry {
        let modified = match &place {
            Place::Disk(path) => path.metadata().and_then(|file| file.modified()).ok(),
            Place::Zip(..) | Place::Slice(..) => None,
        };
        Entry { path, kind, size, is_link_out: false, place, modified, checksum: Arc::default() }
    }

    pub fn on_disk(path: &Path) -> Result<Entry> {
        let file = path.metadata().ok().filter(|file| file.is_file());
        let file = file.with_context(|| tr!("no-such-file", file = path.display()))?;
        let name = decode_name(path.file_name().unwrap_or_default().as_encoded_bytes());
        Ok(Entry::new(name, Kind::File, file.len(), Place::Disk(path.into())))
    }

    /// The same file under another path.
    pub fn at(&self, path: String) -> Entry {
        Entry { path, ..self.clone() }
    }

    /// It is worked out once. A file that cannot be read has none.
    pub fn checksum(&self) -> Option<u32> {
        *self.checksum.get_or_init(|| {
            let mut sum = flate2::CrcWriter::new(io::sink());
            let copy = |file: &mut dyn Read| {
                Ok(io::copy(&mut BufReader::with_capacity(1 << 18, file), &mut sum)?)
            };
            self.read_with(copy).ok().map(|_| sum.crc().sum())
        })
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
        let checked = |file: &mut dyn Read| {
            read(&mut SizeCheckedReader { file, entry: self, left: self.size })
        };
        match &self.place {
            Place::Disk(path) => {
                let mut file = File::open(path).with_context(cannot_read)?;
                let result = checked(&mut file)?;
                // Marks from before and after an edit must not be mixed, or stored as one problem's.
                let is_same = file.metadata()?.modified().ok() == self.modified;
                ensure!(is_same, tr!("file-changed", file = self.path));
                Ok(result)
            }
            Place::Zip(zip, index) => {
                checked(&mut zip.clone().by_index(*index).ok().with_context(cannot_read)?)
            }
            Place::Slice(file, start) => {
                let mut file = file.clone();
                file.seek(SeekFrom::Start(*start))?;
                checked(&mut file.take(self.size))
            }
        }
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_with(|file| Ok(file.read_to_end(&mut bytes)?))?;
        Ok(bytes)
    }

    pub fn bytes_up_to(&self, megabytes: u64) -> Result<Vec<u8>> {
        ensure!(self.size <= megabytes << 20, tr!("file-too-large", file = self.path, megabytes));
        self.bytes()
    }

    /// No file of settings is anywhere near the limit.
    pub fn text(&self) -> Result<String> {
        Ok(decode(&self.bytes_up_to(16)?).0)
    }
}

/// A reader whose errors name the file, and which fails unless the file has its listed size.
struct SizeCheckedReader<'a> {
    file: &'a mut dyn Read,
    entry: &'a Entry,
    left: u64,
}

impl Read for SizeCheckedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let fails = |key: &str| io::Error::other(tr!(key, file = self.entry.path));
        let count = self.file.read(buffer).map_err(|_| fails("cannot-read"))?;
        let has_ended_early = count == 0 && !buffer.is_empty() && self.left > 0;
        if has_ended_early || count as u64 > self.left {
            return Err(fails("file-changed"));
        }
        self.left -= count as u64;
        Ok(count)
    }
}

/// A name in an archive as a path, unless it leads out of the archive.
pub(crate) fn path_in_archive(name: &str) -> Option<String> {
    let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
    let leads_out = name.starts_with('/') || parts.contains(&"..") || name.get(1..3) == Some(":/");
    if leads_out { None } else { Some(parts.join("/")) }
}

/// A checksum that is the same in every release, so it may be stored.
pub fn crc32(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

pub fn check_totals(entries: usize, unpacked_bytes: u64) -> Result<()> {
    ensure!(entries <= MAX_ENTRIES, tr!("too-many-files", count = MAX_ENTRIES));
    let gigabytes = MAX_UNPACKED_BYTES >> 30;
    ensure!(unpacked_bytes <= MAX_UNPACKED_BYTES, tr!("zip-too-large", gigabytes));
    Ok(())
}
