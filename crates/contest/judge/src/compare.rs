//! Compares a program's output with the jury's answer, word by word. Both are streamed, so they
//! need not fit in memory unless the order of words is ignored.
//!
//! Throughout, `found` comes from the output and `expected` comes from the answer.

use std::io::{self, Read};

use contest_problem::{Comparison, Spacing};
use serde::{Deserialize, Serialize};

use crate::word_reader::{SpacedWord, Whitespace, WordReader};

pub const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A report normally shows the text around the start of the differing word. If the two words share
/// a prefix longer than this, it shows the text around the first differing byte.
const MAX_SHOWN_PREFIX: usize = 16;
/// Added to the allowed error, as testlib does, so that floating-point rounding cannot reject a
/// number that is off by exactly the allowed error.
const TESTLIB_SLACK: f64 = 1e-15;

/// The first place where an output differs from the answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// The number of the output's line, from 1.
    pub line: u64,
    /// The answer's text around that place, or `None` if the answer has ended.
    pub expected: Option<String>,
    /// The output's text around that place, or `None` if the output has ended.
    pub found: Option<String>,
    /// The two words that differ, as `[expected, found]`.
    #[serde(skip)]
    pub words: [Vec<u8>; 2],
}

/// Where in a text some white space stands.
#[derive(Clone, Copy, PartialEq)]
enum SpacePosition {
    BeforeFirstWord,
    BetweenWords,
    AtEnd,
}

/// Whether two texts are equal but for their white space.
pub fn same_words(output: &[u8], answer: &[u8]) -> bool {
    words(output).eq(words(answer))
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

pub fn has_tolerance(comparison: &Comparison) -> bool {
    comparison.absolute_error.is_some() || comparison.relative_error.is_some()
}

/// Finds where `output` first differs from `answer` under the rules of `comparison`. Returns `None`
/// if the output is right.
pub fn first_difference(
    output: &mut dyn Read,
    answer: &mut dyn Read,
    comparison: &Comparison,
) -> io::Result<Option<Difference>> {
    if comparison.any_order {
        let output = sorted(output, comparison.spacing)?;
        let answer = sorted(answer, comparison.spacing)?;
        let in_order = Comparison { any_order: false, ..*comparison };
        return first_difference(&mut &output[..], &mut &answer[..], &in_order);
    }
    // Only the answer's first word counts here. The rest of the answer file is a comment.
    if comparison.reads_one_word {
        let mut text = Vec::new();
        answer.read_to_end(&mut text)?;
        let mut first_word = words(&text).next().unwrap_or_default();
        return compare_streams(output, &mut first_word, comparison);
    }
    compare_streams(output, answer, comparison)
}

fn compare_streams(
    output: &mut dyn Read,
    answer: &mut dyn Read,
    comparison: &Comparison,
) -> io::Result<Option<Difference>> {
    let mut output = WordReader::new(output);
    let mut answer = WordReader::new(answer);
    if comparison.is_testlib_standard && output.peek()?.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        output.skip(BYTE_ORDER_MARK.len());
    }
    let mut position = SpacePosition::BeforeFirstWord;
    loop {
        // Fast path: skip the words that are byte-for-byte equal.
        let equal_bytes = equal_words_length(output.peek()?, answer.peek()?);
        output.skip(equal_bytes);
        answer.skip(equal_bytes);
        let found = output.next_word()?;
        let expected = answer.next_word()?;
        // An empty word means that the text has ended.
        if found.range.is_empty() && expected.range.is_empty() {
            position = SpacePosition::AtEnd;
        } else if equal_bytes > 0 {
            position = SpacePosition::BetweenWords;
        }
        let is_match = spaces_match(&expected.space, &found.space, comparison.spacing, position)
            && words_match(answer.bytes_of(&expected), output.bytes_of(&found), comparison);
        if !is_match {
            return Ok(Some(describe_difference(&answer, &expected, &output, &found)));
        }
        if position == SpacePosition::AtEnd {
            return Ok(None);
        }
        position = SpacePosition::BetweenWords;
    }
}

