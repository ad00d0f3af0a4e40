//! Proposes smaller versions of any input, without knowing the problem. The judge tries them in
//! order to find a small input on which a program still fails.
//!
//! An input is treated as lines of words. A *count* is an earlier number that may say how many
//! lines, words or letters follow. We cannot know which number that is, so each removal is proposed
//! once for each possible count, with that count lowered to match. Most edits break some rule of
//! the statement. The problem's validator discards those before any program runs.

mod edit;

use std::iter;
use std::ops::Range;
use std::rc::Rc;

use self::edit::{TextEdit, WordIndex, WordLines, header_length, number};
use crate::inputs::line;

/// Edited copies of an input, each of which is built only when it is asked for.
pub type Edits = Box<dyn Iterator<Item = String>>;

/// Only this many words from the start may be counts.
const HEADER_WORDS: usize = 8;
/// Edits of a whole line, such as sorting it, are tried on only this many lines.
const MAX_REWORKED_LINES: usize = 8;
/// The number of words that a person will still read in full. Longer lines are not reordered.
const SHORT_LINE: usize = 64;
/// For a long input, this many removals are tried before the edits that only lower values.
const EARLY_REMOVALS: usize = 64;
/// Every number up to 7 divides this one.
const LCM_UP_TO_7: usize = 420;

/// Returns edited copies of any `input`, with the largest changes first. Some copies may be invalid
/// or no smaller.
pub fn general(input: &str) -> Edits {
    let words = |line: &str| line.split(' ').map(String::from).collect();
    let lines: Rc<WordLines> = Rc::new(input.lines().map(words).collect());
    // Each run on a long input is slow, so the input has to get shorter before anything else.
    let is_long = word_indices(&lines).count() > SHORT_LINE;
    let early_removals = removals(&lines).take(if is_long { EARLY_REMOVALS } else { 0 });
    let edits = closest_pairs(&lines)
        .into_iter()
        .chain(early_removals)
        .chain(edits_of_all_values(&lines))
        .chain(removals(&lines))
        .chain(reorderings(&lines))
        .chain(edits_of_single_values(lines.clone()));
    lazily(edits, move |edit| {
        Some(edit.apply((*lines).clone()).iter().map(|words| line(words)).collect())
    })
}

/// Maps `edits` through `apply`, but only for the edits that the caller takes, so that skipping
/// many is cheap. Where `apply` returns `None`, the iterator yields an empty string.
pub(crate) fn lazily<E>(
    edits: impl Iterator<Item = E> + 'static,
    apply: impl Fn(E) -> Option<String> + 'static,
) -> Edits {
    Box::new(LazyEdits { edits, apply })
}

/// Like `Iterator::map`, except that `nth` does not apply the edits that it skips.
struct LazyEdits<I, F> {
    edits: I,
    apply: F,
}

impl<I: Iterator, F: Fn(I::Item) -> Option<String>> Iterator for LazyEdits<I, F> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<String> {
        let edit = self.edits.nth(skipped)?;
        Some((self.apply)(edit).unwrap_or_default())
    }
}

/// `start`, its half, and so on down to 1.
pub(crate) fn halvings(start: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(start), |n| Some(n / 2)).take_while(|&n| n > 0)
}

/// The amounts, up to `max`, by which to lower a value or a length, largest first. A failure often
/// depends on a remainder, so the large amounts preserve the remainders modulo 2 to 7.
fn decrements(max: usize) -> impl Iterator<Item = usize> {
    let large = halvings(max / LCM_UP_TO_7).map(|n| LCM_UP_TO_7 * n);
    let small = [210, 84, 42, 21, 12, 7, 6, 4, 3, 2, 1].into_iter().filter(move |&n| n <= max);
    large.chain(small)
}

/// Splits `0..length` into consecutive ranges of `size`, and drops a shorter remainder.
fn chunks(length: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..=length - size).step_by(size).map(move |start| start..start + size)
}

