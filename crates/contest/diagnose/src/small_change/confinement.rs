//! Keeps automatically edited copies of a program from harming the user's files. An edit may
//! activate dead code that writes a file, so a copy runs in a sandbox where the system has one.

use std::sync::Arc;

use contest_run::tokens::{Syntax, tokens};
use contest_run::{Sandbox, Source};
use regex_lite::Regex;

/// A regex for a string literal, including its quotes, that may be a path outside the program's
/// folder.
const OUTER_PATH: &str = concat!(
    // An absolute path, `~`, a network share, a drive, or a variable that holds the home folder.
    r#"^["']+(/\w|~|\\\\|[A-Za-z]:[\\/]|(HOME|USERPROFILE|user\.home)["'])"#,
    // The parent folder, within a path or as a whole string.
    r#"|\.\.[\\/]|["']\.\.["']"#,
);

/// Returns a clone of `source` from which edited copies can safely be made, with a sandbox attached
/// if this system has one. Returns `None` if there is no sandbox and `source` mentions a path
/// outside the empty folder that a copy runs in.
pub(super) fn confined_source(source: &Source) -> Option<Source> {
    let sandbox = source.sandbox.clone().or_else(|| Sandbox::new(&[]).ok().map(Arc::new));
    if sandbox.is_none() && mentions_outer_path(source.language.syntax, &source.text) {
        return None;
    }
    let mut source = source.clone();
    source.sandbox = sandbox;
    Some(source)
}

/// Whether a string literal in `text` matches [`OUTER_PATH`]. The standard streams and `/dev/null`
/// are harmless, and do not count.
fn mentions_outer_path(syntax: Syntax, text: &str) -> bool {
    let outer_path = Regex::new(OUTER_PATH).expect("a test uses the pattern");
    let is_stream = |string: &str| string.contains("/dev/std") || string.contains("/dev/null");
    tokens(syntax, text)
        .any(|token| token.is_string() && outer_path.is_match(token.text) && !is_stream(token.text))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks a Python call with these `arguments`. The line ends with a path in a comment, which
    /// must be ignored.
    fn is_outer_path(arguments: &str) -> bool {
        mentions_outer_path(Syntax::Python, &format!("f({arguments}) # '/etc'"))
    }

    #[test]
    fn paths_outside_the_folder_are_found() {
        for path in ["'/home/a/b'", "\"../out.txt\"", r"r'C:\work'", "'~/x'", "'a', '..'", "'HOME'"]
        {
            assert!(is_outer_path(path), "{path}");
        }
    }

    #[test]
    fn local_paths_streams_and_other_text_are_allowed() {
        for text in ["'output.txt'", "'/'", "'a/b'", "'/dev/stdin'", "'...'", "a /b"] {
            assert!(!is_outer_path(text), "{text}");
        }
    }
}
