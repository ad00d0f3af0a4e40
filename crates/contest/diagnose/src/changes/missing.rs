//! Proposes changes (small edits that may fix a program) that insert a forgotten statement, such as
//! `count = 0`, `break` or a reduction by a modulus. Nearby code suggests what to insert.
//!
//! Positions such as `start` and `end` are token indices. Each change has a *rank*, the small
//! number that is paired with its text: changes with a lower rank are tried sooner.

use std::ops::Range;

use contest_run::tokens::{Syntax, is_among};

use super::change::{Change, RankedText};
use super::code::Code;
use super::scopes::Scopes;
use super::statements::{is_body_without_block, simple_statement_end, starts_statement};

/// How many tokens before and after a statement are searched for hints of what is missing.
const TOKENS_BEFORE: usize = 300;
const TOKENS_AFTER: usize = 150;
/// A `%` within this many tokens of a statement's start is taken to be part of that statement.
const STATEMENT_TOKENS: usize = 20;
/// An increment and a decrement are tried for this many of the most recently mentioned variables.
const MAX_COUNTERS: usize = 4;

/// Returns the insertions before and after the statement that begins at `start`, if one begins
/// there. `expected_word` is the word of the answer at the first place where the output differs, or
/// `""`.
pub(super) fn changes(
    code: &Code,
    start: usize,
    scopes: &Scopes,
    expected_word: &str,
) -> Vec<Change> {
    let mut changes = Vec::new();
    if !starts_statement(code, start) || !scopes.may_hold_statements() {
        return changes;
    }
    // A statement inserted before the sole body of an `if` or a loop would push that body out.
    if !is_body_without_block(code, start) && !is_among("else elif end { ;", code.word(start)) {
        for statement in candidates_before(code, start, scopes, expected_word) {
            changes.push(insert_before(code, start, statement));
        }
    }
    // A simple statement is an assignment, a call or a jump.
    if let Some(end) = simple_statement_end(code, start) {
        for statement in candidates_after(code, start, scopes) {
            changes.push(insert_after(code, start, end, statement));
        }
    }
    changes
}

fn insert_before(code: &Code, start: usize, (rank, statement): RankedText) -> Change {
    let first_token = code.token_text(start);
    let text = match code.syntax {
        Syntax::Python => format!("{statement}\n{}{first_token}", code.indent(start)),
        Syntax::C | Syntax::Pascal => format!("{statement}; {first_token}"),
    };
    code.replace_token(rank, start, text)
}

/// Inserts `statement` after the statement at `start..=end`. If the existing statement is the sole
/// body of an `if` or a loop, wraps both statements in a block.
fn insert_after(code: &Code, start: usize, end: usize, (rank, statement): RankedText) -> Change {
    let both = format!("{}; {statement}", code.text(start..=end));
    let needs_block = is_body_without_block(code, start);
    match code.syntax {
        Syntax::C if needs_block && code.next_word(end) == ";" => {
            code.replace(rank, start..=end + 1, format!("{{ {both}; }}"))
        }
        Syntax::Pascal if needs_block => {
            code.replace(rank, start..=end, format!("begin {both} end"))
        }
        _ => code.replace(rank, start..=end, both),
    }
}

fn nearby_tokens(index: usize) -> Range<usize> {
    index.saturating_sub(TOKENS_BEFORE)..index + TOKENS_AFTER
}

/// Statements that may be missing before the one at `start`.
fn candidates_before(
    code: &Code,
    start: usize,
    scopes: &Scopes,
    expected_word: &str,
) -> Vec<RankedText> {
    let mut statements = Vec::new();
    // A variable that is reset in one place, as in `count = 0`, often needs the same reset in
    // another place, above all before a loop.
    let is_loop = is_among("for while repeat", code.word(start));
    let rank = if is_loop { 3 } else { 5 };
    for index in nearby_tokens(start) {
        let name = code.word(index);
        let operator = code.word(index + 1);
        let value = code.word(index + 2);
        if scopes.visible.contains(&name)
            && is_among("= :=", operator)
            && is_among("0 1 false False true True '' \"\"", value)
            && !code.is_in_brackets(index)
        {
            statements.push((rank, format!("{name} {operator} {value}")));
        }
    }
    // The program may have forgotten to print a word of the answer, such as a leading `YES`.
    if code.syntax == Syntax::C && expected_word.starts_with(char::is_alphabetic) {
        statements.push((4, format!("puts({expected_word:?})")));
    }
    statements
}

/// Statements that may be missing after the simple statement at `start`.
fn candidates_after(code: &Code, start: usize, scopes: &Scopes) -> Vec<RankedText> {
    // A program often forgets to stop once it has printed its answer.
    let is_print = is_among("print printf puts cout write writeln", code.word(start));
    let break_rank = if is_print { 2 } else { 4 };
    let mut statements = vec![(break_rank, "break".into())];
    if is_print && code.syntax == Syntax::C {
        statements.push((2, "return 0".into()));
    }
    let assign = assignment_operator(code.syntax);
    for name in scopes.scalars().take(MAX_COUNTERS) {
        statements.push((6, format!("{name} {assign} {name} + 1")));
        statements.push((6, format!("{name} {assign} {name} - 1")));
    }
    if let Some(target_end) = code.operand_end(start)
        && is_among("= := += -= *=", code.next_word(target_end))
    {
        statements.extend(range_corrections(code, start, code.text(start..=target_end)));
    }
    statements
}

/// Returns statements that bring `target` back into range after the assignment to it at `start`.
/// They clamp `target` at zero, reduce it by a modulus that is used nearby, or add the modulus to
/// it.
fn range_corrections(code: &Code, start: usize, target: &str) -> Vec<RankedText> {
    let assign = assignment_operator(code.syntax);
    let modulo = if code.syntax == Syntax::Pascal { "mod" } else { "%" };
    let mut statements = vec![(4, assign_if_below(code.syntax, target, 0, "0"))];
    for operator in nearby_tokens(start).filter(|&index| code.word(index) == modulo) {
        let Some(modulus_end) = code.operand_end(operator + 1) else { continue };
        let modulus = code.text(operator + 1..=modulus_end);
        statements.push((4, format!("{target} {assign} {target} {modulo} {modulus}")));
        if (start..start + STATEMENT_TOKENS).contains(&operator) {
            // This assignment takes a remainder itself, which may come out as zero or negative
            // where a value in `1..=modulus` is meant.
            let wrapped = format!("{target} + {modulus}");
            statements.push((3, assign_if_below(code.syntax, target, 1, &wrapped)));
        }
    }
    statements
}

fn assignment_operator(syntax: Syntax) -> &'static str {
    if syntax == Syntax::Pascal { ":=" } else { "=" }
}

/// A statement that sets `target` to `value` if it is less than `bound`.
fn assign_if_below(syntax: Syntax, target: &str, bound: u8, value: &str) -> String {
    match syntax {
        Syntax::C => format!("if ({target} < {bound}) {target} = {value}"),
        Syntax::Pascal => format!("if {target} < {bound} then {target} := {value}"),
        Syntax::Python => format!("{target} = {value} if {target} < {bound} else {target}"),
    }
}
