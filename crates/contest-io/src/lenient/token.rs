//! Splits a lenient reader's input into tokens (runs of characters between separators), and checks
//! that a token is a number.

use std::fmt::Display;

use crate::cursor::{AnyCursor, CTRL_Z};
use crate::error::{Error, ErrorKind, Position};
use crate::layout::{Numeral, MAX_NUMBER};
use crate::message;
use crate::types::Form;

/// Maps full-width forms, as East Asian keyboards type them, to ASCII.
#[inline]
pub(crate) fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xFEE0) as u8),
        _ => c,
    }
}

pub(crate) fn is_double_quote(c: char) -> bool {
    matches!(narrow(c), '"' | '\u{201c}'..='\u{201e}')
}

#[inline]
pub(crate) fn is_separator(c: char) -> bool {
    match narrow(c) {
        '0'..='9' => false,
        ',' | ';' | '[' | ']' | CTRL_Z | '\u{3001}' => true,
        // Characters of zero width.
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{feff}' => true,
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => true,
        '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' => true,
        c => c.is_whitespace() || is_double_quote(c),
    }
}

/// Whether the text is a number, once letters are taken for the digits that they look like. Those
/// letters are Latin l, I and O, and Cyrillic Ze, O, Be and dotted I.
pub(crate) fn looks_like_digits(text: &str) -> bool {
    let letters = "lIOo\u{417}\u{437}\u{41e}\u{43e}\u{431}\u{406}";
    let unsigned = text.strip_prefix(['+', '-']).filter(|rest| !rest.is_empty()).unwrap_or(text);
    let is_digits = |part: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_numeric() || letters.contains(narrow(c)))
    };
    text.is_empty() || unsigned.splitn(2, '.').all(is_digits)
}

#[derive(Clone)]
pub(crate) struct Token {
    /// The text is empty at the end of the input.
    pub(crate) text: String,
    pub(crate) position: Position,
}

impl Default for Token {
    fn default() -> Token {
        Token { text: String::new(), position: Position::START }
    }
}

impl Token {
    /// Reads up to a separator or the closing `quote`. It stops after `MAX_NUMBER + 1` characters,
    /// which is enough to show that a token is too long.
    pub(crate) fn read(cursor: &mut AnyCursor, quote: Option<char>) -> Result<Token, Error> {
        let mut token = Token { text: String::new(), position: cursor.position };
        for _ in 0..=MAX_NUMBER {
            match cursor.peek()? {
                Some(c) if !is_separator(c) && Some(c) != quote => {
                    token.text.push(c);
                    cursor.advance(c);
                }
                _ => break,
            }
        }
        Ok(token)
    }

    /// Checks that the token is a number of the given `form`. If it is not, `cause` supplies the
    /// error's advice.
    pub(crate) fn numeral(
        &self,
        name: &dyn Display,
        form: Form,
        cause: impl FnOnce() -> Option<String>,
    ) -> Result<Numeral, Error> {
        if self.text.chars().count() > MAX_NUMBER {
            return Err(message::number_too_long(self.position, name, &self.text));
        }
        let text: String = self.plain().collect();
        if text.starts_with('+') || !form.allows(&text) {
            let kind = ErrorKind::Malformed;
            let error = message::expected(kind, self.position, name, form.wanted(), &self.text);
            return Err(error.maybe_help(cause()));
        }
        Ok(Numeral { text, written: self.text.clone(), position: self.position })
    }

    /// The token in ASCII, without a plus sign before its digits.
    pub(crate) fn plain(&self) -> impl Iterator<Item = char> + '_ {
        let chars = self.text.chars().map(|c| if c == '\u{2212}' { '-' } else { narrow(c) });
        let mut start = chars.clone();
        chars.skip(usize::from(start.next() == Some('+') && start.next() != Some('-')))
    }
}
