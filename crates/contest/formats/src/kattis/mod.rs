//! Kattis and DOMjudge packages. We read the `legacy` format and `2025-09`, and write `legacy`.

mod groups;
mod read;
mod scripts;
mod write;

pub(crate) use self::read::read;
pub use self::write::write;
