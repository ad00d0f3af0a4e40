//! [`Entry`] describes one file in a folder or an archive, and reads its contents on demand.
//! Reading fails if the file has changed since the folder was *listed*, which is when the entry was
//! created.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use zip::ZipArchive;

use crate::encoding::{decode, decode_name};
use crate::shared_file::SharedFile;

/// The size limit for [`Entry::text`]. It is far above the size of any real settings file.
const MAX_TEXT_MEGABYTES: u64 = 16;
const CHECKSUM_BUFFER_BYTES: usize = 256 << 10;

/// What an [`Entry`] is. Only a `File` can be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryKind {
    /// A regular file.
    File,
    /// A folder, whose files are entries of their own.
    Folder,
    /// A file in a zip that has a password.
    Locked,
    /// Something that must not be read: a device, a symbolic link that is not followed, or a name
    /// that points outside its archive.
    Unsafe,
}

/// A file or a folder, on disk or in an archive. Its contents are read only when they are needed.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The path from the root of the folder that was listed, with `/` between its parts.
    pub path: String,
    /// Whether the entry can be read, and if not, why.
    pub kind: EntryKind,
    /// The unpacked size in bytes, as of the time that the entry was listed.
    pub size: u64,
    /// Whether the entry is a symbolic link that dangles or points outside the listed folder.
    pub is_link_out: bool,
    storage: Storage,
    /// When a file on disk was last written, as of the time that it was listed.
    modified: Option<SystemTime>,
    /// The cached result of [`Entry::checksum`], which clones share.
    checksum: Arc<OnceLock<Option<u32>>>,
}

/// Where the bytes of an [`Entry`] lie.
#[derive(Clone, Debug)]
pub(crate) enum Storage {
    Disk(PathBuf),
    Zip {
        archive: ZipArchive<SharedFile>,
        index: usize,
    },
    /// A file from a tar. The tar's files were copied into one temporary `file`, and this entry's
    /// bytes start at `offset`.
    Slice {
        file: SharedFile,
        offset: u64,
    },
}

impl Entry {
    pub(crate) fn new(path: String, kind: EntryKind, size: u64, storage: Storage) -> Entry {
        let modified = match &storage {
            Storage::Disk(path) => path.metadata().and_then(|metadata| metadata.modified()).ok(),
            Storage::Zip { .. } | Storage::Slice { .. } => None,
        };
        Entry { path, kind, size, is_link_out: false, storage, modified, checksum: Arc::default() }
    }

    /// A single file on disk, whose name becomes the entry's path. Fails if there is no such file.
    pub fn on_disk(path: &Path) -> Result<Entry> {
        let size = match path.metadata() {
            Ok(metadata) if metadata.is_file() => metadata.len(),
            _ => bail!(tr!("no-such-file", file = path.display())),
        };
        let name = decode_name(path.file_name().unwrap_or_default().as_encoded_bytes());
        Ok(Entry::new(name, EntryKind::File, size, Storage::Disk(path.into())))
    }

    /// The same file under another path.
    pub(crate) fn with_path(&self, path: String) -> Entry {
        Entry { path, ..self.clone() }
    }

    /// The CRC-32 of the contents, which is computed once. A file that cannot be read has none.
    pub fn checksum(&self) -> Option<u32> {
        *self.checksum.get_or_init(|| self.read_with(crc32_of_reader).ok())
    }

    /// The names of the folders in the path, and then the entry's own name.
    pub fn parts(&self) -> Vec<&str> {
        self.path.split('/').collect()
    }

    /// The last part of the path.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The path of the entry's folder with a trailing `/`, or an empty string for an entry at the
    /// root.
    pub fn parent(&self) -> &str {
        &self.path[..self.path.len() - self.name().len()]
    }

    /// What follows the last dot of the name, in lower case. It is empty if there is no dot.
    pub fn extension(&self) -> String {
        match self.name().rsplit_once('.') {
            Some((_, extension)) => extension.to_lowercase(),
            None => String::new(),
        }
    }

