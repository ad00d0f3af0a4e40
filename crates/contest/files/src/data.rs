//! [`Data`] holds the contents of a test's input or answer, either in memory or as a reference to a
//! file on disk or in an archive.

use std::borrow::Cow;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::encoding::decode_start;
use crate::entry::Entry;
use crate::machine::MachineFault;
use crate::plain_text::PlainText;

/// How many bytes [`Data::start`] reads. That is more than any report shows of a file.
const START_BYTES: u64 = 16 << 10;
const RAW_BUFFER_BYTES: usize = 64 << 10;

/// Contents in memory or in a file. A clone is cheap, and a file is read each time that it is needed.
#[derive(Clone)]
pub enum Data {
    /// Contents in memory, which are read as they are.
    Bytes(Arc<[u8]>),
    /// A text file, which is normalised as it is read: CRLF becomes LF, and a byte-order mark and a
    /// final Ctrl-Z are dropped.
    File(Entry),
    /// Like [`Data::File`], but a final line end is added if the file lacks one.
    WholeLines(Entry),
    /// A file that is read byte for byte as it is stored.
    Raw(Entry),
}

impl<T: Into<Vec<u8>>> From<T> for Data {
    fn from(bytes: T) -> Data {
        Data::Bytes(bytes.into().into())
    }
}

impl Data {
    /// Wraps `entry` as a [`Data::File`], without reading it. Fails if the entry is not a readable
    /// file.
    pub fn of(entry: &Entry) -> Result<Data> {
        entry.check_readable()?;
        Ok(Data::File(entry.clone()))
    }

    /// The stored size in bytes, before any normalisation.
    pub fn size(&self) -> u64 {
        match self {
            Data::Bytes(bytes) => bytes.len() as u64,
            Data::File(entry) | Data::WholeLines(entry) | Data::Raw(entry) => entry.size,
        }
    }

    /// Calls `read` with a reader of the contents, normalised as the variant describes.
    pub fn read_with<T>(&self, read: impl FnOnce(&mut dyn BufRead) -> Result<T>) -> Result<T> {
        match self {
            Data::Bytes(bytes) => read(&mut &bytes[..]),
            Data::File(entry) | Data::WholeLines(entry) => {
                let must_end_line = matches!(self, Data::WholeLines(_));
                entry.read_with(|file| read(&mut PlainText::new(file, must_end_line)))
            }
            Data::Raw(entry) => entry
                .read_with(|file| read(&mut io::BufReader::with_capacity(RAW_BUFFER_BYTES, file))),
        }
    }

    /// Copies the contents to `file`, which should be in the temporary folder: a failed write is
    /// reported as [`MachineFault::NoRoom`].
    pub fn write_to(&self, file: &mut impl Write) -> Result<()> {
        self.read_with(|reader| copy_to_temporary_file(reader, file))
    }

    /// All the contents, read into memory.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        self.first_bytes(u64::MAX)
    }

    /// The first `count` bytes, or all of them if there are fewer.
    pub fn first_bytes(&self, count: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_with(|reader| Ok(reader.take(count).read_to_end(&mut bytes)?))?;
        Ok(bytes)
    }

    /// All the contents as text. The encoding is guessed if it is not UTF-8.
    pub fn text(&self) -> Result<Cow<'_, str>> {
        let Data::Bytes(bytes) = self else { return Ok(decode_start(&self.bytes()?).into()) };
        match str::from_utf8(bytes) {
            Ok(text) => Ok(text.into()),
            Err(_) => Ok(decode_start(bytes).into()),
        }
    }

    /// The start of the contents as text, enough for any report.
    pub fn start(&self) -> Result<String> {
        Ok(decode_start(&self.first_bytes(START_BYTES)?))
    }
}

/// Unlike [`io::copy`], this tells an error in writing from an error in reading.
fn copy_to_temporary_file(reader: &mut dyn BufRead, file: &mut impl Write) -> Result<()> {
    loop {
        let chunk = reader.fill_buf()?;
        let length = chunk.len();
        if length == 0 {
            return Ok(());
        }
        file.write_all(chunk).context(MachineFault::NoRoom)?;
        reader.consume(length);
    }
}

/// Prints the size and a hash of the contents, but no path. A [`fingerprint`] hashes this text, so
/// it changes when a file is edited and not when the file is moved.
impl fmt::Debug for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut hasher = DefaultHasher::new();
        match self {
            Data::Bytes(bytes) => bytes.hash(&mut hasher),
            Data::File(file) | Data::WholeLines(file) | Data::Raw(file) => {
                file.checksum().hash(&mut hasher)
            }
        }
        write!(f, "{} bytes {:x}", self.size(), hasher.finish())
    }
}

/// Hashes the `Debug` form of `value`, for use as a cache key: if any field changes, cached results
/// are no longer found.
pub fn fingerprint(value: &impl fmt::Debug) -> u64 {
    let mut hasher = DefaultHasher::new();
    format!("{value:?}").hash(&mut hasher);
    hasher.finish()
}

/// Serialises the text itself rather than a path, so that a stored report does not depend on the
/// test's file.
impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text().map_err(serde::ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Data, D::Error> {
        String::deserialize(deserializer).map(Data::from)
    }
}
