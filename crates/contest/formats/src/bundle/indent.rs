//! Sets a module's text in by one level. Tabs save a tenth of a bundle's size.

use std::ops::Range;

use anyhow::{Context, Result};
use proc_macro2::{TokenStream, TokenTree};

pub fn indent(source: &str) -> Result<String> {
    let mut literals = Vec::new();
    note_literals(source.parse().ok().context("cannot read the tokens")?, &mut literals);
    let mut text = String::new();
    let mut at = 0;
    for line in source.trim_end().split_inclusive('\n') {
        // The lines of a string are data.
        if line.trim().is_empty() || literals.iter().any(|range| range.start < at && at < range.end)
        {
            text += line;
        } else {
            let levels = (line.len() - line.trim_start_matches(' ').len()) / 4;
            text += &"\t".repeat(levels + 1);
            text += &line[4 * levels..];
        }
        at += line.len();
    }
    Ok(text + "\n")
}

fn note_literals(tokens: TokenStream, literals: &mut Vec<Range<usize>>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => note_literals(group.stream(), literals),
            TokenTree::Literal(literal) => literals.push(literal.span().byte_range()),
            _ => {}
        }
    }
}

#[test]
fn strings_keep_their_lines() {
    let indented = indent("fn f() {\n    g(\"a\n    b\");\n\n}\n").unwrap();
    assert_eq!(indented, "\tfn f() {\n\t\tg(\"a\n    b\");\n\n\t}\n");
}
