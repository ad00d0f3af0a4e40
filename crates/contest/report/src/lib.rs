//! Puts the report on a judged program into words, and defines all the JSON that the `contest`
//! command writes.
//!
//! A [`Wording`] holds the translated texts for one language and one problem. The methods of
//! `Wording` turn the parts of a report into sentences and [`Section`]s, which the terminal and the
//! web pages both display. The [`json`] module has a type for each JSON object.
//!
//! # Glossary
//!
//! - *Key*: the name of a translated text. `say!(texts, key, args…)` looks the text up and fills in
//!   the arguments by name.
//! - *Diagnosis*: everything that was found out about why a program fails.
//! - *Finding*: a line of the source at which a crash or a compiler warning points.
//! - *Small change*, or *fix*: one edit of the source with which the program passes every test.
//! - *Known mistake*: a common error that the problem lists and can explain.
//! - *Pattern*: something that the failing inputs, or the wrong outputs, have in common.
//! - *Setter*: the description of a problem that is written as a Rust crate.
//! - *Dialogue*: what the program and the interactor sent each other, as a list of *turns*.
//! - *Mark*: the points of one pupil for one problem, when a coach grades a class.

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
