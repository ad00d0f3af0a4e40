//! Detects near misses: wrong outputs that look right to their author, such as the right answer
//! after a prompt, in the wrong letter case or rounded too much. The result is a [`Note`] for the
//! report, and the verdict does not change.

use anyhow::Result;
use contest_files::encoding::starts_as_utf8;
use contest_problem::Comparison;
use contest_texts::is_invisible;

use crate::compare::{BYTE_ORDER_MARK, Difference, has_tolerance, same_words, words_match};
use crate::outcome::Note;

/// Numbers that are closer than this were probably meant to be the same.
const CLOSE_ERROR: f64 = 1e-3;
/// A larger error than this is never explained as printing too few digits.
const MAX_ROUNDING_ERROR: f64 = 0.1;
/// Rounding moves a number by at most half a unit of its last digit. The extra 0.001 allows for
/// floating-point error.
const HALF_A_UNIT: f64 = 0.501;

/// Returns a note if the output would pass under a slightly more lenient `comparison`, or if the
/// answer is not UTF-8 at the `difference`. `is_right_with` rechecks the whole output under the
/// comparison that it is given.
pub fn by_lenient_comparison(
    difference: &Difference,
    comparison: &Comparison,
    is_right_with: impl Fn(&Comparison) -> Result<bool>,
) -> Result<Option<Note>> {
    let [expected, found] = &difference.words;
    if !starts_as_utf8(expected) {
        return Ok(Some(Note::AnswerEncoding));
    }
    // The word that differs is compared first, which is much cheaper than the whole output.
    let passes = |lenient: Comparison| -> Result<bool> {
        Ok(words_match(expected, found, &lenient) && is_right_with(&lenient)?)
    };
    if has_tolerance(comparison)
        && let Some(unit) = rounding_unit(found, expected)
        && passes(comparison.within(unit.min(MAX_ROUNDING_ERROR)))?
    {
        return Ok(Some(Note::FewDigits));
    }
    if !comparison.ignores_case && passes(Comparison { ignores_case: true, ..*comparison })? {
        return Ok(Some(Note::LetterCase));
    }
    let has_fraction = expected.contains(&b'.') || found.contains(&b'.');
    if has_fraction && !has_tolerance(comparison) && passes(comparison.within(CLOSE_ERROR))? {
        return Ok(Some(Note::Rounding));
    }
    Ok(None)
}

/// If `found` is `expected` rounded, returns the place value of the last digit of `found`. For
/// example, returns 0.01 if `found` is `1.23` and `expected` is `1.2345`.
fn rounding_unit(found: &[u8], expected: &[u8]) -> Option<f64> {
    let found = str::from_utf8(found).ok()?;
    let expected = str::from_utf8(expected).ok()?;
    let (mantissa, exponent) = found.split_once(['e', 'E']).unwrap_or((found, "0"));
    let (_, decimals) = mantissa.split_once('.')?;
    let exponent: i32 = exponent.parse().ok()?;
    let unit = 10f64.powi(exponent.saturating_sub(decimals.len() as i32));
    let error = found.parse::<f64>().ok()? - expected.parse::<f64>().ok()?;
    if error.abs() <= HALF_A_UNIT * unit { Some(unit) } else { None }
}

/// Returns a note if `output` equals `answer` except for invisible characters, or for a prompt
/// before it.
pub fn by_stray_text(output: &str, answer: &str) -> Option<Note> {
    let visible: String = output.chars().filter(|&c| !is_stray(c)).collect();
    if visible != output && same_words(visible.as_bytes(), answer.as_bytes()) {
        let has_mark = output.contains(BYTE_ORDER_MARK);
        return Some(if has_mark { Note::ByteOrderMark } else { Note::Invisible });
    }
    if answer.trim().is_empty() {
        return None;
    }
    let prefix = visible.trim_end().strip_suffix(answer.trim())?;
    if is_prompt(prefix, answer) { Some(Note::Prompt) } else { None }
}

/// Whether `c` is an invisible character other than white space, or the replacement character that
/// stands for a byte of invalid UTF-8.
fn is_stray(c: char) -> bool {
    !c.is_ascii_whitespace() && (is_invisible(c) || c == char::REPLACEMENT_CHARACTER)
}

/// Whether `prefix`, which the output has before `answer`, is a prompt such as `n = `. It is not a
/// prompt if it merges with the answer into another number or word, as `-` and `1` do.
fn is_prompt(prefix: &str, answer: &str) -> bool {
    let has_label = prefix.contains(|c: char| c.is_alphabetic() || ":>?=".contains(c));
    let joins_number = prefix.ends_with(|c: char| c.is_ascii_digit() || "-.".contains(c));
    let joins_word =
        prefix.ends_with(char::is_alphabetic) && answer.starts_with(char::is_alphabetic);
    has_label && !joins_number && !joins_word
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_few_digits_are_told_from_a_wrong_number() {
        let is_rounded = |found: &str| rounding_unit(found.as_bytes(), b"1234.56789").is_some();
        assert!(["1234.57", "1234.6", "1.23e+03"].into_iter().all(is_rounded));
        assert!(!["1234.55", "1235", "1234.5600", "x.y"].into_iter().any(is_rounded));
    }

    #[test]
    fn invisible_characters_are_named() {
        assert_eq!(by_stray_text("\u{feff}1\r\n", "1\n"), Some(Note::ByteOrderMark));
        assert_eq!(by_stray_text("\u{fffd}\u{fffd}1\0\n\0", "1\n"), Some(Note::Invisible));
    }

    #[test]
    fn a_prompt_is_named() {
        assert_eq!(by_stray_text("Введите k: 1\n", "1\n"), Some(Note::Prompt));
        assert_eq!(by_stray_text("answer=1", "1\n"), Some(Note::Prompt));
    }

    #[test]
    fn a_wrong_value_is_not_taken_for_stray_text() {
        for output in ["", "2", "-1", "k: -1", "k: 21", "k: 0.1", "2 1"] {
            assert_eq!(by_stray_text(output, "1\n"), None, "{output:?}");
        }
        assert_eq!(by_stray_text("abc", "bc"), None);
    }
}
