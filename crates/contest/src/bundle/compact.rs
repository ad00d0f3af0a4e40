//! Writes Rust code on one line, with no comments and no more spaces than it needs.

use anyhow::{Context, Result};
use proc_macro2::{Delimiter, Literal, Spacing, TokenStream, TokenTree};

/// The pairs of punctuation characters that the compiler reads as one token.
const COMPOUND_TOKENS: &str =
    ":: -> => <- == != <= >= && || += -= *= /= %= ^= &= |= << >> .. .= // /* ##";

pub fn tokenize(code: &str) -> Result<TokenStream> {
    code.parse().ok().context("cannot read the tokens")
}

pub fn one_line(code: &str) -> Result<String> {
    let mut line = String::new();
    write_tokens(tokenize(code)?, &mut line);
    Ok(line)
}

fn write_tokens(tokens: TokenStream, line: &mut String) {
    let mut previous = None;
    for token in tokens {
        if previous.as_ref().is_some_and(|previous| would_join(previous, &token)) {
            line.push(' ');
        }
        match &token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::None => ("", ""),
                };
                line.push_str(open);
                write_tokens(group.stream(), line);
                line.push_str(close);
            }
            TokenTree::Literal(literal) => line.push_str(&without_line_ends(literal)),
            _ => line.push_str(&token.to_string()),
        }
        previous = Some(token);
    }
}

/// Whether the compiler would read the two tokens differently without a space between them.
fn would_join(left: &TokenTree, right: &TokenTree) -> bool {
    match (left, right) {
        (TokenTree::Group(_), _) | (_, TokenTree::Group(_)) => false,
        (TokenTree::Punct(left), TokenTree::Punct(right)) => {
            let pair = format!("{}{}", left.as_char(), right.as_char());
            left.spacing() == Spacing::Alone
                && COMPOUND_TOKENS.split(' ').any(|compound| compound == pair)
        }
        (TokenTree::Punct(_), _) => false,
        // A name directly before `'` or `#` is lexed as a literal's prefix, as in `b'x'`. A float
        // such as `1.` directly before a dot would turn into the range `1..`.
        (_, TokenTree::Punct(right)) => {
            "'#".contains(right.as_char()) || left.to_string().ends_with('.')
        }
        _ => true,
    }
}

/// Returns the literal's source text, with each line break inside a string escaped as `\n`.
fn without_line_ends(literal: &Literal) -> String {
    let text = literal.to_string();
    match syn::Lit::new(literal.clone()) {
        syn::Lit::Str(string) if text.contains('\n') => {
            Literal::string(&string.value()).to_string()
        }
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_are_dropped() {
        assert_eq!(one_line("'a: loop { // why\n break 'a }").unwrap(), "'a:loop{break 'a}");
    }

    #[test]
    fn tokens_that_would_join_stay_apart() {
        let code = "break 'a x < -1 && &y == z; 1. ..2.";
        assert_eq!(one_line(code).unwrap(), "break 'a x< -1&& &y==z;1. ..2.");
    }

    #[test]
    fn a_string_of_several_lines_keeps_its_text() {
        assert_eq!(one_line("y == r\"two\nlines\";").unwrap(), r#"y=="two\nlines";"#);
    }
}
