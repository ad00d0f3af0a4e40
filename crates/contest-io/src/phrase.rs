//! Translatable pieces of the text that a solver prints for `--explain`.

use std::fmt::{self, Display};

/// A function that turns a [`Phrase`] into text in some language.
pub type Say<'a> = &'a dyn Fn(Phrase) -> String;

/// A piece of a solver's explanation. It displays in English, and a translator looks it up by its
/// key. Keys and wording may change, so fall back on the English for a key that you do not know.
///
/// ```
/// use contest_io::cli::Phrase;
///
/// let phrase = Phrase::new("day", "on day {number}").with("number", 8);
/// assert_eq!(phrase.to_string(), "on day 8");
/// let russian = match (phrase.key(), phrase.values()) {
///     ("day", [(_, number)]) => format!("в день {number}"),
///     _ => phrase.to_string(),
/// };
/// assert_eq!(russian, "в день 8");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Phrase {
    key: &'static str,
    english: &'static str,
    values: Vec<(&'static str, String)>,
}

impl Phrase {
    /// Creates a phrase. In `english`, `{name}` is a placeholder that [`with`](Phrase::with) fills.
    pub const fn new(key: &'static str, english: &'static str) -> Phrase {
        Phrase { key, english, values: Vec::new() }
    }

    /// Sets the value of the placeholder `name`.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Display) -> Phrase {
        self.values.push((name, value.to_string()));
        self
    }

    /// The identifier of this phrase, unique within its solver.
    pub fn key(&self) -> &'static str {
        self.key
    }

    /// Each name and its value, in the order in which they were added.
    pub fn values(&self) -> &[(&'static str, String)] {
        &self.values
    }
}

impl Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.english.to_string();
        for (name, value) in &self.values {
            text = text.replace(&format!("{{{name}}}"), value);
        }
        f.pad(&text)
    }
}
