//! Reads other people's problems, and writes ours for their judges. Each format has one module.
#![allow(missing_docs)]

#[macro_use]
extern crate contest_texts;

mod cms;
pub mod dmoj;
mod examples;
mod helpers;
pub mod kattis;
mod own_checker;
mod package;
mod pairs;
mod plain;
pub mod polygon;
mod read;
mod settings;
pub mod statement;
mod template;
#[cfg(test)]
mod tests;
mod xml;

pub use self::examples::examples_of;
pub use self::helpers::helper_on_disk;
pub use self::package::{Entries, Package};
pub use self::plain::EXTRA_TESTS;
pub use self::read::{Loaded, check_folder_above, contest, holds_a_problem, holds_a_round, read};
