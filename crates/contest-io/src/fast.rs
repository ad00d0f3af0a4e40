//! The fast path: plain digits and white space, 64 bytes at a time. It reports
//! no error. It stops before anything unusual, and the slow path takes over.

use std::convert::TryInto;

use crate::error::Position;

const BLOCK: usize = 64;
/// A number is loaded from its end, 16 bytes back.
const BEHIND: usize = 16;

/// Offers `take` the numbers from `text[at]`, a separator, until it declines
/// one. Returns the end of the last number taken, and how many were taken.
#[inline]
pub(crate) fn scan(
    text: &[u8],
    mut at: usize,
    fewer_than: u64,
    mut take: impl FnMut(u64) -> bool,
) -> (usize, u64) {
    let mut taken = 0;
    while at >= BEHIND && at + BLOCK <= text.len() && fewer_than - taken > BLOCK as u64 / 2 {
        let window = &text[at - BEHIND..at + BLOCK];
        let digits = digit_mask(&window[BEHIND..]);
        let mut starts = digits & !(digits << 1);
        let mut ends = !digits & (digits << 1);
        let mut done = 0;
        while ends != 0 {
            let end = ends.trailing_zeros() as usize;
            let length = end - starts.trailing_zeros() as usize;
            let value = match length {
                0..=16 => sixteen_digits(&window[end..end + 16], length),
                17..=19 => {
                    let high = sixteen_digits(&window[end - 16..end], length - 16);
                    high * 10u64.pow(16) + sixteen_digits(&window[end..end + 16], 16)
                }
                _ => return (at + done, taken),
            };
            if !take(value) {
                return (at + done, taken);
            }
            taken += 1;
            done = end;
            starts &= starts - 1;
            ends &= ends - 1;
        }
        if done == 0 {
            break;
        }
        at += done;
    }
    (at, taken)
}

/// One bit for each digit of `block`, or none if any byte is unusual.
#[inline]
fn digit_mask(block: &[u8]) -> u64 {
    let plain = |b: u8| b.is_ascii_digit() | (b == b' ') | (b == b'\n') | (b == b'\r');
    if !block.iter().fold(true, |all, &b| all & plain(b)) {
        return 0;
    }
    // Of these bytes only digits have bit 4. The product gathers it from eight.
    (0..8).fold(0, |mask, i| {
        let bits = load(&block[8 * i..]) & 0x1010_1010_1010_1010;
        mask | (bits.wrapping_mul(0x0010_2040_8102_0408) >> 56) << (8 * i)
    })
}

/// The number that the last `length` of 16 bytes spell.
#[inline]
fn sixteen_digits(bytes: &[u8], length: usize) -> u64 {
    const KEEP: &[u8; 32] = b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f";
    let half = |at: usize| eight_digits(load(&bytes[at..]) & load(&KEEP[length + at..]));
    half(0) * 100_000_000 + half(8)
}

/// Joins eight digits, one a byte, into pairs, then fours, then one number.
#[inline]
fn eight_digits(digits: u64) -> u64 {
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

#[inline]
fn load(bytes: &[u8]) -> u64 {
    bytes[..8].try_into().map_or(0, u64::from_le_bytes)
}

/// Moves `position` over text that `scan` took, by counting its line ends.
pub(crate) fn move_over(text: &[u8], position: &mut Position) {
    let next = text.get(1..).unwrap_or(&[]);
    let mut lines = 0;
    // Sums that fit a byte compile to vector instructions.
    for (bytes, next) in text.chunks(224).zip(next.chunks(224)) {
        let ends_line = |(&b, &next): (&u8, &u8)| (b == b'\n') | (b == b'\r') & (next != b'\n');
        lines += u64::from(bytes.iter().zip(next).map(|p| u8::from(ends_line(p))).sum::<u8>());
    }
    if lines == 0 {
        position.column += text.len() as u64;
    } else {
        position.line += lines;
        position.column = 1 + text.iter().rev().take_while(|&&b| b >= b' ').count() as u64;
    }
}
