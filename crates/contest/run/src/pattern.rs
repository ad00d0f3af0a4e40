//! Searches sources and compilers' messages with regular expressions.

use regex_lite::Regex;

/// Whether the regular expression `pattern` matches anywhere in `text`. Returns false if `pattern`
/// is invalid.
pub fn holds(text: &str, pattern: &str) -> bool {
    Regex::new(pattern).is_ok_and(|regex| regex.is_match(text))
}