/// The ranges to try removing from `0..length`, longest first. No range covers everything.
fn removable_ranges(length: usize) -> impl Iterator<Item = Range<usize>> {
    decrements(length.saturating_sub(1)).flat_map(move |size| chunks(length, size))
}

fn word_indices(lines: &[Vec<String>]) -> impl Iterator<Item = WordIndex> {
    let rows = lines.iter().enumerate();
    rows.flat_map(|(line, words)| (0..words.len()).map(move |word| WordIndex { line, word }))
}

/// The places of the numbers above `line` that may be counts, because `could_count` accepts their
/// values. The list always ends with `None`, for the case that no number is the count.
fn possible_counts(
    lines: &WordLines,
    line: usize,
    could_count: impl Fn(i128) -> bool,
) -> Vec<Option<WordIndex>> {
    let mut places: Vec<WordIndex> = word_indices(&lines[..line]).take(HEADER_WORDS).collect();
    // A list below the header may have its count just above it.
    if line > HEADER_WORDS {
        places.push(WordIndex { line: line - 1, word: 0 });
    }
    places.retain(|place| number(&lines[place.line][place.word]).is_some_and(&could_count));
    places.into_iter().map(Some).chain([None]).collect()
}

/// Edits that replace a list by two close values. Many bugs choose wrongly between two close
/// values, and those may be far apart in the list, where removing ranges is slow to isolate them.
fn closest_pairs(lines: &WordLines) -> Vec<TextEdit> {
    let mut edits = Vec::new();
    for (line, words) in lines.iter().enumerate().take(MAX_REWORKED_LINES) {
        if words.len() <= 3 {
            continue;
        }
        let mut values: Vec<i128> = words.iter().filter_map(|word| number(word)).collect();
        values.sort_unstable();
        values.dedup();
        let mut pairs: Vec<_> = values.windows(2).take(3).map(|pair| (pair[0], pair[1])).collect();
        if let Some(&max) = values.last() {
            pairs.extend([(max - 1, max), (max - 2, max - 1)]);
        }
        let count = possible_counts(lines, line, |count| count == words.len() as i128)[0];
        for (lower, higher) in pairs {
            edits.push(TextEdit::KeepPair { line, pair: [higher, lower], count });
            edits.push(TextEdit::KeepPair { line, pair: [lower, higher], count });
        }
    }
    edits
}

/// Edits that lower many numbers at once: those of one list, or all below the first line.
fn edits_of_all_values(lines: &WordLines) -> Vec<TextEdit> {
    let words = lines[header_length(lines)..].iter().flatten();
    let magnitudes: Vec<i128> = words.filter_map(|word| number(word)).map(i128::abs).collect();
    let (Some(&min), Some(&max)) = (magnitudes.iter().min(), magnitudes.iter().max()) else {
        return Vec::new();
    };
    let lists = (0..lines.len()).filter(|&line| lines[line].len() > 2).take(MAX_REWORKED_LINES);
    let mut edits: Vec<TextEdit> = lists.map(|line| TextEdit::Compress { line }).collect();
    edits.extend(decrements(max as usize).map(|amount| TextEdit::LowerAll(amount as i128)));
    edits.extend([TextEdit::CapAll(min + 1), TextEdit::CapAll(min + 2)]);
    edits
}

/// Removals of lines, then of words, and then of letters.
fn removals(lines: &Rc<WordLines>) -> impl Iterator<Item = TextEdit> + use<> {
    line_removals(lines.clone())
        .chain(word_removals(lines.clone()))
        .chain(letter_removals(lines.clone()))
}

fn line_removals(lines: Rc<WordLines>) -> impl Iterator<Item = TextEdit> {
    // The first line always stays.
    let ranges = removable_ranges(lines.len().saturating_sub(1));
    ranges.map(|range| range.start + 1..range.end + 1).flat_map(move |range| {
        let plausible = range.len() as i128..=lines.len() as i128;
        let counts = possible_counts(&lines, range.start, |count| plausible.contains(&count));
        counts.into_iter().map(move |count| TextEdit::RemoveLines { range: range.clone(), count })
    })
}

