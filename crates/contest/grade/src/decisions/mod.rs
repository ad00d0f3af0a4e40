//! Reads and extends `decisions.csv`, the file in which we ask the coach about unclear files and
//! the coach answers. We only ever append rows to it.
//!
//! Each row must be either an unanswered question of ours or an answer that we can apply. Any other
//! row is an error, reported with its line number. An answer about a file stops applying when that
//! file changes.

mod answers;
mod asking;
mod lookup;
mod row;
mod versions;

pub use self::row::Decisions;
pub use self::versions::AnsweredVersions;
