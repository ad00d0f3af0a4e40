//! Reads the separators between two numbers for `Reader::lenient`, and tracks open quotes.

use crate::cursor::{is_line_end, AnyCursor};
use crate::error::Error;
use crate::lenient::token::{is_double_quote, is_separator, narrow};

/// A run of separators before a number.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gap {
    /// The separator, if the gap is exactly one character long.
    pub(crate) only: Option<char>,
    pub(crate) ends_line: bool,
    /// Whether the gap contains a semicolon or a tab, which separate a spreadsheet's cells.
    pub(crate) parts_cells: bool,
    /// Whether the gap closes the quote that was open before it.
    pub(crate) closes_quote: bool,
    /// The quote that is open after the gap: `"` or `'`.
    pub(crate) quote: Option<char>,
}

impl Gap {
    /// Consumes the separators at the cursor. `quote` is the quote that is open before them.
    pub(crate) fn read(cursor: &mut AnyCursor, quote: Option<char>) -> Result<Gap, Error> {
        let mut gap = Gap { quote, ..Gap::default() };
        let mut length = 0;
        // An apostrophe is a quote here, but inside a number it is a thousands separator.
        cursor.skip(|c| {
            if !is_separator(c) && c != '\'' {
                return false;
            }
            length += 1;
            gap.only = if length == 1 { Some(c) } else { None };
            gap.parts_cells |= narrow(c) == ';' || c == '\t';
            gap.ends_line |= is_line_end(c);
            match (if is_double_quote(c) { '"' } else { c }, gap.quote) {
                _ if is_line_end(c) => gap.quote = None,
                (mark @ ('"' | '\''), None) => gap.quote = Some(mark),
                (mark, Some(open)) if mark == open => {
                    gap.closes_quote |= !gap.ends_line;
                    gap.quote = None;
                }
                _ => {}
            }
            true
        })?;
        Ok(gap)
    }
}
