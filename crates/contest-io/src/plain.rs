//! The parsing rules of `Reader::new`: white space separates values, and every other character is
//! part of a value.

use std::any::Any;
use std::fmt::Display;

use crate::cursor::{ends_word, is_line_end, AnyCursor};
use crate::error::{Error, ErrorKind, Position};
use crate::layout::{Layout, Numeral, Piece, MAX_NUMBER};
use crate::message;
use crate::types::Form;

/// The advice for an input that `Reader::lenient` might accept.
const LENIENT: &str =
    "if the input has a title, or commas, quotes or brackets around numbers, use Reader::lenient";

pub(crate) struct Plain;

impl Layout for Plain {
    fn numeral(
        &mut self,
        cursor: &mut AnyCursor,
        name: &dyn Display,
        form: Form,
    ) -> Result<Numeral, Error> {
        let is_first = !cursor.is_after_value;
        let (written, position) = next_word(cursor)?;
        if written.is_empty() {
            return Err(message::input_ended(position, name, form.wanted()));
        }
        if written.chars().count() > MAX_NUMBER {
            return Err(message::number_too_long(position, name, &written));
        }
        if !form.allows(&written) {
            let error =
                message::expected(ErrorKind::Malformed, position, name, form.wanted(), &written);
            let may_be_title = is_first && !written.contains(|c: char| c.is_ascii_digit());
            if may_be_title || written.contains([',', ';', '"', '\'', '[', ']']) {
                return Err(error.with_help(LENIENT));
            }
            return Err(error);
        }
        Ok(Numeral { text: written.trim_start_matches('+').to_string(), written, position })
    }

    fn skip_to_text(
        &mut self,
        cursor: &mut AnyCursor,
        name: &dyn Display,
        piece: Piece,
    ) -> Result<(), Error> {
        let is_space_in_line = |c: char| c.is_whitespace() && !is_line_end(c);
        cursor.read_byte_order_mark()?;
        match piece {
            Piece::Word => cursor.skip(char::is_whitespace),
            Piece::RestOfLine => cursor.skip(is_space_in_line),
            Piece::Line => {
                if cursor.is_after_value {
                    cursor.skip(is_space_in_line)?;
                    match cursor.peek()? {
                        Some(c) if is_line_end(c) => cursor.pass_line_end(c)?,
                        Some(c) => return Err(message::before(cursor, name, "a line end", c)),
                        None => {}
                    }
                }
                // A line keeps its leading spaces, so this skips nothing except a Ctrl-Z that ends
                // the input.
                cursor.skip(|_| false)
            }
        }
    }

    fn is_at_end(&mut self, cursor: &mut AnyCursor) -> Result<bool, Error> {
        cursor.read_byte_order_mark()?;
        cursor.is_blank_from(0)
    }

    fn finish(&mut self, cursor: &mut AnyCursor) -> Result<(), Error> {
        let (written, position) = next_word(cursor)?;
        if written.is_empty() {
            return Ok(());
        }
        Err(message::too_many_values(position, &written))
    }

    fn allows_quick(&self) -> bool {
        true
    }

    fn as_any(&self) -> &dyn Any {
        self
    }
}

/// Returns the next word and its position. The word is empty at the end of the input. It is cut
/// after `MAX_NUMBER + 1` characters, which is enough to show that it is too long.
fn next_word(cursor: &mut AnyCursor) -> Result<(String, Position), Error> {
    cursor.read_byte_order_mark()?;
    cursor.skip(char::is_whitespace)?;
    cursor.is_after_value = true;
    let position = cursor.position;
    Ok((cursor.take(MAX_NUMBER + 1, ends_word)?, position))
}
