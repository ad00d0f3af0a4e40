//! # Which pen runs dry first?
//!
//! Stepan takes his `n` pens in turn, one a day, starting on a Monday. The
//! day's pen loses 1 ml of ink, except on a Sunday, when its turn passes at no
//! cost. Given the ink in each pen, which is empty first? (Codeforces 774F.)
//!
//! ## Insight
//!
//! Pens do not affect each other, so each has a last day that can be worked out
//! alone. Count pens and days from 0. Pen `i` has its turns on the days `i`,
//! `i + n`, `i + 2n` and so on, and a day is a Sunday if it leaves 6 when
//! divided by 7.
//!
//! - If 7 does not divide `n`, any seven turns in a row fall on seven different
//!   weekdays, because 7 is prime. So every seven turns cost exactly 6 ml.
//!   Whole rounds of seven take a division, and the rest is under seven turns.
//! - If 7 divides `n`, a pen keeps its weekday for ever. Most pens lose ink on every
//!   turn, but **every seventh gets only Sundays and never runs dry**. Neither
//!   sample shows this.
//!
//! ## Why seven pens are enough
//!
//! Pens whose numbers differ by a multiple of 7 get the same weekdays, turn for
//! turn. Among them, less ink means fewer turns, and one turn fewer is `n` days
//! sooner, more than any place in the row can make up. So only the first pen
//! with the least ink in each of the seven classes can be the answer.
//!
//! ## Cost
//!
//! One pass in O(n) time, with O(1) memory. The day reaches 6 * 10^13 within
//! the statement's limits and 10^26 within ours, so it is a `u128`.
//!
//! ```
//! use stepan_pens::{first_empty, Weekday};
//!
//! let empty = first_empty([3, 3, 3])?;
//! assert_eq!(empty.pen_number(), 2);
//! assert_eq!((empty.day_number(), empty.weekday()), (8, Weekday::Monday));
//!
//! // Pen 7 has the least ink, but only ever gets Sundays.
//! assert_eq!(first_empty([2, 2, 2, 2, 2, 2, 1])?.pen_number(), 1);
//! # Ok::<(), stepan_pens::Error>(())
//! ```

mod error;
#[cfg(feature = "cli")]
mod explain;
mod input;
pub mod limits;
mod pens;

pub use self::error::{Error, ErrorKind};
pub use self::input::{solve, Answer};
pub use self::pens::{first_empty, EmptyPen, Weekday};
pub use contest_io::{Error as InputError, ErrorKind as InputErrorKind, Reader};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
