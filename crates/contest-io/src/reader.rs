//! The `Reader` type, and its methods that do not read a value. The others are in `number`, `text`,
//! `grid` and `bulk`.

use std::fmt::{self, Display};
use std::io::Read;

use crate::cursor::Cursor;
use crate::error::{Error, ErrorKind, Position};
use crate::layout::Layout;
use crate::plain::Plain;
use crate::quick::{Ahead, WINDOW};

/// A streaming reader of contest input. After an error, stop reading.
///
/// It does its own buffering, so give a source to one reader only: a second one would miss the
/// bytes that the first has taken.
pub struct Reader<R> {
    pub(crate) cursor: Cursor<R>,
    /// The parsing rules: plain, lenient or strict.
    pub(crate) layout: Box<dyn Layout>,
    /// Where the last value began.
    pub(crate) position: Position,
    /// Whether the next value may be tried on a fast path, which parses plain ASCII straight from
    /// the buffer and bypasses `layout`.
    pub(crate) is_quick: bool,
    /// The advice from `set_count_help`.
    count_help: Option<String>,
}

impl<R: Read> Reader<R> {
    /// Reads values that white space separates, and guesses nothing. It takes any line ends, UTF-8
    /// with or without a byte-order mark, and UTF-16 with one.
    ///
    /// It allocates one buffer of 64 KiB.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("7\r\n8".as_bytes());
    /// assert_eq!(input.number("width", 1..=9)?, 7);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn new(source: R) -> Self {
        Reader::with_layout(source, Box::new(Plain))
    }

    pub(crate) fn with_layout(source: R, layout: Box<dyn Layout>) -> Self {
        Reader {
            cursor: Cursor::new(source),
            layout,
            position: Position::START,
            is_quick: false,
            count_help: None,
        }
    }

    /// Whether this is a [`strict`](Reader::strict) reader.
    pub fn is_strict(&self) -> bool {
        self.layout.is_strict()
    }

    /// Where the last value began. An error carries a position of its own.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Sets the advice for an input with too few or too many values.
    pub fn set_count_help(&mut self, help: impl Display) {
        self.count_help = Some(help.to_string());
    }

    /// Declares that the input's format has a line end here. Only a strict reader checks this.
    ///
    /// ```
    /// let mut input = contest_io::Reader::strict("7 8\n".as_bytes());
    /// input.number("width", 1..=9)?;
    /// assert_eq!(input.end_line().unwrap_err().kind(), contest_io::ErrorKind::Layout);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn end_line(&mut self) -> Result<(), Error> {
        self.layout.end_line(&mut self.cursor)
    }

    /// Whether only white space is left. It consumes nothing. In an interactive problem, it blocks
    /// until the next value arrives.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("1 2\n3 4\n\n".as_bytes());
    /// let mut sums = Vec::new();
    /// while !input.is_at_end()? {
    ///     contest_io::read!(input, a: i32, b: i32);
    ///     sums.push(a + b);
    /// }
    /// assert_eq!(sums, [3, 7]);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn is_at_end(&mut self) -> Result<bool, Error> {
        self.layout.is_at_end(&mut self.cursor)
    }

    /// Lends the reader, as [`Read::by_ref`] does. With it, [`read!`](crate::read) takes a reader
    /// and a reference alike.
    pub fn by_ref(&mut self) -> &mut Self {
        self
    }

    /// Checks that no value is left.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("1 500".as_bytes());
    /// input.number("width", 1..=2000)?;
    /// assert_eq!(input.finish().unwrap_err().kind(), contest_io::ErrorKind::TooManyValues);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn finish(&mut self) -> Result<(), Error> {
        self.layout.finish(&mut self.cursor).map_err(|error| self.with_count_help(error))
    }

    pub(crate) fn with_count_help(&self, error: Error) -> Error {
        match error.kind() {
            ErrorKind::TooFewValues | ErrorKind::TooManyValues => {
                error.maybe_help(self.count_help.clone())
            }
            _ => error,
        }
    }

    /// An empty list for `count` items. It reserves no more than the buffered bytes can hold, at
    /// two bytes an item, so a false count costs no memory.
    #[inline]
    pub(crate) fn new_list<T>(&mut self, count: usize) -> Vec<T> {
        // A lenient input may write an empty list as `[]`, which only the layout can skip.
        if count == 0 {
            self.layout.note_empty_list();
            self.is_quick = false;
        }
        Vec::with_capacity(count.min(self.cursor.unread().len() / 2))
    }

    /// The next bytes, if a fast path may try them.
    #[inline(always)]
    pub(crate) fn window(&self) -> Option<&[u8; WINDOW]> {
        if self.is_quick {
            self.cursor.window()
        } else {
            None
        }
    }

    /// Consumes a value that a fast path has parsed. The value starts at `ahead`, and ends at
    /// offset `end` of the unread bytes.
    #[inline(always)]
    pub(crate) fn pass(&mut self, ahead: Ahead, end: usize) {
        let column = ahead.position.column + (end - ahead.start) as u64;
        self.cursor.jump(end, Position { column, ..ahead.position });
        self.position = ahead.position;
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reader at {}", self.cursor.position)
    }
}
