//! `Reader::numbers`, and its fast path for a long list of unsigned numbers, which scans digits and
//! white space 64 bytes at a time. The fast path reports no errors. It stops before anything
//! unusual, and reading continues one value at a time.
//!
//! A byte-by-byte loop mispredicts a branch at the end of each number. Here a block becomes a mask
//! with one bit for each digit, the mask gives every start and end without a branch, and eight
//! digits are converted at once, as one word (a `u64`).

use std::io::Read;
use std::ops::RangeInclusive;

use crate::digits::{self, eight_digits, load};
use crate::error::{Error, Position};
use crate::reader::Reader;

/// The number of bytes scanned at once: one for each bit of a `u64` mask.
const BLOCK: usize = 64;
/// How many bytes before a block must be readable, since a number is loaded backwards from its end.
const BEHIND: usize = 16;

/// Masks that isolate a number of `length` digits. In the 16 bytes from `KEEP[length]` on, the last
/// `length` are 15 and the others 0. ANDed with the 16 bytes that end with the number, they clear
/// what precedes it, and turn its ASCII digits (0x30 to 0x39) into their values.
#[rustfmt::skip]
const KEEP: [u8; 32] = [
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15,
];
/// How many numbers are range-checked together: enough to spread the cost, and only 4 KiB.
const BATCH: usize = 512;

impl<R: Read> Reader<R> {
    /// Passes `count` numbers to `each`, in constant memory. For a long list it is
    /// the fastest way. Errors call them `name 1`, `name 2` and so on.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("10 20 30".as_bytes());
    /// let mut total = 0;
    /// input.numbers("weight", 3, 1..=50, |weight| total += weight)?;
    /// assert_eq!(total, 60);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    #[inline]
    pub fn numbers(
        &mut self,
        name: &str,
        count: u64,
        range: RangeInclusive<u64>,
        mut each: impl FnMut(u64),
    ) -> Result<(), Error> {
        // For a short list, zeroing a batch would cost more than it saves.
        let mut batch = if count > 2 * BLOCK as u64 { Some([0; BATCH]) } else { None };
        let mut read_count = 0;
        while read_count < count {
            each(self.value(format_args!("{name} {}", read_count + 1), range.clone())?);
            read_count += 1;
            // The last value is always read alone, so that the reader records its position.
            while let (Some(batch), true) = (&mut batch, self.is_quick && read_count < count) {
                let found = self.read_batch(batch, count - read_count - 1, &range);
                if found.is_empty() {
                    break;
                }
                found.iter().for_each(|&value| each(value));
                read_count += found.len() as u64;
            }
        }
        Ok(())
    }

    /// Reads up to `limit` numbers from the buffer. If any is outside `range`, none is read.
    fn read_batch<'a>(
        &mut self,
        batch: &'a mut [u64; BATCH],
        limit: u64,
        range: &RangeInclusive<u64>,
    ) -> &'a [u64] {
        let (text, from) = self.cursor.buffered();
        let (found, stop) = scan(text, from, limit.min(BATCH as u64) as usize, batch);
        if found == 0 || !all_within(&batch[..found], range) {
            return &[];
        }
        let position = position_after(&text[from..stop], self.cursor.position);
        self.cursor.jump(stop - from, position);
        &batch[..found]
    }
}

