//! Splits a source into tokens, well enough to tell its code from its comments and strings.

use std::sync::LazyLock;

use regex_lite::Regex;

/// A family of languages that write comments and strings alike.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// `//` and `/* */` comments, as in C, C++, Java, C#, Go, JavaScript and Rust.
    C,
    /// `//`, `{ }` and `(* *)` comments. A directive such as `{$R+}` is one token.
    Pascal,
    /// `#` comments, and indentation that matters.
    Python,
}

/// A name, a number, a string, an operator or any other single character.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// The token as it is written, with the quotes of a string.
    pub text: &'a str,
    /// The token's offset in the source, in bytes.
    pub at: usize,
}

impl Token<'_> {
    /// Whether the token is a string or a character literal.
    pub fn is_string(&self) -> bool {
        self.text.starts_with(['"', '\''])
    }
}

/// The regular expressions that differ between syntaxes.
struct TokenPatterns {
    comment: &'static str,
    string: &'static str,
    /// The operators of two or more characters.
    operator: &'static str,
}

const C_PATTERNS: TokenPatterns = TokenPatterns {
    comment: r"//[^\n]*|/\*.*?\*/",
    string: r#"""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\[^'\n]*'?|[^'\\\n]*)'"#,
    operator: r"<<=?|>>=?|[=!]==|[-+*/%<>=!&|^]=|&&|\|\||\+\+|--|->|::",
};
const PASCAL_PATTERNS: TokenPatterns = TokenPatterns {
    comment: r"//[^\n]*|\{(?:[^$}][^}]*)?\}|\(\*.*?\*\)",
    string: r"'[^'\n]*'|\{\$[^}]*\}",
    operator: r"[:<>+*-]=|<>|\.\.",
};
const PYTHON_PATTERNS: TokenPatterns = TokenPatterns {
    comment: r"#[^\n]*",
    string: r#"""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    operator: r"(?://|\*\*|<<|>>)=?|[-+*/%<>=!&|^:]=|->",
};
/// A number with a decimal point, or a run of letters and digits in any alphabet.
const WORD_PATTERN: &str = r"\d+\.\d+(?:[eE][-+]?\d+)?|[\w\x{80}-\x{10ffff}]+";

impl TokenPatterns {
    /// Matches a comment or a token. Only a token is captured as group 1.
    fn regex(&self) -> Regex {
        let TokenPatterns { comment, string, operator } = self;
        Regex::new(&format!(r"(?s){comment}|({string}|{WORD_PATTERN}|{operator}|\S)"))
            .expect("a test uses each pattern")
    }
}

/// The tokens of `source` in order, with the comments left out.
pub fn tokens(syntax: Syntax, source: &str) -> impl Iterator<Item = Token<'_>> {
    static C: LazyLock<Regex> = LazyLock::new(|| C_PATTERNS.regex());
    static PASCAL: LazyLock<Regex> = LazyLock::new(|| PASCAL_PATTERNS.regex());
    static PYTHON: LazyLock<Regex> = LazyLock::new(|| PYTHON_PATTERNS.regex());
    let regex = match syntax {
        Syntax::C => &C,
        Syntax::Pascal => &PASCAL,
        Syntax::Python => &PYTHON,
    };
    let matches = regex.captures_iter(source).filter_map(|captures| captures.get(1));
    matches.map(|token| Token { text: token.as_str(), at: token.start() })
}

/// Whether `word` is one of the space-separated words in `list`.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Returns 1 for an opening bracket of any kind, -1 for a closing one, and 0 for any other token.
pub(crate) fn bracket_depth_change(token: &str) -> i32 {
    match token {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// 1 for an opening brace, -1 for a closing one, and 0 for any other token.
pub(crate) fn brace_depth_change(token: &str) -> i32 {
    match token {
        "{" => 1,
        "}" => -1,
        _ => 0,
    }
}

/// Normalises `source`, so that two sources which differ only in comments and spacing give the same
/// string.
pub fn without_layout(syntax: Syntax, source: &str) -> String {
    let source = source.replace("\r\n", "\n");
    let mut normal_form = String::new();
    // The indentation width of each enclosing Python block, outermost first.
    let mut indent_widths = vec![0];
    let mut previous_end = 0;
    let mut bracket_depth = 0;
    for token in tokens(syntax, &source) {
        // Indentation matters in Python. So each statement starts with its nesting level, which
        // does not depend on how wide the indentation is.
        let gap = &source[previous_end..token.at];
        if syntax == Syntax::Python
            && bracket_depth == 0
            && previous_end > 0
            && let Some((_, indent)) = gap.rsplit_once('\n')
        {
            indent_widths.retain(|&width| width < indent.len());
            indent_widths.push(indent.len());
            normal_form += &format!("\n{} ", indent_widths.len());
        }
        bracket_depth += bracket_depth_change(token.text);
        normal_form.extend([token.text, " "]);
        previous_end = token.at + token.text.len();
    }
    normal_form
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_same(syntax: Syntax, first: &str, second: &str) -> bool {
        without_layout(syntax, first) == without_layout(syntax, second)
    }

    #[test]
    fn comments_and_spacing_are_left_out() {
        assert!(are_same(Syntax::C, "a=b+1; /* x */ // y", "a = b + 1;\r\n"));
        assert!(are_same(Syntax::Pascal, "a:=1 { x } (* y *)", "a := 1"));
        let python = "# я\nif a:\n  b(1,\n 2)\n\nc";
        assert!(are_same(Syntax::Python, python, "if a: # x\n\tb(1, 2)\nc\n"));
    }

    #[test]
    fn a_string_that_looks_like_a_comment_is_kept() {
        assert!(!are_same(Syntax::C, "\"// a\"", "\"// b\""));
    }

    #[test]
    fn a_pascal_directive_is_kept() {
        assert!(!are_same(Syntax::Pascal, "{$R+}", "{$R-}"));
    }

    #[test]
    fn nesting_in_python_is_kept() {
        assert!(!are_same(Syntax::Python, "if a:\n b\nc", "if a:\n b\n c"));
    }
}
