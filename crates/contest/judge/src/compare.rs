//! Compares an output with an answer, word by word, without holding either whole.

use std::io::{self, Read};

use contest_problem::{Comparison, Spacing};
use serde::{Deserialize, Serialize};

use crate::window::{Gap, Window};

/// The first place where an output differs from the answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// Of the output, from 1.
    pub line: u64,
    /// The text around that place. `None` if the text has ended there.
    pub expected: Option<String>,
    pub found: Option<String>,
    /// The answer's word there, and the output's.
    #[serde(skip)]
    pub words: [Vec<u8>; 2],
}

pub fn same_words(output: &[u8], answer: &[u8]) -> bool {
    words(output).eq(words(answer))
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

pub fn first_difference(
    output: &mut dyn Read,
    answer: &mut dyn Read,
    how: &Comparison,
) -> io::Result<Option<Difference>> {
    if how.any_order {
        let (output, answer) = (sorted(output, how)?, sorted(answer, how)?);
        let in_order = Comparison { any_order: false, ..*how };
        return first_difference(&mut &output[..], &mut &answer[..], &in_order);
    }
    if how.reads_one_word {
        let mut text = Vec::new();
        answer.read_to_end(&mut text)?;
        let mut first = words(&text).next().unwrap_or_default();
        return first_difference(output, &mut first, &Comparison { reads_one_word: false, ..*how });
    }
    let mut output = Window::new(output);
    let mut answer = Window::new(answer);
    let mut is_start = true;
    if how.is_testlib_standard && output.ahead()?.starts_with("\u{feff}".as_bytes()) {
        output.skip(3);
    }
    loop {
        let same = same_whole_words(output.ahead()?, answer.ahead()?);
        output.skip(same);
        answer.skip(same);
        is_start &= same == 0;
        let (found_gap, found) = output.next()?;
        let (gap, expected) = answer.next()?;
        let is_end = found.is_empty() && expected.is_empty();
        let words = [answer.word(&expected), output.word(&found)];
        if !gaps_match(&found_gap, &gap, how.spacing, is_start, is_end) || !words_match(words, how)
        {
            // Inside a long word, the place is that of the first byte that differs.
            let common = common_length(words[0], words[1]);
            let common = if common > 16 { common } else { 0 };
            let (line, output_text) = output.around(found.start + common);
            let (_, answer_text) = answer.around(expected.start + common);
            return Ok(Some(Difference {
                line,
                expected: (!expected.is_empty()).then_some(answer_text),
                found: (!found.is_empty()).then_some(output_text),
                words: words.map(Vec::from),
            }));
        } else if is_end {
            return Ok(None);
        }
        is_start = false;
    }
}

fn common_length(a: &[u8], b: &[u8]) -> usize {
    if a == b { a.len() } else { a.iter().zip(b).take_while(|(a, b)| a == b).count() }
}

/// Equal bytes match however we compare, so most of a right output is skipped at the speed of
/// `memcmp`. The skip stops at the end of a word, so that the next gap and word are seen whole.
fn same_whole_words(a: &[u8], b: &[u8]) -> usize {
    let common = &a[..common_length(a, b)];
    common[..common.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)].trim_ascii_end().len()
}

fn gaps_match(found: &Gap, expected: &Gap, spacing: Spacing, is_start: bool, is_end: bool) -> bool {
    match spacing {
        Spacing::Exact => found == expected,
        Spacing::ExactLines if is_end => found.before_line_end == expected.before_line_end,
        _ if is_end => true,
        Spacing::ExactLines => found == expected,
        Spacing::TrimmedLines => {
            (found.line_ends, found.indent) == (expected.line_ends, expected.indent)
        }
        // With no gap, this is the next piece of a long word.
        _ if !is_start && found.exists != expected.exists => false,
        Spacing::Free => true,
        Spacing::FilledLines => is_start || (found.line_ends > 0) == (expected.line_ends > 0),
        Spacing::Lines => found.line_ends == expected.line_ends,
    }
}

pub fn words_match([expected, found]: [&[u8]; 2], how: &Comparison) -> bool {
    let lower = |word| str::from_utf8(word).ok().map(str::to_lowercase);
    let number =
        |word| str::from_utf8(word).ok()?.parse::<f64>().ok().filter(|number| number.is_finite());
    let is_close = || {
        let expected = number(expected)?;
        let found = number(found)?;
        let allowed = [how.absolute_error, how.relative_error.map(|error| error * expected.abs())];
        // As in testlib, a difference of exactly the allowed error survives rounding.
        let slack = if how.is_like_kattis { 0.0 } else { 1e-15 };
        Some(allowed.into_iter().flatten().any(|error| (expected - found).abs() <= error + slack))
    };
    expected == found
        || how.ignores_case
            && (expected.eq_ignore_ascii_case(found)
                || !how.is_like_kattis
                    && lower(expected).is_some_and(|word| Some(word) == lower(found)))
        || how.absolute_error.or(how.relative_error).is_some() && is_close() == Some(true)
}

