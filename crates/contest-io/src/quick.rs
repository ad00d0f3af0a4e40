//! The fast path for one value: plain ASCII between white space, straight from the buffer.
//!
//! It reports no error, and changes nothing until the value is known to be good. So at
//! anything unusual it can give up, and the slow path starts from the same place.

use std::convert::TryInto;

use crate::error::Position;

/// How many bytes a fast path looks at. They hold a gap of up to 4 bytes, a sign, 19 digits and
/// what ends them.
pub(crate) const WINDOW: usize = 32;

/// Where a value begins: its position, and its offset `start` in the unread bytes.
pub(crate) struct Ahead {
    pub(crate) position: Position,
    pub(crate) start: usize,
}

/// Passes a lone space or line end, which is nearly every gap.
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

/// Passes any short gap, such as CRLF with some padding.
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

/// Where the visible ASCII from `at` on ends, if white space ends it.
///
/// Taking 33 from a byte sets its top bit if it is a space or below, and a byte beyond ASCII has
/// that bit already. A borrow can only leave such a byte, and so only corrupts later ones.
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

/// The length of the whole blocks of visible ASCII that `text` starts with, such as most of a
/// grid's row. Taking 33 away leaves just the bytes 33 to 127 under 95. A block's maximum
/// has no early exit, so it compiles to vector instructions.
fn visible_blocks(text: &[u8]) -> usize {
    let is_visible =
        |block: &&[u8]| block.iter().fold(0, |top, byte| byte.wrapping_sub(33).max(top)) < 95;
    64 * text.chunks_exact(64).take_while(is_visible).count()
}
