//! `decisions.csv`: our questions, and what the coach has decided. We only ever add rows to it.
//!
//! Each row is our own untouched question, an answer that we obey, or an error with its line. An
//! answer holds for the version of the file that it was given for.

mod answers;
mod asking;
mod lookup;
mod row;
mod versions;

pub use self::row::Decisions;
pub use self::versions::AnsweredVersions;
