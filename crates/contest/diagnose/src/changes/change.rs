//! Defines a change: one small edit of a source that may fix a failing program.

use std::ops::Range;

/// How unlikely a change is to be the fix. Changes are tried from rank 0 upwards.
///
/// Rank 0 is for classic mistakes, such as `<` for `<=`. Ranks of 5 and more are for guesses, such
/// as any variable in place of any other.
pub(crate) type Rank = u8;

/// A piece of code to insert or substitute, with the rank of the resulting change.
pub(super) type RankedText = (Rank, String);

/// Replaces one span of a source with another text.
#[derive(Clone)]
pub(crate) struct Change {
    /// The bytes of the source that are replaced.
    pub span: Range<usize>,
    pub replacement: String,
    /// The line on which the span starts, counted from 1.
    pub line: u32,
    pub rank: Rank,
}

impl Change {
    pub fn applied_to(&self, source: &str) -> String {
        [&source[..self.span.start], &self.replacement, &source[self.span.end..]].concat()
    }
}
