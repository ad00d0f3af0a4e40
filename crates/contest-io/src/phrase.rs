use std::fmt::{self, Display};

/// Gives the words for a [`Phrase`], in any language.
pub type Say<'a> = &'a dyn Fn(Phrase) -> String;

/// A piece of a solver's explanation. It displays in English, and a translator goes by its key.
/// Keys and wording may change, so fall back on the English for a key that you do not know.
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
    /// In `english`, a name in braces stands for a value.
    pub const fn new(key: &'static str, english: &'static str) -> Phrase {
        Phrase { key, english, values: Vec::new() }
    }

    /// Adds the value of one name.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Display) -> Phrase {
        self.values.push((name, value.to_string()));
        self
    }

    /// The name that tells this phrase from the solver's others.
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
