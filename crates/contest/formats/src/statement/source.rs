//! Turns what an author wrote into plain Markdown, line for line.
//!
//! Comments go, and the other usual ways to mark a formula become dollar signs. Code stays as typed.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

/// Codeforces's dollar signs and LaTeX's brackets, each with what stands for it in Markdown.
const FORMULA_MARKS: [(&str, &str, &str); 3] =
    [("$$$$$$", "$$$$$$", "$$"), ("$$$", "$$$", "$"), ("\\(", "\\)", "$")];
const COMMENT_START: &str = "<!--";
const COMMENT_END: &str = "-->";

/// One line of Markdown, with its number in the author's file.
#[derive(Clone)]
pub struct Line {
    pub number: usize,
    pub text: String,
}

/// The number of the line on which a comment starts that never ends.
pub struct UnclosedComment(pub usize);

pub fn lines(source: &str) -> Result<Vec<Line>, UnclosedComment> {
    let code = code_ranges(source);
    let mut lines = Vec::new();
    let mut line = Line { number: 1, text: String::new() };
    let mut number = 1;
    let mut has_comment = false;
    let mut rest = source;
    while let Some(next) = rest.chars().next() {
        let is_code = code.iter().any(|range| range.contains(&(source.len() - rest.len())));
        if next == '\n' {
            number += 1;
            let done = std::mem::replace(&mut line, Line { number, text: String::new() });
            // An empty line in the place of a comment would split its paragraph.
            if !(has_comment && done.text.trim().is_empty()) {
                lines.push(done);
            }
            has_comment = false;
        } else if !is_code && rest.starts_with(COMMENT_START) {
            let (comment, after) = rest.split_once(COMMENT_END).ok_or(UnclosedComment(number))?;
            if comment[COMMENT_START.len().min(comment.len())..].contains(COMMENT_START) {
                return Err(UnclosedComment(number));
            }
            number += comment.matches('\n').count();
            has_comment = true;
            rest = after;
            continue;
        } else if !is_code && let Some((formula, after)) = marked_formula(rest) {
            line.text += &formula;
            rest = after;
            continue;
        } else if !is_code
            && line.text.is_empty()
            && let Some((replaced, after)) = display_brackets(rest)
        {
            line.text = replaced;
            rest = after;
            continue;
        } else if next != '\r' {
            line.text.push(next);
        }
        rest = &rest[next.len_utf8()..];
    }
    lines.push(line);
    Ok(lines)
}

/// If `text` starts with a formula in other marks, that formula in Markdown and what follows it.
fn marked_formula(text: &str) -> Option<(String, &str)> {
    let (open, close, dollars) =
        FORMULA_MARKS.into_iter().find(|(open, ..)| text.starts_with(open))?;
    let (formula, after) = text[open.len()..].split_once(close)?;
    if formula.contains('\n') || formula.trim().is_empty() {
        return None;
    }
    Some((format!("{dollars}{}{dollars}", formula.trim()), after))
}

/// In Markdown `\[` is a plain bracket. It marks a formula only if the pair takes whole lines.
/// Gives the first line of `text` with dollar signs in their place, and what follows that line.
fn display_brackets(text: &str) -> Option<(String, &str)> {
    let (line, after) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let line = line.trim();
    if line == "\\[" || line == "\\]" {
        return Some(("$$".into(), after));
    }
    let formula = line.strip_prefix("\\[")?.strip_suffix("\\]")?;
    Some((format!("$${}$$", formula.trim()), after))
}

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
