//! The `Layout` trait: the rules for what may stand between values, and how a number may be
//! written.
//!
//! Each of the three kinds of reader has its own layout. A layout runs only on the slow path. The
//! fast paths bypass it, so they accept only plain ASCII between white space, and run only while
//! `allows_quick` is true.

use std::any::Any;
use std::fmt::Display;
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::cursor::AnyCursor;
use crate::error::{Error, Position};
use crate::types::Form;

/// The limit on the length of a number, in characters.
pub(crate) const MAX_NUMBER: usize = 10_000;

/// A number that has the right form, and is still to be parsed.
pub(crate) struct Numeral {
    /// The number in ASCII, without a plus sign.
    pub(crate) text: String,
    /// The number as the input has it.
    pub(crate) written: String,
    pub(crate) position: Position,
}

/// What kind of text to read. The kind determines where the text starts and ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Piece {
    Word,
    Line,
    RestOfLine,
}

impl Piece {
    /// What an error message says was expected.
    pub(crate) fn wanted(self) -> &'static str {
        match self {
            Piece::Word => "a word",
            Piece::Line | Piece::RestOfLine => "a line",
        }
    }
}

/// One set of rules: plain, lenient or strict.
///
/// The auto traits are listed so that a reader has each of them whenever its source does.
pub(crate) trait Layout: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {
    /// Skips whatever may precede a number, and reads the number. Errors call it `name`.
    fn numeral(
        &mut self,
        cursor: &mut AnyCursor,
        name: &dyn Display,
        form: Form,
    ) -> Result<Numeral, Error>;

    /// Skips whatever may precede a piece of text.
    fn skip_to_text(
        &mut self,
        cursor: &mut AnyCursor,
        name: &dyn Display,
        piece: Piece,
    ) -> Result<(), Error>;

    /// Whether no value is left. The cursor does not pass any value or line.
    fn is_at_end(&mut self, cursor: &mut AnyCursor) -> Result<bool, Error>;

    /// Checks that no value is left.
    fn finish(&mut self, cursor: &mut AnyCursor) -> Result<(), Error>;

    /// Whether the fast paths may read the next values, which these rules will then not see.
    fn allows_quick(&self) -> bool;

    /// Lets the methods that exist only for a lenient reader downcast to its rules.
    fn as_any(&self) -> &dyn Any;

    fn is_strict(&self) -> bool {
        false
    }

    /// Checks that a line ends here. Only the strict rules do so.
    fn end_line(&mut self, _: &mut AnyCursor) -> Result<(), Error> {
        Ok(())
    }

    /// Records that the caller asked for a list of zero items, which a lenient input may write as
    /// `[]`.
    fn note_empty_list(&mut self) {}

    /// Checks a numeral that is about to be parsed. `Reader::digits` parses nothing, and skips
    /// this.
    fn check_value(&self, _name: &dyn Display, _: &Numeral) -> Result<(), Error> {
        Ok(())
    }

    /// Returns advice for the error that the last numeral is out of range.
    fn range_help(&self, _: &Numeral) -> Option<String> {
        None
    }
}