/// Parses up to `limit` numbers into `batch`, starting at `text[from]`, which is a separator.
/// Returns how many it parsed, and the index where the last one ends.
///
/// A digit with no digit before it starts a number, and anything else with a digit
/// before it ends one; shifting the mask left by one asks "is there a digit before".
/// `x & (x - 1)` clears the lowest bit, so the starts and ends are taken in step.
/// A block ends at most 32 numbers, so that much room keeps it within `limit`.
fn scan(text: &[u8], from: usize, limit: usize, batch: &mut [u64; BATCH]) -> (usize, usize) {
    // `at` is the index of the block. `in_number` is 1 if the previous block ended in a digit.
    let (mut at, mut count, mut in_number) = (from, 0, 0);
    // Where the next number starts, relative to the block. If it started in the previous block, the
    // offset is negative, and wraps.
    let mut start = 0usize;
    'blocks: while at >= BEHIND && at + BLOCK <= text.len() && count + BLOCK / 2 <= limit {
        let window = &text[at - BEHIND..at + BLOCK];
        let digits = digit_mask(&window[BEHIND..]);
        if digits == 0 {
            break;
        }
        let after_digit = digits << 1 | in_number;
        let (mut starts, mut ends) = (digits & !after_digit, !digits & after_digit);
        // A number that runs on from the last block has its start already.
        start = if in_number == 0 { starts.trailing_zeros() as usize } else { start };
        starts &= starts.wrapping_sub(1 - in_number);
        while ends != 0 {
            let end = ends.trailing_zeros() as usize;
            let length = end.wrapping_sub(start);
            let eight =
                |i: usize| eight_digits(load(&window[end + i..]) & load(&KEEP[length + i..]));
            // Up to nine digits, the usual contest limit, are converted as one byte plus one word.
            // Up to 18 digits stay under 2^63. The `%` only removes a bounds check.
            batch[count % BATCH] = match length {
                0..=9 => u64::from(window[end + 7] & KEEP[length + 7]) * 100_000_000 + eight(8),
                10..=18 => digits::value_of(&text[at + end - length..at + end]),
                _ => break 'blocks,
            };
            count += 1;
            start = starts.trailing_zeros() as usize;
            starts &= starts.wrapping_sub(1);
            ends &= ends - 1;
        }
        in_number = digits >> 63;
        start = start.wrapping_sub(BLOCK);
        at += BLOCK;
    }
    let taken = &text[from..at.wrapping_add(start)];
    (count, from + taken.iter().rposition(u8::is_ascii_digit).map_or(0, |last| last + 1))
}

/// Returns a mask with bit `i` set if `block[i]` is a digit, or 0 if the block has an unusual byte:
/// one that is neither a digit nor white space.
///
/// `outside` is 0 just for a byte in its range, and is written without a comparison
/// so that it compiles to vector instructions. Of the usual bytes only digits have
/// bit 4 (0x10) set. In a word, byte `i` has that bit at `8i + 4`; the multiplier
/// has the bits `52 - 7i`, which move it to `56 + i`. No two of the 64 products
/// land on one bit, so nothing carries, and the top byte is the word's mask.
#[inline]
fn digit_mask(block: &[u8]) -> u64 {
    let outside = |b: u8, low: u8, high: u8| b.wrapping_sub(low).saturating_sub(high - low);
    let unusual = |b: u8| outside(b, b'0', b'9').min(outside(b, b'\t', b'\r')).min(b ^ b' ');
    if block.iter().fold(0, |any, &b| any | unusual(b)) != 0 {
        return 0;
    }
    (0..8).fold(0, |mask, i| {
        let bits = load(&block[8 * i..]) & 0x1010_1010_1010_1010;
        mask >> 8 | bits.wrapping_mul(0x0010_2040_8102_0408) & 0xFF << 56
    })
}

/// Whether all `values`, which are under 2^63, are in `range`.
fn all_within(values: &[u64], range: &RangeInclusive<u64>) -> bool {
    // Between numbers under 2^63, a difference has its top bit set just if it is
    // negative. Subtractions compile to vector instructions; 64-bit comparisons do not.
    let (low, high) = ((*range.start()).min(u64::MAX / 2), (*range.end()).min(u64::MAX / 2));
    values.iter().fold(0, |signs, v| signs | v.wrapping_sub(low) | high.wrapping_sub(*v)) >> 63 == 0
}

/// Returns the line and column after `text`, which starts at `position`.
fn position_after(text: &[u8], mut position: Position) -> Position {
    // Shortcut for a text on one line: line ends are bytes below the space. The test goes by
    // chunks, so that it stops soon after the first line end.
    if text.chunks(512).all(|chunk| chunk.iter().fold(b' ', |least, &b| least.min(b)) == b' ') {
        position.column += text.len() as u64;
        return position;
    }
    let ends_line = |(&b, &next): (&u8, &u8)| (b == b'\n') | (b == b'\r') & (next != b'\n');
    // A chunk's count fits a `u8`, so the sum vectorises: 224 bytes are seven vectors of 32.
    for (bytes, next) in text.chunks(224).zip(text[1..].chunks(224)) {
        let lines: u8 = bytes.iter().zip(next).map(|pair| u8::from(ends_line(pair))).sum();
        position.line += u64::from(lines);
    }
    position.column = match text.iter().rposition(|&b| b == b'\n' || b == b'\r') {
        Some(line_end) => (text.len() - line_end) as u64,
        None => position.column + text.len() as u64,
    };
    position
}
