//! Renames the identifiers of the reader (the input library `contest-io`) to two letters each, so
//! that a submission that includes the reader fits a judge's limit on source size.
//!
//! Every occurrence of a name gets the same short name, so shadowing and patterns work as before.
//! An item that the user's program mentions keeps its name.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use regex_lite::Regex;
use syn::visit::{self, Visit};

use super::compact::tokenize;
use super::patch::SourcePatch;

const TWO_LETTER_KEYWORDS: [&str; 5] = ["as", "do", "fn", "if", "in"];

/// Shortens the names in the reader's `code`. `users_names` holds every identifier in the user's
/// program.
pub fn rename(code: &str, users_names: &BTreeSet<String>) -> Result<String> {
    let mut names = DeclaredNames::in_code(code)?;
    names.items.retain(|name| !may_belong_to_std(name, code) && !users_names.contains(name));
    names.variables.retain(|name| name.len() > 2 && !names.reserved.contains(name));

    let long_names = names.variables.union(&names.items).map(String::as_str);
    let short_names = long_names.zip(free_short_names(code, users_names)).collect();
    let mut renamer = Renamer { short_names, items: &names.items, patch: SourcePatch::new(code) };
    renamer.rename_in(tokenize(code)?);
    Ok(renamer.patch.apply())
}

/// Whether `name` may also refer to an item of `std` somewhere in `code`, as `take` or `Error` do.
/// Such a use follows a `.` or a `::`. None of the reader's names with an underscore is also a name
/// in `std`.
fn may_belong_to_std(name: &str, code: &str) -> bool {
    !name.contains('_')
        && (code.contains(&format!(".{name}")) || code.contains(&format!("::{name}")))
}

/// The names from `aa` to `zz` that neither the reader nor the program uses.
fn free_short_names(code: &str, users_names: &BTreeSet<String>) -> Vec<String> {
    let mut taken: BTreeSet<&str> = code.split(|c: char| !c.is_alphanumeric()).collect();
    taken.extend(users_names.iter().map(String::as_str));
    taken.extend(TWO_LETTER_KEYWORDS);
    let mut names = Vec::new();
    for first in 'a'..='z' {
        names.extend(('a'..='z').map(|second| format!("{first}{second}")));
    }
    names.retain(|name| !taken.contains(name.as_str()));
    names
}

/// The names that the reader declares.
#[derive(Default)]
struct DeclaredNames {
    /// Variables and fields.
    variables: BTreeSet<String>,
    /// Functions, methods, constants and types.
    items: BTreeSet<String>,
    /// The names of free functions and public fields. Their uses look like uses of variables, so a
    /// variable with such a name is not renamed.
    reserved: BTreeSet<String>,
}

impl DeclaredNames {
    fn in_code(code: &str) -> Result<DeclaredNames> {
        let mut names = DeclaredNames::default();
        names.visit_file(&syn::parse_file(code).context("the reader is not valid Rust")?);
        // The syntax tree does not show the variables in macros: `$name:expr` and `let _name`.
        for declaration in Regex::new(r"\$(\w+):\s*[a-z]|let (?:mut )?(_\w+)")?.captures_iter(code)
        {
            let (_, [name]) = declaration.extract();
            names.variables.insert(name.into());
        }
        // `end` is a public field of `Range`.
        names.reserved.insert("end".into());
        Ok(names)
    }
}

impl Visit<'_> for DeclaredNames {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = pattern.ident.to_string();
        if name.starts_with(char::is_lowercase) {
            self.variables.insert(name);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        let fields = item.fields.iter().flat_map(|field| &field.ident).map(ToString::to_string);
        // `Position` keeps its name, which its `Debug` output shows, and its public fields.
        if item.ident == "Position" {
            self.reserved.extend(fields);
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
        self.reserved.insert(item.sig.ident.to_string());
        visit::visit_item_fn(self, item);
    }

    fn visit_trait_item_fn(&mut self, item: &syn::TraitItemFn) {
        self.items.insert(item.sig.ident.to_string());
        visit::visit_trait_item_fn(self, item);
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        for item in &block.items {
            // The methods of a trait have to keep the names that the trait gives them.
            if block.trait_.is_none()
                && let syn::ImplItem::Fn(method) = item
            {
                self.items.insert(method.sig.ident.to_string());
            }
        }
        visit::visit_item_impl(self, block);
    }
}

struct Renamer<'a> {
    /// Maps each original name to its replacement.
    short_names: BTreeMap<&'a str, String>,
    /// The names of items, which are replaced everywhere. The other names in `short_names` are
    /// replaced only where they are used as a variable or a field.
    items: &'a BTreeSet<String>,
    patch: SourcePatch<'a>,
}

impl Renamer<'_> {
    fn rename_in(&mut self, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let range = token.span().byte_range();
            match token {
                TokenTree::Group(group) => self.rename_in(group.stream()),
                TokenTree::Literal(literal) => {
                    self.patch.replace(range, self.rename_in_format_string(literal.to_string()));
                }
                TokenTree::Ident(name) => {
                    let name = name.to_string();
                    let Some(short_name) = self.short_names.get(name.as_str()) else { continue };
                    if self.items.contains(&name) || is_variable(&tokens, index) {
                        self.patch.replace(range, short_name);
                    }
                }
                TokenTree::Punct(_) => {}
            }
        }
    }

    /// Renames the variables in `{name}` and `{name:...}`.
    fn rename_in_format_string(&self, mut literal: String) -> String {
        if literal.contains('{') {
            for (name, short) in &self.short_names {
                literal = literal.replace(&format!("{{{name}}}"), &format!("{{{short}}}"));
                literal = literal.replace(&format!("{{{name}:"), &format!("{{{short}:"));
            }
        }
        literal
    }
}

/// Whether `tokens[index]` can be a variable or a field, judging by the two tokens on each side.
fn is_variable(tokens: &[TokenTree], index: usize) -> bool {
    let before = spaced_text(&tokens[index.saturating_sub(2)..index]);
    let after = spaced_text(&tokens[index + 1..tokens.len().min(index + 3)]);
    // In `..end (`, the dots are a range and not a method call.
    let is_method = before.ends_with('.') && before != " . ." && after.starts_with(" (");
    let is_item =
        [": :", " fn", " mod", " as", "macro_rules !"].iter().any(|word| before.ends_with(word));
    let is_macro = after.starts_with(" !") && after != " ! =";
    let starts_a_path = after == " : :";
    !is_method && !is_item && !is_macro && !starts_a_path
}

/// Returns the tokens as text, with a space before each, so `::` becomes `" : :"`. A group is
/// reduced to `(` if it is in parentheses, or else to `{`.
fn spaced_text(tokens: &[TokenTree]) -> String {
    let mut text = String::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis => text += " (",
            TokenTree::Group(_) => text += " {",
            _ => text += &format!(" {token}"),
        }
    }
    text
}

#[test]
fn only_the_readers_private_names_are_shortened() {
    let code = r#"fn to_do(count: A) { let all = B { count }.count.count(); g!("{all:?}", count::all); }
        fn is_used() {}"#;
    let short = r#"fn ac(ab: A) { let aa = B { ab }.ab.count(); g!("{aa:?}", count::all); }
        fn is_used() {}"#;
    assert_eq!(rename(code, &["is_used".into()].into()).unwrap(), short);
}
