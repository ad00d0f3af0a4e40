//! Runs a program on a problem's tests, decides its verdict, and finds out why it fails.
//! It knows no problem by name.
//!
//! Internal to the `contest` command: any of it may change in any release.
#![allow(missing_docs)]

mod diagnose;
mod encoding;
mod judge;
pub mod languages;
mod program;
mod report;
mod run;
mod suite;
mod verdict;

pub use self::diagnose::findings::Finding;
pub use self::diagnose::patterns::Pattern;
pub use self::encoding::decode;
pub use self::judge::{Judge, Plan};
pub use self::languages::compile::{CompileError, compile};
pub use self::languages::workshop::MissingTool;
pub use self::program::{NamedFiles, Program};
pub use self::report::{Failure, GroupResult, Report};
pub use self::run::interrupt;
pub use self::run::os::{CAVEAT, launch_if_asked};
pub use self::run::sandbox::Sandbox;
pub use self::verdict::outcome::{Note, Outcome};
