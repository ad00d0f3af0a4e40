//! The `Reader` methods that read words and lines.
//!
//! A word is first tried on a fast path, which takes visible ASCII straight from the buffer.
//! Everything else goes through the slow path, `piece`, which also reports the errors.

use std::fmt::Display;
use std::io::Read;
use std::ops::{Bound, RangeBounds, RangeInclusive};

use crate::cursor::{ends_word, is_line_end, CTRL_Z};
use crate::error::{Error, ErrorKind, Position};
use crate::layout::Piece;
use crate::message;
use crate::quick::{self, Ahead};
use crate::reader::Reader;

impl<R: Read> Reader<R> {
    /// Reads up to the next white space. Commas, quotes and brackets are part of a word.
    /// `length` is in characters, and reading stops as soon as a word is too long.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new(" [a,b] c".as_bytes());
    /// assert_eq!(input.word("pair", 1..=100)?, "[a,b]");
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    #[inline(always)]
    pub fn word(
        &mut self,
        name: impl Display,
        length: impl RangeBounds<usize>,
    ) -> Result<String, Error> {
        let length = inclusive(&length);
        match self.quick_word(&length) {
            Some(word) => Ok(word),
            None => self.piece(&name, Piece::Word, length),
        }
    }

    /// Reads the next line as it is, without its line end. It may be empty if `length` allows.
    /// It is an error if the line before it still holds a value.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("1\r\nto be, or not\r\n".as_bytes());
    /// input.number("number of mottos", 1..=9)?;
    /// assert_eq!(input.line("motto", 0..=1000)?, "to be, or not");
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn line(
        &mut self,
        name: impl Display,
        length: impl RangeBounds<usize>,
    ) -> Result<String, Error> {
        self.piece(&name, Piece::Line, inclusive(&length))
    }

    /// Reads what is left of the line, without the spaces before it. It may be empty if `length`
    /// allows. It stays on that line, so whole lines one after another need [`line`](Reader::line).
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("9  Abai Street\r\n".as_bytes());
    /// input.number("house", 1..=999)?;
    /// assert_eq!(input.rest_of_line("street", 1..=100)?, "Abai Street");
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn rest_of_line(
        &mut self,
        name: impl Display,
        length: impl RangeBounds<usize>,
    ) -> Result<String, Error> {
        self.piece(&name, Piece::RestOfLine, inclusive(&length))
    }

    /// Reads a word and converts it. A word in ASCII is not copied first.
    #[inline(always)]
    pub(crate) fn map_word<T>(
        &mut self,
        name: impl Display,
        length: impl RangeBounds<usize>,
        convert: impl FnOnce(&str) -> T,
    ) -> Result<T, Error> {
        let length = inclusive(&length);
        if let Some((ahead, end)) = self.ascii_word(&length) {
            let text = self.cursor.unread_text();
            if let Some(word) = text.and_then(|text| text.get(ahead.start..end)) {
                let value = convert(word);
                self.pass(ahead, end);
                return Ok(value);
            }
        }
        Ok(convert(&self.piece(&name, Piece::Word, length)?))
    }

    /// If the next word is visible ASCII of an allowed `length`, returns its start and the offset
    /// of its end in the unread bytes. Consumes nothing.
    #[inline(always)]
    fn ascii_word(&self, length: &RangeInclusive<usize>) -> Option<(Ahead, usize)> {
        let ahead = quick::after_gap(self.window()?, self.cursor.position)?;
        let end = quick::word_end(self.cursor.unread(), ahead.start)?;
        let count = end - ahead.start;
        (count > 0 && length.contains(&count)).then_some((ahead, end))
    }

    #[inline(always)]
    fn quick_word(&mut self, length: &RangeInclusive<usize>) -> Option<String> {
        let (ahead, end) = self.ascii_word(length)?;
        let count = end - ahead.start;
        let text = self.cursor.unread_text()?.get(ahead.start..)?;
        // Copying a fixed 16 bytes avoids a mispredicted branch on a short word's length.
        let mut word = match text.get(..16) {
            Some(short) if count <= 16 => short.to_owned(),
            _ => text.get(..count)?.to_owned(),
        };
        word.truncate(count);
        self.pass(ahead, end);
        Some(word)
    }

    /// The slow path for a word, a line or the rest of a line.
    #[cold]
    pub(crate) fn piece(
        &mut self,
        name: &dyn Display,
        piece: Piece,
        length: RangeInclusive<usize>,
    ) -> Result<String, Error> {
        let skipped = self.layout.skip_to_text(&mut self.cursor, name, piece);
        skipped.map_err(|error| self.with_count_help(error))?;
        self.is_quick = self.layout.allows_quick();
        self.position = self.cursor.position;
        // After a value on the last line, the rest of that line is empty and not missing, even if
        // the input has no final line end.
        let may_be_at_end = piece == Piece::RestOfLine && self.cursor.is_after_value;
        self.cursor.is_after_value = true;
        if self.cursor.peek()?.is_none() && !may_be_at_end {
            let error = message::input_ended(self.position, name, piece.wanted());
            return Err(self.with_count_help(error));
        }
        let ends = if piece == Piece::Word { ends_word } else { ends_line };
        let text = self.cursor.take(length.end().saturating_add(1), ends)?;
        if let Some(at) = text.find('\u{fffd}') {
            let column = self.position.column + text[..at].chars().count() as u64;
            return Err(message::not_utf8(Position { column, ..self.position }, name));
        }
        let count = text.chars().count();
        if !length.contains(&count) {
            let (low, high) = length.into_inner();
            let wanted = if low == high { low.to_string() } else { format!("{low} to {high}") };
            let found = if count > high { "more".to_string() } else { count.to_string() };
            let message = format!(
                "{name}: expected {wanted} characters, found {found} in {}",
                message::quote(&text)
            );
            return Err(Error::of(ErrorKind::OutOfRange, self.position, message));
        }
        Ok(text)
    }
}

fn ends_line(c: char) -> bool {
    is_line_end(c) || c == CTRL_Z
}

/// Converts any kind of range to an inclusive one.
#[inline(always)]
fn inclusive(length: &impl RangeBounds<usize>) -> RangeInclusive<usize> {
    let low = match length.start_bound() {
        Bound::Included(&low) => low,
        Bound::Excluded(&low) => low.saturating_add(1),
        Bound::Unbounded => 0,
    };
    match length.end_bound() {
        Bound::Included(&high) => low..=high,
        Bound::Excluded(0) => low.max(1)..=0,
        Bound::Excluded(&high) => low..=high - 1,
        Bound::Unbounded => low..=usize::MAX,
    }
}