fn describe_difference(
    answer: &WordReader,
    expected: &SpacedWord,
    output: &WordReader,
    found: &SpacedWord,
) -> Difference {
    let expected_bytes = answer.bytes_of(expected);
    let found_bytes = output.bytes_of(found);
    let prefix = common_prefix_length(expected_bytes, found_bytes);
    let offset = if prefix > MAX_SHOWN_PREFIX { prefix } else { 0 };
    let text_around = |reader: &WordReader, word: &SpacedWord| {
        if word.range.is_empty() {
            None
        } else {
            Some(reader.text_around(word.range.start + offset))
        }
    };
    Difference {
        line: output.line_at(found.range.start + offset),
        expected: text_around(answer, expected),
        found: text_around(output, found),
        words: [expected_bytes.into(), found_bytes.into()],
    }
}

fn common_prefix_length(left: &[u8], right: &[u8]) -> usize {
    // Comparing whole slices is much faster than the loop, and they are usually equal.
    if left == right {
        return left.len();
    }
    left.iter().zip(right).take_while(|(left, right)| left == right).count()
}

/// The length in bytes of the common prefix, cut back to the end of its last whole word. Equal
/// bytes match under any comparison, so the caller can skip them at the speed of `memcmp`. The cut
/// ensures that the caller then reads the next white space and word in full.
fn equal_words_length(left: &[u8], right: &[u8]) -> usize {
    let prefix = &left[..common_prefix_length(left, right)];
    let last_space = prefix.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
    prefix[..last_space].trim_ascii_end().len()
}

/// Whether two runs of white space are equivalent under `spacing`.
fn spaces_match(
    expected: &Whitespace,
    found: &Whitespace,
    spacing: Spacing,
    position: SpacePosition,
) -> bool {
    if position == SpacePosition::AtEnd {
        return match spacing {
            Spacing::Exact => found == expected,
            Spacing::ExactLines => found.trailing_spaces == expected.trailing_spaces,
            _ => true,
        };
    }
    let is_start = position == SpacePosition::BeforeFirstWord;
    // `WordReader` splits a very long word into pieces with no white space between them. Such
    // pieces must not match separate words.
    let splits_words_alike = is_start || found.exists == expected.exists;
    match spacing {
        Spacing::Free => splits_words_alike,
        Spacing::FilledLines => {
            splits_words_alike && (is_start || (found.line_ends > 0) == (expected.line_ends > 0))
        }
        Spacing::Lines => splits_words_alike && found.line_ends == expected.line_ends,
        Spacing::TrimmedLines => {
            found.line_ends == expected.line_ends && found.indent_hash == expected.indent_hash
        }
        Spacing::ExactLines | Spacing::Exact => found == expected,
    }
}

pub fn words_match(expected: &[u8], found: &[u8], comparison: &Comparison) -> bool {
    expected == found
        || (comparison.ignores_case && equal_but_for_case(expected, found, comparison))
        || (has_tolerance(comparison) && numbers_are_close(expected, found, comparison))
}

fn equal_but_for_case(expected: &[u8], found: &[u8], comparison: &Comparison) -> bool {
    if expected.eq_ignore_ascii_case(found) {
        return true;
    }
    // Kattis ignores the case of Latin letters alone.
    if comparison.is_like_kattis {
        return false;
    }
    match (str::from_utf8(expected), str::from_utf8(found)) {
        (Ok(expected), Ok(found)) => expected.to_lowercase() == found.to_lowercase(),
        _ => false,
    }
}

fn numbers_are_close(expected: &[u8], found: &[u8], comparison: &Comparison) -> bool {
    let Some(expected) = finite_number(expected) else { return false };
    let Some(found) = finite_number(found) else { return false };
    let slack = if comparison.is_like_kattis { 0.0 } else { TESTLIB_SLACK };
    let is_within = |allowed: f64| (expected - found).abs() <= allowed + slack;
    comparison.absolute_error.is_some_and(is_within)
        || comparison.relative_error.is_some_and(|error| is_within(error * expected.abs()))
}

fn finite_number(word: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(word).ok()?.parse().ok()?;
    if number.is_finite() { Some(number) } else { None }
}

/// Reads all of `source`, and returns its words sorted, one on each line. Unless `spacing` is
/// `Free`, whole lines are sorted instead.
fn sorted(source: &mut dyn Read, spacing: Spacing) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    source.read_to_end(&mut text)?;
    let mut items: Vec<&[u8]> = if spacing == Spacing::Free {
        words(&text).collect()
    } else {
        let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        lines.filter(|line| !line.is_empty()).collect()
    };
    items.sort_unstable_by(|left, right| words(left).cmp(words(right)));
    Ok(items.join(&b'\n'))
}

#[cfg(test)]
mod tests {
    use contest_problem::Rng;
    use contest_problem::rand::seq::IndexedRandom;
    use contest_problem::rand::{RngExt, SeedableRng};

