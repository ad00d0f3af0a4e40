//! A statement too many, or one on the wrong side of a block's end.

use std::ops::RangeInclusive;

use super::code::{Change, Code};
use contest_run::tokens::{Syntax, is_among};

pub fn changes(code: &Code) -> Vec<Change> {
    let mut changes = Vec::new();
    for at in 0..code.len() {
        if code.syntax == Syntax::Python {
            changes.extend(indented_otherwise(code, at));
        } else if ends_header(code, at) && code.near(at, 1) == ";" {
            changes.push(code.change(1, at + 1..=at + 1, ""));
        } else if ends_header(code, at) {
            changes.extend(joined_in_a_block(code, at));
        }
        if let Some(statement) = simple_statement(code, at) {
            let nothing = if code.syntax == Syntax::Python { "pass" } else { "" };
            let is_jump = is_among("break continue", code.word(at));
            changes.push(code.change(if is_jump { 2 } else { 4 }, statement, nothing));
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

pub fn starts_statement(code: &Code, at: usize) -> bool {
    code.bracket(at).is_none()
        && (is_among("; { } begin repeat", code.near(at, -1))
            || at > 0 && ends_header(code, at - 1)
            || code.syntax == Syntax::Python && code.starts_line(at))
}

/// The tokens of an assignment, a call or a jump that starts here, without the `;`.
pub fn simple_statement(code: &Code, at: usize) -> Option<RangeInclusive<usize>> {
    let is_call = code.near(at, 1) == "(" && !is_among("if elif for while", code.word(at));
    let is_simple = code.is_variable(at) && !code.is_declared(at)
        || is_call
        || is_among("break continue cout", code.word(at));
    let is_last = |&last: &usize| {
        code.bracket(last + 1).is_none()
            && (is_among("; end else until { }", code.near(last, 1)) || code.starts_line(last + 1))
    };
    (is_simple && starts_statement(code, at)).then(|| Some(at..=(at..code.len()).find(is_last)?))?
}

/// Two statements are written as if both were under the header that ends here, and only one is.
fn joined_in_a_block(code: &Code, header: usize) -> Option<Change> {
    let first = simple_statement(code, header + 1)?;
    let second = simple_statement(code, first.end() + 2)?;
    let looks_inside = !code.starts_line(*second.start())
        || code.indent(*second.start()).len() > code.indent(header).len();
    let both = *first.start()..=second.end() + 1;
    let (open, close) = if code.syntax == Syntax::C { ("{", "}") } else { ("begin", "end;") };
    (looks_inside && code.near(*second.end(), 1) == ";")
        .then(|| code.change(1, both.clone(), format!("{open} {} {close}", code.text(both))))
}

/// The last line of a block may belong after it, and the line after a block may belong in it.
fn indented_otherwise(code: &Code, at: usize) -> Vec<Change> {
    let starts_line = |&at: &usize| code.starts_line(at) && code.bracket(at).is_none();
    if !starts_line(&at) {
        return Vec::new();
    }
    let Some(above) = (0..at).rfind(starts_line) else {
        return Vec::new();
    };
    let own = code.indent(at);
    let below = (at + 1..code.len()).find(starts_line).map_or("", |below| code.indent(below));
    // The blocks that are open at this line, from the innermost out.
    let mut levels = vec![code.indent(above)];
    for indent in (0..above).rev().filter(starts_line).map(|at| code.indent(at)) {
        if levels.contains(&"") {
            break;
        }
        if levels.last().is_some_and(|last| indent.len() < last.len()) {
            levels.push(indent);
        }
    }
    let is_possible =
        |level: &&str| *level != own && level.len() >= below.len() && code.near(at, -1) != ":";
    let moved = |level: &str| {
        let mut change = code.change(2, at..=at, format!("{level}{}", code.text(at..=at)));
        change.place.start -= own.len();
        change
    };
    levels.into_iter().filter(is_possible).map(moved).collect()
}
