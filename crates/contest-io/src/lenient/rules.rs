//! The rules of `Reader::lenient`, for a file that a person typed or a spreadsheet saved.
//!
//! The helper types each watch for one kind of mistake, so that an error can name the likely cause.

use std::any::Any;
use std::fmt::Display;
use std::io::Read;

use crate::cursor::{is_line_end, AnyCursor};
use crate::error::{Error, ErrorKind};
use crate::layout::{Layout, Numeral, Piece};
use crate::lenient::cells::{Joints, RowCell};
use crate::lenient::gap::Gap;
use crate::lenient::hints;
use crate::lenient::table::Opening;
use crate::lenient::title::Title;
use crate::lenient::token::{is_separator, Token};
use crate::message;
use crate::plain::Plain;
use crate::reader::Reader;
use crate::types::Form;

impl<R: Read> Reader<R> {
    /// Reads a file that a person typed or a spreadsheet saved. Commas, semicolons, quotes and
    /// square brackets separate numbers, as white space does. If the first thing asked for is a
    /// number, title lines and column names above it are skipped.
    ///
    /// Always end with [`finish`](Reader::finish): `1,500` is two numbers, and is caught as one
    /// value too many.
    ///
    /// ```
    /// let mut input = contest_io::Reader::lenient("Sizes\r\n[7; 8]".as_bytes());
    /// assert_eq!(input.values("size", 2, 1..=9)?, [7, 8]);
    /// input.finish()?;
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn lenient(source: R) -> Self {
        Reader::with_layout(source, Box::new(Lenient::default()))
    }

    /// How many title lines a [`lenient`](Reader::lenient) reader has skipped.
    pub fn title_lines(&self) -> u64 {
        self.lenient_rules().map_or(0, |rules| rules.title.lines)
    }

    /// Fails if the numbers that a [`lenient`](Reader::lenient) reader has read so far form a
    /// table, with named columns or numbered rows. Call it after a list whose length is not in the
    /// input, because a two-column table with half as many rows would otherwise be accepted as that
    /// list.
    ///
    /// ```
    /// let mut input = contest_io::Reader::lenient("team,strength\n1,70\n2,95\n".as_bytes());
    /// input.values("strength", 4, 1..=100)?;
    /// assert!(input.refuse_table().unwrap_err().message().contains("2 columns"));
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn refuse_table(&self) -> Result<(), Error> {
        match self.lenient_rules().and_then(|rules| rules.opening.table(rules.title)) {
            Some((start, width)) => {
                let message = format!("expected one list, found a table with {width} columns");
                let error = Error::of(ErrorKind::Layout, start, message);
                Err(error.with_help("keep only the column of values"))
            }
            None => Ok(()),
        }
    }

    fn lenient_rules(&self) -> Option<&Lenient> {
        self.layout.as_any().downcast_ref()
    }
}

/// The state of the lenient rules. It does not cover values read by the fast paths, which bypass
/// these rules while `allows_quick` is true.
#[derive(Default)]
struct Lenient {
    /// The lines that were skipped above the first number.
    title: Title,
    /// The line of the first number.
    first_line: u64,
    /// The first numbers of the input, kept to detect a table.
    opening: Opening,
    previous: Token,
    /// The separators between `previous` and `token`.
    gap: Gap,
    token: Token,
    /// The spreadsheet cell that `token` belongs to.
    cell: RowCell,
    /// The pairs of numbers, such as `1,500`, that may have been meant as one.
    joints: Joints,
    /// Whether the caller reads until the input ends. An extra value then raises no error at the
    /// end.
    is_uncounted: bool,
    /// How many lists of no items were asked for since the last value. Each may be written `[]`.
    empty_lists: usize,
}

impl Lenient {
    /// Moves on to the next token, which is empty at the end of the input.
    fn next_token(&mut self, cursor: &mut AnyCursor) -> Result<(), Error> {
        if cursor.is_after_value {
            self.gap = Gap::read(cursor, self.gap.quote)?;
            let token = Token::read(cursor, self.gap.quote)?;
            self.previous = std::mem::replace(&mut self.token, token);
            self.joints.note(&self.previous, self.gap, &self.token);
        } else {
            cursor.read_byte_order_mark()?;
            cursor.is_after_value = true;
            self.gap = self.title.skip(cursor, &mut self.token)?;
            self.first_line = self.token.position.line;
        }
        self.empty_lists = 0;
        self.opening.note(&self.token);
        self.cell.note(self.gap, &self.token)
    }

    /// Whether the digits just read are followed by a comma and more digits that seem to belong to
    /// the same number. This is true for `1,5` and `1,234.5`, and false for `1,2,3` and `1,2.5`.
    fn has_decimal_comma(&self, cursor: &mut AnyCursor) -> Result<bool, Error> {
        if cursor.peek()? != Some(',') || self.cell.numbers > 1 {
            return Ok(false);
        }
        let is_digit = |c: char| c.is_ascii_digit();
        let (next, end) = cursor.look_past(1, is_digit)?;
        let goes_on = next == Some(',') && cursor.look_past(end + 1, is_digit)?.1 > end + 1;
        Ok(end > 1 && (next != Some('.') || end == 4) && !goes_on)
    }

