//! Types that say how to read a value, as those of proconio do.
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

/// A word, as a `Vec<char>`. A range is for its length.
pub enum Chars {}

/// A word, as a `Vec<u8>` of its UTF-8. A range is for its length in characters.
pub enum Bytes {}

/// A `usize` that the input counts from 1, less one. A range is for the number as it is written.
pub enum Usize1 {}

/// An `isize` that the input counts from 1, less one. A range is for the number as it is written.
pub enum Isize1 {}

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
