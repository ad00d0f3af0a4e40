//! The error type for bad input, and the position in the input that it points to.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::{fmt, hash, io};

/// A place in the input. Earlier places sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Position {
    /// Counted from 1.
    pub line: u64,
    /// Counted from 1, in characters.
    pub column: u64,
}

impl Position {
    pub(crate) const START: Position = Position { line: 1, column: 1 };
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source failed. The error's `source()` is the `io::Error`.
    Io,
    /// The bytes are not text in an encoding that the reader knows.
    Encoding,
    /// The input ended before a value.
    TooFewValues,
    /// The input goes on after the last value.
    TooManyValues,
    /// A value is not of the form that was asked for.
    Malformed,
    /// A value, or its length, is outside the range that was asked for.
    OutOfRange,
    /// What stands between the values is wrong.
    Layout,
    /// A value, a title or a run of separators exceeded one of the reader's built-in size limits.
    TooLong,
    /// The caller's own rule, from [`Error::new`].
    Rule,
}

/// What is wrong with the input, where, and what to do about it.
///
/// ```
/// use contest_io::{Error, ErrorKind, Reader};
///
/// let error = Reader::lenient("1e3".as_bytes()).value("n", 1..=5000).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Malformed);
/// assert_eq!(error.message(), r#"n: expected a whole number, found "1e3""#);
/// assert!(error.help().eq(["write it out in full: 1000"]));
///
/// let custom = Error::new(error.position(), "n is odd").with_help("add one");
/// assert_eq!(custom.to_string(), "line 1, column 1: n is odd; add one");
/// assert_eq!(custom.report("a.txt"), "a.txt:1:1: n is odd\n  help: add one");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Details {
    kind: ErrorKind,
    position: Position,
    message: String,
    help: Vec<String>,
    cause: Option<Cause>,
    /// The lowest and the highest allowed number, as text, for a number that was out of range.
    bounds: Option<(String, String)>,
}

/// Wraps an `io::Error` to give it `Clone`, `Eq`, `Hash` and unwind safety, which [`Error`] needs.
/// Only the kinds are compared, since the error's text is already part of `Details::message`.
#[derive(Clone)]
struct Cause(Arc<AssertUnwindSafe<io::Error>>);

impl PartialEq for Cause {
    fn eq(&self, other: &Cause) -> bool {
        self.0.kind() == other.0.kind()
    }
}

impl Eq for Cause {}

impl hash::Hash for Cause {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.0.kind().hash(state)
    }
}

impl Error {
    /// An error for a rule that the caller checks itself.
    pub fn new(position: Position, message: impl fmt::Display) -> Error {
        Error::of(ErrorKind::Rule, position, message)
    }

    pub(crate) fn of(kind: ErrorKind, position: Position, message: impl fmt::Display) -> Error {
        let message = message.to_string();
        Error(Box::new(Details {
            kind,
            position,
            message,
            help: Vec::new(),
            cause: None,
            bounds: None,
        }))
    }

    pub(crate) fn io(position: Position, cause: io::Error) -> Error {
        let mut error = Error::of(ErrorKind::Io, position, format!("cannot read: {cause}"));
        error.0.cause = Some(Cause(Arc::new(AssertUnwindSafe(cause))));
        error
    }

    /// Adds a line of advice.
    pub fn with_help(mut self, help: impl fmt::Display) -> Error {
        self.0.help.push(help.to_string());
        self
    }

    pub(crate) fn maybe_help(mut self, help: Option<String>) -> Error {
        self.0.help.extend(help);
        self
    }

    pub(crate) fn with_bounds(mut self, low: String, high: String) -> Error {
        self.0.bounds = Some((low, high));
        self
    }

    /// The least and the greatest number that were allowed, if a number was outside them. With
    /// [`kind`](Error::kind), it lets a caller word the error in another language.
    pub fn bounds(&self) -> Option<(&str, &str)> {
        self.0.bounds.as_ref().map(|(low, high)| (&**low, &**high))
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where the fault is.
    pub fn position(&self) -> Position {
        self.0.position
    }

    /// What is wrong, without the position and the advice. The wording may change.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Each line of advice. There may be none, and the wording may change.
    pub fn help(&self) -> impl Iterator<Item = &str> {
        self.0.help.iter().map(String::as_str)
    }

    /// The error as a compiler prints one: `file:2:5: message`, then the advice.
    pub fn report(&self, file: &str) -> String {
        let Position { line, column } = self.0.position;
        let mut report = format!("{file}:{line}:{column}: {}", self.0.message);
        for help in &self.0.help {
            report += &format!("\n  help: {help}");
        }
        report
    }
}

/// A `main` that returns this error prints its `Debug` form, so that form is readable text too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {self}", self.0.kind)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.0.position, self.0.message)?;
        self.0.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_ref().map(|cause| &cause.0 .0 as _)
    }
}
