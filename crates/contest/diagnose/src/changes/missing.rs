//! Statements that people forget, and that the rest of the program suggests.

use std::ops::RangeInclusive;

use super::code::{Change, Code};
use super::statements::{ends_header, simple_statement, starts_statement};
use contest_run::tokens::{Syntax, is_among};

/// A way to add to a list, and the way to take that back.
const UNDOING: [(&str, &str); 3] = [("push_back", "pop_back"), ("append", "pop"), ("push", "pop")];

pub fn changes(code: &Code) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut resets = Vec::<String>::new();
    for at in 0..code.len() {
        if starts_statement(code, at)
            && !is_under_header(code, at)
            && !is_among("else elif end }", code.word(at))
        {
            let rank = if is_among("for while repeat", code.word(at)) { 3 } else { 4 };
            changes
                .extend(resets.iter().rev().take(10).map(|reset| inserted(code, rank, at, reset)));
        }
        resets.extend(reset(code, at));
        changes.extend(step_taken_back(code, at));
        changes.extend(end_after_the_answer(code, at));
    }
    changes
}

/// Whether the statement that starts here is the only one that its `if` or loop can hold.
fn is_under_header(code: &Code, at: usize) -> bool {
    at > 0 && ends_header(code, at - 1) && !(code.syntax == Syntax::Python && code.starts_line(at))
}

fn inserted(code: &Code, rank: u8, at: usize, statement: &str) -> Change {
    let gap =
        if code.syntax == Syntax::Python { format!("\n{}", code.indent(at)) } else { "; ".into() };
    code.change(rank, at..=at, format!("{statement}{gap}{}", code.text(at..=at)))
}

fn assignment(code: &Code) -> &'static str {
    if code.syntax == Syntax::Pascal { ":=" } else { "=" }
}

/// Puts `both` in place of a simple statement, in a block of their own if they need one.
fn two_for_one(code: &Code, own: RangeInclusive<usize>, both: [&str; 2]) -> Change {
    let start = *own.start();
    let end = *own.end();
    let both = both.join("; ");
    match code.syntax {
        Syntax::C if is_under_header(code, start) && code.near(end, 1) == ";" => {
            code.change(2, start..=end + 1, format!("{{ {both}; }}"))
        }
        Syntax::Pascal if is_under_header(code, start) => {
            code.change(2, own, format!("begin {both} end"))
        }
        _ => code.change(2, own, both),
    }
}

/// What would give this variable its starting value again, if it changes later. A loop may have
/// to repeat that.
fn reset(code: &Code, at: usize) -> Option<String> {
    let name = code.word(at);
    let sign = assignment(code);
    let is_set = code.near(at, 1) == sign || code.is_declared(at);
    if !code.is_variable(at) || !is_set || code.bracket(at).is_some() || code.near(at, -1) == "for"
    {
        return None;
    }
    let mut later = (at + 1..code.len()).filter(|&later| code.word(later) == name);
    if code.syntax == Syntax::C
        && later.clone().any(|later| is_among("push_back insert add", code.near(later, 2)))
    {
        return Some(format!("{name}.clear()"));
    }
    let value = match [1, 2, 3].map(|step| code.near(at, step)) {
        [own, ..] if own != sign => return None,
        [_, "[", "]"] => "[]",
        [_, value, _] if is_among("0 1 false False true True '' \"\"", value) => value,
        _ => return None,
    };
    let changes = |at| is_among("= := += *= ++ .", code.near(at, 1)) || code.near(at, -2) == "inc";
    later.any(changes).then(|| format!("{name} {sign} {value}"))
}

/// A search adds to a list and calls itself, and must then take the addition back.
fn step_taken_back(code: &Code, at: usize) -> Option<Change> {
    let (_, undo) = UNDOING.iter().find(|(add, _)| *add == code.near(at, 2))?;
    let after = simple_statement(code, at)?.end() + 1;
    let call = simple_statement(code, after + usize::from(code.word(after) == ";"))?;
    let undo = format!("{}.{undo}()", code.word(at));
    Some(two_for_one(code, call.clone(), [code.text(call), &undo]))
}

/// A loop that has printed its answer often has to stop.
fn end_after_the_answer(code: &Code, at: usize) -> Vec<Change> {
    let prints = is_among("print printf puts cout write writeln", code.word(at));
    let Some(own) = simple_statement(code, at).filter(|_| prints) else { return Vec::new() };
    let ends = if code.syntax == Syntax::C { &["break", "return 0"][..] } else { &["break"] };
    ends.iter().map(|end| two_for_one(code, own.clone(), [code.text(own.clone()), end])).collect()
}
