//! The fast path for one value: plain ASCII between white space, straight from the buffer.
//!
//! It reports no error, and changes nothing until the value is known to be good. So at
//! anything unusual it can give up, and the slow path starts from the same place.

use std::convert::TryInto;

use crate::error::Position;

/// A gap of up to 4 bytes, a sign, 16 digits loaded at once, and then 3 more and their end.
pub(crate) const WINDOW: usize = 32;
const EACH_BYTE: u128 = u128::MAX / 255;

/// A value that the buffer holds, some bytes ahead.
pub(crate) struct Ahead {
    pub(crate) position: Position,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// Passes the short gap that `window` starts with: a line end, with some padding.
#[inline(always)]
pub(crate) fn after_gap(window: &[u8; WINDOW], from: Position) -> Option<Ahead> {
    let is_line_end = window[0] == b'\n';
    if (is_line_end | (window[0] == b' ')) & (window[1] > b' ') {
        // With no branch between the two, the end of a row costs no wrong guess.
        let column = if is_line_end { 1 } else { from.column + 1 };
        let position = Position { line: from.line + u64::from(is_line_end), column };
        return Some(Ahead { position, start: 1, end: 1 });
    }
    let mut position = from;
    for at in 0..5 {
        match window[at] {
            b' ' | b'\t' => position.column += 1,
            b'\n' => position = Position { line: position.line + 1, column: 1 },
            b'\r' if window[at + 1] == b'\n' => {}
            _ => return (at > 0).then_some(Ahead { position, start: at, end: at }),
        }
    }
    None
}

#[inline(always)]
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t')
}

/// The number of up to 19 digits at `at`, and where it ends.
///
/// XOR with `0` leaves a digit as its value and makes every other byte over 9. Adding
/// 118 then sets the top bit of just those, unless they have it already. A carry can only
/// leave such a byte, and so only spoil later ones. The first marked byte ends the number;
/// shifting it out pads the digits with leading zeros to sixteen.
#[inline(always)]
pub(crate) fn digits(window: &[u8; WINDOW], at: usize) -> Option<(u64, usize)> {
    let bytes = u128::from_le_bytes(window.get(at..at + 16)?.try_into().ok()?)
        ^ (EACH_BYTE * u128::from(b'0'));
    let others = (bytes.wrapping_add(EACH_BYTE * 118) | bytes) & (EACH_BYTE * 128);
    let length = (others.trailing_zeros() / 8) as usize;
    let padded = bytes.checked_shl(128 - 8 * length as u32)?;
    let mut value = eight_digits(padded as u64) * 100_000_000 + eight_digits((padded >> 64) as u64);
    let mut end = at + length;
    if length == 16 {
        // Nineteen digits always fit 64 bits.
        for digit in window[end..].iter().take(3).take_while(|byte| byte.is_ascii_digit()) {
            value = 10 * value + u64::from(digit - b'0');
            end += 1;
        }
    }
    is_space(*window.get(end)?).then_some((value, end))
}

/// Joins eight digits, one a byte, into pairs, then fours, then one number.
///
/// The first digit is the lowest byte. Multiplying by `10 * 256 + 1` adds ten times
/// each byte to the next, so every second byte holds a pair, at most 99; the shift
/// and mask keep those. The same with 100 and 16 bits, then 10 000 and 32, joins them.
#[inline(always)]
pub(crate) fn eight_digits(digits: u64) -> u64 {
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// Where the visible ASCII from `at` on ends, if white space ends it.
///
/// Taking 33 from a byte sets its top bit if it is a space or below, and a byte beyond
/// ASCII has that bit already. As above, a borrow only spoils later bytes.
#[inline(always)]
pub(crate) fn word_end(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let bytes = u128::from_le_bytes(text.get(at..at + 16)?.try_into().ok()?);
        let others = (bytes.wrapping_sub(EACH_BYTE * 33) | bytes) & (EACH_BYTE * 128);
        at += (others.trailing_zeros() / 8) as usize;
        if others != 0 {
            return is_space(text[at]).then_some(at);
        }
    }
}
