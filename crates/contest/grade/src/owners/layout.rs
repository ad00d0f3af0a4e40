//! Parses the coach's `--layout`, a pattern that says where paths have the pupil's name, and turns
//! it into a regular expression.

use anyhow::{Result, ensure};
use regex_lite::Regex;

#[derive(Clone, Copy, PartialEq)]
pub enum LetterCase {
    Any,
    Capital,
}

/// A regular expression for any one of `letters`. `regex_lite` knows the case of ASCII letters
/// only, so both forms of each are spelled out.
pub fn letter_pattern(letters: &[char], case: LetterCase) -> String {
    let mut forms: String = letters.iter().flat_map(|letter| letter.to_uppercase()).collect();
    if case == LetterCase::Any {
        forms.extend(letters.iter().flat_map(|letter| letter.to_lowercase()));
    }
    format!("[{}]", regex_lite::escape(&forms))
}

/// The coach's pattern for paths, such as `{class}/{pupil}/*`. A `*` matches any text, and a `~`
/// the separators between two words.
#[derive(Clone, Debug)]
pub struct PathLayout {
    /// Each piece is a field in braces, or one character.
    pieces: Vec<String>,
}

impl PathLayout {
    /// Fails unless `text` has exactly one `{pupil}`, at most two `{class}`, at most one `{id}`,
    /// and no unknown field.
    pub fn parse(text: &str) -> Result<PathLayout> {
        // Paths are matched without their extensions, so the pattern loses its extension too.
        let text = Regex::new(r"\.[A-Za-z0-9*]{1,4}$")?.replace(text, "").replace('\\', "/");
        let piece = Regex::new(r"\{(?:pupil|class|problem|id|number|attempt)\}|.")?;
        let pieces: Vec<String> =
            piece.find_iter(&text).map(|found| found.as_str().into()).collect();
        let count = |wanted: &str| pieces.iter().filter(|piece| *piece == wanted).count();
        let is_valid =
            count("{pupil}") == 1 && count("{") == 0 && count("{class}") <= 2 && count("{id}") <= 1;
        ensure!(is_valid, tr!("wrong-layout"));
        Ok(PathLayout { pieces })
    }

    /// Returns the layout as a regular expression. The arguments `problem` and `gap` are the
    /// regular expressions to use for `{problem}` and `~`.
    pub(super) fn pattern(&self, problem: &str, gap: &str) -> String {
        let has = |wanted: &str| self.pieces.iter().any(|piece| piece == wanted);
        // `naming.rs` blanks all captured text out of the path, and searches the rest for the
        // problem. If the layout has `{problem}`, each `*` captures, so that its text is not
        // searched.
        let star_group_prefix = if has("{problem}") { "" } else { "?:" };
        let mut pattern = String::from("^");
        for (index, piece) in self.pieces.iter().enumerate() {
            pattern += &match &**piece {
                // The name matches greedily, unless it could then swallow digits of the `{id}`.
                "{pupil}" if has("{id}") => "(?P<pupil>[^/]+?)".into(),
                "{pupil}" => "(?P<pupil>[^/]+)".into(),
                "{class}" if pattern.contains("<class>") => "(?P<class2>[^/]+)".into(),
                "{class}" => "(?P<class>[^/]+)".into(),
                "{problem}" => format!("(?:{problem})"),
                "{id}" => r"(?P<id>\d+)".into(),
                "{number}" => r"(\d+)".into(),
                "{attempt}" => "([^/]+)".into(),
                "~" => gap.into(),
                "*" if index + 1 == self.pieces.len() => format!("({star_group_prefix}.*)"),
                "*" => format!("({star_group_prefix}[^/]*?)"),
                letter => letter_pattern(&letter.chars().collect::<Vec<_>>(), LetterCase::Any),
            };
        }
        pattern + "$"
    }
}
