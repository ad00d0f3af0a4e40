//! Turns a problem into files for other people's judges. Nothing here touches the disk.
//!
//! Internal to the `contest` command: any of it may change in any release.
#![allow(missing_docs)]

pub mod bundle;
pub mod dmoj;
pub mod kattis;
mod package;
pub mod polygon;
pub mod statement;

pub use self::package::{Entries, Package};
