//! The words of error messages: what was found, and its likely cause.

use crate::error::{Error, ErrorKind, Position};
use crate::word::{narrow, Word};

pub(crate) const STRICT: &str =
    "strict input is plain digits, single spaces, and one LF at the end of each line";
const ENCODING: &str = "save the file as plain text in UTF-8, or in UTF-16 with a byte-order mark";

pub(crate) fn unknown_encoding(position: Position) -> Error {
    let message = "found a zero byte: not text, or an unknown encoding";
    Error::of(ErrorKind::Encoding, position, message).with_help(ENCODING)
}

/// `text` in quotes, shortened, with invisible characters spelled out.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::from("\"");
    for c in text.chars().take(24) {
        match c {
            '\'' => quoted.push(c),
            '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}' => {
                quoted.extend(c.escape_unicode())
            }
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted + text.chars().nth(24).map_or("\"", |_| "...\"")
}

pub(crate) fn describe(c: Option<char>) -> String {
    match c {
        None => "the end of the input".to_string(),
        Some(' ') => "a space".to_string(),
        Some('\n') => "a line end".to_string(),
        Some('\u{feff}') => "a byte-order mark".to_string(),
        Some(c) => quote(&c.to_string()),
    }
}

/// A limit as statements write it.
pub(crate) fn limit(value: u64) -> String {
    let power = (6..20).find(|&power| 10u64.pow(power) == value);
    power.map_or(value.to_string(), |power| format!("10^{power}"))
}

/// Advice on a word that is not a number.
pub(crate) fn not_a_number(word: &Word, is_first: bool) -> Option<String> {
    let text = word.text.chars().map(narrow).collect::<String>().to_lowercase();
    let has = |any: &str| text.contains(|c| any.contains(c));
    let digits_and = |more: &str| {
        has("0123456789") && text.chars().all(|c| c.is_ascii_digit() || more.contains(c))
    };
    let hint = if let Some(full) = written_out(&text) {
        return Some(format!("write it out in full: {full}"));
    } else if has("\u{fffd}") {
        ENCODING
    } else if text.starts_with(|c| "-\u{2212}\u{2013}".contains(c)) && has("0123456789") {
        "no value here is negative: write it without a sign"
    } else if digits_and("./") {
        "write a whole number, with no fraction and no thousands separator"
    } else if digits_and("'_\u{2019}") {
        "write it without thousands separators"
    } else if digits_and(".e+-^") && has("e^") {
        "write every digit, with no exponent; a spreadsheet rounds unless the cell is text"
    } else if digits_and("oli\u{43e}\u{437}") {
        "a letter stands where a digit that looks like it should be"
    } else if text.chars().all(char::is_numeric) {
        "write it with the digits 0 to 9"
    } else if has("=:") {
        "give the values alone, without labels"
    } else if is_first {
        "a title line is skipped only if it holds no digit"
    } else {
        return None;
    };
    Some(hint.to_string())
}

/// `2e3` or `10^3` in plain digits.
fn written_out(text: &str) -> Option<u64> {
    let (factor, power) = match text.strip_prefix("10^") {
        Some(power) => ("1", power),
        None => text.split_once('e')?,
    };
    10u64.checked_pow(power.parse().ok()?)?.checked_mul(factor.parse().ok()?)
}

/// Remembers two values that may have been meant as one, such as `1,500`. They
/// are read as two; if that was wrong there are too many, and this says why.
#[derive(Default)]
pub(crate) struct Joints {
    thousands: Option<String>,
    other: Option<String>,
    count: u64,
}

impl Joints {
    pub(crate) fn note(&mut self, left: &Word, gap: char, right: &Word) {
        if left.text.is_empty() || gap.is_ascii() && gap != ',' {
            return;
        }
        self.count += 1;
        let grouped = left.unsigned().count() <= 3 && right.text.chars().count() == 3;
        let (slot, advice) = match grouped {
            true => (&mut self.thousands, "remove the thousands separator"),
            false => (&mut self.other, "write it as one whole number"),
        };
        slot.get_or_insert_with(|| {
            let both = quote(&format!("{}{gap}{}", left.text, right.text));
            format!("{both} at {} was read as two values; if it is one, {advice}", left.position)
        });
    }

    pub(crate) fn hint(&self) -> Option<String> {
        // Many commas are a list; a lone one may be a decimal comma.
        let lone = self.other.as_ref().filter(|_| self.count == 1);
        self.thousands.as_ref().or(lone).cloned()
    }
}
