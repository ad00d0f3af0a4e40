//! Proposes changes (small edits that may fix a program) that remove a statement, or move it into
//! or out of a block. This module also finds where statements start and end.
//!
//! A *header* is the part of an `if`, an `else` or a loop that comes before its body. A *simple
//! statement* is an assignment, a call or a jump.
//!
//! Positions such as `index`, `start` and `end` are token indices. The first argument of
//! `code.replace` and `code.replace_token` is the change's *rank*: changes with a lower rank are
//! tried sooner.

use contest_run::tokens::{Syntax, is_among};

use super::change::Change;
use super::code::Code;

/// A Python line may take the indentation of any of this many lines above it.
const MAX_LINES_ABOVE: usize = 20;

/// Returns the changes to the statement that starts at `index`. If a header ends at `index`, also
/// returns the removal of a stray `;` after the header.
pub(super) fn changes(code: &Code, index: usize) -> Vec<Change> {
    let mut changes = Vec::new();
    if code.syntax == Syntax::Python {
        changes.extend(reindent(code, index));
    } else if ends_header(code, index) && code.next_word(index) == ";" {
        // A stray semicolon, as in `if (x);`, leaves the body empty.
        changes.push(code.replace_token(1, index + 1, ""));
    }
    if let Some(end) = simple_statement_end(code, index) {
        changes.push(remove_statement(code, index, end));
        changes.extend(enclose_with_next_statement(code, index, end));
    }
    changes
}

fn remove_statement(code: &Code, start: usize, end: usize) -> Change {
    let empty_statement = if code.syntax == Syntax::Python { "pass" } else { "" };
    let is_jump_or_print = is_among("break continue print printf cout writeln", code.word(start));
    let rank = if is_jump_or_print { 2 } else { 4 };
    code.replace(rank, start..=end, empty_statement)
}

/// Wraps the statement at `start..=end` and the next statement in a block, if the first is the sole
/// body of a header. The author may have meant both statements to be in the body.
fn enclose_with_next_statement(code: &Code, start: usize, end: usize) -> Option<Change> {
    if !is_body_without_block(code, start) || code.next_word(end) != ";" {
        return None;
    }
    // The `;` is at `end + 1`, so the next statement starts at `end + 2`.
    let last_semicolon = simple_statement_end(code, end + 2)? + 1;
    if code.word(last_semicolon) != ";" {
        return None;
    }
    let both = code.text(start..=last_semicolon);
    let block = if code.syntax == Syntax::C {
        format!("{{ {both} }}")
    } else {
        format!("begin {both} end;")
    };
    Some(code.replace(2, start..=last_semicolon, block))
}

/// Returns changes that give the Python line at `start` the indentation of an earlier line. The
/// last line of a block may belong after the block, and the line after a block may belong inside
/// the block.
fn reindent(code: &Code, start: usize) -> Vec<Change> {
    let mut changes = Vec::new();
    // The first line of a block has to stay in that block.
    if !starts_logical_line(code, start) || code.previous_word(start) == ":" {
        return changes;
    }
    let indent = code.indent(start);
    let next_line_start = (start + 1..code.len()).find(|&index| starts_logical_line(code, index));
    let next_indent = next_line_start.map_or("", |index| code.indent(index));
    let line_starts_above = (0..start).rev().filter(|&index| starts_logical_line(code, index));
    for line_start in line_starts_above.take(MAX_LINES_ABOVE) {
        let new_indent = code.indent(line_start);
        // Indenting this line less than the next line would be a syntax error.
        if new_indent != indent && new_indent.len() >= next_indent.len() {
            let text = format!("{new_indent}{}", code.token_text(start));
            let mut change = code.replace_token(2, start, text);
            // The change replaces the old indentation too.
            change.span.start -= indent.len();
            changes.push(change);
        }
    }
    changes
}

/// Whether the token at `index` starts a line, other than a continuation line inside brackets.
fn starts_logical_line(code: &Code, index: usize) -> bool {
    code.starts_line(index) && !code.is_in_brackets(index)
}

/// Whether the token at `index` is the last token of a header, so that the body comes next.
pub(super) fn ends_header(code: &Code, index: usize) -> bool {
    let word = code.word(index);
    match code.syntax {
        Syntax::C => {
            word == "else"
                || (word == ")" && is_among("if for while", code.word_before_bracket(index)))
        }
        Syntax::Pascal => is_among("then do else", word),
        Syntax::Python => word == ":" && !code.is_in_brackets(index),
    }
}

fn follows_header(code: &Code, index: usize) -> bool {
    index > 0 && ends_header(code, index - 1)
}

/// Whether the statement at `start` is the whole body of its header, with no block around it.
pub(super) fn is_body_without_block(code: &Code, start: usize) -> bool {
    // In Python, a body on its own line is an indented block.
    follows_header(code, start) && !starts_python_line(code, start)
}

fn starts_python_line(code: &Code, index: usize) -> bool {
    code.syntax == Syntax::Python && code.starts_line(index)
}

pub(super) fn starts_statement(code: &Code, index: usize) -> bool {
    if code.is_in_brackets(index) {
        return false;
    }
    is_among("; { } begin repeat", code.previous_word(index))
        || follows_header(code, index)
        || starts_python_line(code, index)
}

/// If a simple statement begins at `start`, returns the index of its last token, not counting the
/// `;`.
pub(super) fn simple_statement_end(code: &Code, start: usize) -> Option<usize> {
    let word = code.word(start);
    let is_call = code.next_word(start) == "(" && !is_among("if elif for while", word);
    let is_simple = code.is_variable_use(start) || is_call || is_among("break continue cout", word);
    if !is_simple || !starts_statement(code, start) {
        return None;
    }
    (start..code.len()).find(|&index| ends_statement(code, index))
}

fn ends_statement(code: &Code, index: usize) -> bool {
    let next = index + 1;
    !code.is_in_brackets(next)
        && (is_among("; end else until { }", code.word(next)) || code.starts_line(next))
}
