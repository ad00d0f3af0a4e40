use std::fmt;

/// A place in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// What is wrong with the input, where, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    position: Position,
    message: String,
    help: Vec<String>,
}

impl Error {
    /// An error for a rule that the caller checks itself.
    pub fn new(position: Position, message: impl fmt::Display) -> Error {
        Error(Box::new(Details { position, message: message.to_string(), help: Vec::new() }))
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

    /// Where the fault is.
    pub fn position(&self) -> Position {
        self.0.position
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

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.0.position, self.0.message)?;
        self.0.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}
