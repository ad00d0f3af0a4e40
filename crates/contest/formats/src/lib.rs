//! Reads problems in other judges' formats, and writes our problems as packages for those judges.
//!
//! [`read()`] detects the format of a folder (Polygon, Kattis, CMS, DMOJ, or a plain folder of
//! tests) and returns a [`Loaded`] problem. If a setting could change a score and we do not
//! implement it, reading fails. [`split_round`] splits a round into its problems.
//!
//! In the other direction, a [`Package`] describes a problem once, and [`write()`] lays it out for
//! the judge that a [`Format`] names. [`statement::Statement`] is a statement that can be rendered
//! as text, HTML or LaTeX. Each judge has one module, with its reader and its writer.
//!
//! # Glossary
//!
//! - A *judge* is a contest system, such as Kattis. A *package* is a problem in a judge's format.
//! - A *plain folder* is our own format: test files in any naming, and perhaps a `problem.toml`.
//! - A *round* is a folder or an archive with several problems.
//! - A *built-in problem* ships with this program as a Rust crate, which defines a `Setter`.
//! - A *jury program* comes with a problem: a checker, an interactor, a generator and so on.
//! - A *grader* is jury code that is compiled together with a solution.
//! - An *example* is a right or wrong solution that comes with a problem. A *sample* is a test that
//!   the statement shows.
//! - A *shape* is a short description of the valid inputs, such as `n=1..100; a[n]=0..9`.
//! - A *subtask* is a group of tests that earns what its worst test earns.
//! - A group *needs* another group if it earns nothing unless that group passes.
//! - An *award* is a number of points together with the tests that must all pass to earn them.
//! - A *note* is a remark for the user. A *doubt* is a sign that we may have misread a problem.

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
