use std::fmt::{self, Display};
use std::io::Read;
use std::ops::RangeInclusive;

use crate::cursor::Cursor;
use crate::error::{Error, ErrorKind, Position};
use crate::hints::{self, Joints};
use crate::layout;
use crate::word::{Word, MAX_WORD};

/// A streaming reader of whole numbers. It does its own buffering.
///
/// Always end with [`finish`](Reader::finish): a comma separates values, so
/// `1,500` is caught as one value too many. After an error, stop reading.
pub struct Reader<R> {
    pub(crate) cursor: Cursor<R>,
    strict: bool,
    started: bool,
    title_lines: u64,
    word: Word,
    previous: Word,
    joints: Joints,
    count_help: Option<String>,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8 or marked UTF-16 in any layout. White space, commas,
    /// semicolons, double quotes and square brackets separate the values, and
    /// title lines that hold no digit are skipped.
    ///
    /// It allocates one buffer of 64 KiB.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("Sizes\r\n[7; 8]".as_bytes());
    /// assert_eq!(input.number("width", 1..=9)?, 7);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn new(source: R) -> Self {
        Reader {
            cursor: Cursor::new(source),
            strict: false,
            started: false,
            title_lines: 0,
            word: Word::EMPTY,
            previous: Word::EMPTY,
            joints: Joints::default(),
            count_help: None,
        }
    }

    /// Reads as a validator does: plain digits with no sign or padding, single
    /// spaces, and an LF at each [`end_line`](Reader::end_line) and at the end.
    ///
    /// ```
    /// let mut input = contest_io::Reader::strict("07\n".as_bytes());
    /// let error = input.number("width", 1..=9).unwrap_err();
    /// assert_eq!(error.kind(), contest_io::ErrorKind::Malformed);
    /// ```
    pub fn strict(source: R) -> Self {
        Reader { strict: true, ..Reader::new(source) }
    }

    /// Whether this is a [`strict`](Reader::strict) reader.
    ///
    /// ```
    /// assert!(contest_io::Reader::strict(std::io::empty()).is_strict());
    /// ```
    pub fn is_strict(&self) -> bool {
        self.strict
    }

    /// Where the last value began. An error carries a position of its own.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("\n  7".as_bytes());
    /// input.number("width", 1..=9)?;
    /// assert_eq!(input.position().to_string(), "line 2, column 3");
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn position(&self) -> Position {
        self.word.position
    }

    /// How many title lines were skipped.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("Sizes\n7".as_bytes());
    /// input.number("width", 1..=9)?;
    /// assert_eq!(input.title_lines(), 1);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn title_lines(&self) -> u64 {
        self.title_lines
    }

    /// Sets the advice for an input with too few or too many values.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("7".as_bytes());
    /// input.set_count_help("leave the file empty");
    /// assert!(input.finish().unwrap_err().help().eq(["leave the file empty"]));
    /// ```
    pub fn set_count_help(&mut self, help: impl Display) {
        self.count_help = Some(help.to_string());
    }

    /// Reads a number within `range`. Errors call it `name`.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("7".as_bytes());
    /// assert_eq!(input.number("width", 1..=9)?, 7);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn number(&mut self, name: impl Display, range: RangeInclusive<u64>) -> Result<u64, Error> {
        self.value(&name)?;
        if self.strict && self.word.text.len() > 1 && self.word.text.starts_with('0') {
            return Err(self.expected(ErrorKind::Malformed, &name, "no leading zero"));
        }
        let append = |value: u64, c: char| value.checked_mul(10)?.checked_add(c as u64 - 48);
        let value = self.word.unsigned().try_fold(0, append);
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            let (low, high) = (hints::limit(*range.start()), hints::limit(*range.end()));
            let error = self.expected(
                ErrorKind::OutOfRange,
                &name,
                &format!("a number from {low} to {high}"),
            );
            error.maybe_help(self.joints.hint().filter(|_| self.word.text.starts_with('0')))
        })
    }

    /// Reads up to 10 000 digits as ASCII text. Leading zeros are kept.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("007".as_bytes());
    /// assert_eq!(input.digits("code")?, "007");
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn digits(&mut self, name: impl Display) -> Result<String, Error> {
        self.value(&name)?;
        Ok(self.word.unsigned().collect())
    }

    /// Marks where the statement ends a line. Only a strict reader checks.
    ///
    /// ```
    /// let mut input = contest_io::Reader::strict("7 8\n".as_bytes());
    /// input.number("width", 1..=9)?;
    /// assert_eq!(input.end_line().unwrap_err().kind(), contest_io::ErrorKind::Layout);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn end_line(&mut self) -> Result<(), Error> {
        if !self.strict {
            return Ok(());
        }
        layout::expect(&mut self.cursor, Some('\n'), "after the line's last value")
    }

    /// Checks that no value is left.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("1,500".as_bytes());
    /// input.number("width", 1..=2000)?;
    /// assert_eq!(input.finish().unwrap_err().kind(), contest_io::ErrorKind::TooManyValues);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn finish(&mut self) -> Result<(), Error> {
        if self.strict {
            if self.cursor.position.column > 1 {
                self.end_line()?;
            }
            return layout::expect(&mut self.cursor, None, "after the last line");
        }
        let last = self.position();
        self.next_word()?;
        if self.word.text.is_empty() {
            self.word.position = last;
            return Ok(());
        }
        let error =
            self.expected(ErrorKind::TooManyValues, &"too many values", "the end of the input");
        Err(error.maybe_help(self.joints.hint()).maybe_help(self.count_help.clone()))
    }

    fn next_word(&mut self) -> Result<(), Error> {
        if !self.started {
            self.started = true;
            self.cursor.read_byte_order_mark()?;
            self.title_lines = layout::skip_title(&mut self.cursor, &mut self.word)?;
            return Ok(());
        }
        let gap = layout::skip_gap(&mut self.cursor)?;
        std::mem::swap(&mut self.word, &mut self.previous);
        self.word.read(&mut self.cursor)?;
        if let Some(gap) = gap {
            self.joints.note(&self.previous, gap, &self.word);
        }
        Ok(())
    }

    /// Reads the next word, and checks that it is a number.
    fn value(&mut self, name: &dyn Display) -> Result<(), Error> {
        if self.strict {
            if self.cursor.position.column > 1 {
                layout::expect(&mut self.cursor, Some(' '), format_args!("before {name}"))?;
            }
            self.word.read(&mut self.cursor)?;
        } else {
            self.next_word()?;
        }
        if self.word.too_long {
            return Err(self.expected(
                ErrorKind::TooLong,
                name,
                &format!("at most {MAX_WORD} characters"),
            ));
        }
        if self.word.text.is_empty() {
            return Err(self.missing(name)?);
        }
        if !self.word.is_number() {
            let hint = hints::not_a_number(&self.word, self.at_first_word());
            return Err(self
                .expected(ErrorKind::Malformed, name, "a whole number")
                .maybe_help(hint));
        }
        if self.strict && !self.word.text.bytes().all(|b| b.is_ascii_digit()) {
            return Err(self
                .expected(ErrorKind::Malformed, name, "plain digits")
                .with_help(hints::STRICT));
        }
        Ok(())
    }

    fn at_first_word(&self) -> bool {
        self.started && self.previous.text.is_empty()
    }

    fn missing(&mut self, name: &dyn Display) -> Result<Error, Error> {
        let next = self.cursor.peek()?;
        let help = match next {
            Some(_) => Some(hints::STRICT.to_string()),
            None if self.at_first_word() && self.title_lines > 0 => {
                Some("no line holds a digit, so all were taken for a title".to_string())
            }
            None => self.count_help.clone(),
        };
        let message = format!("{name}: expected a whole number, found {}", hints::describe(next));
        let kind = if next.is_some() { ErrorKind::Layout } else { ErrorKind::TooFewValues };
        Ok(Error::of(kind, self.position(), message).maybe_help(help))
    }

    fn expected(&self, kind: ErrorKind, name: &dyn Display, what: &str) -> Error {
        let found = hints::quote(&self.word.text);
        Error::of(kind, self.position(), format!("{name}: expected {what}, found {found}"))
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reader at {}", self.cursor.position)
    }
}
