//! Gives the reader's own names two letters each, to fit the size that judges allow.
//!
//! Each name gets one new name everywhere, so whatever hid or matched another still does. What the
//! user's program mentions keeps its name.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use regex_lite::Regex;
use syn::visit::{self, Visit};

use super::compact::tokens;
use super::cuts::Cuts;

const KEYWORDS: [&str; 5] = ["as", "do", "fn", "if", "in"];

pub fn rename(code: &str, users_names: &BTreeSet<String>) -> Result<String> {
    let mut names = Names::default();
    names.visit_file(&syn::parse_file(code).context("the reader is not valid Rust")?);
    // The syntax tree does not show the variables in macros.
    for found in Regex::new(r"\$(\w+):\s*[a-z]|let (?:mut )?(_\w+)")?.captures_iter(code) {
        let (_, [name]) = found.extract();
        names.variables.insert(name.into());
    }
    // It is a field of `Range` too.
    names.fixed.insert("end".into());
    // `std` has a `take` and an `Error` too, which come after `.` or `::`. It has none of our names
    // of several words.
    let is_ours = |name: &String| {
        name.contains('_')
            || !code.contains(&format!(".{name}")) && !code.contains(&format!("::{name}"))
    };
    names.items.retain(|name| is_ours(name) && !users_names.contains(name));
    names.variables.retain(|name| name.len() > 2 && !names.fixed.contains(name));

    let words: BTreeSet<&str> = code.split(|c: char| !c.is_alphanumeric()).collect();
    let short = ('a'..='z').flat_map(|first| ('a'..='z').map(move |last| format!("{first}{last}")));
    let short = short.filter(|name| {
        !words.contains(&**name) && !users_names.contains(name) && !KEYWORDS.contains(&&**name)
    });
    let short = names.variables.union(&names.items).map(String::as_str).zip(short).collect();
    let mut renamer = Renamer { short, items: &names.items, cuts: Cuts::new(code) };
    renamer.replace(tokens(code)?);
    Ok(renamer.cuts.apply())
}

#[derive(Default)]
struct Names {
    /// Fields too.
    variables: BTreeSet<String>,
    /// Functions, methods, constants and types.
    items: BTreeSet<String>,
    /// What looks like a variable where it is used: a function, or a public field.
    fixed: BTreeSet<String>,
}

impl Visit<'_> for Names {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = pattern.ident.to_string();
        if name.starts_with(char::is_lowercase) {
            self.variables.insert(name);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        let fields = item.fields.iter().flat_map(|field| &field.ident).map(ToString::to_string);
        // A position's fields are public, and it prints its own name.
        if item.ident == "Position" {
            self.fixed.extend(fields);
        } else {
            self.items.insert(item.ident.to_string());
            self.variables.extend(fields);
        }
    }

    fn visit_item_type(&mut self, item: &syn::ItemType) {
        self.items.insert(item.ident.to_string());
    }

    fn visit_item_trait(&mut self, item: &syn::ItemTrait) {
        self.items.insert(item.ident.to_string());
        visit::visit_item_trait(self, item);
    }

    fn visit_item_const(&mut self, item: &syn::ItemConst) {
        self.items.insert(item.ident.to_string());
    }

    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        self.items.insert(item.sig.ident.to_string());
        self.fixed.insert(item.sig.ident.to_string());
        visit::visit_item_fn(self, item);
    }

    fn visit_trait_item_fn(&mut self, item: &syn::TraitItemFn) {
        self.items.insert(item.sig.ident.to_string());
        visit::visit_trait_item_fn(self, item);
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        for item in &block.items {
            if let (syn::ImplItem::Fn(method), None) = (item, &block.trait_) {
                self.items.insert(method.sig.ident.to_string());
            }
        }
        visit::visit_item_impl(self, block);
    }
}

struct Renamer<'a> {
    short: BTreeMap<&'a str, String>,
    /// These are renamed wherever they stand, and the others only as variables.
    items: &'a BTreeSet<String>,
    cuts: Cuts<'a>,
}

impl Renamer<'_> {
    fn replace(&mut self, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let range = token.span().byte_range();
            match token {
                TokenTree::Group(group) => self.replace(group.stream()),
                TokenTree::Literal(literal) => {
                    self.cuts.replace(range, self.in_format_string(literal.to_string()));
                }
                TokenTree::Ident(name) => {
                    let name = name.to_string();
                    if let Some(short) = self.short.get(&*name)
                        && (self.items.contains(&name)
                            || is_variable(&tokens[..at], &tokens[at + 1..]))
                    {
                        self.cuts.replace(range, short);
                    }
                }
                TokenTree::Punct(_) => {}
            }
        }
    }

    fn in_format_string(&self, mut literal: String) -> String {
        if literal.contains('{') {
            for (name, short) in &self.short {
                literal = literal.replace(&format!("{{{name}}}"), &format!("{{{short}}}"));
                literal = literal.replace(&format!("{{{name}:"), &format!("{{{short}:"));
            }
        }
        literal
    }
}

/// Whether a name between these tokens can be a variable or a field.
fn is_variable(before: &[TokenTree], after: &[TokenTree]) -> bool {
    // Each token is spelled with a space before it, and a group by its opening bracket.
    let spelled = |tokens: &[TokenTree]| -> String {
        let spell = |token: &TokenTree| match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis => " (".into(),
            TokenTree::Group(_) => " {".into(),
            other => format!(" {other}"),
        };
        tokens.iter().map(spell).collect()
    };
    let before = spelled(&before[before.len().saturating_sub(2)..]);
    let after = spelled(&after[..after.len().min(2)]);
    let is_method = before.ends_with('.') && before != " . ." && after.starts_with(" (");
    let is_item =
        [": :", " fn", " mod", " as", "macro_rules !"].iter().any(|word| before.ends_with(word));
    let is_macro = after.starts_with(" !") && after != " ! =";
    !is_method && !is_item && !is_macro && after != " : :"
}

#[test]
fn variables_fields_and_our_own_functions_are_renamed() {
    let code = r#"fn to_do(count: A) { let all = B { count }.count.count(); g!("{all:?}", count::all); }
        fn is_used() {}"#;
    let short = r#"fn ac(ab: A) { let aa = B { ab }.ab.count(); g!("{aa:?}", count::all); }
        fn is_used() {}"#;
    assert_eq!(rename(code, &["is_used".into()].into()).unwrap(), short);
}
