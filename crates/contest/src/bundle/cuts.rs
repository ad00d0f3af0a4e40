//! Changes to a source text by the spans of its syntax tree, so that comments survive.

use std::ops::Range;

pub struct Cuts<'a> {
    source: &'a str,
    cuts: Vec<(Range<usize>, String)>,
}

impl<'a> Cuts<'a> {
    pub fn new(source: &'a str) -> Self {
        Cuts { source, cuts: Vec::new() }
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.cuts.push((range, text.into()));
    }

    /// Puts `text` in the range's place, and keeps its line ends, so that no later line moves.
    pub fn replace_in_place(&mut self, range: Range<usize>, text: &str) {
        let line_ends = "\n".repeat(self.source[range.clone()].matches('\n').count());
        self.replace(range, format!("{text}{line_ends}"));
    }

    /// A cut inside another is dropped with it.
    pub fn apply(mut self) -> String {
        self.cuts.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        let mut text = String::new();
        let mut done = 0;
        for (range, new) in self.cuts {
            if range.end > done || range.start == done {
                text += &self.source[done..range.start.max(done)];
                text += &new;
                done = range.end;
            }
        }
        text + &self.source[done..]
    }
}
