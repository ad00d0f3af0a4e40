//! Reads problems in other judges' formats, and writes ours as packages for those judges.
//!
//! [`read()`] tells which format a folder is in (Polygon, Kattis, CMS, DMOJ, or a plain folder of
//! tests) and returns a [`Loaded`] problem. A setting that could change a score and that we do not
//! implement is an error, never ignored. [`contest()`] splits a round into its problems.
//!
//! In the other direction, a [`Package`] describes a problem once, and [`write()`] lays it out for
//! the judge that a [`Format`] names. [`statement::Statement`] is a statement that can be rendered
//! as text, HTML or LaTeX. Each judge has one module, with its reader and its writer.

#[macro_use]
extern crate contest_texts;

mod cms;
mod detect;
mod dmoj;
mod examples;
mod export;
mod jury_programs;
mod kattis;
mod pairs;
mod plain;
mod polygon;
mod read;
mod round;
mod settings;
pub mod statement;
mod template;
#[cfg(test)]
mod tests;
mod write;
mod xml;
mod yaml;

pub use self::detect::holds_a_problem;
pub use self::examples::examples_of;
pub use self::export::Format;
pub use self::export::package::{Entries, Package};
pub use self::jury_programs::jury_program_on_disk;
pub use self::plain::EXTRA_TESTS;
pub use self::read::{Loaded, read, refuse_tests_folder_of_larger_problem};
pub use self::round::{holds_a_round, split_round};
pub use self::write::{Export, write};
