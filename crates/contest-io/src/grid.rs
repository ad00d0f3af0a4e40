//! `Reader::grid`: reads a rectangle of characters, and checks each against an allowed set.

use std::fmt::Display;
use std::io::Read;

use crate::error::{Error, ErrorKind, Position};
use crate::layout::Piece;
use crate::reader::Reader;
use crate::{message, quick};

impl<R: Read> Reader<R> {
    /// Reads `rows` rows of `columns` characters each, with nothing between the characters.
    /// `allowed` lists them, in ASCII. If a space is among them, each row is a whole line.
    ///
    /// ```
    /// let mut input = contest_io::Reader::new("..#\n#..\n".as_bytes());
    /// assert_eq!(input.grid("map", 2, 3, ".#")?, [b"..#", b"#.."]);
    /// # Ok::<(), contest_io::Error>(())
    /// ```
    pub fn grid(
        &mut self,
        name: impl Display,
        rows: usize,
        columns: usize,
        allowed: &str,
    ) -> Result<Vec<Vec<u8>>, Error> {
        if !allowed.is_ascii() || columns == 0 && rows > 0 {
            return Err(Error::new(
                self.cursor.position,
                format!("{name}: a grid needs a column, and ASCII characters"),
            ));
        }
        let alphabet = Alphabet::visible(allowed);
        // `piece` says what ends a row: the end of the line, or any white space.
        let piece = if self.is_strict() || allowed.contains([' ', '\t']) {
            Piece::Line
        } else {
            Piece::Word
        };
        let mut grid = Vec::new();
        for row in 1..=rows {
            let quick =
                if piece == Piece::Word { self.quick_row(columns, &alphabet) } else { None };
            grid.push(match quick {
                Some(bytes) => bytes,
                None => self.row(&format_args!("row {row} of {name}"), piece, columns, allowed)?,
            });
        }
        Ok(grid)
    }

    /// The fast path: takes the next row straight from the buffer. At anything unusual it consumes
    /// nothing and returns `None`.
    fn quick_row(&mut self, columns: usize, alphabet: &Alphabet) -> Option<Vec<u8>> {
        let ahead = quick::after_gap(self.window()?, self.cursor.position)?;
        let text = self.cursor.unread();
        let end = ahead.start.checked_add(columns)?;
        let row = text.get(ahead.start..end)?;
        if !quick::is_space(*text.get(end)?) || !alphabet.holds(row) {
            return None;
        }
        let row = row.to_vec();
        self.pass(ahead, end);
        Some(row)
    }

    /// The slow path: reads one row, and reports a wrong length or a character that is not
    /// `allowed`.
    fn row(
        &mut self,
        name: &dyn Display,
        piece: Piece,
        columns: usize,
        allowed: &str,
    ) -> Result<Vec<u8>, Error> {
        let row = self.piece(name, piece, columns..=columns)?;
        if Alphabet::visible(allowed).holds(row.as_bytes()) {
            return Ok(row.into_bytes());
        }
        match row.chars().zip(self.position.column..).find(|&(c, _)| !allowed.contains(c)) {
            None => Ok(row.into_bytes()),
            Some((c, column)) => {
                let message = format!(
                    "{name}: expected one of {allowed:?}, found {}",
                    message::quote(&c.to_string())
                );
                Err(Error::of(ErrorKind::Malformed, Position { column, ..self.position }, message))
            }
        }
    }
}

/// A set of visible ASCII characters, stored as inclusive runs such as `a` to `z`.
struct Alphabet(Vec<(u8, u8)>);

impl Alphabet {
    /// The visible characters of `allowed`. White space and control codes are left to the slow
    /// path.
    fn visible(allowed: &str) -> Alphabet {
        let mut bytes: Vec<u8> = allowed.bytes().filter(u8::is_ascii_graphic).collect();
        bytes.sort_unstable();
        let mut runs: Vec<(u8, u8)> = Vec::new();
        for byte in bytes {
            match runs.last_mut() {
                Some((_, last)) if byte <= *last + 1 => *last = byte,
                _ => runs.push((byte, byte)),
            }
        }
        Alphabet(runs)
    }

    /// Whether every byte of `text` is in the alphabet.
    ///
    /// It counts the bytes in each run. The runs are disjoint, so the counts add up to the length
    /// only if every byte is in a run. A chunk's count fits a `u8`, so the sum vectorises: 224
    /// bytes are seven vectors of 32.
    fn holds(&self, text: &[u8]) -> bool {
        let mut count = 0;
        for &(first, last) in &self.0 {
            let is_in_run = |byte: &u8| u8::from(byte.wrapping_sub(first) <= last - first);
            for chunk in text.chunks(224) {
                count += usize::from(chunk.iter().map(is_in_run).sum::<u8>());
            }
        }
        count == text.len()
    }
}
