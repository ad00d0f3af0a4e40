//! Puts the report on a judged program into words, and defines all the JSON that we write.
//!
//! A [`Wording`] holds the texts of one language for one problem. Its methods turn the parts of a
//! report into sentences and [`Section`]s, which a terminal and a web page lay out alike. The
//! [`json`] module has a type for each JSON object.

#[macro_use]
extern crate contest_texts;

mod failure;
pub mod json;
mod json_report;
mod notes;
mod patterns;
mod run;
mod source_lines;
mod summary;
mod wording;

pub use self::wording::{Section, Wording};
