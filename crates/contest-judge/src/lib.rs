//! Runs a program on a problem's tests, compares, shrinks and diagnoses.
//!
//! Internal to the `contest` command: any of it may change in any release.
#![allow(missing_docs)]

mod compile;
pub mod diagnose;
pub mod interrupt;
#[cfg_attr(unix, path = "os_unix.rs")]
#[cfg_attr(not(unix), path = "os_other.rs")]
pub mod os;
pub mod process;
pub mod program;
pub mod shrink;
pub mod suite;
mod verdict;
