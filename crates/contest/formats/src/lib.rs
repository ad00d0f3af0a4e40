//! Reads other people's problems, and writes ours for their judges. Each format has one module.
#![allow(missing_docs)]

#[macro_use]
extern crate contest_texts;

mod cms;
mod dmoj;
mod examples;
mod export;
mod jury_programs;
mod kattis;
mod pairs;
mod plain;
mod polygon;
mod read;
mod settings;
pub mod statement;
mod template;
#[cfg(test)]
mod tests;
mod write;
mod xml;

pub use self::examples::examples_of;
pub use self::export::Format;
pub use self::export::package::{Entries, Package};
pub use self::jury_programs::jury_program_on_disk;
pub use self::plain::EXTRA_TESTS;
pub use self::read::{Loaded, check_folder_above, contest, holds_a_problem, holds_a_round, read};
pub use self::write::{Export, write};
