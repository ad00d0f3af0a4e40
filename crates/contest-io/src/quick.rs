//! Helpers for the fast path, which reads one plain ASCII value straight from the buffer. A gap is
//! the white space before a value.
//!
//! The fast path reports no errors, and consumes nothing until the value is known to be good. So it
//! can give up at anything unusual, and the slow path (the reader's full rules) starts from the
//! same place.

use std::convert::TryInto;

use crate::error::Position;

/// How many bytes the fast path looks at: enough for a gap of 4 bytes, a sign, 19 digits and the
/// byte after them.
pub(crate) const WINDOW: usize = 32;

/// Where a value begins: its position, and its offset `start` in the unread bytes.
pub(crate) struct Ahead {
    pub(crate) position: Position,
    pub(crate) start: usize,
}

/// Returns where the value begins if `window` starts with a space or an LF, which is nearly always
/// the whole gap. `from` is the position of `window[0]`.
#[inline(always)]
pub(crate) fn after_one(window: &[u8; WINDOW], from: Position) -> Option<Ahead> {
    match window[0] {
        b' ' => Some(Ahead { position: Position { column: from.column + 1, ..from }, start: 1 }),
        b'\n' => Some(Ahead { position: Position { line: from.line + 1, column: 1 }, start: 1 }),
        _ => None,
    }
}

/// The first `WINDOW` bytes of `text`, if it has that many and starts with a space.
#[inline(always)]
pub(crate) fn window_after_space(text: &[u8]) -> Option<&[u8; WINDOW]> {
    text.get(..WINDOW).filter(|window| window[0] == b' ')?.try_into().ok()
}

/// Returns where the value begins after a gap of 1 to 4 bytes, such as CRLF with some padding.
#[inline(always)]
pub(crate) fn after_gap(window: &[u8; WINDOW], mut position: Position) -> Option<Ahead> {
    for start in 0..5 {
        match window[start] {
            b' ' | b'\t' => position.column += 1,
            b'\n' => position = Position { line: position.line + 1, column: 1 },
            b'\r' if window[start + 1] == b'\n' => {}
            _ => return (start > 0).then_some(Ahead { position, start }),
        }
    }
    None
}

/// Whether the byte is a space, LF, CR or tab, looked up in a mask with a bit for each.
#[inline(always)]
pub(crate) fn is_space(byte: u8) -> bool {
    byte <= b' ' && (1u64 << b' ' | 1 << b'\n' | 1 << b'\r' | 1 << b'\t') >> byte & 1 == 1
}

/// Returns the index where the run of visible ASCII from `at` ends, if white space follows it.
///
/// It tests 16 bytes at once. Subtracting 33 sets the top bit of a space or any lower byte, and a
/// non-ASCII byte has that bit already. Only such a low byte borrows from the next, so the bytes up
/// to the first match are never corrupted.
#[inline(always)]
pub(crate) fn word_end(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let bytes = u128::from_le_bytes(text.get(at..at + 16)?.try_into().ok()?);
        let others = (bytes.wrapping_sub(u128::MAX / 255 * 33) | bytes) & (u128::MAX / 255 * 128);
        if others != 0 {
            at += (others.trailing_zeros() / 8) as usize;
            return is_space(text[at]).then_some(at);
        }
        at += 16 + visible_blocks(&text[at + 16..]);
    }
}

/// Returns how many bytes at the start of `text` lie in whole 64-byte blocks of visible ASCII. This
/// speeds up long words, such as a grid's rows. After subtracting 33, only the bytes 33 to 127 are
/// under 95. Taking a block's maximum has no early exit, so it compiles to vector instructions.
fn visible_blocks(text: &[u8]) -> usize {
    let is_visible =
        |block: &&[u8]| block.iter().fold(0, |top, byte| byte.wrapping_sub(33).max(top)) < 95;
    64 * text.chunks_exact(64).take_while(is_visible).count()
}
