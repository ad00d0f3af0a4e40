//! Reads contest input, with proconio's grammar. Bad input gets an error with the line, the column
//! and the variable.
//!
//! ```no_run
//! use contest_io::{input, marker::Usize1};
//!
//! input! { n: usize, roads: [(Usize1, Usize1, i64); n - 1] }
//! println!("{}", roads.iter().map(|road| road.2).sum::<i64>());
//! ```
//!
//! [`input!`] reads standard input, and panics on bad input. [`read!`] takes the same text, reads
//! from any [`Reader`], and returns the error. There are three kinds of reader:
//!
//! | Reader | Takes |
//! |---|---|
//! | [`new`](Reader::new) | values between white space, and guesses nothing |
//! | [`lenient`](Reader::lenient) | also titles, commas, quotes and brackets, as people and spreadsheets write them |
//! | [`strict`](Reader::strict) | only the statement's exact layout, as a validator of tests does |
//!
//! The methods of a reader do what the macros cannot, and [`lock_stdin`] lends the reader of
//! `input!`.
//!
//! | When you need | Use |
//! |---|---|
//! | a name in words, or one that is computed | [`value`](Reader::value), [`values`](Reader::values) or [`word`](Reader::word) |
//! | a list that is too long to keep | [`numbers`](Reader::numbers) |
//! | a number that fits no integer type | [`digits`](Reader::digits) |
//! | text with spaces in it | [`line`](Reader::line) or [`rest_of_line`](Reader::rest_of_line) |
//! | a map whose characters are checked | [`grid`](Reader::grid) |
//! | values until the input ends | [`is_at_end`](Reader::is_at_end) |
//! | no value to be left over | [`finish`](Reader::finish) |

// Words used inside the crate:
// - A *gap* is the run of separators between two values.
// - A *layout* is the set of rules of one kind of reader: plain, lenient or strict.
// - A *fast path* (`quick` in names) parses ordinary ASCII straight from the buffer. At anything
//   unusual it gives up, and the *slow path* applies the layout and reports any error.
// - To *pass* input is to consume it, moving the cursor past it.
//
// The docs list methods in the order of their modules, so the module of `Reader::new` comes first.
mod reader;

mod bulk;
#[cfg(feature = "cli")]
pub mod cli;
mod cursor;
mod digits;
mod error;
mod grid;
mod layout;
// These modules are declared inline, because `SOURCE` concatenates the other files and so none of
// them may declare a module.
mod lenient {
    mod cells;
    mod gap;
    pub(crate) mod hints;
    mod rules;
    mod table;
    mod title;
    pub(crate) mod token;
}
mod macros;
pub mod marker;
mod message;
mod number;
#[cfg(feature = "cli")]
mod phrase;
mod plain;
mod quick;
mod readable;
mod source;
mod stdin;
mod strict;
mod text;
mod types;
mod utf16;

pub use self::error::{Error, ErrorKind, Position};
pub use self::readable::Readable;
pub use self::reader::Reader;
pub use self::source::SOURCE;
pub use self::stdin::{is_stdin_empty, lock_stdin};
pub use self::types::Number;

// The expansions of the macros use these items.
#[doc(hidden)]
pub use self::{
    readable::{start_list as __start_list, Kind as __Kind, Name as __Name},
    stdin::or_panic as __or_panic,
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
