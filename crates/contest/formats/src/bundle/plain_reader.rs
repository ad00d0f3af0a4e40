//! A plain stand-in for the library's reader: words between white space.
use std::{fmt::Display, io::Read, marker::PhantomData, ops::RangeInclusive, str::FromStr};

pub type Position = usize;
pub type ErrorKind = ();

#[derive(Debug)]
pub struct Error(String);

impl Error {
    pub fn new(byte: Position, message: impl Display) -> Error {
        Error(format!("before byte {byte}: {message}"))
    }

    pub fn with_help(self, _: impl Display) -> Error {
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

pub struct Reader<R> {
    text: String,
    at: usize,
    source: PhantomData<R>,
}

impl<R: Read> Reader<R> {
    pub fn new(mut source: R) -> Self {
        let mut text = String::new();
        let _ = source.read_to_string(&mut text); // Unreadable input has no values.
        text = text.replace('\u{feff}', "");
        text.insert(0, '\n'); // Like every other line, the first has a line end before it.
        Reader { text, at: 0, source: PhantomData }
    }

    fn take<T: FromStr>(
        &mut self,
        name: impl Display,
        fits: impl Fn(&T) -> bool,
    ) -> Result<T, Error> {
        let rest = self.text[self.at..].trim_start();
        let word = rest.split(char::is_whitespace).next().unwrap_or("");
        self.at = self.text.len() - rest.len() + word.len();
        let value = word.parse().ok().filter(fits);
        value.ok_or_else(|| Error::new(self.at, format!("{name} cannot be {word:?}")))
    }

    pub fn number(&mut self, name: impl Display, range: RangeInclusive<u64>) -> Result<u64, Error> {
        self.take(name, |value| range.contains(value))
    }

    pub fn numbers(
        &mut self,
        name: &str,
        count: u64,
        range: RangeInclusive<u64>,
        mut each: impl FnMut(u64),
    ) -> Result<(), Error> {
        (0..count).try_for_each(|_| self.number(name, range.clone()).map(&mut each))
    }

    pub fn value<T: FromStr + PartialOrd>(
        &mut self,
        name: impl Display,
        range: RangeInclusive<T>,
    ) -> Result<T, Error> {
        self.take(name, |value| range.contains(value))
    }

    pub fn values<T: FromStr + PartialOrd>(
        &mut self,
        name: impl Display,
        count: usize,
        range: RangeInclusive<T>,
    ) -> Result<Vec<T>, Error> {
        (0..count).map(|_| self.take(&name, |value| range.contains(value))).collect()
    }

    pub fn word(
        &mut self,
        name: impl Display,
        length: RangeInclusive<usize>,
    ) -> Result<String, Error> {
        self.take(name, |word: &String| !word.is_empty() && length.contains(&word.chars().count()))
    }

    pub fn line(
        &mut self,
        name: impl Display,
        length: RangeInclusive<usize>,
    ) -> Result<String, Error> {
        self.at += self.text[self.at..].find('\n').map_or(self.text.len() - self.at, |end| end + 1);
        let line = self.text[self.at..]
            .lines()
            .next()
            .filter(|line| length.contains(&line.chars().count()));
        let line = line.ok_or_else(|| Error::new(self.at, format!("{name} has a wrong length")))?;
        self.at += line.len();
        Ok(line.to_string())
    }

    pub fn grid(
        &mut self,
        name: impl Display,
        rows: usize,
        columns: usize,
        allowed: &str,
    ) -> Result<Vec<Vec<u8>>, Error> {
        let mut grid = Vec::new();
        for _ in 0..rows {
            let row = self.line(&name, columns..=columns)?;
            if !row.chars().all(|c| allowed.contains(c)) {
                return Err(Error::new(self.at, format!("{name} cannot hold {row:?}")));
            }
            grid.push(row.into_bytes());
        }
        Ok(grid)
    }

    pub fn refuse_table(&self) -> Result<(), Error> {
        Ok(())
    }

    pub fn digits(&mut self, name: impl Display) -> Result<String, Error> {
        self.take(name, |word: &String| {
            !word.is_empty() && word.bytes().all(|b| b.is_ascii_digit())
        })
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        self.take("the end of the input", String::is_empty).map(drop)
    }

    pub fn end_line(&mut self) -> Result<(), Error> {
        Ok(())
    }

    pub fn set_count_help(&mut self, _: impl Display) {}

    pub fn is_strict(&self) -> bool {
        false
    }

    pub fn position(&self) -> Position {
        self.at
    }
}
