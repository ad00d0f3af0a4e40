//! Searches sources and compilers' messages with regular expressions.

use regex_lite::Regex;

/// Whether the regular expression `pattern` matches anywhere in `text`. An invalid one never does.
pub fn holds(text: &str, pattern: &str) -> bool {
    Regex::new(pattern).is_ok_and(|regex| regex.is_match(text))
}
