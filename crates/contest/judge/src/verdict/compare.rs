//! How output is compared.

use contest_io::terminal::is_invisible;
use contest_problem::{Comparison, Test};

use crate::verdict::outcome::Note;

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

pub fn same_words(output: &[u8], answer: &[u8]) -> bool {
    words(output).eq(words(answer))
}

pub fn matches(output: &[u8], test: &Test) -> bool {
    fn lines(text: &[u8]) -> impl Iterator<Item = Vec<&[u8]>> {
        text.trim_ascii_end().split(|&byte| byte == b'\n').map(|line| words(line).collect())
    }
    match test.comparison {
        Comparison::Words => same_words(output, &test.answer),
        Comparison::WordsInAnyCase => {
            same_words(&output.to_ascii_lowercase(), &test.answer.to_ascii_lowercase())
        }
        Comparison::Lines => lines(output).eq(lines(&test.answer)),
    }
}

/// Why a wrong output may look right to its author.
pub fn near_miss(output: &[u8], answer: &[u8]) -> Option<Note> {
    let (output, answer) = (String::from_utf8_lossy(output), String::from_utf8_lossy(answer));
    // Bytes that are not UTF-8 have become U+FFFD.
    let is_seen = |&c: &char| c.is_ascii_whitespace() || !is_invisible(c) && c != '\u{fffd}';
    let visible: String = output.chars().filter(is_seen).collect();
    if same_words(visible.as_bytes(), answer.as_bytes()) {
        return Some(if output.contains('\u{feff}') {
            Note::ByteOrderMark
        } else {
            Note::Invisible
        });
    }
    let values = |text: &str| {
        text.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<f64>>>()
    };
    if let (Some(ours), Some(theirs), true) =
        (values(&answer), values(&visible), answer.contains('.'))
    {
        let is_close = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-3 * a.abs().max(1.0);
        return (ours.len() == theirs.len() && ours.iter().zip(&theirs).all(is_close))
            .then_some(Note::Rounding);
    }
    let prompt = visible.trim_end().strip_suffix(answer.trim())?;
    let is_prompt = prompt.contains(|c: char| c.is_alphabetic() || ":>?=".contains(c))
        && !prompt.ends_with(|c: char| c.is_ascii_digit() || "-.".contains(c));
    is_prompt.then_some(Note::Prompt)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_white_space_may_differ() {
        assert!(same_words(b" 16 \r\n\r\n", b"16\n"));
        for output in ["", "1 6", "016", "16 16", "\u{feff}16"] {
            assert!(!same_words(output.as_bytes(), b"16\n"), "{output:?}");
        }
    }

    #[test]
    fn near_misses_are_named_and_other_outputs_are_not() {
        let says = |output: &str, note| near_miss(output.as_bytes(), b"1\n") == Some(note);
        assert!(says("\u{feff}1\r\n", Note::ByteOrderMark));
        assert!(says("\u{fffd}\u{fffd}1\0\n\0", Note::Invisible));
        assert!(says("Введите k: 1\n", Note::Prompt) && says("answer=1", Note::Prompt));
        assert_eq!(near_miss(b"0.50", b"0.5"), Some(Note::Rounding));
        for output in ["", "2", "-1", "k: -1", "k: 21", "k: 0.1", "2 1"] {
            assert_eq!(near_miss(output.as_bytes(), b"1\n"), None, "{output:?}");
        }
    }
}