fn word_removals(lines: Rc<WordLines>) -> impl Iterator<Item = TextEdit> {
    (0..lines.len()).flat_map(move |line| {
        let length = lines[line].len();
        let counts = possible_counts(&lines, line, |count| count == length as i128);
        ranges_with_counts(length, counts).map(move |(range, count)| TextEdit::RemoveWords {
            line,
            range,
            count,
        })
    })
}

fn letter_removals(lines: Rc<WordLines>) -> impl Iterator<Item = TextEdit> {
    let words: Vec<WordIndex> = word_indices(&lines).collect();
    words.into_iter().flat_map(move |word| {
        let text = &lines[word.line][word.word];
        let length = text.chars().count();
        let counts = possible_counts(&lines, word.line, |count| count == length as i128);
        // Other edits lower a number's value. Its digits are removed only if a count equals its
        // length, which suggests a string of digits.
        let is_plain_number = number(text).is_some() && counts == [None];
        ranges_with_counts(if is_plain_number { 0 } else { length }, counts)
            .map(move |(range, count)| TextEdit::RemoveLetters { word, range, count })
    })
}

/// Pairs each of the [`removable_ranges`] of `length` with each of `counts`.
fn ranges_with_counts(
    length: usize,
    counts: Vec<Option<WordIndex>>,
) -> impl Iterator<Item = (Range<usize>, Option<WordIndex>)> {
    removable_ranges(length)
        .flat_map(move |range| counts.clone().into_iter().map(move |count| (range.clone(), count)))
}

/// Edits that sort part of a short line or swap two of its words, to make it easier to read.
fn reorderings(lines: &WordLines) -> Vec<TextEdit> {
    let mut edits = Vec::new();
    for (line, words) in lines.iter().enumerate().take(MAX_REWORKED_LINES) {
        let length = words.len();
        if length > SHORT_LINE {
            continue;
        }
        for size in halvings(length).take_while(|&size| size > 2) {
            edits.extend(chunks(length, size).map(|range| TextEdit::Sort { line, range }));
        }
        for first in 0..length {
            edits.extend((first + 1..length).map(|second| TextEdit::Swap { line, first, second }));
        }
    }
    edits
}

/// Edits that lower one number: to 0, to 1, and then by ever smaller amounts.
fn edits_of_single_values(lines: Rc<WordLines>) -> impl Iterator<Item = TextEdit> {
    let words: Vec<WordIndex> = word_indices(&lines).collect();
    words.into_iter().flat_map(move |word| {
        let magnitude = number(&lines[word.line][word.word]).map_or(0, i128::abs) as usize;
        let decrements =
            [magnitude, magnitude.saturating_sub(1)].into_iter().chain(decrements(magnitude));
        let decrements = decrements.filter(|&amount| amount > 0);
        decrements.map(move |amount| TextEdit::Lower { word, amount: amount as i128 })
    })
}

#[test]
fn the_expected_smaller_input_is_offered() {
    for (input, smaller) in [
        ("3\n5 6 7\n", "2\n5 7\n"),
        ("3\n5 6 7\n1 2 3\n", "2\n5 6\n1 2\n"),
        ("4 3\n1 2\n2 3\n3 4\n", "4 2\n1 2\n3 4\n"),
        ("2 3\n.#.\n##.\n", "2 2\n..\n#.\n"),
        ("5\n90 21 50 70 20\n", "2\n21 20\n"),
        ("4\n90 90 90 90\n", "2\n90 89\n"),
        ("слово\n", "сово\n"),
        ("2\n-90 5\n", "2\n-1 5\n"),
        ("70 30 50\n", "3 1 2\n"),
    ] {
        assert!(general(input).any(|edit| edit == smaller), "{input:?}");
    }
}

#[test]
fn an_empty_input_has_no_edits() {
    assert_eq!(general("").count(), 0);
}
