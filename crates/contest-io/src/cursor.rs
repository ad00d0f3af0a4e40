//! Buffers the input, decodes it into characters, and tracks the line and column. The result does
//! not depend on how the source splits its data into reads.
//!
//! To "pass" input is to consume it. An `ahead` parameter is an offset in bytes from the cursor.

use std::convert::TryInto;
use std::io::{self, Read};

use crate::error::{Error, ErrorKind, Position};
use crate::message;
use crate::quick::WINDOW;
use crate::utf16::Utf16;

/// The size of the buffer, and the step by which it grows.
const CHUNK: usize = 64 * 1024;
/// The longest allowed run of separators between two values, in bytes.
const MAX_GAP: usize = 16 << 20;
/// DOS tools put this character at the end of a file.
pub(crate) const CTRL_Z: char = '\u{1a}';

pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub(crate) fn ends_word(c: char) -> bool {
    c.is_whitespace() || c == CTRL_Z
}

/// A cursor with its source's type erased. The slow path (all the parsing rules and errors) takes
/// this type, so that it is compiled only once.
pub(crate) type AnyCursor<'a> = Cursor<dyn Read + 'a>;

pub(crate) struct Cursor<R: ?Sized> {
    /// The decoder, once a byte-order mark has shown that the input is UTF-16.
    utf16: Option<Utf16>,
    ended: bool,
    /// `buffer[start..end]` is unread.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// A copy of `buffer[text_start..]` that is known to be UTF-8. `unread_text` fills it on
    /// demand.
    text: String,
    text_start: usize,
    /// The length in bytes of the character that `peek` last returned.
    width: usize,
    /// Whether the last character was a CR, so that an LF now starts no further line.
    after_cr: bool,
    /// How many bytes of the input came before the start of `buffer`.
    dropped: u64,
    /// The offset in the input of the non-blank character that `is_blank_from` last found.
    blank_until: u64,
    pub(crate) position: Position,
    /// Whether a value has been read. A strict reader resets this at the end of each line.
    pub(crate) is_after_value: bool,
    source: R,
}

impl<R> Cursor<R> {
    pub(crate) fn new(source: R) -> Self {
        Cursor {
            source,
            utf16: None,
            ended: false,
            buffer: vec![0; CHUNK],
            start: 0,
            end: 0,
            text: String::new(),
            text_start: 0,
            width: 0,
            after_cr: false,
            dropped: 0,
            blank_until: 0,
            position: Position::START,
            is_after_value: false,
        }
    }
}

impl<R: Read + ?Sized> Cursor<R> {
    /// Passes a byte-order mark, and switches to UTF-16 if it says so. After the start of the input
    /// this does nothing.
    pub(crate) fn read_byte_order_mark(&mut self) -> Result<(), Error> {
        if self.offset() > 0 || !matches!(self.peek()?, Some('\u{feff}' | '\u{fffd}')) {
            return Ok(());
        }
        let unit = match self.fill(4)? {
            [0xEF, 0xBB, 0xBF, ..] => {
                self.start += 3;
                return Ok(());
            }
            [0xFF, 0xFE, 0, 0, ..] => return Err(message::unknown_encoding(self.position)),
            [0xFF, 0xFE, ..] => u16::from_le_bytes,
            [0xFE, 0xFF, ..] => u16::from_be_bytes,
            _ => return Ok(()),
        };
        let undecoded = self.buffer[self.start + 2..self.end].to_vec();
        self.utf16 = Some(Utf16 { unit, undecoded });
        self.start = self.end;
        self.ended = false;
        Ok(())
    }

    /// The next character. A byte that is not UTF-8 comes as U+FFFD.
    #[inline]
    pub(crate) fn peek(&mut self) -> Result<Option<char>, Error> {
        self.width = 1;
        match self.buffer[self.start..self.end].first() {
            Some(&byte @ 1..=127) => Ok(Some(char::from(byte))),
            _ => self.decode(),
        }
    }

    fn decode(&mut self) -> Result<Option<char>, Error> {
        let next = self.char_at(0)?;
        self.width = next.map_or(1, |(_, width)| width);
        Ok(next.map(|(c, _)| c))
    }

    /// Looks ahead without consuming. Starting `ahead` bytes on, skips the characters that satisfy
    /// `is_passed`, and returns the next character and its offset from the cursor. The buffer grows
    /// as needed.
    pub(crate) fn look_past(
        &mut self,
        mut ahead: usize,
        is_passed: impl Fn(char) -> bool,
    ) -> Result<(Option<char>, usize), Error> {
        while ahead <= MAX_GAP {
            match self.char_at(ahead)? {
                Some((c, width)) if is_passed(c) => ahead += width,
                next => return Ok((next.map(|(c, _)| c), ahead)),
            }
        }
        Err(message::long_gap(self.position))
    }

    /// The character that is `ahead` bytes on, and its width.
    fn char_at(&mut self, ahead: usize) -> Result<Option<(char, usize)>, Error> {
        let width = match self.fill(ahead + 1)?.get(ahead) {
            None => return Ok(None),
            Some(0) => return Err(message::unknown_encoding(self.position)),
            Some(byte) => byte.leading_ones().clamp(1, 4) as usize,
        };
        let bytes = self.fill(ahead + width)?.get(ahead..ahead + width).unwrap_or(&[]);
        let decoded = std::str::from_utf8(bytes).unwrap_or("").chars().next();
        Ok(Some(decoded.map_or(('\u{fffd}', 1), |c| (c, c.len_utf8()))))
    }

    /// Passes `c`, which `peek` has just given.
    #[inline]
    pub(crate) fn advance(&mut self, c: char) {
        self.start += self.width;
        if !is_line_end(c) {
            self.position.column += 1;
        } else if !(c == '\n' && self.after_cr) {
            self.position.line += 1;
            self.position.column = 1;
        }
        self.after_cr = c == '\r';
    }

