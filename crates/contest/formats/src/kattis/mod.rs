//! Reads and writes packages for Kattis and DOMjudge. We read the versions `legacy` and `2025-09`
//! of the format, and write `legacy`.

mod config;
mod group_settings;
mod groups;
mod programs;
mod read;
mod scoring;
mod scoring_legacy;
mod scripts;
mod write;

pub use self::read::read;
pub use self::write::write;
