//! Changes to a source text by the spans of its syntax tree, so that comments survive.

use std::ops::Range;

pub struct Cuts<'a> {
    pub source: &'a str,
    cuts: Vec<(Range<usize>, String)>,
}

impl<'a> Cuts<'a> {
    pub fn new(source: &'a str) -> Self {
        Cuts { source, cuts: Vec::new() }
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.cuts.push((range, text.into()));
    }

    /// Takes the range's lines too if nothing else is on them, and one of two blank lines.
    pub fn remove(&mut self, range: Range<usize>) {
        let before = self.source[..range.start].trim_end_matches([' ', '\t']);
        let after = self.source[range.end..].trim_start_matches([' ', '\t', '\r']);
        let range = match after.strip_prefix('\n') {
            Some(after) if before.is_empty() || before.ends_with('\n') => {
                let follows_gap = before.ends_with("\n\n") || before.ends_with("{\n");
                let after =
                    if follows_gap { after.strip_prefix('\n').unwrap_or(after) } else { after };
                let ends_block = before.ends_with("\n\n")
                    && after.trim_start_matches([' ', '\t']).starts_with('}');
                let before = &before[..before.len() - usize::from(ends_block)];
                before.len()..self.source.len() - after.len()
            }
            _ => range,
        };
        self.replace(range, "");
    }

    /// A cut inside another is dropped with it.
    pub fn apply(mut self) -> String {
        self.cuts.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        let mut text = String::new();
        let mut done = 0;
        for (range, new) in self.cuts {
            if range.end > done {
                text += &self.source[done..range.start.max(done)];
                text += &new;
                done = range.end;
            }
        }
        text + &self.source[done..]
    }
}
