//! Splits a name into words that can be compared, however they were typed.

use std::ops::Range;

/// Lower case, with the Cyrillic letters that look like Latin ones turned into those.
pub fn fold(word: &str) -> String {
    let latin = |c| {
        "авсенкмортх"
            .chars()
            .position(|other| other == c)
            .map_or(c, |i| "abcehkmoptx".as_bytes()[i].into())
    };
    word.to_lowercase().chars().map(latin).collect()
}

/// Each run of letters or digits. A capital after a small letter starts a new one.
pub fn spans(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let goes_on = previous.is_alphanumeric()
            && previous.is_numeric() == c.is_numeric()
            && !(previous.is_lowercase() && c.is_uppercase());
        match spans.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(span) if goes_on => span.end = at + c.len_utf8(),
            _ => spans.push(at..at + c.len_utf8()),
        }
        previous = c;
    }
    spans
}

pub fn words(text: &str) -> Vec<String> {
    spans(text).into_iter().map(|span| fold(&text[span])).collect()
}