    /// Passes the line end that starts with `c`.
    pub(crate) fn pass_line_end(&mut self, c: char) -> Result<(), Error> {
        self.advance(c);
        if c == '\r' && self.peek()? == Some('\n') {
            self.advance('\n');
        }
        Ok(())
    }

    /// Consumes characters while `is_skipped` accepts them. Also consumes a Ctrl-Z, and fails if
    /// more input follows it.
    pub(crate) fn skip(&mut self, mut is_skipped: impl FnMut(char) -> bool) -> Result<(), Error> {
        let start = self.position;
        let limit = self.offset() + MAX_GAP as u64;
        let mut ctrl_z = None;
        while let Some(c) = self.peek()? {
            if c == CTRL_Z {
                ctrl_z.get_or_insert(self.position);
            } else if !is_skipped(c) {
                let message = "Ctrl-Z (\\u{1a}) marks the end of the input, but more follows";
                return ctrl_z.map_or(Ok(()), |at| Err(Error::of(ErrorKind::Layout, at, message)));
            }
            self.advance(c);
            if self.offset() > limit {
                return Err(message::long_gap(start));
            }
        }
        Ok(())
    }

    /// Passes bytes that `look_past` has counted.
    pub(crate) fn pass_bytes(&mut self, count: usize) -> Result<(), Error> {
        let end = self.offset() + count as u64;
        while self.offset() < end {
            match self.peek()? {
                Some(c) => self.advance(c),
                None => break,
            }
        }
        Ok(())
    }

    /// Whether only white space is left from `ahead` bytes on. A negative result is cached, so that
    /// a long run of empty lines is scanned once, and not again at each line.
    pub(crate) fn is_blank_from(&mut self, ahead: usize) -> Result<bool, Error> {
        if self.offset() + (ahead as u64) < self.blank_until {
            return Ok(false);
        }
        let (next, ahead) = self.look_past(ahead, ends_word)?;
        if next.is_some() {
            self.blank_until = self.offset() + ahead as u64;
        }
        Ok(next.is_none())
    }

    /// Bytes passed so far.
    pub(crate) fn offset(&self) -> u64 {
        self.dropped + self.start as u64
    }

    /// Returns all the buffered bytes, and the index of the first unread one.
    pub(crate) fn buffered(&self) -> (&[u8], usize) {
        (&self.buffer[..self.end], self.start)
    }

    #[inline(always)]
    pub(crate) fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The next `WINDOW` bytes, if that many are in the buffer.
    #[inline(always)]
    pub(crate) fn window(&self) -> Option<&[u8; WINDOW]> {
        let end = self.start.wrapping_add(WINDOW);
        self.buffer.get(self.start..end).filter(|_| end <= self.end)?.try_into().ok()
    }

    /// The unread bytes, as far as they are UTF-8. Checking a whole buffer once is several
    /// times quicker than checking each short word.
    #[inline(always)]
    pub(crate) fn unread_text(&mut self) -> Option<&str> {
        if self.text.is_empty() {
            self.check_text();
        }
        self.text.get(self.start - self.text_start..)
    }

    /// Copies the unread bytes to `text`, as far as they are valid UTF-8.
    #[cold]
    fn check_text(&mut self) {
        let bytes = &self.buffer[self.start..self.end];
        let valid = std::str::from_utf8(bytes)
            .or_else(|error| std::str::from_utf8(&bytes[..error.valid_up_to()]));
        self.text.push_str(valid.unwrap_or(""));
        self.text_start = self.start;
    }

    /// Consumes `bytes` bytes that the caller has parsed itself, and moves to `position`. The last
    /// of those bytes must not be a line end.
    #[inline(always)]
    pub(crate) fn jump(&mut self, bytes: usize, position: Position) {
        self.start += bytes;
        self.position = position;
        self.after_cr = false;
    }

    /// Reads up to `limit` characters, stopping before one for which `ends` is true. `ends` must be
    /// false for visible ASCII, because runs of that are copied without calling it.
    pub(crate) fn take(&mut self, limit: usize, ends: fn(char) -> bool) -> Result<String, Error> {
        let mut text = String::new();
        let mut left = limit;
        while left > 0 {
            let unread = self.unread();
            let run = unread.iter().take(left).take_while(|byte| byte.is_ascii_graphic()).count();
            if run > 0 {
                text.push_str(std::str::from_utf8(&unread[..run]).unwrap_or(""));
                let column = self.position.column + run as u64;
                self.jump(run, Position { column, ..self.position });
                left -= run;
                continue;
            }
            match self.peek()? {
                Some(c) if !ends(c) => {
                    text.push(c);
                    self.advance(c);
                    left -= 1;
                }
                _ => break,
            }
        }
        Ok(text)
    }

    /// Reads until `wanted` unread bytes are buffered or the input ends, and returns the unread
    /// bytes.
    fn fill(&mut self, wanted: usize) -> Result<&[u8], Error> {
        while self.end - self.start < wanted && !self.ended {
            if self.start > 0 {
                self.buffer.copy_within(self.start..self.end, 0);
            }
            self.end -= self.start;
            self.dropped += self.start as u64;
            self.start = 0;
            self.text.clear();
            if self.buffer.len() < self.end + CHUNK / 2 {
                self.buffer.resize(self.end + CHUNK, 0);
            }
            let free = &mut self.buffer[self.end..];
            let read = match &mut self.utf16 {
                Some(utf16) => utf16.read(&mut &mut self.source, free),
                None => self.source.read(free),
            };
            match read {
                Ok(0) => self.ended = true,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::io(self.position, error)),
            }
        }
        Ok(&self.buffer[self.start..self.end])
    }
}
