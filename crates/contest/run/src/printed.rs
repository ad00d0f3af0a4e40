//! Reads a program's output from the file that captured it. The output may be huge, so most
//! functions here read only a part.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use contest_files::encoding::decode_start;

/// How many bytes from the start of an output we keep to show in a report.
pub const KEPT_BYTES: usize = 4096;
/// How much we read from each end of a long output. That is enough to find a traceback or a
/// compiler's error.
const CHUNK_BYTES: u64 = 256 << 10;

/// Opens a file that a program wrote, or returns `None` unless it is a regular file. A symbolic
/// link could expose a file that the program may not read, and opening a named pipe could block.
pub fn open(path: &Path) -> Option<File> {
    if path.symlink_metadata().ok()?.is_file() { File::open(path).ok() } else { None }
}

/// Returns the text of `file`. For a long file, returns its start and its end joined together.
pub fn both_ends(file: &File) -> io::Result<String> {
    // The last chunk never overlaps the first.
    let last_chunk_offset = CHUNK_BYTES.max(file.metadata()?.len().saturating_sub(CHUNK_BYTES));
    Ok(chunk_at(file, 0)? + &chunk_at(file, last_chunk_offset)?)
}

/// Reads up to `CHUNK_BYTES` at `offset` as text, without moving the file's position.
///
/// A running program shares that position with us. If we moved it even for a moment, the program
/// could overwrite its own output.
pub(crate) fn chunk_at(file: &File, offset: u64) -> io::Result<String> {
    let length = file.metadata()?.len().saturating_sub(offset).min(CHUNK_BYTES);
    let mut bytes = vec![0; length as usize];
    #[cfg(unix)]
    let count = std::os::unix::fs::FileExt::read_at(file, &mut bytes, offset)?;
    // `seek_read` does move the position, but on Windows we read only after the program has ended.
    #[cfg(windows)]
    let count = std::os::windows::fs::FileExt::seek_read(file, &mut bytes, offset)?;
    bytes.truncate(count);
    if offset == 0 {
        Ok(decode_start(&bytes))
    } else {
        // A later chunk may start inside a character, so its encoding cannot be guessed.
        Ok(String::from_utf8_lossy(&bytes).into())
    }
}

/// The first `count` bytes of a file, or the whole of a shorter file.
pub fn bytes(mut file: &File, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The start of an output as text, cut at a character's boundary to at most [`KEPT_BYTES`].
pub fn kept(bytes: &[u8]) -> String {
    const MAX_CHARACTER_BYTES: usize = 4;
    let text = decode_start(&bytes[..bytes.len().min(KEPT_BYTES + MAX_CHARACTER_BYTES)]);
    text[..text.floor_char_boundary(KEPT_BYTES)].to_string()
}

#[test]
#[cfg(unix)]
fn reading_never_moves_the_position_of_a_program_that_still_writes() {
    let mut file = tempfile::tempfile().unwrap();
    io::Write::write_all(&mut file, b"one two").unwrap();
    file.rewind().unwrap();
    assert_eq!([4, 99].map(|offset| chunk_at(&file, offset).unwrap()), ["two", ""]);
    assert_eq!(file.stream_position().unwrap(), 0);
}