    /// The likely reason why the token is not a number.
    fn cause(&self, form: Form) -> Option<String> {
        if self.title.is_whole_input {
            return Some("no line of the input holds a number".to_string());
        }
        let is_first = self.previous.text.is_empty() && !self.opening.has_text;
        let is_on_first_line =
            !self.opening.has_text && self.first_line == self.token.position.line;
        // After a comma, the token may be only the tail of a number such as `1,5E+10`, so the
        // advice must consider the whole.
        let follows_comma = self.cell.numbers == 2 && self.gap.only == Some(',');
        let whole = if follows_comma { Some(&*self.cell.text) } else { None };
        hints::not_data(&self.token, is_first, is_on_first_line)
            .or_else(|| hints::not_a_number(&self.token, form, whole))
    }

    /// Rejects a pair such as `1,500` if the caller reads until the input ends. Otherwise it would
    /// silently be read as two values.
    fn refuse_uncounted_thousands(&self) -> Result<(), Error> {
        match self.joints.undecided_thousands() {
            Some(hint) if self.is_uncounted => {
                let message =
                    "with no count of the values, a thousands separator cannot be ruled out";
                Err(Error::of(ErrorKind::Malformed, self.token.position, message).with_help(hint))
            }
            _ => Ok(()),
        }
    }

    /// Returns how many unread bytes still belong to the last value: its closing quote or bracket,
    /// and the `[]` of each empty list after it.
    fn end_of_last_value(&self, cursor: &mut AnyCursor) -> Result<usize, Error> {
        let is_closing = |c: char| is_separator(c) && !c.is_whitespace();
        let mut end = if cursor.is_after_value { cursor.look_past(0, is_closing)?.1 } else { 0 };
        for _ in 0..self.empty_lists {
            let (first, start) = cursor.look_past(end, char::is_whitespace)?;
            let (next, after) = cursor.look_past(start, is_closing)?;
            if first == Some('[') && after > start + 1 && next.map_or(true, char::is_whitespace) {
                end = after;
            }
        }
        Ok(end)
    }
}

impl Layout for Lenient {
    fn numeral(
        &mut self,
        cursor: &mut AnyCursor,
        name: &dyn Display,
        form: Form,
    ) -> Result<Numeral, Error> {
        self.next_token(cursor)?;
        if self.token.text.is_empty() {
            return Err(message::input_ended(self.token.position, name, form.wanted()));
        }
        let numeral = self.token.numeral(name, form, || self.cause(form))?;
        let is_whole = Form::Signed.is_plain(&numeral.text);
        if form == Form::Fraction && is_whole && self.has_decimal_comma(cursor)? {
            let message = format!(
                "{name}: the comma after {} may be a decimal comma, or part thousands",
                numeral.text
            );
            return Err(Error::of(ErrorKind::Malformed, numeral.position, message)
                .with_help("write a point in a fraction, and a space between two numbers"));
        }
        self.refuse_uncounted_thousands()?;
        Ok(numeral)
    }

    fn range_help(&self, numeral: &Numeral) -> Option<String> {
        if !numeral.text.starts_with('0') {
            None
        } else if numeral.text.len() == 3 && self.gap.only == Some(' ') {
            Some("if the space before it is a thousands separator, remove it".to_string())
        } else {
            self.joints.hint()
        }
    }

    fn skip_to_text(
        &mut self,
        cursor: &mut AnyCursor,
        name: &dyn Display,
        piece: Piece,
    ) -> Result<(), Error> {
        self.token = Token::default();
        self.gap = Gap::default();
        self.opening.note_text();
        self.cell.note(Gap { closes_quote: true, ..self.gap }, &self.token)?;
        if cursor.is_after_value {
            let end = self.end_of_last_value(cursor)?;
            cursor.pass_bytes(end)?;
            if piece == Piece::Line {
                // A spreadsheet fills the rest of a short row with separators.
                cursor.skip(|c| is_separator(c) && !is_line_end(c))?;
            } else if let Some(c) = cursor.peek()?.filter(|c| !c.is_whitespace()) {
                return Err(message::before(cursor, name, "white space", c));
            }
        }
        self.empty_lists = 0;
        Plain.skip_to_text(cursor, name, piece)
    }

    fn note_empty_list(&mut self) {
        self.empty_lists += 1;
    }

    fn is_at_end(&mut self, cursor: &mut AnyCursor) -> Result<bool, Error> {
        self.is_uncounted = true;
        self.refuse_uncounted_thousands()?;
        cursor.read_byte_order_mark()?;
        let end = self.end_of_last_value(cursor)?;
        cursor.is_blank_from(end)
    }

    fn finish(&mut self, cursor: &mut AnyCursor) -> Result<(), Error> {
        self.next_token(cursor)?;
        if self.token.text.is_empty() {
            return Ok(());
        }
        let table = self.opening.table(self.title).map(|(_, width)| {
            format!("the input is a table with {width} columns, and each cell counts as a value")
        });
        let cause = hints::not_data(&self.token, false, false).or(table).or(self.joints.hint());
        Err(message::too_many_values(self.token.position, &self.token.text).maybe_help(cause))
    }

    fn allows_quick(&self) -> bool {
        self.opening.is_over() && self.cell.numbers == 1 && self.gap.quote.is_none()
    }

    fn as_any(&self) -> &dyn Any {
        self
    }
}