/// The words in order, or the lines if the spacing counts.
fn sorted(source: &mut dyn Read, how: &Comparison) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    source.read_to_end(&mut text)?;
    let splits =
        |&byte: &u8| byte == b'\n' || how.spacing == Spacing::Free && byte.is_ascii_whitespace();
    let mut parts: Vec<&[u8]> =
        text.split(splits).map(<[u8]>::trim_ascii).filter(|part| !part.is_empty()).collect();
    parts.sort_unstable_by(|a, b| words(a).cmp(words(b)));
    Ok(parts.join(&b'\n'))
}

#[cfg(test)]
mod tests {
    use contest_problem::Rng;
    use contest_problem::rand::seq::IndexedRandom;
    use contest_problem::rand::{RngExt, SeedableRng};

    use super::*;

    fn difference(output: &str, answer: &str, how: Comparison) -> Option<Difference> {
        first_difference(&mut output.as_bytes(), &mut answer.as_bytes(), &how).unwrap()
    }

    #[test]
    fn each_spacing_agrees_with_splitting_the_whole_texts() {
        fn lines(text: &str) -> Vec<Vec<&str>> {
            text.trim_end().lines().map(|line| line.split_whitespace().collect()).collect()
        }
        fn trimmed(text: &str) -> Vec<&str> {
            text.trim_end().lines().map(str::trim_end).collect()
        }
        fn exact(text: &str) -> &str {
            let end = text.trim_end().len();
            &text[..text[end..].find('\n').map_or(text.len(), |more| end + more)]
        }
        let rng = &mut Rng::seed_from_u64(1);
        let long = "7".repeat(4096);
        let pieces = ["1", "2", " ", " ", "\n", "\n", &long];
        for _ in 0..4000 {
            let answer: Vec<&str> =
                (0..rng.random_range(1..50)).map(|_| *pieces.choose(rng).unwrap()).collect();
            let mut output = answer.clone();
            let at = rng.random_range(0..answer.len());
            output[at] = ["", " ", "\n", " \n", "1"].choose(rng).unwrap();
            let output = output.concat();
            let answer = answer.concat();
            let filled =
                |text| lines(text).into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>();
            for (spacing, is_same) in [
                (Spacing::Free, output.split_whitespace().eq(answer.split_whitespace())),
                (Spacing::FilledLines, filled(&output) == filled(&answer)),
                (Spacing::Lines, lines(&output) == lines(&answer)),
                (Spacing::ExactLines, exact(&output) == exact(&answer)),
                (Spacing::TrimmedLines, trimmed(&output) == trimmed(&answer)),
                (Spacing::Exact, output == answer),
            ] {
                let found =
                    difference(&output, &answer, Comparison { spacing, ..Comparison::default() });
                assert_eq!(found.is_none(), is_same, "{spacing:?}");
            }
        }
    }

    #[test]
    fn a_late_difference_has_its_line_and_its_text() {
        let answer: String = (1..=100_000).map(|n| format!("{n} x\n")).collect();
        let output = answer.replace("\n77777 x", "\n77777 y");
        let Difference { line, expected, found, .. } =
            difference(&output, &answer, Comparison::default()).unwrap();
        assert_eq!((line, &*expected.unwrap(), &*found.unwrap()), (77777, "77777 x", "77777 y"));
        assert_eq!(difference("1\n", "1\n2\n", Comparison::default()).unwrap().found, None);
    }

    #[test]
    fn errors_letter_case_and_order_are_allowed_only_when_asked() {
        let plain = Comparison::default();
        for (output, answer, how) in [
            ("0.5000009 2000000.5", "0.5 2000000", plain.within(1e-6)),
            ("yes Да", "YES ДА", Comparison { ignores_case: true, ..plain }),
            ("2 1", "1\n2", Comparison { any_order: true, ..plain }),
            ("\u{feff}1", "1", Comparison { is_testlib_standard: true, ..plain }),
        ] {
            assert!(difference(output, answer, how).is_none(), "{output}");
            assert!(difference(output, answer, plain).is_some(), "{output}");
        }
        for output in ["0.500002", "nan", "inf", "0,5"] {
            assert!(difference(output, "0.5", plain.within(1e-6)).is_some(), "{output}");
        }
    }
}
