//! Reads what a program has written to a file.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// How much of an output is worth keeping for the report.
pub const KEPT_BYTES: usize = 4096;
/// A traceback or a compiler's complaint lies within this much of one end of what was printed.
const END_BYTES: u64 = 256 << 10;

/// A link could lead to a file that the program may not read, and a named pipe could block, so
/// those count as missing.
pub fn open(path: &Path) -> Option<File> {
    path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    File::open(path).ok()
}

/// The text of a file, or its start and its end if it is long.
pub fn both_ends(file: &File) -> io::Result<String> {
    let end = END_BYTES.max(file.metadata()?.len().saturating_sub(END_BYTES));
    Ok(text_from(file, 0)? + &text_from(file, end)?)
}

/// It leaves the file's position at its end, where a running program expects it.
pub(crate) fn text_from(mut file: &File, start: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    if file.metadata()?.len() > start {
        file.seek(SeekFrom::Start(start))?;
        file.take(END_BYTES).read_to_end(&mut bytes)?;
        file.seek(SeekFrom::End(0))?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Its first `count` bytes, or all if it is shorter.
pub fn bytes(mut file: &File, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// As much of a text as is worth keeping.
pub fn kept(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(KEPT_BYTES + 4)]);
    text[..text.floor_char_boundary(KEPT_BYTES)].to_string()
}
