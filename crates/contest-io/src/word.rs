//! A word is a run of characters between separators: a value, if all is well.

use std::io::Read;

use crate::cursor::Cursor;
use crate::error::{Error, Position};

pub(crate) const MAX_WORD: usize = 10_000;
pub(crate) const CTRL_Z: char = '\u{1a}';

/// Maps full-width forms, as East Asian keyboards type them, to ASCII.
#[inline]
pub(crate) fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xFEE0) as u8),
        _ => c,
    }
}

#[inline]
pub(crate) fn is_separator(c: char) -> bool {
    match narrow(c) {
        '0'..='9' => false,
        ',' | ';' | '"' | '[' | ']' | CTRL_Z | '\u{201c}'..='\u{201e}' | '\u{3001}' => true,
        // Characters of zero width.
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{feff}' => true,
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => true,
        '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' => true,
        c => c.is_whitespace(),
    }
}

pub(crate) struct Word {
    /// Empty at the end of the input.
    pub(crate) text: String,
    pub(crate) position: Position,
    /// Whether reading stopped at `MAX_WORD` characters with more to come.
    pub(crate) too_long: bool,
}

impl Word {
    pub(crate) const EMPTY: Word =
        Word { text: String::new(), position: Position::START, too_long: false };

    pub(crate) fn read(&mut self, cursor: &mut Cursor<impl Read>) -> Result<(), Error> {
        self.text.clear();
        self.position = cursor.position;
        let mut length = 0;
        self.too_long = loop {
            match cursor.peek()?.filter(|&c| !is_separator(c)) {
                Some(c) if length < MAX_WORD => {
                    self.text.push(c);
                    cursor.advance(c);
                    length += 1;
                }
                more => break more.is_some(),
            }
        };
        Ok(())
    }

    /// The word in ASCII, without a leading plus sign.
    pub(crate) fn unsigned(&self) -> impl Iterator<Item = char> + '_ {
        let mut chars = self.text.chars().map(narrow).peekable();
        chars.next_if_eq(&'+');
        chars
    }

    pub(crate) fn is_number(&self) -> bool {
        self.unsigned().next().is_some() && self.unsigned().all(|c| c.is_ascii_digit())
    }
}
