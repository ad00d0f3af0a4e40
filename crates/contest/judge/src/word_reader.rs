//! Reads a long text word by word, and holds only a small part of it at a time.

use std::io::{self, Read};
use std::ops::Range;

use contest_files::encoding::decode_start;

/// A longer word is read in pieces of this many bytes.
const MAX_WORD_BYTES: usize = 4096;
/// How many bytes [`WordReader::peek`] returns.
const LOOKAHEAD_BYTES: usize = 2 * MAX_WORD_BYTES;
/// How many bytes [`WordReader::text_around`] shows on each side of a position.
const CONTEXT_BYTES: usize = 32;
/// How many bytes are read from the source at a time.
const CHUNK_BYTES: u64 = 128 << 10;
const FNV_PRIME: u64 = 0x100_0000_01b3;

/// Splits a stream into words, and can quote the text around the current word for a report.
pub struct WordReader<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// The index in `buffer` of the next byte to read.
    position: usize,
    /// How many line ends have been dropped from the start of `buffer`.
    dropped_lines: u64,
    has_source_ended: bool,
}

/// A word, and the white space before it.
pub struct SpacedWord {
    pub space: Whitespace,
    /// Where the word lies in the reader's buffer, until the reader moves on. The range is empty at
    /// the end of the text.
    pub range: Range<usize>,
}

/// The white space between two words. It may be long, so only counts and hashes of it are kept.
#[derive(Default, PartialEq)]
pub struct Whitespace {
    /// Whether there is any white space. There may be none before the first word or after the last,
    /// and there is none between two pieces of a long word.
    pub exists: bool,
    pub line_ends: u64,
    /// How many bytes stand before the first line end, not counting carriage returns.
    pub trailing_spaces: u64,
    /// A hash of all the bytes but carriage returns.
    hash: u64,
    /// A hash of the bytes after the last line end, or of all the bytes if there is no line end.
    pub indent_hash: u64,
}

impl Whitespace {
    #[inline]
    fn push(&mut self, byte: u8) {
        self.exists = true;
        self.line_ends += u64::from(byte == b'\n');
        if byte != b'\r' {
            self.trailing_spaces += u64::from(self.line_ends == 0);
            self.hash = extend_hash(self.hash, byte);
        }
        self.indent_hash = if byte == b'\n' { 0 } else { extend_hash(self.indent_hash, byte) };
    }
}

fn extend_hash(hash: u64, byte: u8) -> u64 {
    hash.wrapping_mul(FNV_PRIME).wrapping_add(byte.into())
}

fn count_line_ends(bytes: &[u8]) -> u64 {
    let mut total = 0;
    // Summing at most 255 bytes into a `u8` cannot overflow, and lets the compiler vectorise the
    // loop.
    for chunk in bytes.chunks(u8::MAX.into()) {
        let count: u8 = chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum();
        total += u64::from(count);
    }
    total
}

impl<'a> WordReader<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        WordReader {
            source,
            buffer: Vec::new(),
            position: 0,
            dropped_lines: 0,
            has_source_ended: false,
        }
    }

    /// The next [`LOOKAHEAD_BYTES`] bytes, or fewer if the text ends sooner.
    #[inline]
    pub fn peek(&mut self) -> io::Result<&[u8]> {
        if !self.has_source_ended && self.buffer.len() - self.position < LOOKAHEAD_BYTES {
            self.refill()?;
        }
        let end = self.buffer.len().min(self.position + LOOKAHEAD_BYTES);
        Ok(&self.buffer[self.position..end])
    }

    /// Drops the consumed bytes from the buffer, and appends the next chunk of the source.
    fn refill(&mut self) -> io::Result<()> {
        // `text_around` needs `CONTEXT_BYTES` of consumed text, and one more byte to tell whether
        // it has cut off the start of the line.
        let dropped = self.position.saturating_sub(CONTEXT_BYTES + 1);
        self.dropped_lines += count_line_ends(&self.buffer[..dropped]);
        self.buffer.drain(..dropped);
        self.position -= dropped;
        let count = self.source.take(CHUNK_BYTES).read_to_end(&mut self.buffer)?;
        self.has_source_ended = (count as u64) < CHUNK_BYTES;
        Ok(())
    }

    /// Consumes `count` bytes, which [`WordReader::peek`] must already have returned.
    pub fn skip(&mut self, count: usize) {
        self.position += count;
    }

    #[inline]
    pub fn next_word(&mut self) -> io::Result<SpacedWord> {
        let mut space = Whitespace::default();
        while let Some(&byte) = self.peek()?.first()
            && byte.is_ascii_whitespace()
        {
            space.push(byte);
            self.position += 1;
        }
        let ahead = self.peek()?.iter().take(MAX_WORD_BYTES);
        let length = ahead.take_while(|byte| !byte.is_ascii_whitespace()).count();
        let start = self.position;
        self.position += length;
        Ok(SpacedWord { space, range: start..self.position })
    }

    /// The bytes of `word`, which must be the last word that [`WordReader::next_word`] returned.
    pub fn bytes_of(&self, word: &SpacedWord) -> &[u8] {
        &self.buffer[word.range.clone()]
    }

    /// The number, from 1, of the line that holds this position of the buffer.
    pub fn line_at(&self, position: usize) -> u64 {
        1 + self.dropped_lines + count_line_ends(&self.buffer[..position])
    }

    /// The text of the line around this position of the buffer, with `...` wherever it is cut.
    pub fn text_around(&self, position: usize) -> String {
        let (before, after) = self.buffer.split_at(position);
        let line_before = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let line_after = after.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let start = position - line_before.len().min(CONTEXT_BYTES);
        let end = position + line_after.len().min(CONTEXT_BYTES);
        let shown = &self.buffer[start..end];

        // A cut may split a UTF-8 character. Its leftover bytes decode as replacement characters,
        // which are trimmed off.
        let text = if line_before.len() > CONTEXT_BYTES {
            let text = String::from_utf8_lossy(shown);
            format!("...{}", text.trim_start_matches(char::REPLACEMENT_CHARACTER))
        } else {
            decode_start(shown)
        };
        if line_after.len() > CONTEXT_BYTES {
            format!("{}...", text.trim_end_matches(char::REPLACEMENT_CHARACTER))
        } else {
            text.trim_end().into()
        }
    }
}
