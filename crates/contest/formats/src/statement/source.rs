//! Turns what an author wrote into plain Markdown, line for line.
//!
//! Comments are removed, and the other usual ways to mark a formula become dollar signs. Code stays
//! as typed.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

/// A way to mark a formula that Markdown does not know.
struct FormulaMarks {
    open: &'static str,
    close: &'static str,
    in_markdown: &'static str,
}

/// Codeforces's dollar signs, the longer first, and LaTeX's brackets.
const FORMULA_MARKS: [FormulaMarks; 3] = [
    FormulaMarks { open: "$$$$$$", close: "$$$$$$", in_markdown: "$$" },
    FormulaMarks { open: "$$$", close: "$$$", in_markdown: "$" },
    FormulaMarks { open: "\\(", close: "\\)", in_markdown: "$" },
];
const COMMENT_START: &str = "<!--";
const COMMENT_END: &str = "-->";

/// One line of Markdown, with its number in the author's file.
#[derive(Clone)]
pub struct MarkdownLine {
    pub number: usize,
    pub text: String,
}

/// The number of the line on which a comment starts that never ends.
pub struct UnclosedComment(pub usize);

/// The lines of `source` in plain Markdown. There is always at least one.
pub fn lines(source: &str) -> Result<Vec<MarkdownLine>, UnclosedComment> {
    let code = code_ranges(source);
    let mut builder = LineBuilder::new();
    let mut rest = source;
    while let Some(next) = rest.chars().next() {
        let offset = source.len() - rest.len();
        let is_code = code.iter().any(|range| range.contains(&offset));
        if !is_code && let Some(after) = builder.take_markup(rest)? {
            rest = after;
        } else {
            builder.push(next);
            rest = &rest[next.len_utf8()..];
        }
    }
    Ok(builder.finish())
}

/// Collects the lines of Markdown while the author's file is scanned.
struct LineBuilder {
    finished: Vec<MarkdownLine>,
    current: MarkdownLine,
    current_has_comment: bool,
    /// The line of the file that is being scanned. After a long comment it is past
    /// `current.number`.
    source_line: usize,
}

impl LineBuilder {
    fn new() -> LineBuilder {
        let current = MarkdownLine { number: 1, text: String::new() };
        LineBuilder { finished: Vec::new(), current, current_has_comment: false, source_line: 1 }
    }

    fn push(&mut self, character: char) {
        match character {
            '\n' => self.end_line(),
            '\r' => {}
            _ => self.current.text.push(character),
        }
    }

    fn end_line(&mut self) {
        self.source_line += 1;
        let next = MarkdownLine { number: self.source_line, text: String::new() };
        let line = std::mem::replace(&mut self.current, next);
        // An empty line in the place of a comment would split its paragraph.
        let was_only_a_comment = self.current_has_comment && line.text.trim().is_empty();
        if !was_only_a_comment {
            self.finished.push(line);
        }
        self.current_has_comment = false;
    }

    /// If `text` starts with a comment or a formula in other marks, takes it and returns what
    /// follows.
    fn take_markup<'a>(&mut self, text: &'a str) -> Result<Option<&'a str>, UnclosedComment> {
        if text.starts_with(COMMENT_START) {
            return self.skip_comment(text).map(Some);
        }
        let mut found = marked_formula(text);
        if found.is_none() && self.current.text.is_empty() {
            found = display_brackets(text);
        }
        let Some((markdown, after)) = found else { return Ok(None) };
        self.current.text += &markdown;
        Ok(Some(after))
    }

    /// Returns what follows the comment that `text` starts with.
    fn skip_comment<'a>(&mut self, text: &'a str) -> Result<&'a str, UnclosedComment> {
        let (comment, after) =
            text.split_once(COMMENT_END).ok_or(UnclosedComment(self.source_line))?;
        // If a second comment starts inside, the end that was found belongs to that one.
        if comment.matches(COMMENT_START).count() > 1 {
            return Err(UnclosedComment(self.source_line));
        }
        self.source_line += comment.matches('\n').count();
        self.current_has_comment = true;
        Ok(after)
    }

    fn finish(mut self) -> Vec<MarkdownLine> {
        self.finished.push(self.current);
        self.finished
    }
}

/// If `text` starts with a formula in other marks, that formula in Markdown and what follows it.
fn marked_formula(text: &str) -> Option<(String, &str)> {
    let marks = FORMULA_MARKS.into_iter().find(|marks| text.starts_with(marks.open))?;
    let (formula, after) = text[marks.open.len()..].split_once(marks.close)?;
    if formula.contains('\n') || formula.trim().is_empty() {
        return None;
    }
    let dollars = marks.in_markdown;
    Some((format!("{dollars}{}{dollars}", formula.trim()), after))
}

/// The first line of `text` with dollar signs in place of `\[` and `\]`, and what follows that
/// line.
///
/// In Markdown `\[` is a plain bracket, so it marks a formula only if the pair takes whole lines.
fn display_brackets(text: &str) -> Option<(String, &str)> {
    let (line, after) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let line = line.trim();
    if line == "\\[" || line == "\\]" {
        return Some(("$$".into(), after));
    }
    let formula = line.strip_prefix("\\[")?.strip_suffix("\\]")?;
    Some((format!("$${}$$", formula.trim()), after))
}

/// The byte ranges of `source` that are code, inline or in blocks.
fn code_ranges(source: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for (event, range) in Parser::new_ext(source, Options::empty()).into_offset_iter() {
        let is_code = match event {
            // A comment that its author has indented is still a comment.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                !source[range.clone()].trim_start().starts_with(COMMENT_START)
            }
            Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => true,
            _ => false,
        };
        if is_code {
            ranges.push(range);
        }
    }
    ranges
}
