//! Two values in the wrong order, a clause that a condition lacks, or a slip in a string.

use contest_run::tokens::{Syntax, is_among};

use super::code::{Change, Code};
use super::statements::ends_header;

/// `slip` is the first wrong word that the program printed, and the answer's word there.
pub fn changes(code: &Code, slip: [&str; 2]) -> Vec<Change> {
    let mut changes = Vec::new();
    for at in 0..code.len() {
        changes.extend(neighbours_swapped(code, at));
        changes.extend(clauses_added(code, at));
        if [-1, 0, 1, 2].map(|step| code.near(at, step)) == ["=", "input", "(", ")"] {
            changes.push(code.change(1, at..=at + 2, "int(input())"));
        }
        changes.extend(
            other_texts(code.text(at..=at), slip)
                .into_iter()
                .map(|(rank, to)| code.change(rank, at..=at, to)),
        );
    }
    changes
}

/// `b, a` for `a, b`.
fn neighbours_swapped(code: &Code, at: usize) -> Option<Change> {
    let sign = code.operand(at).filter(|_| !code.is_declared(at) && code.word(at) != "(")? + 1;
    let end = code.operand(sign + 1).filter(|_| is_among(", - / % : = >>", code.word(sign)))?;
    let [first, second] = [code.text(at..=sign - 1), code.text(sign + 1..=end)];
    let between = &code.source[code.start(at) + first.len()..code.start(sign + 1)];
    let is_possible = first != second
        && !is_among(". ->", code.near(at, -1))
        && (code.word(sign) != "=" || code.is_variable(sign + 1));
    is_possible.then(|| code.change(3, at..=end, [second, between, first].concat()))
}

/// People forget that a value may be 0, 1 or 2. The values are those that the condition names.
fn clauses_added(code: &Code, at: usize) -> Vec<Change> {
    let is_supported = is_among("if elif", code.word(at)) && code.syntax != Syntax::Pascal;
    let end = is_supported.then(|| (at + 2..code.len()).find(|&end| ends_header(code, end)));
    let Some(end) = end.flatten() else { return Vec::new() };
    let [and, or] = if code.syntax == Syntax::C { ["&&", "||"] } else { ["and", "or"] };
    let mut changes = Vec::new();
    for start in (at + 1..end).filter(|&start| code.is_variable(start)) {
        let Some(last) = code.operand(start) else { continue };
        let value = code.text(start..=last);
        for number in 0..=2 {
            for clause in [format!("{and} {value} > {number}"), format!("{or} {value} == {number}")]
            {
                changes.push(code.change(
                    3 + number.min(1),
                    end..=end,
                    format!(" {clause}{}", code.word(end)),
                ));
            }
        }
    }
    changes
}

/// What a string may have been meant to be, each with its rank.
fn other_texts(text: &str, [printed, expected]: [&str; 2]) -> Vec<(u8, String)> {
    if text.len() < 2 || !text.starts_with(['"', '\'']) {
        return Vec::new();
    }
    let mut others = vec![(1, text.replace("%d", "%02d"))];
    others.extend(["%f", "%lf"].map(|format| (1, text.replace(format, "%.10f"))));
    if let Some(open) = text.strip_suffix('"').filter(|open| !open.ends_with("\\n")) {
        others.push((3, format!("{open}\\n\"")));
    }
    // A number from the answer would only fit the program to one test.
    if !printed.is_empty()
        && expected.starts_with(char::is_alphabetic)
        && expected.chars().all(char::is_alphanumeric)
    {
        others.push((0, text.replacen(printed, expected, 1)));
    }
    others.retain(|(_, other)| other != text);
    others
}
