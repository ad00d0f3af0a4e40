//! A plain stand-in for the library's reader: words between white space.
use std::{fmt::Display, io::Read, marker::PhantomData, ops::RangeInclusive, str::FromStr};

pub type Position = usize;
pub type ErrorKind = ();

#[derive(Debug)]
pub struct Error(String);

impl Error {
    pub fn new(byte: Position, message: impl Display) -> Error {
        Error(format!("after byte {byte}: {message}"))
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
        Reader { text: text.replace('\u{feff}', ""), at: 0, source: PhantomData }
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
