//! Converts the source of a statement to standard Markdown, and keeps each line's original number.
//!
//! The conversion removes HTML comments, and changes other formula delimiters, such as `\(x\)`, to
//! dollar signs. It leaves code unchanged.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

/// A pair of formula delimiters that Markdown does not know, and their Markdown equivalent.
struct FormulaDelimiters {
    open: &'static str,
    close: &'static str,
    in_markdown: &'static str,
}

/// The delimiters of Codeforces and of LaTeX. `$$$$$$` must come before `$$$`, which is its prefix.
const FOREIGN_DELIMITERS: [FormulaDelimiters; 3] = [
    FormulaDelimiters { open: "$$$$$$", close: "$$$$$$", in_markdown: "$$" },
    FormulaDelimiters { open: "$$$", close: "$$$", in_markdown: "$" },
    FormulaDelimiters { open: "\\(", close: "\\)", in_markdown: "$" },
];
const COMMENT_START: &str = "<!--";
const COMMENT_END: &str = "-->";

/// One line of Markdown, with its number in the author's file.
#[derive(Clone)]
pub struct MarkdownLine {
    pub number: usize,
    pub text: String,
}

/// The error for a comment that is never closed. It holds the number of the comment's first line.
pub struct UnclosedComment(pub usize);

/// Converts `source` to lines of standard Markdown. Returns at least one line.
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
    /// The number of the source line that is being scanned. After a comment of several lines, it is
    /// greater than `current.number`.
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
        // Drop a line that held only a comment, because an empty line would split the paragraph.
        let was_only_a_comment = self.current_has_comment && line.text.trim().is_empty();
        if !was_only_a_comment {
            self.finished.push(line);
        }
        self.current_has_comment = false;
    }

    /// If `text` starts with a comment, skips it. If `text` starts with a formula in foreign
    /// delimiters, appends the formula as Markdown. Returns the rest of `text`, or `None` if
    /// neither applies.
    fn take_markup<'a>(&mut self, text: &'a str) -> Result<Option<&'a str>, UnclosedComment> {
        if text.starts_with(COMMENT_START) {
            return self.skip_comment(text).map(Some);
        }
        let mut found = convert_foreign_formula(text);
        if found.is_none() && self.current.text.is_empty() {
            found = convert_display_brackets(text);
        }
        let Some((markdown, after)) = found else { return Ok(None) };
        self.current.text += &markdown;
        Ok(Some(after))
    }

    /// Returns what follows the comment that `text` starts with.
    fn skip_comment<'a>(&mut self, text: &'a str) -> Result<&'a str, UnclosedComment> {
        let (comment, after) =
            text.split_once(COMMENT_END).ok_or(UnclosedComment(self.source_line))?;
        // If a second comment starts inside this one, the `-->` closes the second, and the author
        // forgot to close the first.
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

/// If `text` starts with a one-line formula in [`FOREIGN_DELIMITERS`], returns the formula as
/// Markdown, and the rest of `text`.
fn convert_foreign_formula(text: &str) -> Option<(String, &str)> {
    let delimiters =
        FOREIGN_DELIMITERS.into_iter().find(|delimiters| text.starts_with(delimiters.open))?;
    let (formula, after) = text[delimiters.open.len()..].split_once(delimiters.close)?;
    if formula.contains('\n') || formula.trim().is_empty() {
        return None;
    }
    let dollars = delimiters.in_markdown;
    Some((format!("{dollars}{}{dollars}", formula.trim()), after))
}

/// Converts `\[` and `\]` to `$$` in the first line of `text`. Returns the converted line, and the
/// rest of `text`.
///
/// In Markdown, `\[` is an escaped bracket. So we convert only a line that is just `\[` or `\]`, or
/// that starts with `\[` and ends with `\]`.
fn convert_display_brackets(text: &str) -> Option<(String, &str)> {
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
