//! Converts ASCII digits to a number, eight at a time, by loading them into one word (a `u64`). The
//! fast paths for a single number and for a long list both use this.

use std::convert::TryInto;

use crate::quick::WINDOW;

/// A word with 1 in each byte. Multiplying it by a byte repeats that byte eight times.
const EACH_BYTE: u64 = u64::MAX / 255;

pub(crate) const POWERS_OF_TEN: [u64; 16] = {
    let mut powers = [1; 16];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// The first eight bytes as one word, with the first as its lowest byte.
#[inline(always)]
pub(crate) fn load(bytes: &[u8]) -> u64 {
    bytes[..8].try_into().map_or(0, u64::from_le_bytes)
}

/// Returns the value of the digits at `window[at..]`, and the index after them. It reads at most 19
/// digits, since more could overflow, so the caller must check that no digit follows.
#[inline(always)]
pub(crate) fn number_at(window: &[u8; WINDOW], at: usize) -> Option<(u64, usize)> {
    // This repeats `load`, because calling that here was measured to make signed numbers 25%
    // slower.
    let word = |at: usize| Some(u64::from_le_bytes(window.get(at..at + 8)?.try_into().ok()?));
    let first = word(at)?;
    let (value, length) = if non_digits(first) != 0 {
        under_eight(first)
    } else {
        let (value, rest) = (eight_digits(first & (EACH_BYTE * 15)), word(at + 8)?);
        let ninth = u64::from((rest as u8).wrapping_sub(b'0'));
        // Nine digits are the usual contest limit, and the ninth needs no second word.
        if ninth > 9 {
            (value, 8)
        } else if !((rest >> 8) as u8).is_ascii_digit() {
            (10 * value + ninth, 9)
        } else if non_digits(rest) != 0 {
            let (more, count) = under_eight(rest);
            // The `%` only spares a bounds check.
            (value * POWERS_OF_TEN[count % 8] + more, 8 + count)
        } else {
            long_number(&window[at..])
        }
    };
    (length > 0).then_some((value, at + length))
}

/// The value and the count of the first digits of `text`, up to 19 of them.
fn long_number(text: &[u8]) -> (u64, usize) {
    let count = text.iter().take(19).take_while(|byte| byte.is_ascii_digit()).count();
    (value_of(&text[..count]), count)
}

/// The value of up to 19 digits.
#[inline(always)]
pub(crate) fn value_of(digits: &[u8]) -> u64 {
    let (head, eights) = digits.split_at(digits.len() % 8);
    let head = head.iter().fold(0, |value, digit| 10 * value + u64::from(digit & 15));
    eights.chunks_exact(8).fold(head, |value, eight| {
        100_000_000 * value + eight_digits(load(eight) & (EACH_BYTE * 15))
    })
}

/// Returns a word whose lowest set bit is the top bit of the first non-digit byte, or 0 if all
/// eight bytes are digits.
///
/// XOR with `b'0'` turns a digit into its value, and any other byte into more than 9. Adding 118
/// then sets the top bit of exactly the non-digits, unless it is set already. Only a non-digit can
/// carry into the next byte, so the bytes up to the first non-digit are never corrupted.
#[inline(always)]
fn non_digits(bytes: u64) -> u64 {
    let values = bytes ^ (EACH_BYTE * u64::from(b'0'));
    (values.wrapping_add(EACH_BYTE * 118) | values) & (EACH_BYTE * 128)
}

/// The value and the count of the leading digits in eight bytes that are not all digits.
///
/// The left shift drops the bytes after the digits, and pads with leading zeros. It is done in two
/// steps, because a single shift by 64 would overflow.
#[inline(always)]
fn under_eight(bytes: u64) -> (u64, usize) {
    let count = non_digits(bytes).trailing_zeros() / 8;
    let values = bytes ^ (EACH_BYTE * u64::from(b'0'));
    (eight_digits(values << 8 << (56 - 8 * count)), count as usize)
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
