//! Proposes changes (small edits that may fix a program) within an expression: swapping two
//! operands, adding forgotten brackets, dropping a term, and dropping or adding a clause.
//!
//! A *clause* is one operand of `&&` or `||`. A *header* is the part of an `if` or a loop before
//! its body.
//!
//! Positions such as `operator`, `keyword`, `start` and `end` are token indices. The first argument
//! of `code.replace` is the change's *rank*: changes with a lower rank are tried sooner.

use contest_run::tokens::{Syntax, is_among};

use super::change::{Change, Rank};
use super::code::Code;
use super::scopes::Scopes;
use super::statements::ends_header;

const LOGICAL_OPERATORS: &str = "&& || and or";
/// New clauses are made for this many of the values that a condition already names.
const MAX_NAMED_VALUES: usize = 10;

/// Changes to the condition, the operand or the operator at `index`.
pub(super) fn changes(code: &Code, index: usize, scopes: &Scopes) -> Vec<Change> {
    let mut changes = add_clause(code, index, scopes);
    changes.extend(swap_operands(code, index));
    changes.extend(drop_clause(code, index));
    if let Some(end) = right_operand_end(code, index) {
        // Drop the operator and its right operand, so that `n - 1` becomes `n`.
        changes.push(code.replace(3, index..=end, ""));
        changes.extend(add_brackets(code, index, end));
    }
    changes
}

/// If the token at `operator` is a binary arithmetic operator, returns the index of the last token
/// of its right operand.
fn right_operand_end(code: &Code, operator: usize) -> Option<usize> {
    let is_arithmetic = is_among("+ - * / % // div mod", code.word(operator));
    let is_unary = is_among("( , = return", code.previous_word(operator));
    if is_arithmetic && !is_unary { code.operand_end(operator + 1) } else { None }
}

/// Brackets `operator` with its two operands, if a `*`, `/` or `%` stands next to them: `2 * b - 1`
/// becomes `2 * (b - 1)`. The left operand must be a single token, and the right operand ends at
/// `end`.
fn add_brackets(code: &Code, operator: usize, end: usize) -> Option<Change> {
    let left = operator.checked_sub(1)?;
    let touches_product =
        is_among("* / %", code.previous_word(left)) || is_among("* / %", code.next_word(end));
    if !touches_product || code.operand_end(left) != Some(left) {
        return None;
    }
    Some(code.replace(2, left..=end, format!("({})", code.text(left..=end))))
}

/// Swaps the operand at `start` with the next operand, if their order matters: `a, b` becomes
/// `b, a`, and `a - b` becomes `b - a`.
fn swap_operands(code: &Code, start: usize) -> Option<Change> {
    let left_end = code.operand_end(start)?;
    let is_member = is_among(". ->", code.previous_word(start));
    if is_member || code.is_declaration(start) || code.word(start) == "(" {
        return None;
    }
    let operator = code.next_word(left_end);
    let right_start = left_end + 2;
    if !is_among(", - / % : = >>", operator) || (operator == "=" && !code.is_variable(right_start))
    {
        return None;
    }
    let right_end = code.operand_end(right_start)?;
    let left = code.text(start..=left_end);
    let right = code.text(right_start..=right_end);
    if left == right {
        return None;
    }
    let between = &code.source[code.offset(start) + left.len()..code.offset(right_start)];
    Some(code.replace(3, start..=right_end, [right, between, left].concat()))
}

/// Returns up to two changes that remove the `&&` or `||` at `operator`: one also removes the
/// clause after it, and the other the clause before it.
fn drop_clause(code: &Code, operator: usize) -> Vec<Change> {
    let mut changes = Vec::new();
    if !is_among(LOGICAL_OPERATORS, code.word(operator)) {
        return changes;
    }
    let is_boundary = |&index: &usize| is_clause_boundary(code, operator, index);
    if let Some(boundary) = (operator + 1..code.len()).find(is_boundary) {
        changes.push(code.replace(3, operator..=boundary - 1, ""));
    }
    if let Some(boundary) = (0..operator).rfind(is_boundary) {
        changes.push(code.replace(3, boundary + 1..=operator, ""));
    }
    changes
}

/// Whether the token at `index` delimits the clauses next to `operator`. That token is either the
/// bracket around them, or a separator at the same depth of brackets.
fn is_clause_boundary(code: &Code, operator: usize, index: usize) -> bool {
    let bracket = code.enclosing_bracket(operator);
    if bracket == Some(index) {
        return true;
    }
    let word = code.word(index);
    code.enclosing_bracket(index) == bracket
        && (is_among(LOGICAL_OPERATORS, word)
            || is_among("; : ? ) = if elif while then do return", word))
}

/// Returns changes that add a clause such as `&& n > 0` to the condition of the `if` or `while` at
/// `keyword`.
fn add_clause(code: &Code, keyword: usize, scopes: &Scopes) -> Vec<Change> {
    let mut changes = Vec::new();
    if !is_among("if elif while", code.word(keyword)) || code.syntax == Syntax::Pascal {
        return changes;
    }
    let Some(header_end) = (keyword + 2..code.len()).find(|&index| ends_header(code, index)) else {
        return changes;
    };
    // A value that the condition already mentions is the likeliest to need another check, so
    // compare it with 0, 1 and 2. Other variables in scope are compared only with 0.
    let named_values = (keyword + 1..header_end)
        .filter(|&start| code.is_variable(start))
        .filter_map(|start| Some(code.text(start..=code.operand_end(start)?)));
    for value in named_values.take(MAX_NAMED_VALUES) {
        for number in 0..=2 {
            let rank = 3 + number;
            changes.extend(add_comparison(code, header_end, value, number, rank));
        }
    }
    for name in scopes.scalars() {
        let rank = 5;
        changes.extend(add_comparison(code, header_end, name, 0, rank));
    }
    changes
}

/// Returns three changes that append a comparison of `value` with `number` to a condition.
/// `header_end` is the index of the `)` or `:` that ends the condition.
fn add_comparison(
    code: &Code,
    header_end: usize,
    value: &str,
    number: u8,
    rank: Rank,
) -> [Change; 3] {
    let and = if code.syntax == Syntax::C { "&&" } else { "and" };
    let or = if code.syntax == Syntax::C { "||" } else { "or" };
    let last_token = code.word(header_end);
    let endings = [
        format!(" {and} {value} > {number}{last_token}"),
        format!(" {or} {value} == {number}{last_token}"),
        format!(" {and} {value} == {number}{last_token}"),
    ];
    endings.map(|ending| code.replace_token(rank, header_end, ending))
}
