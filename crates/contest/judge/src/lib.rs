//! Runs a program on a problem's tests, decides its verdict, and finds out why it fails.
//! It knows no problem by name.
//!
//! Internal to the `contest` command: any of it may change in any release.
#![allow(missing_docs)]

mod diagnose;
mod effort;
mod helper;
mod judge;
mod jury;
pub mod languages;
mod program;
mod report;
mod run;
mod shaped;
pub mod stress;
mod suite;
mod tokens;
mod verdict;
pub mod wording;

pub use self::diagnose::findings::Finding;
pub use self::effort::Effort;
pub use self::judge::{Judge, Plan};
pub use self::jury::Jury;
pub use self::languages::compile::{CompileError, compile};
pub use self::program::Program;
pub use self::report::{Failure, GroupResult, Report};
pub use self::run::os::{CAVEAT, launch_if_asked};
pub use self::run::sandbox::Sandbox;
pub use self::run::{interrupt, parallel, scratch};
pub use self::tokens::without_layout;
