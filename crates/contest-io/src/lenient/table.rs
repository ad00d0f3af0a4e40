//! Detects that the input is a table, such as `team,strength`, where a single list was expected. It
//! looks only at the first numbers.

use crate::error::Position;
use crate::lenient::title::Title;
use crate::lenient::token::Token;

/// How many numbers are remembered: enough for a dozen rows of a few columns.
const KEPT: usize = 64;

/// The first numbers of the input, and where they stand.
#[derive(Default)]
pub(crate) struct Opening {
    /// The position of each number, and its value if it is an unsigned integer.
    numbers: Vec<(Position, Option<u64>)>,
    /// Whether text stands among the numbers, which rules out a table of numbers.
    pub(crate) has_text: bool,
}

impl Opening {
    /// Whether no more numbers need to be remembered.
    pub(crate) fn is_over(&self) -> bool {
        self.has_text || self.numbers.len() == KEPT
    }

    /// Records that a word or a line was read. That matters only among the first `KEPT` numbers.
    pub(crate) fn note_text(&mut self) {
        self.has_text |= !self.is_over();
    }

    pub(crate) fn note(&mut self, token: &Token) {
        if !self.is_over() && !token.text.is_empty() {
            self.numbers.push((token.position, token.text.parse().ok()));
        }
    }

    /// If the numbers form a table, returns its position and its number of columns. Rows of equal
    /// width are not enough: `title` must also name that many columns, or one column must hold row
    /// numbers.
    pub(crate) fn table(&self, title: Title) -> Option<(Position, usize)> {
        let mut rows: Vec<Vec<(Position, Option<u64>)>> = Vec::new();
        for &number in &self.numbers {
            match rows.last_mut().filter(|row| row[0].0.line == number.0.line) {
                Some(row) => row.push(number),
                None => rows.push(vec![number]),
            }
        }
        // The first line may be a count and the last may be only partly read, so the second line
        // gives the width, and those two are dropped if they do not fit it.
        let width = rows.get(1)?.len();
        let (first, last) = (usize::from(rows[0].len() != width), rows.len() - 1);
        let rows = &rows[first..last + usize::from(rows[last].len() >= width)];
        let is_row_number = |column: usize| {
            let mut values: Vec<_> = rows.iter().map(|row| row[column].1).collect();
            values.sort_unstable();
            // Fewer than eight rows could count upwards by chance.
            rows.len() >= 8
                && (0..2).any(|from| values.iter().copied().eq((from..).map(Some).take(rows.len())))
        };
        let is_table = !self.has_text
            && width > 1
            && rows.iter().all(|row| row.len() == width)
            && (title.cells == width && first == 0 && rows.len() > 1
                || (0..width).any(is_row_number));
        is_table.then(|| (rows[0][0].0, width))
    }
}