    /// Fails, with the reason, unless the entry is a regular file with no password.
    pub fn check_readable(&self) -> Result<()> {
        match self.kind {
            EntryKind::File => Ok(()),
            EntryKind::Locked => bail!(tr!("file-locked", file = self.path)),
            EntryKind::Folder | EntryKind::Unsafe => bail!(tr!("file-unsafe", file = self.path)),
        }
    }

    /// Opens the file and calls `read` with a reader of its raw bytes. Reading fails if the file is
    /// longer or shorter than `self.size`, since a zip can lie about sizes.
    pub fn read_with<T>(&self, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        self.check_readable()?;
        let cannot_read = || tr!("cannot-read", file = self.path);
        let read_checked = |file: &mut dyn Read| read(&mut SizeCheckedReader::new(file, self));
        match &self.storage {
            Storage::Disk(path) => {
                let mut file = File::open(path).with_context(cannot_read)?;
                let result = read_checked(&mut file)?;
                // If a test is edited during grading, results from its old and new versions would
                // be mixed, or cached as if they came from the same problem.
                let is_unchanged = file.metadata()?.modified().ok() == self.modified;
                ensure!(is_unchanged, tr!("file-changed", file = self.path));
                Ok(result)
            }
            Storage::Zip { archive, index } => {
                let mut archive = archive.clone();
                let mut file = archive.by_index(*index).ok().with_context(cannot_read)?;
                read_checked(&mut file)
            }
            Storage::Slice { file, offset } => {
                let mut file = file.clone();
                file.seek(SeekFrom::Start(*offset))?;
                read_checked(&mut file.take(self.size))
            }
        }
    }

    /// All the stored bytes, read into memory.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_with(|file| Ok(file.read_to_end(&mut bytes)?))?;
        Ok(bytes)
    }

    /// All the stored bytes. Fails without reading if the file is larger than `megabytes`.
    pub fn bytes_up_to(&self, megabytes: u64) -> Result<Vec<u8>> {
        ensure!(self.size <= megabytes << 20, tr!("file-too-large", file = self.path, megabytes));
        self.bytes()
    }

    /// The text of a small file, such as one of settings, in whatever encoding it was saved.
    pub fn text(&self) -> Result<String> {
        let (text, _) = decode(&self.bytes_up_to(MAX_TEXT_MEGABYTES)?);
        Ok(text)
    }
}

/// A reader whose errors name the file, and which fails unless the file has its listed size.
struct SizeCheckedReader<'a> {
    file: &'a mut dyn Read,
    entry: &'a Entry,
    unread_bytes: u64,
}

impl<'a> SizeCheckedReader<'a> {
    fn new(file: &'a mut dyn Read, entry: &'a Entry) -> Self {
        SizeCheckedReader { file, entry, unread_bytes: entry.size }
    }
}

impl Read for SizeCheckedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Ok(count) = self.file.read(buffer) else {
            return Err(io::Error::other(tr!("cannot-read", file = self.entry.path)));
        };
        let has_ended_early = count == 0 && !buffer.is_empty() && self.unread_bytes > 0;
        if has_ended_early || count as u64 > self.unread_bytes {
            return Err(io::Error::other(tr!("file-changed", file = self.entry.path)));
        }
        self.unread_bytes -= count as u64;
        Ok(count)
    }
}

/// The CRC-32 of `bytes`. Unlike Rust's default hash, it never changes between releases, so it may
/// be stored.
pub fn crc32(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

fn crc32_of_reader(file: &mut dyn Read) -> Result<u32> {
    let mut writer = flate2::CrcWriter::new(io::sink());
    io::copy(&mut BufReader::with_capacity(CHECKSUM_BUFFER_BYTES, file), &mut writer)?;
    Ok(writer.crc().sum())
}
