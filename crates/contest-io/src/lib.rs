//! Reads whole numbers from contest input, in constant memory. A file gives
//! the same values however it was saved, or an error that says what is wrong
//! and where. See [`Reader`].
//!
//! ```
//! let mut input = contest_io::Reader::new("3\r\n[10, 20, 30]".as_bytes());
//! let count = input.number("number of boxes", 1..=100)?;
//! let mut total = 0;
//! input.numbers("weight of box", count, 1..=50, |weight| total += weight)?;
//! input.finish()?;
//! assert_eq!(total, 60);
//! # Ok::<(), contest_io::Error>(())
//! ```

#[cfg(feature = "cli")]
pub mod cli;
mod cursor;
mod error;
mod fast;
mod hints;
#[cfg(feature = "internal")]
#[doc(hidden)]
pub mod internal;
mod layout;
mod reader;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod terminal;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod texts;
mod utf16;
mod word;

pub use self::error::{Error, ErrorKind, Position};
pub use self::reader::Reader;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
