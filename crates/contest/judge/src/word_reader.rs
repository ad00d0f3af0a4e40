//! Reads a long text word by word, and holds only a small part of it at a time.

use std::io::{self, Read};
use std::ops::Range;

use contest_files::encoding::decode_start;

/// A longer word is read in pieces of this many bytes.
pub const PIECE: usize = 4096;
/// How much is kept before the current place, to show around a difference.
const CONTEXT: usize = 32;
const CHUNK: u64 = 128 << 10;

pub struct Window<'a> {
    source: &'a mut dyn Read,
    bytes: Vec<u8>,
    at: usize,
    /// The line ends in what has been dropped from `bytes`.
    earlier_lines: u64,
    has_ended: bool,
}

/// The white space between two words. A carriage return is no part of it.
#[derive(Default, PartialEq)]
pub struct Gap {
    pub exists: bool,
    pub line_ends: u64,
    /// How many spaces stand before the first of those.
    pub before_line_end: u64,
    /// A hash of its bytes.
    spelling: u64,
    /// A hash of its bytes after the last line end.
    pub indent: u64,
}

/// The factor is the prime of the FNV hash.
fn with_byte(hash: u64, byte: u8) -> u64 {
    hash.wrapping_mul(0x100_0000_01b3).wrapping_add(byte.into())
}

fn line_ends(bytes: &[u8]) -> u64 {
    // A sum that fits a byte lets the compiler count many bytes at once.
    let count = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    bytes.chunks(255).map(count).map(u64::from).sum()
}

impl<'a> Window<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Window { source, bytes: Vec::new(), at: 0, earlier_lines: 0, has_ended: false }
    }

    /// What comes next: two pieces of it, unless the text ends sooner.
    #[inline]
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        if !self.has_ended && self.bytes.len() - self.at < 2 * PIECE {
            self.refill()?;
        }
        Ok(&self.bytes[self.at..self.bytes.len().min(self.at + 2 * PIECE)])
    }

    fn refill(&mut self) -> io::Result<()> {
        let dropped = self.at.saturating_sub(CONTEXT + 1);
        self.earlier_lines += line_ends(&self.bytes[..dropped]);
        self.bytes.drain(..dropped);
        self.at -= dropped;
        self.has_ended = (self.source.take(CHUNK).read_to_end(&mut self.bytes)? as u64) < CHUNK;
        Ok(())
    }

    pub fn skip(&mut self, count: usize) {
        self.at += count;
    }

    /// The next gap, and the word after it, which is empty at the end of the text.
    #[inline]
    pub fn next(&mut self) -> io::Result<(Gap, Range<usize>)> {
        let mut gap = Gap::default();
        while let Some(&byte) = self.ahead()?.first().filter(|byte| byte.is_ascii_whitespace()) {
            gap.exists = true;
            gap.line_ends += u64::from(byte == b'\n');
            if byte != b'\r' {
                gap.before_line_end += u64::from(gap.line_ends == 0);
                gap.spelling = with_byte(gap.spelling, byte);
            }
            gap.indent = if byte == b'\n' { 0 } else { with_byte(gap.indent, byte) };
            self.at += 1;
        }
        let length =
            self.ahead()?.iter().take(PIECE).take_while(|byte| !byte.is_ascii_whitespace()).count();
        self.at += length;
        Ok((gap, self.at - length..self.at))
    }

    /// The bytes of the word that was read last.
    pub fn word(&self, word: &Range<usize>) -> &[u8] {
        &self.bytes[word.clone()]
    }

    /// The number of the line that holds this place, and the text of that line around it.
    pub fn around(&self, place: usize) -> (u64, String) {
        let (before, after) = self.bytes.split_at(place);
        let head = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let tail = after.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let shown = [&head[head.len().saturating_sub(CONTEXT)..], &tail[..tail.len().min(CONTEXT)]]
            .concat();
        let [start, end] = [head, tail].map(|part| if part.len() > CONTEXT { "..." } else { "" });
        let is_cut = !start.is_empty();
        let text =
            if is_cut { String::from_utf8_lossy(&shown).into() } else { decode_start(&shown) };
        // A cut may fall inside a character.
        let text = if is_cut { text.trim_start_matches('\u{fffd}') } else { &text };
        let text = if end.is_empty() { text.trim_end() } else { text.trim_end_matches('\u{fffd}') };
        (1 + self.earlier_lines + line_ends(before), format!("{start}{text}{end}"))
    }
}
