//! Edits a source text by the spans of its syntax tree, so that its comments survive.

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
        self.replacements.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));
        let mut patched = String::new();
        let mut position = 0;
        for (range, new_text) in self.replacements {
            let is_inside_previous = range.end <= position && range.start != position;
            if !is_inside_previous {
                patched += &self.source[position..range.start.max(position)];
                patched += &new_text;
                position = range.end;
            }
        }
        patched + &self.source[position..]
    }
}
