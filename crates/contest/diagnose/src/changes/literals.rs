//! Replaces a number or a string with another.

use contest_run::tokens::{Syntax, is_among};

use super::change::{Change, RankedText};
use super::code::Code;

/// Conversions of `printf`, each with the one that may have been meant.
const FORMAT_SWAPS: [(&str, &str); 7] = [
    ("%d", "%lld"),
    ("%d", "%02d"),
    ("%2d", "%02d"),
    ("%f", "%.10f"),
    ("%lf", "%.10f"),
    ("%g", "%.10f"),
    ("%I64d", "%lld"),
];
/// The boldest change to an array's size gives it no more elements than this.
const MAX_ARRAY_SIZE: i128 = 10_000_000;

/// The first place where a program's output differs from the answer. A word is empty if unknown.
#[derive(Clone, Copy, Default)]
pub(crate) struct WordMismatch<'a> {
    pub printed: &'a str,
    pub expected: &'a str,
}

/// Replacements for the token at `index`, if it is a number or a string.
pub(super) fn changes(code: &Code, index: usize, mismatch: WordMismatch) -> Vec<Change> {
    let literal = code.token_text(index);
    let mut replacements = if literal.starts_with(|c: char| c.is_ascii_digit()) {
        number_replacements(code, index)
    } else if literal.len() > 1 && literal.starts_with(['"', '\'']) {
        string_replacements(literal, mismatch)
    } else {
        Vec::new()
    };
    replacements.retain(|(_, text)| text != literal);
    replacements.into_iter().map(|(rank, text)| code.replace_token(rank, index, text)).collect()
}

fn number_replacements(code: &Code, index: usize) -> Vec<RankedText> {
    let number = code.word(index);
    if let Ok(value) = number.trim_end_matches(['l', 'L']).parse::<i64>() {
        integer_replacements(code, index, value.into())
    } else if number.contains(['e', 'E']) {
        // A float such as 1e9 usually stands for infinity, and may be too small for that.
        vec![(0, "1e18".into())]
    } else {
        Vec::new()
    }
}

fn integer_replacements(code: &Code, index: usize, value: i128) -> Vec<RankedText> {
    if code.is_array_size(index) {
        let much_larger = (1000 * value).min(MAX_ARRAY_SIZE);
        return vec![(2, (10 * value).to_string()), (3, much_larger.to_string())];
    }
    let previous = code.previous_word(index);
    let mut replacements = related_values(value, is_among("- +", previous));
    let infinity = if code.syntax == Syntax::Python { "(10**30)" } else { "1000000000000000000" };
    match (previous, value) {
        (_, 1000..) => replacements.push((0, infinity.into())),
        // A search for a maximum often starts from 0 or -1, and a search for a minimum from 0.
        ("=" | ":=", 0) => replacements.extend([(2, format!("-{infinity}")), (2, infinity.into())]),
        ("-", 1) => replacements.push((3, infinity.into())),
        // In `s[i] == 0`, the character '0' is often meant.
        ("==" | "!=", 0) if code.word_near(index, -2) == "]" => {
            replacements.push((2, "'0'".into()))
        }
        _ => {}
    }
    replacements
}

/// The neighbours of a value, and the value at other scales.
fn related_values(value: i128, follows_sign: bool) -> Vec<RankedText> {
    let mut values = vec![(1, value + 1), (1, value - 1)];
    if value >= 5 {
        values.extend([(2, 10 * value), (3, 100 * value), (3, 2 * value), (4, value / 10)]);
    } else if value >= 2 {
        values.push((3, 0));
    }
    // In Python and C, two minus signs in a row would be another operator or none.
    if follows_sign {
        values.retain(|&(_, value)| value >= 0);
    }
    values.into_iter().map(|(rank, value)| (rank, value.to_string())).collect()
}

/// Replacements for a string literal, which includes its quotes.
fn string_replacements(literal: &str, mismatch: WordMismatch) -> Vec<RankedText> {
    let WordMismatch { printed, expected } = mismatch;
    let mut replacements = Vec::new();
    for (written, meant) in FORMAT_SWAPS {
        replacements.push((1, literal.replace(written, meant)));
    }
    if let Some(text) = with_width_of(expected, literal) {
        replacements.push((2, text));
    }
    if let Some(unclosed) = literal.strip_suffix('"') {
        // The string may hold a prompt that the answer lacks, as in "n = " or "Answer: %d".
        let prompt_end = unclosed.find('%').unwrap_or(unclosed.len());
        replacements.push((3, format!("\"{}", &literal[prompt_end..])));
        if !unclosed.ends_with("\\n") {
            replacements.push((3, format!("{unclosed}\\n\"")));
        }
    }
    // A long number from the answer would only fit the program to one test.
    let is_word = expected.starts_with(char::is_alphabetic);
    let is_small_number = expected.parse().is_ok_and(|number: i8| number < 10);
    if !printed.is_empty() && (is_word || is_small_number) {
        replacements.push((0, literal.replacen(printed, expected, 1)));
        replacements.push((0, literal.replacen(printed, "", 1)));
    }
    replacements
}

/// A format string whose first conversion is changed to print as many digits as `expected` has.
fn with_width_of(expected: &str, format: &str) -> Option<String> {
    let (before, conversion) = format.split_once('%')?;
    let after_width = conversion.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let width = match expected.split_once('.') {
        Some((_, decimals)) => format!(".{}", decimals.len()),
        None => format!("0{}", expected.len()),
    };
    Some(format!("{before}%{width}{after_width}"))
}
