//! Rust code on one line, with no comments and no more spaces than it needs.

use anyhow::{Context, Result};
use proc_macro2::{Delimiter, Literal, Spacing, TokenStream, TokenTree};

/// The pairs of signs that are read as one.
const SIGNS: &str = ":: -> => <- == != <= >= && || += -= *= /= %= ^= &= |= << >> .. .= // /* ##";

pub fn tokens(code: &str) -> Result<TokenStream> {
    code.parse().ok().context("cannot read the tokens")
}

pub fn one_line(code: &str) -> Result<String> {
    let mut line = String::new();
    write(tokens(code)?, &mut line);
    Ok(line)
}

fn write(tokens: TokenStream, line: &mut String) {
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
                write(group.stream(), line);
                line.push_str(close);
            }
            TokenTree::Literal(literal) => line.push_str(&without_line_ends(literal)),
            other => line.push_str(&other.to_string()),
        }
        previous = Some(token);
    }
}

/// Whether the two would be read as other tokens with no space between them.
fn would_join(left: &TokenTree, right: &TokenTree) -> bool {
    match (left, right) {
        (TokenTree::Group(_), _) | (_, TokenTree::Group(_)) => false,
        (TokenTree::Punct(left), TokenTree::Punct(right)) => {
            let pair = format!("{}{}", left.as_char(), right.as_char());
            left.spacing() == Spacing::Alone && SIGNS.split(' ').any(|sign| sign == pair)
        }
        (TokenTree::Punct(_), _) => false,
        // A name would become a prefix, and the number `1.` the start of a range.
        (_, TokenTree::Punct(right)) => {
            "'#".contains(right.as_char()) || left.to_string().ends_with('.')
        }
        _ => true,
    }
}

fn without_line_ends(literal: &Literal) -> String {
    let text = literal.to_string();
    match syn::Lit::new(literal.clone()) {
        syn::Lit::Str(string) if text.contains('\n') => {
            Literal::string(&string.value()).to_string()
        }
        _ => text,
    }
}

#[test]
fn tokens_stay_apart_and_strings_keep_their_text() {
    let code = "'a: loop { // why\n break 'a x < -1 && &y == r\"two\nlines\"; 1. ..2. }";
    assert_eq!(one_line(code).unwrap(), r#"'a:loop{break 'a x< -1&& &y=="two\nlines";1. ..2.}"#);
}
