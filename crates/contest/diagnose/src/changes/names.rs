//! Proposes changes (small edits that may fix a program) that replace a variable or a number with
//! another variable, or with an array element.
//!
//! A *container* is a variable that is indexed or has members, and a *scalar* is any other
//! variable.
//!
//! `index`, `start` and `end` are token indices. Each change has a *rank*, which is the first
//! argument of `code.replace` and `code.replace_token`: changes with a lower rank are tried sooner.

use contest_run::tokens::is_among;

use super::change::{Change, Rank};
use super::code::Code;
use super::scopes::Scopes;

/// Space-separated pairs of names that people often mix up.
const CONFUSABLE_NAMES: [&str; 11] =
    ["i j", "j k", "n m", "n k", "l r", "x y", "a b", "u v", "p q", "left right", "first second"];
/// A variable that also appears within this many tokens is a likelier replacement.
const NEARBY_TOKENS: isize = 8;
/// A number may be replaced by an array element that appears within this many tokens before the
/// number.
const ELEMENT_LOOKBACK_TOKENS: usize = 40;
/// The right side of an assignment is tried as a subscript only if it has at most this many tokens.
const MAX_SUBSCRIPT_TOKENS: usize = 4;

/// Replacements for the variable or the number at `index`.
pub(super) fn changes(code: &Code, index: usize, scopes: &Scopes) -> Vec<Change> {
    let word = code.word(index);
    let mut changes = Vec::new();
    if word.parse::<u64>().is_ok() && scopes.may_hold_statements() && !code.is_array_size(index) {
        changes.extend(replace_number(code, index, scopes));
    }
    let is_variable_use = code.is_variable_use(index);
    for &variable in scopes.visible.iter().filter(|&&variable| variable != word) {
        if is_variable_use && scopes.is_container(word) == scopes.is_container(variable) {
            let rank = if are_confusable(word, variable) { 3 } else { 5 };
            changes.push(replace_with_variable(code, index, variable, rank));
        }
        if scopes.is_container(variable) && !scopes.is_container(word) {
            changes.extend(use_as_subscript(code, index, variable));
        }
    }
    changes
}

/// Returns changes that replace the number at `index` with each scalar in scope, and with each
/// array element that appears shortly before the number.
fn replace_number(code: &Code, index: usize, scopes: &Scopes) -> Vec<Change> {
    let mut changes = Vec::new();
    for variable in scopes.scalars() {
        changes.push(replace_with_variable(code, index, variable, 6));
    }
    for start in index.saturating_sub(ELEMENT_LOOKBACK_TOKENS)..index {
        if code.next_word(start) == "["
            && let Some(end) = code.operand_end(start)
            && end < index
            && !code.is_declaration(start)
        {
            changes.push(code.replace_token(4, index, code.text(start..=end)));
        }
    }
    changes
}

/// Returns a change that replaces the token at `index` with `variable`. The change gets `rank`, or
/// `rank - 1` if `variable` also appears nearby.
fn replace_with_variable(code: &Code, index: usize, variable: &str, rank: Rank) -> Change {
    let is_nearby = (-NEARBY_TOKENS..=NEARBY_TOKENS)
        .any(|distance| code.word_near(index, distance) == variable);
    let rank = if is_nearby { rank - 1 } else { rank };
    code.replace_token(rank, index, variable)
}

/// Turns the expression at `start` into a subscript of `array`, since people often store or compare
/// an index where they mean the element. `x = i` becomes `x = a[i]`, and `if (i < j)` becomes
/// `if (a[i] < a[j])`.
fn use_as_subscript(code: &Code, start: usize, array: &str) -> Option<Change> {
    let previous = code.previous_word(start);
    if is_among("= := +=", previous) && !code.is_in_brackets(start) {
        let end = (start..start + MAX_SUBSCRIPT_TOKENS)
            .find(|&index| is_among("; else end", code.next_word(index)))?;
        return Some(code.replace(4, start..=end, format!("{array}[{}]", code.text(start..=end))));
    }
    let operator = code.word(start + 1);
    if is_among("if (", previous) && is_among("< >", operator) && code.is_variable(start + 2) {
        let left = code.word(start);
        let right = code.word(start + 2);
        let comparison = format!("{array}[{left}] {operator} {array}[{right}]");
        return Some(code.replace(3, start..=start + 2, comparison));
    }
    None
}

/// Whether two names are easily mixed up: they are a pair in [`CONFUSABLE_NAMES`], or they are
/// longer than one character and differ in just one, like `max1` and `max2`.
fn are_confusable(first: &str, second: &str) -> bool {
    if CONFUSABLE_NAMES.iter().any(|pair| is_among(pair, first) && is_among(pair, second)) {
        return true;
    }
    let differences = first.chars().zip(second.chars()).filter(|(a, b)| a != b).count();
    first.len() == second.len() && first.len() > 1 && differences == 1
}
