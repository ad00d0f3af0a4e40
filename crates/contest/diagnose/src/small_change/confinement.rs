//! Keeps changed copies of a program from doing harm. A change may switch on code that writes a
//! file.

use std::sync::Arc;

use contest_run::tokens::{Syntax, tokens};
use contest_run::{Sandbox, Source};
use regex_lite::Regex;

/// Matches a string literal, with its quotes, that may lead out of the program's folder.
const OUTER_PATH: &str = concat!(
    // An absolute path, the home folder, a network share, a drive, or a variable for the home
    // folder.
    r#"^["']+(/\w|~|\\\\|[A-Za-z]:[\\/]|(HOME|USERPROFILE|user\.home)["'])"#,
    // The parent folder, within a path or as a whole string.
    r#"|\.\.[\\/]|["']\.\.["']"#,
);

/// The source to make changed copies of, with a sandbox if this system has one. Returns `None` if
/// there is no sandbox and a copy could reach a file outside the empty folder that it runs in.
pub(super) fn safe_to_change(source: &Source) -> Option<Source> {
    let sandbox = source.sandbox.clone().or_else(|| Sandbox::new(&[]).ok().map(Arc::new));
    if sandbox.is_none() && names_outer_path(source.language.syntax, &source.text) {
        return None;
    }
    let mut source = source.clone();
    source.sandbox = sandbox;
    Some(source)
}

fn names_outer_path(syntax: Syntax, text: &str) -> bool {
    let outer_path = Regex::new(OUTER_PATH).expect("a test uses the pattern");
    let is_stream = |string: &str| string.contains("/dev/std") || string.contains("/dev/null");
    tokens(syntax, text)
        .any(|token| token.is_string() && outer_path.is_match(token.text) && !is_stream(token.text))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The path in the comment must never count.
    fn is_outer_path(arguments: &str) -> bool {
        names_outer_path(Syntax::Python, &format!("f({arguments}) # '/etc'"))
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
