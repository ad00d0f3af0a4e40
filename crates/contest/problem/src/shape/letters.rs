//! Parses the alphabet of a string in a shape (a description of the input), such as the `"a-z_"` in
//! `s[n]="a-z_"`.

use anyhow::{Result, ensure};

use super::cursor::ShapeCursor;

/// The largest allowed distance between the code points at the two ends of a range such as `a-z`.
const MAX_RANGE_SPAN: u32 = 255;

/// Parses an alphabet, starting just after its opening quote. Returns the letters, sorted and
/// without repeats.
pub fn parse_alphabet(cursor: &mut ShapeCursor) -> Result<Vec<char>> {
    let (inside, after) = cursor.rest.split_once('"').ok_or_else(|| cursor.expected("letters"))?;
    let written = with_plain_hyphens(inside);
    if let Some(letters) = suggested_spelling(&written) {
        return Err(cursor.error(tr!("shape-expected-spelling", letters)));
    }
    let mut alphabet = expand_ranges(&written).ok_or_else(|| cursor.expected("letters"))?;
    ensure!(!alphabet.iter().any(|letter| letter.is_whitespace()), cursor.expected("no-space"));
    ensure!(!alphabet.is_empty(), cursor.expected("letters"));
    alphabet.sort_unstable();
    alphabet.dedup();
    cursor.rest = after;
    Ok(alphabet)
}

/// Restores the hyphen of each range, which a word processor turns into a dash.
fn with_plain_hyphens(text: &str) -> Vec<char> {
    let mut written: Vec<char> = text.chars().collect();
    for i in 1..written.len().saturating_sub(1) {
        let is_between = written[i - 1].is_alphanumeric() && written[i + 1].is_alphanumeric();
        if is_between && "–—−".contains(written[i]) {
            written[i] = '-';
        }
    }
    written
}

/// Expands each range such as `a-z`. Returns `None` if a range runs backwards or is too long.
fn expand_ranges(mut written: &[char]) -> Option<Vec<char>> {
    let mut letters = Vec::new();
    loop {
        match *written {
            [first, '-', last, ..] if first.is_alphanumeric() && last.is_alphanumeric() => {
                if first > last || last as u32 - first as u32 > MAX_RANGE_SPAN {
                    return None;
                }
                letters.extend(first..=last);
                written = &written[3..];
            }
            [letter, ..] => {
                letters.push(letter);
                written = &written[1..];
            }
            [] => return Some(letters),
        }
    }
}

/// Detects the common misspellings `a..z` and `[a-z]`, and returns the right spelling, `a-z`, for
/// the error message.
fn suggested_spelling(written: &[char]) -> Option<String> {
    match written {
        ['[', inside @ .., ']'] if has_range(written, &['-']) => Some(inside.iter().collect()),
        _ if has_range(written, &['.', '.']) => {
            Some(written.iter().collect::<String>().replace("..", "-"))
        }
        _ => None,
    }
}

/// Whether `separator` stands between two letters or digits.
fn has_range(written: &[char], separator: &[char]) -> bool {
    written.windows(separator.len() + 2).any(|window| match window {
        [first, middle @ .., last] => {
            first.is_alphanumeric() && middle == separator && last.is_alphanumeric()
        }
        _ => false,
    })
}
