//! The edits that shrink an input whose format is unknown. The input is treated as lines of words.

use std::ops::Range;

/// The words of each line of an input.
pub type WordLines = Vec<Vec<String>>;

/// Where a word is. Both indices count from 0.
#[derive(Clone, Copy, PartialEq)]
pub struct WordIndex {
    pub line: usize,
    pub word: usize,
}

/// One change to an input. A `count` field is the place of the number that counts the removed
/// things, such as the `n` before a list. The edit lowers that number to match what is left.
pub enum TextEdit {
    /// Subtracts this amount from the absolute value of every number below the header, down to 1.
    LowerAll(i128),
    /// Caps the absolute value of every number below the header.
    CapAll(i128),
    /// Coordinate compression: each magnitude in the line becomes its rank, from 1.
    Compress {
        line: usize,
    },
    RemoveLines {
        range: Range<usize>,
        count: Option<WordIndex>,
    },
    /// Removes `range` from the words of `line`, and from the equally long lines that follow. Those
    /// lines may be parallel lists or the rows of a grid.
    RemoveWords {
        line: usize,
        range: Range<usize>,
        count: Option<WordIndex>,
    },
    /// Removes `range` from the letters of `word`, and from the equally long words below it. Those
    /// words may be the rows of a grid.
    RemoveLetters {
        word: WordIndex,
        range: Range<usize>,
        count: Option<WordIndex>,
    },
    /// The line becomes just these two numbers.
    KeepPair {
        line: usize,
        pair: [i128; 2],
        count: Option<WordIndex>,
    },
    Sort {
        line: usize,
        range: Range<usize>,
    },
    Swap {
        line: usize,
        first: usize,
        second: usize,
    },
    /// Subtracts `amount` from the absolute value of one number.
    Lower {
        word: WordIndex,
        amount: i128,
    },
}

impl TextEdit {
    pub fn apply(self, mut lines: WordLines) -> WordLines {
        match self {
            TextEdit::LowerAll(amount) => change_all(&mut lines, |old| (old - amount).max(1)),
            TextEdit::CapAll(cap) => change_all(&mut lines, |old| old.min(cap)),
            TextEdit::Compress { line } => compress(&mut lines[line]),
            TextEdit::RemoveLines { range, count } => {
                lower_count(&mut lines, count, range.len());
                lines.drain(range);
            }
            TextEdit::RemoveWords { line, range, count } => {
                lower_count(&mut lines, count, range.len());
                remove_words(&mut lines[line..], &range);
            }
            TextEdit::RemoveLetters { word, range, count } => {
                lower_count(&mut lines, count, range.len());
                remove_letters(&mut lines[word.line..], word.word, &range);
            }
            TextEdit::KeepPair { line, pair, count } => {
                lines[line] = pair.map(|value| value.to_string()).into();
                if let Some(count) = count {
                    lines[count.line][count.word] = pair.len().to_string();
                }
            }
            TextEdit::Sort { line, range } => lines[line][range].sort_by_key(|word| number(word)),
            TextEdit::Swap { line, first, second } => lines[line].swap(first, second),
            TextEdit::Lower { word, amount } => {
                change_magnitude(&mut lines[word.line][word.word], |old| old - amount);
            }
        }
        lines
    }
}

/// Parses `word` as an `i64`. The result is widened to `i128` so that no edit can overflow.
pub fn number(word: &str) -> Option<i128> {
    word.parse::<i64>().ok().map(i128::from)
}

/// The number of lines in the header, which is assumed to hold counts and not data. The header is
/// the first line, unless the input has only one line.
pub fn header_length(lines: &WordLines) -> usize {
    usize::from(lines.len() > 1)
}

/// Changes the magnitude of a number, and keeps its sign. Any other word is left alone.
fn change_magnitude(word: &mut String, change: impl Fn(i128) -> i128) {
    if let Some(value) = number(word) {
        *word = (value.signum() * change(value.abs())).to_string();
    }
}

/// Changes the magnitude of every number below the header.
fn change_all(lines: &mut WordLines, change: impl Fn(i128) -> i128) {
    let header = header_length(lines);
    for word in lines[header..].iter_mut().flatten() {
        change_magnitude(word, &change);
    }
}

fn lower_count(lines: &mut WordLines, count: Option<WordIndex>, removed: usize) {
    if let Some(count) = count {
        change_magnitude(&mut lines[count.line][count.word], |old| old - removed as i128);
    }
}

fn compress(words: &mut [String]) {
    let mut sorted: Vec<i128> =
        words.iter().filter_map(|word| number(word)).map(i128::abs).collect();
    sorted.sort_unstable();
    sorted.dedup();
    let rank = |magnitude| sorted.partition_point(|&known| known <= magnitude) as i128;
    for word in words {
        change_magnitude(word, rank);
    }
}

/// Removes the words in `range` from `lines[0]`, and from each following line until one has a
/// different number of words.
fn remove_words(lines: &mut [Vec<String>], range: &Range<usize>) {
    let length = lines[0].len();
    for words in lines.iter_mut().take_while(|words| words.len() == length) {
        words.drain(range.clone());
    }
}

/// Removes the letters in `range` from `lines[0][column]`, and from each word below it until one
/// has a different length.
fn remove_letters(lines: &mut [Vec<String>], column: usize, range: &Range<usize>) {
    let length = lines[0][column].len();
    let words = lines.iter_mut().map_while(|words| words.get_mut(column));
    for word in words.take_while(|word| word.len() == length) {
        let kept = word.chars().enumerate().filter(|(position, _)| !range.contains(position));
        *word = kept.map(|(_, letter)| letter).collect();
    }
}
