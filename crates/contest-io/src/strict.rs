//! The parsing rules of `Reader::strict`, for validating tests: each input has exactly one accepted
//! spelling, with no extra white space, plus signs or leading zeros.

use std::any::Any;
use std::fmt::Display;
use std::io::Read;

use crate::cursor::{ends_word, AnyCursor};
use crate::error::{Error, ErrorKind};
use crate::layout::{Layout, Numeral, Piece};
use crate::lenient::hints;
use crate::lenient::token::Token;
use crate::message;
use crate::reader::Reader;
use crate::types::Form;

const RULES: &str =
    "strict input is plain digits, single spaces, and one LF at the end of each line";

impl<R: Read> Reader<R> {
    /// Reads as a validator does: plain digits with no plus sign or padding, single
    /// spaces, and an LF at each [`end_line`](Reader::end_line) and at the end.
    ///
    /// ```
    /// let mut input = contest_io::Reader::strict("07\n".as_bytes());
    /// let error = input.number("width", 1..=9).unwrap_err();
    /// assert_eq!(error.kind(), contest_io::ErrorKind::Malformed);
    /// ```
    pub fn strict(source: R) -> Self {
        Reader::with_layout(source, Box::new(Strict))
    }
}

struct Strict;

impl Layout for Strict {
    fn numeral(
        &mut self,
        cursor: &mut AnyCursor,
        name: &dyn Display,
        form: Form,
    ) -> Result<Numeral, Error> {
        if cursor.is_after_value {
            expect_next(cursor, Some(' '), format_args!("before {name}"))?;
        }
        cursor.is_after_value = true;
        // The lenient tokenizer stops at a comma, so the error for `1,2` points at the comma.
        let token = Token::read(cursor, None)?;
        if token.text.is_empty() {
            return Err(missing(cursor, name, form.wanted())?);
        }
        let numeral = token.numeral(name, form, || {
            hints::not_data(&token, false, false)
                .or_else(|| hints::not_a_number(&token, form, None))
        })?;
        if numeral.text != numeral.written || !form.is_plain(&numeral.text) {
            return Err(malformed(name, "plain digits", &numeral).with_help(RULES));
        }
        Ok(numeral)
    }

    fn check_value(&self, name: &dyn Display, numeral: &Numeral) -> Result<(), Error> {
        let unsigned = numeral.text.trim_start_matches('-').as_bytes();
        if matches!(unsigned, [b'0', b'0'..=b'9', ..]) {
            return Err(malformed(name, "no leading zero", numeral));
        }
        if numeral.text.starts_with('-') && unsigned.iter().all(|byte| b"0.".contains(byte)) {
            return Err(malformed(name, "no sign on a zero", numeral));
        }
        Ok(())
    }

    fn skip_to_text(
        &mut self,
        cursor: &mut AnyCursor,
        name: &dyn Display,
        piece: Piece,
    ) -> Result<(), Error> {
        if piece == Piece::RestOfLine && cursor.peek()? == Some('\n') {
            return Ok(());
        }
        if cursor.is_after_value {
            let separator = if piece == Piece::Line { '\n' } else { ' ' };
            expect_next(cursor, Some(separator), format_args!("before {name}"))?;
        }
        match cursor.peek()? {
            Some(c) if piece == Piece::Word && ends_word(c) => {
                Err(missing(cursor, name, "a word")?)
            }
            Some('\u{1a}' | '\u{feff}') => Err(missing(cursor, name, piece.wanted())?),
            _ => Ok(()),
        }
    }

    fn end_line(&mut self, cursor: &mut AnyCursor) -> Result<(), Error> {
        cursor.is_after_value = false;
        expect_next(cursor, Some('\n'), "after the line's last value")
    }

    fn is_at_end(&mut self, cursor: &mut AnyCursor) -> Result<bool, Error> {
        cursor.is_blank_from(0)
    }

    fn finish(&mut self, cursor: &mut AnyCursor) -> Result<(), Error> {
        if cursor.is_after_value {
            self.end_line(cursor)?;
        }
        expect_next(cursor, None, "after the last line")
    }

    fn allows_quick(&self) -> bool {
        false
    }

    fn is_strict(&self) -> bool {
        true
    }

    fn as_any(&self) -> &dyn Any {
        self
    }
}

/// Consumes the character `wanted`, or fails if another comes next. `None` stands for the end of
/// the input.
fn expect_next(
    cursor: &mut AnyCursor,
    wanted: Option<char>,
    context: impl Display,
) -> Result<(), Error> {
    let found = cursor.peek()?;
    if found != wanted {
        let message = format!(
            "{context}: expected {}, found {}",
            message::describe(wanted),
            message::describe(found)
        );
        return Err(Error::of(ErrorKind::Layout, cursor.position, message).with_help(RULES));
    }
    if let Some(c) = found {
        cursor.advance(c);
    }
    Ok(())
}

/// Builds the error for a value that does not begin at the cursor. Returns `Err` only if peeking at
/// the input fails.
fn missing(cursor: &mut AnyCursor, name: &dyn Display, wanted: &str) -> Result<Error, Error> {
    let next = cursor.peek()?;
    if next.is_none() {
        return Ok(message::input_ended(cursor.position, name, wanted));
    }
    let message = format!("{name}: expected {wanted}, found {}", message::describe(next));
    Ok(Error::of(ErrorKind::Layout, cursor.position, message).with_help(RULES))
}

fn malformed(name: &dyn Display, wanted: &str, numeral: &Numeral) -> Error {
    message::expected(ErrorKind::Malformed, numeral.position, name, wanted, &numeral.written)
}
