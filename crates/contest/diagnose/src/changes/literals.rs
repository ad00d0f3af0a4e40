//! Proposes changes (small edits that may fix a program) that replace a number or a string literal.
//!
//! Every `index` is a token index. Each change has a *rank*, the small number that is paired with
//! its replacement: changes with a lower rank are tried sooner.

use contest_run::tokens::{Syntax, is_among};

use super::change::{Change, RankedText};
use super::code::Code;

/// Pairs of `printf` conversions: the conversion as written, and the one that may have been meant.
const FORMAT_SWAPS: [(&str, &str); 7] = [
    ("%d", "%lld"),
    ("%d", "%02d"),
    ("%2d", "%02d"),
    ("%f", "%.10f"),
    ("%lf", "%.10f"),
    ("%g", "%.10f"),
    ("%I64d", "%lld"),
];
/// Caps the change that makes an array a thousand times larger.
const MAX_ARRAY_SIZE: i128 = 10_000_000;

/// The two words at the first place where the program's output differs from the answer. A word is
/// empty if it is unknown.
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
        // A large constant may be an "infinity" that is too small.
        (_, 1000..) => replacements.push((0, infinity.into())),
        // A running maximum or minimum is often initialised to 0 where it needs an infinity.
        ("=" | ":=", 0) => replacements.extend([(2, format!("-{infinity}")), (2, infinity.into())]),
        // A running maximum is often initialised to -1. The minus sign stays in the source.
        ("-", 1) => replacements.push((3, infinity.into())),
        // A string's element is often compared with 0 where '0' is meant, as in `s[i] == 0`.
        ("==" | "!=", 0) if code.word_near(index, -2) == "]" => {
            replacements.push((2, "'0'".into()))
        }
        _ => {}
    }
    replacements
}

/// Returns the numbers that may have been meant in place of `value`: one more, one less, multiples,
/// a tenth, or zero. `follows_sign` says whether a `+` or `-` precedes `value` in the source.
fn related_values(value: i128, follows_sign: bool) -> Vec<RankedText> {
    let mut values = vec![(1, value + 1), (1, value - 1)];
    if value >= 5 {
        values.extend([(2, 10 * value), (3, 100 * value), (3, 2 * value), (4, value / 10)]);
    } else if value >= 2 {
        values.push((3, 0));
    }
    // Avoid two signs in a row: `--` is a different operator in C.
    if follows_sign {
        values.retain(|&(_, value)| value >= 0);
    }
    values.into_iter().map(|(rank, value)| (rank, value.to_string())).collect()
}

/// Returns replacements for the string `literal`, which includes its quotes. Some results may equal
/// `literal`, and the caller drops those.
fn string_replacements(literal: &str, mismatch: WordMismatch) -> Vec<RankedText> {
    let WordMismatch { printed, expected } = mismatch;
    let mut replacements = Vec::new();
    for (written, meant) in FORMAT_SWAPS {
        replacements.push((1, literal.replace(written, meant)));
    }
    if let Some(text) = with_width_of(expected, literal) {
        replacements.push((2, text));
    }
    if let Some(without_end_quote) = literal.strip_suffix('"') {
        // The string may hold a prompt that the answer lacks, as in "n = " or "Answer: %d".
        let prompt_end = without_end_quote.find('%').unwrap_or(without_end_quote.len());
        replacements.push((3, format!("\"{}", &literal[prompt_end..])));
        // The string may lack a final newline.
        if !without_end_quote.ends_with("\\n") {
            replacements.push((3, format!("{without_end_quote}\\n\"")));
        }
    }
    // Correct or delete the wrong word in the literal, but only if the expected word is text or a
    // small number. Pasting in a large number would only hard-code the answer to one test.
    let is_word = expected.starts_with(char::is_alphabetic);
    let is_small_number = expected.parse().is_ok_and(|number: i8| number < 10);
    if !printed.is_empty() && (is_word || is_small_number) {
        replacements.push((0, literal.replacen(printed, expected, 1)));
        replacements.push((0, literal.replacen(printed, "", 1)));
    }
    replacements
}

/// Returns `format` with its first `%` conversion changed to print as many digits as `expected`
/// has. `%f` becomes `%.2f` for `1.50`, and `%d` becomes `%03d` for `007`.
fn with_width_of(expected: &str, format: &str) -> Option<String> {
    let (before, conversion) = format.split_once('%')?;
    let after_width = conversion.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let width = match expected.split_once('.') {
        Some((_, decimals)) => format!(".{}", decimals.len()),
        None => format!("0{}", expected.len()),
    };
    Some(format!("{before}%{width}{after_width}"))
}
