//! A statement too many, or one in the wrong place.

use super::code::{Change, Code};
use contest_run::tokens::{Syntax, is_among};

pub fn changes(code: &Code, at: usize) -> Vec<Change> {
    let mut changes = Vec::new();
    if code.syntax == Syntax::Python {
        changes = indented_otherwise(code, at);
    } else if ends_header(code, at) && code.near(at, 1) == ";" {
        changes.push(code.change(1, at + 1..=at + 1, ""));
    }
    if let Some(end) = simple_statement(code, at) {
        let nothing = if code.syntax == Syntax::Python { "pass" } else { "" };
        let is_likely = is_among("break continue print printf cout writeln", code.word(at));
        changes.push(code.change(if is_likely { 2 } else { 4 }, at..=end, nothing));
        // Without a block, an `if` or a loop holds one statement, where two may be meant.
        if is_under_header(code, at)
            && let Some(last) = simple_statement(code, end + 2)
            && [code.near(end, 1), code.near(last, 1)] == [";", ";"]
        {
            let [open, close] =
                if code.syntax == Syntax::C { ["{", "}"] } else { ["begin", "end;"] };
            let block = format!("{open} {} {close}", code.text(at..=last + 1));
            changes.push(code.change(2, at..=last + 1, block));
        }
    }
    changes
}

/// Whether this ends the header of an `if` or a loop, so that the statement under it comes next.
pub fn ends_header(code: &Code, at: usize) -> bool {
    match code.syntax {
        Syntax::C => {
            let keyword = code.bracket(at).map_or("", |open| code.near(open, -1));
            code.word(at) == "else" || code.word(at) == ")" && is_among("if for while", keyword)
        }
        Syntax::Pascal => is_among("then do else", code.word(at)),
        Syntax::Python => code.word(at) == ":" && code.bracket(at).is_none(),
    }
}

/// Whether the statement that starts here is the only one that its `if` or loop can hold.
pub fn is_under_header(code: &Code, at: usize) -> bool {
    at > 0 && ends_header(code, at - 1) && !(code.syntax == Syntax::Python && code.starts_line(at))
}

pub fn starts_statement(code: &Code, at: usize) -> bool {
    code.bracket(at).is_none()
        && (is_among("; { } begin repeat", code.near(at, -1))
            || at > 0 && ends_header(code, at - 1)
            || code.syntax == Syntax::Python && code.starts_line(at))
}

/// Where the assignment, call or jump that starts here ends, without its `;`.
pub fn simple_statement(code: &Code, at: usize) -> Option<usize> {
    let is_call = code.near(at, 1) == "(" && !is_among("if elif for while", code.word(at));
    let is_simple = code.is_variable(at) && !code.is_declared(at)
        || is_call
        || is_among("break continue cout", code.word(at));
    let is_last = |&last: &usize| {
        code.bracket(last + 1).is_none()
            && (is_among("; end else until { }", code.near(last, 1)) || code.starts_line(last + 1))
    };
    (is_simple && starts_statement(code, at)).then(|| (at..code.len()).find(is_last))?
}

/// The last line of a block may belong after it, and the line after a block may belong in it.
fn indented_otherwise(code: &Code, at: usize) -> Vec<Change> {
    let starts_line = |&at: &usize| code.starts_line(at) && code.bracket(at).is_none();
    if !starts_line(&at) || code.near(at, -1) == ":" {
        return Vec::new();
    }
    let own = code.indent(at);
    let below = (at + 1..code.len()).find(starts_line).map_or("", |below| code.indent(below));
    let above = (0..at).rev().filter(starts_line).take(20).map(|at| code.indent(at));
    let moved = |level: &str| {
        let mut change = code.change(2, at..=at, format!("{level}{}", code.text(at..=at)));
        change.place.start -= own.len();
        change
    };
    above.filter(|&level| level != own && level.len() >= below.len()).map(moved).collect()
}