    use super::*;

    fn difference(output: &str, answer: &str, comparison: Comparison) -> Option<Difference> {
        first_difference(&mut output.as_bytes(), &mut answer.as_bytes(), &comparison).unwrap()
    }

    fn words_by_line(text: &str) -> Vec<Vec<&str>> {
        text.trim_end().lines().map(|line| line.split_whitespace().collect()).collect()
    }

    fn words_by_filled_line(text: &str) -> Vec<Vec<&str>> {
        words_by_line(text).into_iter().filter(|line| !line.is_empty()).collect()
    }

    fn trimmed_lines(text: &str) -> Vec<&str> {
        text.trim_end().lines().map(str::trim_end).collect()
    }

    fn without_final_empty_lines(text: &str) -> &str {
        let last_word_end = text.trim_end().len();
        match text[last_word_end..].find('\n') {
            Some(trailing_spaces) => &text[..last_word_end + trailing_spaces],
            None => text,
        }
    }

    /// A simple reference implementation of each `Spacing`, which holds both texts in memory.
    fn is_same(output: &str, answer: &str, spacing: Spacing) -> bool {
        match spacing {
            Spacing::Free => output.split_whitespace().eq(answer.split_whitespace()),
            Spacing::FilledLines => words_by_filled_line(output) == words_by_filled_line(answer),
            Spacing::Lines => words_by_line(output) == words_by_line(answer),
            Spacing::TrimmedLines => trimmed_lines(output) == trimmed_lines(answer),
            Spacing::ExactLines => {
                without_final_empty_lines(output) == without_final_empty_lines(answer)
            }
            Spacing::Exact => output == answer,
        }
    }

    #[test]
    fn each_spacing_agrees_with_splitting_the_whole_texts() {
        use Spacing::*;
        let rng = &mut Rng::seed_from_u64(1);
        let long_word = "7".repeat(4096);
        let pieces = ["1", "2", " ", " ", "\n", "\n", &long_word];
        for _ in 0..4000 {
            let answer: Vec<&str> =
                (0..rng.random_range(1..50)).map(|_| *pieces.choose(rng).unwrap()).collect();
            let mut output = answer.clone();
            let changed = rng.random_range(0..answer.len());
            output[changed] = ["", " ", "\n", " \n", "1"].choose(rng).unwrap();
            let output = output.concat();
            let answer = answer.concat();
            for spacing in [Free, FilledLines, Lines, ExactLines, TrimmedLines, Exact] {
                let comparison = Comparison { spacing, ..Comparison::default() };
                let is_accepted = difference(&output, &answer, comparison).is_none();
                assert_eq!(is_accepted, is_same(&output, &answer, spacing), "{spacing:?}");
            }
        }
    }

    #[test]
    fn a_late_difference_has_its_line_and_its_text() {
        let answer: String = (1..=100_000).map(|n| format!("{n} x\n")).collect();
        let output = answer.replace("\n77777 x", "\n77777 y");
        let difference = difference(&output, &answer, Comparison::default()).unwrap();
        assert_eq!(difference.line, 77777);
        assert_eq!(difference.expected.unwrap(), "77777 x");
        assert_eq!(difference.found.unwrap(), "77777 y");
    }

    #[test]
    fn an_output_that_ends_early_has_no_text_at_the_difference() {
        assert_eq!(difference("1\n", "1\n2\n", Comparison::default()).unwrap().found, None);
    }

    #[test]
    fn each_leniency_applies_only_when_asked() {
        let plain = Comparison::default();
        for (output, answer, lenient) in [
            ("0.5000009 2000000.5", "0.5 2000000", plain.within(1e-6)),
            ("yes Да", "YES ДА", Comparison { ignores_case: true, ..plain }),
            ("2 1", "1\n2", Comparison { any_order: true, ..plain }),
            ("\u{feff}1", "1", Comparison { is_testlib_standard: true, ..plain }),
        ] {
            assert!(difference(output, answer, lenient).is_none(), "{output}");
            assert!(difference(output, answer, plain).is_some(), "{output}");
        }
    }

    #[test]
    fn a_tolerance_admits_only_finite_numbers_within_it() {
        let comparison = Comparison::default().within(1e-6);
        for output in ["0.500002", "nan", "inf", "0,5"] {
            assert!(difference(output, "0.5", comparison).is_some(), "{output}");
        }
    }
}
