//! The coach's own `--layout`, and the regular expression that it stands for.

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

/// The coach's own naming, such as `{class}/{pupil}/*`.
#[derive(Clone, Debug)]
pub struct PathLayout {
    /// Each piece is a field in braces, or one character.
    pieces: Vec<String>,
}

impl PathLayout {
    /// Fails unless `{pupil}` stands once, and all else in braces is a known field too.
    pub fn parse(text: &str) -> Result<PathLayout> {
        // The extension is dropped, since paths are matched without theirs.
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

    /// The regular expression in which `{problem}` stands for the pattern `problem`, and `~` for
    /// `gap`.
    pub(super) fn pattern(&self, problem: &str, gap: &str) -> String {
        let has = |wanted: &str| self.pieces.iter().any(|piece| piece == wanted);
        // What a group captures is wiped out of the path. So if the layout says where the problem
        // stands, each `*` captures, and its text is not searched for a label.
        let star_flags = if has("{problem}") { "" } else { "?:" };
        let mut pattern = String::from("^");
        for (index, piece) in self.pieces.iter().enumerate() {
            pattern += &match &**piece {
                // A name is as long as can be, unless it would swallow the number after it.
                "{pupil}" if has("{id}") => "(?P<pupil>[^/]+?)".into(),
                "{pupil}" => "(?P<pupil>[^/]+)".into(),
                "{class}" if pattern.contains("<class>") => "(?P<class2>[^/]+)".into(),
                "{class}" => "(?P<class>[^/]+)".into(),
                "{problem}" => format!("(?:{problem})"),
                "{id}" => r"(?P<id>\d+)".into(),
                "{number}" => r"(\d+)".into(),
                "{attempt}" => "([^/]+)".into(),
                "~" => gap.into(),
                "*" if index + 1 == self.pieces.len() => format!("({star_flags}.*)"),
                "*" => format!("({star_flags}[^/]*?)"),
                letter => letter_pattern(&letter.chars().collect::<Vec<_>>(), LetterCase::Any),
            };
        }
        pattern + "$"
    }
}
