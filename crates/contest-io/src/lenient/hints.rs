//! Guesses why a token is not a number, and gives advice for the error message. Where the advice
//! could be wrong, none is given.

use crate::lenient::token::{looks_like_digits, narrow, Token};
use crate::message::{quote, ENCODING};
use crate::types::Form;

const NO_EXPONENT: &str =
    "write every digit, with no exponent; a spreadsheet rounds unless the cell is text";

/// Returns advice if the token looks like a comment, a date or a title, and not like a value.
/// `is_first` says that it is the first token after any title, and `is_on_first_line` that it is on
/// that token's line.
pub(crate) fn not_data(token: &Token, is_first: bool, is_on_first_line: bool) -> Option<String> {
    // `narrow` maps full-width characters to ASCII.
    let text: String = token.text.chars().map(narrow).collect();
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    // The lengths of the groups of digits show whether the token is a date.
    let lengths: Vec<usize> = text
        .split(['.', '/', '-'])
        .map(|part| if is_digits(part) { part.len() } else { 0 })
        .collect();
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    // A token counts as words only if it is mostly letters, since `l0` is a mistyped number. U+FFFD
    // (an undecodable letter) and U+2116 (the numero sign) count as letters.
    let letters =
        text.chars().filter(|&c| c.is_alphabetic() || "\u{fffd}\u{2116}".contains(c)).count();
    let is_words = 2 * letters > text.chars().count()
        && !looks_like_digits(&text)
        && !text.contains(['=', ':'])
        && text.parse::<f64>().is_err();
    let hint = if ["#", "//", "/*"].iter().any(|mark| after_digits.starts_with(mark)) {
        "this looks like a comment; remove it"
    } else if matches!(lengths[..], [1..=2, 1..=2, 2 | 4] | [4, 1..=2, 1..=2]) {
        "this looks like a date; remove it"
    } else if is_first && (is_words || [".", ")"].contains(&after_digits)) {
        "a title line is skipped only if it holds no number"
    } else if is_on_first_line && is_words {
        "if this is part of a title, a date or a comment, remove it"
    } else {
        return None;
    };
    Some(hint.to_string())
}

/// Returns advice if the token is a badly written number. If a number and a comma directly precede
/// the token, as in `1,5E+10`, `whole` is that entire text.
pub(crate) fn not_a_number(token: &Token, form: Form, whole: Option<&str>) -> Option<String> {
    let text = token.text.chars().map(narrow).collect::<String>().to_lowercase();
    let has = |any: &str| text.contains(|c| any.contains(c));
    let digits_and = |more: &str| {
        has("0123456789") && text.chars().all(|c| c.is_ascii_digit() || more.contains(c))
    };
    let is_negative = text.starts_with(|c| "-\u{2212}\u{2013}".contains(c)) && has("0123456789");
    let has_exponent = form != Form::Fraction && digits_and(".e+-^") && has("e^");
    let hint = if let (Some(whole), true) = (whole, has_exponent) {
        return Some(format!("{} has an exponent: {NO_EXPONENT}", quote(whole)));
    } else if let Some(full) = written_out(&text) {
        return Some(format!("write it out in full: {full}"));
    } else if has("\u{fffd}") {
        ENCODING
    } else if is_negative && form == Form::Unsigned {
        "no value here is negative: write it without a sign"
    } else if form != Form::Fraction && digits_and("./") {
        "write a whole number, with no fraction and no thousands separator"
    } else if digits_and("'_\u{2019}") && text.ends_with(|c: char| c.is_ascii_digit()) {
        "write it without thousands separators"
    } else if has_exponent {
        NO_EXPONENT
    } else if text.chars().all(char::is_numeric) {
        "write it with the digits 0 to 9"
    } else if looks_like_digits(&token.text) {
        "a letter stands where a digit that looks like it should be"
    } else if has("=") || text.ends_with(':') {
        "give the values alone, without labels"
    } else {
        return None;
    };
    Some(hint.to_string())
}

/// Returns the value of a text with an exponent, such as `2e3` or `10^3`.
fn written_out(text: &str) -> Option<u64> {
    let (factor, power) = match text.strip_prefix("10^") {
        Some(power) => ("1", power),
        None => text.split_once('e')?,
    };
    10u64.checked_pow(power.parse().ok()?)?.checked_mul(factor.parse().ok()?)
}
