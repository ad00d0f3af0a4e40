//! Detects one number that a lenient reader would misread as two, such as `1,500`.
//!
//! A comma is a separator, so `1,500` is read as 1 and 500. If the rest of the line shows that it
//! is one spreadsheet cell, as in `7;1,500;9`, `RowCell` reports an error at once. Otherwise the
//! input ends up with a value too many, and `Joints` supplies the hint for that error.

use crate::error::{Error, ErrorKind, Position};
use crate::lenient::gap::Gap;
use crate::lenient::token::Token;
use crate::message;

/// The spreadsheet cell being read: the numbers inside one pair of quotes, or numbers joined by
/// single commas or no-break spaces.
pub(crate) struct RowCell {
    position: Position,
    /// The start of the cell's text, for messages.
    pub(crate) text: String,
    /// How many numbers the cell holds so far.
    pub(crate) numbers: u64,
    is_quoted: bool,
    /// Whether another cell precedes this one on its line.
    follows_a_cell: bool,
    /// Whether the numbers look like groups of thousands: at most three digits in the first, and
    /// exactly three in each of the others.
    is_grouped: bool,
    has_comma: bool,
}

impl Default for RowCell {
    fn default() -> RowCell {
        RowCell {
            position: Position::START,
            text: String::new(),
            numbers: 0,
            is_quoted: false,
            follows_a_cell: false,
            is_grouped: false,
            has_comma: false,
        }
    }
}

impl RowCell {
    /// Records the next `token`, which is empty at the end of the input, and the separators (`gap`)
    /// before it. Fails if this completes a cell that holds one value split into several numbers.
    pub(crate) fn note(&mut self, gap: Gap, token: &Token) -> Result<(), Error> {
        let is_in_row = !gap.ends_line && !token.text.is_empty();
        let is_joined = if self.is_quoted {
            !gap.closes_quote
        } else {
            matches!(gap.only, Some(',' | '\u{a0}' | '\u{202f}'))
        };
        if is_in_row && is_joined && self.numbers > 0 {
            self.numbers += 1;
            self.is_grouped &= token.text.len() == 3 && gap.only.is_some();
            self.has_comma |= gap.only == Some(',');
            if self.text.len() < 100 {
                self.text
                    .extend(gap.only.or(Some(' ')).into_iter().chain(token.text.chars().take(100)));
            }
            return Ok(());
        }
        // The token starts a new cell, so the cell before it is complete.
        let is_one_value = if self.is_quoted {
            gap.closes_quote
        } else {
            self.is_grouped || self.numbers == 2 && self.has_comma
        };
        let has_neighbour = self.follows_a_cell || is_in_row && (self.is_quoted || gap.parts_cells);
        if self.numbers > 1 && is_one_value && has_neighbour {
            let message = format!(
                "{} is one cell of its row, but not one number",
                message::quote(&self.text)
            );
            return Err(Error::of(ErrorKind::Malformed, self.position, message)
                .with_help(advice(self.is_grouped)));
        }
        self.text.clear();
        self.text.extend(token.text.chars().take(100));
        self.position = token.position;
        self.numbers = 1;
        self.is_quoted = gap.quote.is_some();
        self.follows_a_cell = is_in_row && (self.is_quoted || gap.parts_cells);
        self.is_grouped = token.text.trim_start_matches(['+', '-']).len() <= 3;
        self.has_comma = false;
        Ok(())
    }
}

fn advice(is_grouped: bool) -> &'static str {
    if is_grouped {
        "remove the thousands separator"
    } else {
        "write it as one number, with no comma or space"
    }
}

/// Tracks pairs of numbers that are joined by a single comma or non-ASCII separator, and so may
/// have been meant as one number.
#[derive(Default)]
pub(crate) struct Joints {
    /// The hint on the first pair that looks like thousands, such as `1,500`.
    thousands: Option<String>,
    /// The hint on the first pair of any other kind, such as `1,5`.
    other: Option<String>,
    /// How many pairs of either kind there were.
    count: u64,
    /// The separator in the pair of `thousands`.
    thousands_separator: Option<char>,
    /// Separators that stood where no thousands separator can, as the comma in `10,20`.
    list_separators: Vec<char>,
}

impl Joints {
    /// Records two tokens if a lone comma or a lone non-ASCII separator joins them.
    pub(crate) fn note(&mut self, left: &Token, gap: Gap, right: &Token) {
        let gap = match gap.only {
            Some(gap)
                if !left.text.is_empty()
                    && !right.text.is_empty()
                    && (gap == ',' || !gap.is_ascii()) =>
            {
                gap
            }
            _ => return,
        };
        self.count += 1;
        let is_grouped = left.plain().count() <= 3 && right.text.chars().count() == 3;
        if is_grouped {
            self.thousands_separator.get_or_insert(gap);
        } else if !self.list_separators.contains(&gap) {
            self.list_separators.push(gap);
        }
        let slot = if is_grouped { &mut self.thousands } else { &mut self.other };
        slot.get_or_insert_with(|| {
            let both = message::quote(&format!("{}{gap}{}", left.text, right.text));
            let advice = advice(is_grouped);
            format!("{both} at {} was read as two values; if it is one, {advice}", left.position)
        });
    }

    /// Returns the hint for a pair such as `30,400`, unless the same separator clearly separates
    /// values elsewhere in the input.
    pub(crate) fn undecided_thousands(&self) -> Option<&String> {
        let is_list = self.list_separators.contains(&self.thousands_separator?);
        if is_list {
            None
        } else {
            self.thousands.as_ref()
        }
    }

    /// The likeliest reason why there is a value too many.
    pub(crate) fn hint(&self) -> Option<String> {
        // Many commas are a list; a lone one may be a decimal comma.
        let lone = if self.count == 1 { self.other.as_ref() } else { None };
        self.thousands.as_ref().or(lone).cloned()
    }
}
