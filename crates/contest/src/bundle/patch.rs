//! Applies replacements to byte ranges of a source text. Unlike printing a changed syntax tree,
//! this preserves the comments and the layout.

use std::cmp::Reverse;
use std::ops::Range;

/// Replacements in a source text. Every range is in bytes of the original text.
pub struct SourcePatch<'a> {
    source: &'a str,
    replacements: Vec<(Range<usize>, String)>,
}

impl<'a> SourcePatch<'a> {
    pub fn new(source: &'a str) -> Self {
        SourcePatch { source, replacements: Vec::new() }
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.replacements.push((range, text.into()));
    }

    /// Replaces the range but keeps its line ends, so that no later line changes its number.
    pub fn replace_keeping_lines(&mut self, range: Range<usize>, text: &str) {
        let line_ends = "\n".repeat(self.source[range.clone()].matches('\n').count());
        self.replace(range, format!("{text}{line_ends}"));
    }

    /// The text with the replacements made. A replacement that lies inside another is ignored.
    pub fn apply(mut self) -> String {
        // Of two ranges with the same start, the outer one sorts first.
        self.replacements.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));
        let mut patched = String::new();
        let mut consumed = 0;
        for (range, new_text) in self.replacements {
            let is_inside_previous = range.end <= consumed && range.start != consumed;
            if !is_inside_previous {
                patched += &self.source[consumed..range.start.max(consumed)];
                patched += &new_text;
                consumed = range.end;
            }
        }
        patched + &self.source[consumed..]
    }
}
