//! Statements that people forget, and that the rest of the program suggests.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::code::{Change, Code};
use super::statements::{ends_header, simple_statement, starts_statement};
use contest_run::tokens::{Syntax, is_among};

/// A way to add to a list, and the way to take that back.
const UNDOING: [(&str, &str); 3] = [("push_back", "pop_back"), ("append", "pop"), ("push", "pop")];

pub fn changes(code: &Code) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut resets = BTreeSet::<String>::new();
    for at in 0..code.len() {
        if starts_statement(code, at)
            && !is_under_header(code, at)
            && !is_among("else elif end }", code.word(at))
        {
            let rank = if is_among("for while repeat", code.word(at)) { 3 } else { 4 };
            changes.extend(resets.iter().map(|reset| inserted(code, rank, at, reset)));
        }
        resets.extend(reset(code, at));
        changes.extend(record_kept(code, at));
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
    if !code.is_variable(at) || code.bracket(at).is_some() || code.near(at, -1) == "for" {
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

/// Under `if (day < best)`, people note where the record is and forget the record itself.
fn record_kept(code: &Code, at: usize) -> Vec<Change> {
    let sides = || {
        let first = at + 1 + usize::from(code.syntax == Syntax::C);
        let end = (first..code.len()).find(|&end| ends_header(code, end))?;
        let sign = (first + 1..end - 1).rfind(|&sign| is_among("< <= > >=", code.word(sign)))?;
        let is_joint = |&at: &usize| is_among("and or && ||", code.word(at));
        let first = (first..sign - 1).rfind(is_joint).map_or(first, |joint| joint + 1);
        Some((code.text(first..=sign - 1), code.text(sign + 1..=end - 1), end + 1))
    };
    let Some((a, b, body)) = (code.word(at) == "if").then(sides).flatten() else {
        return Vec::new();
    };
    let keep = |(record, value): (&str, &str)| {
        let statement = format!("{record} {} {value}", assignment(code));
        if !record.starts_with(char::is_alphabetic) || record.contains('(') {
            return None;
        }
        if is_among("{ begin", code.word(body)) {
            return Some(code.change(
                2,
                body..=body,
                format!("{} {statement};", code.text(body..=body)),
            ));
        }
        let own = simple_statement(code, body)?;
        Some(two_for_one(code, own.clone(), [&statement, code.text(own)]))
    };
    [(a, b), (b, a)].into_iter().filter_map(keep).collect()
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
fn end_after_the_answer(code: &Code, at: usize) -> Option<Change> {
    let prints = is_among("print printf cout write writeln", code.word(at));
    let is_in_loop = || (0..at).any(|at| is_among("for while repeat", code.word(at)));
    let own = (prints && is_in_loop()).then(|| simple_statement(code, at))??;
    Some(two_for_one(code, own.clone(), [code.text(own), "break"]))
}
