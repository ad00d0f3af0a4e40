//! Normalises a test file that was saved on Windows or DOS into plain Unix text, while it is being
//! read.

use std::io::{self, BufRead, Read};
use std::ops::Range;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// DOS ended a text file with this byte.
const CTRL_Z: u8 = 0x1a;
/// The buffer starts at `MIN_CHUNK_BYTES` and doubles on each refill up to `MAX_CHUNK_BYTES`, so a
/// small file never allocates a large buffer.
const MIN_CHUNK_BYTES: usize = 4 << 10;
const MAX_CHUNK_BYTES: usize = 64 << 10;

/// A reader that turns CRLF into LF, and drops a byte-order mark and a final Ctrl-Z. If the
/// byte-order mark indicates UTF-16, the text is converted to UTF-8. Any other encoding is left as
/// it is.
pub struct PlainText<R> {
    file: DecodeReaderBytes<R, Vec<u8>>,
    chunk: Vec<u8>,
    /// The part of `chunk` that has yet to be read.
    unread: Range<usize>,
    /// The CR and Ctrl-Z bytes that ended the previous chunk. They are held back, because whether
    /// they are dropped depends on what follows: an LF, the end of the file, or other text.
    undecided: Vec<u8>,
    /// Whether to add a line end if the file lacks its last one.
    must_end_line: bool,
    /// Whether the text so far ends in the middle of a line.
    ends_mid_line: bool,
}

impl<R: Read> PlainText<R> {
    pub fn new(file: R, must_end_line: bool) -> Self {
        PlainText {
            file: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file),
            chunk: Vec::new(),
            unread: 0..0,
            undecided: Vec::new(),
            must_end_line,
            ends_mid_line: false,
        }
    }

    /// Reads and normalises the next chunk. Returns false at the end of the file.
    fn refill(&mut self) -> io::Result<bool> {
        // The new chunk starts with the bytes that were held back from the previous chunk.
        let carried_length = self.undecided.len();
        let doubled_length = MAX_CHUNK_BYTES.min(2 * self.chunk.len());
        self.chunk.resize(doubled_length.max(carried_length + MIN_CHUNK_BYTES), 0);
        self.chunk[..carried_length].copy_from_slice(&self.undecided);
        let count = self.file.read(&mut self.chunk[carried_length..])?;
        let has_ended = count == 0;

        let filled = &self.chunk[..carried_length + count];
        let decided_length = filled.len() - undecided_length(filled);
        self.undecided = if has_ended { Vec::new() } else { filled[decided_length..].to_vec() };
        let mut length = remove_cr_before_lf(&mut self.chunk[..decided_length]);
        if has_ended && self.must_end_line && self.ends_mid_line {
            self.chunk[0] = b'\n';
            length = 1;
        }
        if let Some(&last_byte) = self.chunk[..length].last() {
            self.ends_mid_line = last_byte != b'\n';
        }
        self.unread = 0..length;
        Ok(!has_ended)
    }
}

/// Counts the CR and Ctrl-Z bytes at the end of `bytes`. The count is capped, so that a file full
/// of such bytes cannot grow the buffer without limit.
fn undecided_length(bytes: &[u8]) -> usize {
    let from_end = bytes.iter().rev().take(MAX_CHUNK_BYTES);
    from_end.take_while(|&&byte| byte == b'\r' || byte == CTRL_Z).count()
}

/// Turns each CRLF in `bytes` into LF, in place, and returns the new length.
fn remove_cr_before_lf(bytes: &mut [u8]) -> usize {
    if !bytes.contains(&b'\r') {
        return bytes.len();
    }
    let mut length = 0;
    for index in 0..bytes.len() {
        bytes[length] = bytes[index];
        // `length` does not advance past the CR of a CRLF, so the LF overwrites it.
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
