//! What may stand between the values and above them.

use std::io::Read;

use crate::cursor::{is_line_end, Cursor};
use crate::error::{Error, ErrorKind};
use crate::hints;
use crate::word::{is_separator, narrow, Word, CTRL_Z};

const MAX_GAP: u64 = 16 << 20;
const MAX_TITLE: u64 = 64 << 10;

/// Passes a run of separators. If it is one character, returns that.
pub(crate) fn skip_gap(cursor: &mut Cursor<impl Read>) -> Result<Option<char>, Error> {
    let (start, offset) = (cursor.position, cursor.offset);
    let (mut only, mut ctrl_z) = (None, None);
    while let Some(c) = cursor.peek()? {
        if !is_separator(c) {
            let message = "Ctrl-Z (\\u{1a}) marks the end of the input, but more follows";
            return ctrl_z.map_or(Ok(only), |at| Err(Error::of(ErrorKind::Layout, at, message)));
        }
        if c == CTRL_Z {
            ctrl_z.get_or_insert(cursor.position);
        }
        only = Some(c).filter(|_| cursor.offset == offset);
        cursor.advance(c);
        if cursor.offset - offset > MAX_GAP {
            let message = "over the limit of 16 MiB of separators in a row";
            return Err(Error::of(ErrorKind::TooLong, start, message));
        }
    }
    Ok(None)
}

/// Reads the first word below the title, and returns the title's line count.
pub(crate) fn skip_title(cursor: &mut Cursor<impl Read>, word: &mut Word) -> Result<u64, Error> {
    let is_digit = |c: char| narrow(c).is_ascii_digit();
    let mut title = None;
    let mut lines = 0;
    loop {
        skip_gap(cursor)?;
        let (start, offset) = *title.get_or_insert((cursor.position, cursor.offset));
        word.read(cursor)?;
        // Numerals of other scripts are values that we cannot read, not a title.
        let mut only_numerals = word.text.chars().all(char::is_numeric);
        if word.text.is_empty() || word.text.chars().any(is_digit) {
            return Ok(lines);
        }
        while cursor.offset - offset <= MAX_TITLE {
            match cursor.peek()?.filter(|&c| !is_line_end(c)) {
                Some(c) if is_digit(c) => return Ok(lines),
                Some(c) => {
                    only_numerals &= c.is_numeric() || is_separator(c);
                    cursor.advance(c);
                }
                None if only_numerals => return Ok(lines),
                None => break,
            }
        }
        if cursor.offset - offset > MAX_TITLE {
            let message = "over the limit of 64 KiB of title, and no number yet";
            return Err(Error::of(ErrorKind::TooLong, start, message));
        }
        lines += 1;
    }
}

/// The strict layout's only move: what comes next must be `wanted`.
pub(crate) fn expect(
    cursor: &mut Cursor<impl Read>,
    wanted: Option<char>,
    context: impl std::fmt::Display,
) -> Result<(), Error> {
    let found = cursor.peek()?;
    if found != wanted {
        let (wanted, found) = (hints::describe(wanted), hints::describe(found));
        let message = format!("{context}: expected {wanted}, found {found}");
        return Err(Error::of(ErrorKind::Layout, cursor.position, message).with_help(hints::STRICT));
    }
    if let Some(c) = found {
        cursor.advance(c);
    }
    Ok(())
}
