//! Reads a test as a judge would hold it, however Windows or DOS saved the file.

use std::io::{self, BufRead, Read};
use std::ops::Range;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// DOS ended a text file with this byte.
const CTRL_Z: u8 = 0x1a;
/// The buffer doubles from the first size to the second, so a small test needs no large one.
const MIN_CHUNK_BYTES: usize = 4 << 10;
const MAX_CHUNK_BYTES: usize = 64 << 10;

/// A reader that drops a byte-order mark, the CR of each line end, and a Ctrl-Z at the end. It
/// changes the encoding only if a byte-order mark names one.
pub struct PlainText<R> {
    file: DecodeReaderBytes<R, Vec<u8>>,
    chunk: Vec<u8>,
    /// The part of `chunk` that has yet to be read.
    unread: Range<usize>,
    /// The CR and Ctrl-Z bytes at the end of the last chunk. What follows decides whether they stay.
    undecided: Vec<u8>,
    /// Whether to add a line end if the file lacks its last one.
    must_end_line: bool,
    /// Whether the text so far ends in the middle of a line.
    is_in_line: bool,
}

impl<R: Read> PlainText<R> {
    pub fn new(file: R, must_end_line: bool) -> Self {
        PlainText {
            file: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file),
            chunk: Vec::new(),
            unread: 0..0,
            undecided: Vec::new(),
            must_end_line,
            is_in_line: false,
        }
    }

    /// Reads the next chunk, and returns whether the file may hold more.
    fn refill(&mut self) -> io::Result<bool> {
        let carried = self.undecided.len();
        let doubled = MAX_CHUNK_BYTES.min(2 * self.chunk.len());
        self.chunk.resize(doubled.max(carried + MIN_CHUNK_BYTES), 0);
        self.chunk[..carried].copy_from_slice(&self.undecided);
        let count = self.file.read(&mut self.chunk[carried..])?;
        let has_ended = count == 0;

        let filled = &self.chunk[..carried + count];
        let decided = filled.len() - undecided_length(filled);
        self.undecided = if has_ended { Vec::new() } else { filled[decided..].to_vec() };
        let mut length = remove_cr_before_lf(&mut self.chunk[..decided]);
        if has_ended && self.must_end_line && self.is_in_line {
            self.chunk[0] = b'\n';
            length = 1;
        }
        if let Some(&last_byte) = self.chunk[..length].last() {
            self.is_in_line = last_byte != b'\n';
        }
        self.unread = 0..length;
        Ok(!has_ended)
    }
}

/// How many CR and Ctrl-Z bytes end `bytes`. The count is capped, so that the buffer stays small.
fn undecided_length(bytes: &[u8]) -> usize {
    let from_end = bytes.iter().rev().take(MAX_CHUNK_BYTES);
    from_end.take_while(|&&byte| byte == b'\r' || byte == CTRL_Z).count()
}

/// Moves the bytes that stay to the front, and returns how many they are.
fn remove_cr_before_lf(bytes: &mut [u8]) -> usize {
    if !bytes.contains(&b'\r') {
        return bytes.len();
    }
    let mut length = 0;
    for index in 0..bytes.len() {
        bytes[length] = bytes[index];
        length += usize::from(!bytes[index..].starts_with(b"\r\n"));
    }
    length
}

impl<R: Read> BufRead for PlainText<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.unread.is_empty() {
            let may_hold_more = self.refill()?;
            if !may_hold_more {
                break;
            }
        }
        Ok(&self.chunk[self.unread.clone()])
    }

    fn consume(&mut self, count: usize) {
        self.unread.start += count;
    }
}

impl<R: Read> Read for PlainText<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(bytes: &[u8], must_end_line: bool) -> String {
        io::read_to_string(PlainText::new(bytes, must_end_line)).unwrap()
    }

    #[test]
    fn a_test_reads_the_same_however_it_was_saved() {
        // The text is long enough for a line end to fall across two chunks.
        let text = "да 1\n".repeat(50_000);
        let windows = format!("\u{feff}{}\x1a", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(plain(windows.as_bytes(), false) == text);
        assert!(plain(&utf16, true) == text);
    }

    #[test]
    fn a_cr_or_a_ctrl_z_inside_a_line_stays() {
        assert_eq!(plain(b"a\rb\x1ac", false), "a\rb\x1ac");
    }

    #[test]
    fn a_missing_line_end_is_added_unless_the_text_is_empty() {
        assert_eq!(plain(b"1", true), "1\n");
        assert_eq!(plain(b"", true), "");
    }
}
