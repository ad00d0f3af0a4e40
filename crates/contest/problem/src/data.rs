//! The contents of a test's input or answer, wherever they are kept.

use std::borrow::Cow;
use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::checker::Helper;
use crate::encoding::PlainText;
use crate::folder::Entry;
use crate::tr;

/// A report shows much less than this of a file.
const START_BYTES: u64 = 16 << 10;

#[derive(Clone, Debug)]
pub enum Data {
    Bytes(Arc<[u8]>),
    /// A file on disk or in a zip. It is read each time that it is needed.
    File(Entry),
    /// The same, with a line end added if the file lacks its last one.
    WholeLines(Entry),
    /// The same, byte for byte as it is stored.
    Raw(Entry),
    /// The judge makes it before any program is run.
    ToBeMade(Recipe),
}

#[derive(Clone, Debug)]
pub enum Recipe {
    /// What a generator prints, or else the file that it writes under the test's `number`.
    Generated { generator: Arc<Helper>, arguments: Vec<String>, number: Option<String> },
    /// What the problem's solution prints for the test's input.
    Solved,
}

impl<T: Into<Vec<u8>>> From<T> for Data {
    fn from(bytes: T) -> Data {
        Data::Bytes(bytes.into().into())
    }
}

impl Data {
    pub fn of(entry: &Entry) -> Result<Data> {
        entry.check_readable()?;
        Ok(Data::File(entry.clone()))
    }

    /// In bytes, as it is stored.
    pub fn size(&self) -> u64 {
        match self {
            Data::Bytes(bytes) => bytes.len() as u64,
            Data::File(entry) | Data::WholeLines(entry) | Data::Raw(entry) => entry.size,
            Data::ToBeMade(_) => 0,
        }
    }

    /// Hands `read` the plain text that a judge would use, however Windows saved the file.
    pub fn read_with<T>(&self, read: impl FnOnce(&mut dyn BufRead) -> Result<T>) -> Result<T> {
        match self {
            Data::Bytes(bytes) => read(&mut &bytes[..]),
            Data::File(entry) | Data::WholeLines(entry) => entry.read_with(|file| {
                read(&mut PlainText::new(file, matches!(self, Data::WholeLines(_))))
            }),
            Data::Raw(entry) => {
                entry.read_with(|file| read(&mut io::BufReader::with_capacity(1 << 16, file)))
            }
            Data::ToBeMade(_) => bail!("the test has not been made yet"),
        }
    }

    /// Copies it to a file in the temporary folder.
    pub fn write_to(&self, file: &mut impl Write) -> Result<()> {
        self.read_with(|reader| {
            loop {
                let chunk = reader.fill_buf()?;
                let length = chunk.len();
                if length == 0 {
                    return Ok(());
                }
                file.write_all(chunk).with_context(|| tr!("temporary-folder-full"))?;
                reader.consume(length);
            }
        })
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        self.first_bytes(u64::MAX)
    }

    fn first_bytes(&self, count: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_with(|reader| Ok(reader.take(count).read_to_end(&mut bytes)?))?;
        Ok(bytes)
    }

    /// The whole text if it is in memory, and only its start if it is in a file.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Data::Bytes(bytes) => String::from_utf8_lossy(bytes),
            _ => {
                let start = self.first_bytes(START_BYTES).unwrap_or_else(|e| e.to_string().into());
                String::from_utf8_lossy(&start).into_owned().into()
            }
        }
    }

    /// Whether the two hold the same text, as far as [`Data::text`] shows it.
    pub fn looks_like(&self, other: &Data) -> bool {
        self.text() == other.text()
    }

    /// Feeds the stored bytes to a hasher.
    pub fn hash_into(&self, hasher: &mut impl Write) -> Result<()> {
        writeln!(hasher, "{}", self.size())?;
        match self {
            Data::Bytes(bytes) => hasher.write_all(bytes)?,
            Data::File(entry) | Data::WholeLines(entry) | Data::Raw(entry) => {
                let copied = entry.read_with(|file| Ok(io::copy(file, hasher)?))?;
                ensure!(copied == entry.size, tr!("file-changed", file = entry.path));
            }
            Data::ToBeMade(Recipe::Solved) => {}
            Data::ToBeMade(Recipe::Generated { generator, arguments, number }) => {
                write!(hasher, "{} {arguments:?} {number:?}", generator.main)?;
                generator.files.iter().try_for_each(|(_, file)| file.hash_into(hasher))?;
            }
        }
        Ok(())
    }
}

/// A stored report keeps what it shows of a test, and not the place that the test came from.
impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text())
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Data, D::Error> {
        String::deserialize(deserializer).map(Data::from)
    }
}
