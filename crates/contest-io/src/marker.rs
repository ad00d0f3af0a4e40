//! Marker types, as in proconio. A marker is never a value itself: it tells the macros how to read
//! one.
//!
//! ```
//! use contest_io::marker::Usize1;
//!
//! let mut input = contest_io::Reader::new("3 .#.".as_bytes());
//! contest_io::read!(input, column: Usize1, row: Chars);
//! assert_eq!((column, row), (2, vec!['.', '#', '.']));
//! # Ok::<(), contest_io::Error>(())
//! ```

use std::fmt::Display;
use std::io::Read;
use std::ops::RangeBounds;

use crate::error::{Error, ErrorKind};
use crate::message;
use crate::readable::{Builtin, Readable};
use crate::reader::Reader;

/// Reads a word as a `Vec<char>`. A range given with `in` limits its length.
pub enum Chars {}

/// Reads a word as a `Vec<u8>` of UTF-8. A range given with `in` limits its length in characters.
pub enum Bytes {}

/// Reads a 1-based `usize` and subtracts 1. A range given with `in` applies before the subtraction.
pub enum Usize1 {}

/// Reads a 1-based `isize` and subtracts 1. A range given with `in` applies before the subtraction.
pub enum Isize1 {}

// Implements both reading traits for a marker. The part that looks like a closure is the body of
// `read_within`, and `$bound` is the type of the range's ends.
macro_rules! marker {
    ($marker:ty => $output:ty, |$input:ident, $name:ident, $range:ident: $bound:ty| $read:expr) => {
        impl Builtin for $marker {
            type Output = $output;
            type Bound = $bound;

            #[inline(always)]
            fn read_within(
                $input: &mut Reader<impl Read>,
                $name: impl Display + Copy,
                $range: impl RangeBounds<$bound>,
            ) -> Result<$output, Error> {
                $read
            }
        }

        impl Readable for $marker {
            type Output = $output;

            fn read(input: &mut Reader<impl Read>, name: impl Display) -> Result<$output, Error> {
                Self::read_within(input, &name, ..)
            }
        }
    };
}

marker!(Chars => Vec<char>, |input, name, length: usize| input.map_word(name, length, chars));
marker!(Bytes => Vec<u8>, |input, name, length: usize| Ok(input.word(name, length)?.into_bytes()));
marker!(Usize1 => usize, |input, name, range: usize| {
    let number: usize = input.value(name, range)?;
    number.checked_sub(1).ok_or_else(|| too_low(input, name, number))
});
marker!(Isize1 => isize, |input, name, range: isize| {
    let number: isize = input.value(name, range)?;
    number.checked_sub(1).ok_or_else(|| too_low(input, name, number))
});

/// A word's characters. In ASCII the bytes are the characters, so the list is sized once and filled
/// by vector instructions.
#[inline]
fn chars(word: &str) -> Vec<char> {
    if word.is_ascii() {
        word.bytes().map(char::from).collect()
    } else {
        word.chars().collect()
    }
}

#[cold]
fn too_low(input: &Reader<impl Read>, name: impl Display, number: impl Display) -> Error {
    let wanted = "a number that counts from 1";
    message::expected(ErrorKind::OutOfRange, input.position(), &name, wanted, &number.to_string())
}
