//! Builds the reader's error messages. A `name` parameter is what the caller calls the value, and
//! `wanted` describes what was expected.

use std::fmt::{Debug, Display};
use std::ops::Bound;

use crate::cursor::AnyCursor;
use crate::error::{Error, ErrorKind, Position};
use crate::layout::MAX_NUMBER;

pub(crate) const ENCODING: &str =
    "save the file as plain text in UTF-8, or in UTF-16 with a byte-order mark";

pub(crate) fn expected(
    kind: ErrorKind,
    position: Position,
    name: &dyn Display,
    wanted: &str,
    found: &str,
) -> Error {
    Error::of(kind, position, format!("{name}: expected {wanted}, found {}", quote(found)))
}

pub(crate) fn input_ended(position: Position, name: &dyn Display, wanted: &str) -> Error {
    let message = format!("{name}: expected {wanted}, found {}", describe(None));
    Error::of(ErrorKind::TooFewValues, position, message)
}

pub(crate) fn too_many_values(position: Position, found: &str) -> Error {
    expected(ErrorKind::TooManyValues, position, &"too many values", &describe(None), found)
}

pub(crate) fn number_too_long(position: Position, name: &dyn Display, found: &str) -> Error {
    let wanted = format!("at most {MAX_NUMBER} characters");
    expected(ErrorKind::TooLong, position, name, &wanted, found)
}

/// The error for the character `found` where a separator was expected before the value `name`.
pub(crate) fn before(cursor: &AnyCursor, name: &dyn Display, wanted: &str, found: char) -> Error {
    let name = format!("before {name}");
    expected(ErrorKind::Layout, cursor.position, &name, wanted, &found.to_string())
}

/// The error for a value outside its bounds. `noun` is what was asked for, such as "a number".
pub(crate) fn out_of_range(
    position: Position,
    name: &dyn Display,
    noun: &str,
    bounds: (Bound<&dyn Debug>, Bound<&dyn Debug>),
    found: &str,
) -> Error {
    let error = |wanted: String| expected(ErrorKind::OutOfRange, position, name, &wanted, found);
    if let (Bound::Included(low), Bound::Included(high)) = bounds {
        let wanted = format!("{noun} from {} to {}", limit(low), limit(high));
        return error(wanted).with_bounds(limit(low), limit(high));
    }
    let mut rules = Vec::new();
    match bounds.0 {
        Bound::Included(low) => rules.push(format!("at least {}", limit(low))),
        Bound::Excluded(low) => rules.push(format!("more than {}", limit(low))),
        Bound::Unbounded => {}
    }
    match bounds.1 {
        Bound::Included(high) => rules.push(format!("at most {}", limit(high))),
        Bound::Excluded(high) => rules.push(format!("less than {}", limit(high))),
        Bound::Unbounded => {}
    }
    error(format!("{noun} that is {}", rules.join(" and ")))
}

pub(crate) fn unknown_encoding(position: Position) -> Error {
    let message = "found a zero byte: not text, or an unknown encoding";
    Error::of(ErrorKind::Encoding, position, message).with_help(ENCODING)
}

pub(crate) fn long_gap(position: Position) -> Error {
    Error::of(ErrorKind::TooLong, position, "over the limit of 16 MiB of separators in a row")
}

pub(crate) fn not_utf8(position: Position, name: &dyn Display) -> Error {
    Error::of(
        ErrorKind::Encoding,
        position,
        format!("{name}: found a character in an unknown encoding"),
    )
    .with_help(ENCODING)
}

/// Erases a bound's type for `out_of_range`. An open end is replaced by `otherwise`, if that is
/// given.
pub(crate) fn bound<'a, T: Debug>(
    bound: Bound<&'a T>,
    otherwise: Option<&'a T>,
) -> Bound<&'a dyn Debug> {
    match (bound, otherwise) {
        (Bound::Included(value), _) | (Bound::Unbounded, Some(value)) => Bound::Included(value),
        (Bound::Excluded(value), _) => Bound::Excluded(value),
        (Bound::Unbounded, None) => Bound::Unbounded,
    }
}

/// `text` in quotes, shortened, with invisible characters spelled out.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::from("\"");
    for c in text.chars().take(24) {
        match c {
            '\'' => quoted.push(c),
            // These characters look blank, and yet `escape_debug` leaves them as they are.
            '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}' => {
                quoted.extend(c.escape_unicode())
            }
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted + text.chars().nth(24).map_or("\"", |_| "...\"")
}

/// A character in words. `None` is the end of the input.
pub(crate) fn describe(c: Option<char>) -> String {
    match c {
        None => "the end of the input".to_string(),
        Some(' ') => "a space".to_string(),
        Some('\n') => "a line end".to_string(),
        Some('\u{feff}') => "a byte-order mark".to_string(),
        Some(c) => quote(&c.to_string()),
    }
}

/// Formats a limit as problem statements do: a power of ten from a million up is written as `10^9`.
fn limit(value: &dyn Debug) -> String {
    let text = format!("{value:?}");
    let head = text.trim_end_matches('0');
    match (head, text.len() - head.len()) {
        ("1" | "-1", zeros @ 6..=99) => format!("{head}0^{zeros}"),
        _ => text,
    }
}
