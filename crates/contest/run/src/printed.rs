//! Reads what a program has written to a file.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;

use contest_files::encoding::decode_start;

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

/// A running program shares the file's position with us. If we moved it even for a moment, the
/// program could write over its own words.
pub(crate) fn text_from(file: &File, start: u64) -> io::Result<String> {
    let length = file.metadata()?.len().saturating_sub(start).min(END_BYTES);
    let mut bytes = vec![0; length as usize];
    #[cfg(unix)]
    let count = std::os::unix::fs::FileExt::read_at(file, &mut bytes, start)?;
    // This does move the position, but on Windows only a program that has ended is read.
    #[cfg(windows)]
    let count = std::os::windows::fs::FileExt::seek_read(file, &mut bytes, start)?;
    // A later part may start inside a character.
    Ok(if start == 0 {
        decode_start(&bytes[..count])
    } else {
        String::from_utf8_lossy(&bytes[..count]).into()
    })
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
    let text = decode_start(&bytes[..bytes.len().min(KEPT_BYTES + 4)]);
    text[..text.floor_char_boundary(KEPT_BYTES)].to_string()
}

#[test]
#[cfg(unix)]
fn reading_never_moves_the_position_of_a_program_that_still_writes() {
    let mut file = tempfile::tempfile().unwrap();
    io::Write::write_all(&mut file, b"one two").unwrap();
    file.rewind().unwrap();
    assert_eq!([4, 99].map(|start| text_from(&file, start).unwrap()), ["two", ""]);
    assert_eq!(file.stream_position().unwrap(), 0);
}
