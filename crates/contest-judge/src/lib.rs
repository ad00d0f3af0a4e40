//! Runs a program on a problem's tests, compares, shrinks and diagnoses. It knows no
//! problem by name, and no human language: a [`Report`] is data.
//!
//! Internal to the `contest` command: any of it may change in any release.
#![allow(missing_docs)]

mod compare;
mod compile;
mod encoding;
mod findings;
pub mod interrupt;
mod judge;
pub mod languages;
mod named_files;
mod names;
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(not(unix), path = "os/other.rs")]
mod os;
mod outcome;
mod patterns;
mod process;
mod program;
mod report;
mod run;
mod sandbox;
mod shrink;
mod suite;
mod workshop;

pub use self::compile::{CompileError, compile};
pub use self::encoding::decode;
pub use self::findings::Finding;
pub use self::judge::{Judge, Plan};
pub use self::os::{CAVEAT, launch_if_asked};
pub use self::outcome::{Note, Outcome};
pub use self::patterns::Pattern;
pub use self::program::{NamedFiles, Program};
pub use self::report::{Failure, GroupResult, Report};
pub use self::sandbox::Sandbox;
pub use self::workshop::MissingTool;
