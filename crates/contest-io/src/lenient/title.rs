//! Skips the title for `Reader::lenient`: any headings or column names above the first number.

use crate::cursor::{is_line_end, AnyCursor};
use crate::error::{Error, ErrorKind};
use crate::lenient::gap::Gap;
use crate::lenient::token::{is_separator, looks_like_digits, narrow, Token};

/// The limit on the size of a title, in bytes.
const MAX_TITLE: u64 = 64 << 10;

#[derive(Clone, Copy, Default)]
pub(crate) struct Title {
    /// How many title lines were skipped.
    pub(crate) lines: u64,
    /// How many cells (names between commas, semicolons or tabs) the title's last line has.
    pub(crate) cells: usize,
    /// Whether the input ended with no number, so that the skipped lines were no title after all.
    pub(crate) is_whole_input: bool,
}

impl Title {
    /// Skips the title, reads the first token below it into `token`, and returns the separators
    /// before that token. If a line is not a title and does not start with a number either, the
    /// whole line is consumed, which is harmless because its first token will cause an error.
    pub(crate) fn skip(&mut self, cursor: &mut AnyCursor, token: &mut Token) -> Result<Gap, Error> {
        let has_digit = |text: &str| text.chars().any(|c| narrow(c).is_ascii_digit());
        // The title's first token and its offset, for errors and for the size limit.
        let mut first: Option<(Token, u64)> = None;
        loop {
            let gap = Gap { ends_line: true, ..Gap::read(cursor, None)? };
            let offset = cursor.offset();
            *token = Token::read(cursor, gap.quote)?;
            let &mut (ref start, offset) = first.get_or_insert_with(|| (token.clone(), offset));
            if token.text.is_empty() {
                *token = start.clone();
                *self = Title { is_whole_input: self.lines > 0, ..Title::default() };
                return Ok(gap);
            } else if has_digit(&token.text) && !starts_a_name(&token.text) {
                return Ok(gap);
            }
            let mut line = token.text.clone();
            while let Some(c) = cursor.peek()?.filter(|&c| !is_line_end(c)) {
                line.push(c);
                cursor.advance(c);
                if cursor.offset() - offset > MAX_TITLE {
                    break;
                }
            }
            // Mistyped numbers, digits of other scripts and NaN are bad values, and must not be
            // skipped as a title.
            let is_value = |word: &str| looks_like_digits(word) || word.parse::<f64>().is_ok();
            if looks_like_digits(&token.text)
                || line.split(is_separator).all(is_value)
                || has_digit(&line) && !names_columns(&line)
            {
                return Ok(gap);
            } else if cursor.offset() - offset > MAX_TITLE {
                let message = "over the limit of 64 KiB of title, and no number yet";
                return Err(Error::of(ErrorKind::TooLong, start.position, message));
            }
            *self = Title { lines: self.lines + 1, cells: cells(&line).len(), ..*self };
        }
    }
}

/// Whether the text starts with a letter. Letters of an unknown encoding come as U+FFFD.
fn starts_a_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '\u{fffd}')
}

fn cells(line: &str) -> Vec<&str> {
    let cells = line
        .split([',', ';', '\t'])
        .map(|cell| cell.trim_matches(|c| is_separator(c) || c == '\''));
    cells.filter(|cell| !cell.is_empty()).collect()
}

/// Whether the line is a row of column names, such as `a1,a2` or `Team 1;Team 2`. A single name
/// does not count, since it may be a mistyped number, and neither does `n=3`, which holds a value.
fn names_columns(line: &str) -> bool {
    let cells = cells(line);
    let names = if cells.len() > 1 { cells } else { line.split_whitespace().collect() };
    names.len() > 1 && names.iter().all(|name| starts_a_name(name)) && !line.contains(['=', ':'])
}
