//! The fast path for one value: plain ASCII between white space, straight from the buffer.
//!
//! It reports no error, and changes nothing until the value is known to be good. So at
//! anything unusual it can give up, and the slow path starts from the same place.

use std::convert::TryInto;

use crate::error::Position;

/// It holds a gap of up to 4 bytes, a sign, 19 digits and what ends them.
pub(crate) const WINDOW: usize = 32;
const EACH_BYTE: u64 = u64::MAX / 255;
const POWERS: [u64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];

/// A value that the buffer holds, some bytes ahead.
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

#[inline(always)]
pub(crate) fn is_space(byte: u8) -> bool {
    byte <= b' ' && (1u64 << b' ' | 1 << b'\n' | 1 << b'\r' | 1 << b'\t') >> byte & 1 == 1
}

#[inline(always)]
fn load(text: &[u8], at: usize) -> Option<u64> {
    Some(u64::from_le_bytes(text.get(at..at + 8)?.try_into().ok()?))
}

/// The number of up to 19 digits at `at`, and where it ends. More could overflow.
#[inline(always)]
pub(crate) fn digits(window: &[u8; WINDOW], at: usize) -> Option<(u64, usize)> {
    let first = load(window, at)?;
    let (value, length) = if non_digits(first) != 0 {
        leading_digits(first)
    } else {
        let (value, rest) = (eight_digits(first & (EACH_BYTE * 15)), load(window, at + 8)?);
        let ninth = u64::from((rest as u8).wrapping_sub(b'0'));
        // Nine digits are the usual contest limit, and the ninth needs no second word.
        if ninth > 9 {
            (value, 8)
        } else if !((rest >> 8) as u8).is_ascii_digit() {
            (10 * value + ninth, 9)
        } else if non_digits(rest) != 0 {
            let (more, count) = leading_digits(rest);
            // The `%` only spares a bounds check.
            (value * POWERS[count % 8] + more, 8 + count)
        } else {
            long_digits(&window[at..])
        }
    };
    (length > 0 && is_space(*window.get(at + length)?)).then_some((value, at + length))
}

/// A word whose lowest set bit is the top one of the first byte that is no digit.
///
/// XOR with `0` leaves a digit as its value and makes every other byte over 9. Adding 118
/// then sets the top bit of just those, unless they have it already. A carry can only leave
/// such a byte, and so only spoil later ones.
#[inline(always)]
fn non_digits(bytes: u64) -> u64 {
    let values = bytes ^ (EACH_BYTE * u64::from(b'0'));
    (values.wrapping_add(EACH_BYTE * 118) | values) & (EACH_BYTE * 128)
}

/// The value and the count of the digits that eight bytes start with, which are under 8.
///
/// Shifting out what follows them pads the digits with leading zeros. It takes two
/// shifts, because one cannot be by 64.
#[inline(always)]
fn leading_digits(bytes: u64) -> (u64, usize) {
    let count = non_digits(bytes).trailing_zeros() / 8;
    let values = bytes ^ (EACH_BYTE * u64::from(b'0'));
    (eight_digits(values << 8 << (56 - 8 * count)), count as usize)
}

fn long_digits(text: &[u8]) -> (u64, usize) {
    let digits = text.iter().take(19).take_while(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(value, count), digit| (10 * value + u64::from(digit - b'0'), count + 1))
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
        let others = (bytes.wrapping_sub(u128::MAX / 255 * 33) | bytes) & (u128::MAX / 255 * 128);
        at += (others.trailing_zeros() / 8) as usize;
        if others != 0 {
            return is_space(text[at]).then_some(at);
        }
    }
}
