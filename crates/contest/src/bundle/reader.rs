//! The part of `contest-io` that a program needs, as a module of a few long lines.
//!
//! An item stays if the program names it, or another item that stays does. This goes by names
//! alone, so it may keep too much, and never drops what is needed. The reader's modules become
//! one, with one list of imports.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use proc_macro2::{TokenStream, TokenTree};
use regex_lite::Regex;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, ItemImpl, ItemTrait, TraitItem, Type, UseTree};

use super::compact::{one_line, tokens};
use super::short_names;

/// The macros that a user calls.
pub const MACROS: [&str; 3] = ["input", "read", "read_value"];

/// The one trait whose methods may go one by one. Those of others are called where we cannot see.
const RULES: &str = "Layout";

/// The body of `mod contest_io`.
pub fn for_program(program: &str) -> Result<String> {
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    let code: Vec<&str> = contest_io::SOURCE.lines().filter(is_code).collect();
    let mut mentions = Mentions::of_program(program)?;
    let users_names = mentions.names.clone();
    let mut reader = needed_part(&code.join("\n"), &mut mentions)?;
    reader = reader.replace("pub(crate) ", "").replace("$crate::", "$crate::contest_io::");
    reader = reader.replace("$crate::contest_io::__grammar", "$crate::__grammar");
    // The reader stands below the user's macros, which may have the names of those in `std`.
    for found in Regex::new(r"macro_rules\s*!\s*(\w+)")?.captures_iter(program) {
        let name = &found[1];
        if !reader.contains(&format!("macro_rules! {name} ")) {
            let call = Regex::new(&format!(r"\b{name}!"))?;
            reader = call.replace_all(&reader, "::std::$0").into();
        }
    }
    // An exported macro belongs to the program's root, where the user imports these names too.
    for name in MACROS {
        let definition = format!("macro_rules! {name} ");
        if reader.contains(&definition) {
            reader = reader.replace(&definition, &format!("macro_rules! contest_io_{name} "));
            reader += &format!("pub use crate::contest_io_{name} as {name};");
        }
    }
    reader += "pub mod marker { pub use super::{Bytes, Chars, Isize1, Usize1}; }";
    let reader = one_line(&short_names::rename(&reader, &users_names)?)?;
    Ok(reader.replace("}impl", "}\nimpl").replace(",}", "}"))
}

/// The names that some code mentions.
#[derive(Default)]
struct Mentions {
    names: BTreeSet<String>,
    /// Those after a `.` or a `::`, where a method's name stands.
    members: BTreeSet<String>,
}

impl Mentions {
    fn of_program(program: &str) -> Result<Mentions> {
        let mut mentions = Mentions::default();
        mentions.add(tokens(program)?);
        // A macro of the user's may be given a method's name alone.
        if mentions.names.contains("macro_rules") {
            mentions.members.extend(mentions.names.clone());
        }
        Ok(mentions)
    }

    fn add(&mut self, tokens: TokenStream) {
        let mut is_member = false;
        for token in tokens {
            match &token {
                TokenTree::Group(group) => self.add(group.stream()),
                TokenTree::Ident(name) => {
                    self.names.insert(name.to_string());
                    if is_member {
                        self.members.insert(name.to_string());
                    }
                }
                _ => {}
            }
            is_member = matches!(&token, TokenTree::Punct(sign) if ".:".contains(sign.as_char()));
        }
    }
}

/// An item or a method, which stays or goes as a whole.
#[derive(Default)]
struct Part<'a> {
    /// The start of a method's `impl` or trait, up to its brace.
    head: &'a str,
    text: String,
    /// It is needed once all of these that the reader defines are mentioned.
    names: Vec<String>,
    /// A method is needed only once its name is mentioned too.
    method: Option<String>,
    is_needed: bool,
}

/// The reader, taken apart.
#[derive(Default)]
struct Parts<'a> {
    source: &'a str,
    all: Vec<Part<'a>>,
    /// The names of its items.
    defined: BTreeSet<String>,
    modules: Vec<String>,
    /// The paths of all that it imports from `std`.
    from_std: BTreeSet<String>,
}

fn needed_part(reader: &str, mentions: &mut Mentions) -> Result<String> {
    let file = syn::parse_file(reader).context("the reader is not valid Rust")?;
    let mut parts = Parts { source: reader, ..Parts::default() };
    parts.add_items(&file.items);
    while let Some(part) = parts.next_needed(mentions) {
        part.is_needed = true;
        mentions.add(tokens(&format!("{} {}", part.head, part.text))?);
    }
    parts.all.retain(|part| part.is_needed);
    parts.joined()
}

impl<'a> Parts<'a> {
    fn add_items(&mut self, items: &[Item]) {
        for item in items {
            self.defined.extend(name_of(item));
            match item {
                Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. }) => {
                    self.modules.push(ident.to_string());
                    self.add_items(items);
                }
                Item::Use(import) => self.add_imports(String::new(), &import.tree),
                Item::Impl(block) => self.add_impl(block),
                Item::Trait(block) => self.add_trait(block),
                _ => {
                    let names = name_of(item).into_iter().collect();
                    self.all.push(Part { names, ..self.part(item) });
                }
            }
        }
    }

    fn add_imports(&mut self, start: String, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.add_imports(format!("{start}{}::", path.ident), &path.tree),
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_imports(start.clone(), tree);
                }
            }
            UseTree::Name(leaf) => {
                let path = format!("{start}{}", leaf.ident).replace("::self", "");
                self.from_std.extend(path.strip_prefix("std::").map(String::from));
            }
            UseTree::Rename(leaf) => {
                let text = format!("pub use self::{} as {};", leaf.ident, leaf.rename);
                self.all.push(Part { text, ..Part::default() });
            }
            UseTree::Glob(_) => {}
        }
    }

    fn add_impl(&mut self, block: &ItemImpl) {
        let last_name = |path: &syn::Path| path.segments.last().map(|last| last.ident.to_string());
        let trait_name = block.trait_.as_ref().and_then(|(path, _)| last_name(path));
        let mut names: Vec<String> = trait_name.iter().cloned().collect();
        if let Type::Path(own) = &*block.self_ty {
            names.extend(last_name(&own.path));
        }
        if trait_name.is_some_and(|name| name != RULES) {
            self.all.push(Part { names, ..self.part(block) });
            return;
        }
        let head = self.head(block, &block.brace_token);
        for item in &block.items {
            let method = match item {
                ImplItem::Fn(method) => Some(method.sig.ident.to_string()),
                _ => None,
            };
            self.all.push(Part { head, names: names.clone(), method, ..self.part(item) });
        }
    }

    fn add_trait(&mut self, block: &ItemTrait) {
        let names = vec![block.ident.to_string()];
        if block.ident != RULES {
            self.all.push(Part { names, ..self.part(block) });
            return;
        }
        let head = self.head(block, &block.brace_token);
        for item in &block.items {
            if let TraitItem::Fn(method) = item {
                let method = Some(method.sig.ident.to_string());
                self.all.push(Part { head, names: names.clone(), method, ..self.part(item) });
            }
        }
    }

    fn head(&self, block: &impl Spanned, braces: &syn::token::Brace) -> &'a str {
        &self.source[block.span().byte_range().start..braces.span.open().byte_range().start]
    }

    fn part(&self, code: &impl Spanned) -> Part<'a> {
        Part { text: self.source[code.span().byte_range()].into(), ..Part::default() }
    }

    fn next_needed(&mut self, mentions: &Mentions) -> Option<&mut Part<'a>> {
        let is_met = |name: &String| mentions.names.contains(name) || !self.defined.contains(name);
        self.all.iter_mut().find(|part| {
            !part.is_needed
                && part.names.iter().all(is_met)
                && part.method.iter().all(|method| mentions.members.contains(method))
        })
    }

    fn joined(&self) -> Result<String> {
        let from_std: Vec<&str> = self.from_std.iter().map(String::as_str).collect();
        let mut body = String::new();
        for block in self.all.chunk_by(|one, next| one.head == next.head) {
            let items: String = block.iter().map(|part| &*part.text).collect();
            body += &match block[0].head {
                "" => items,
                head => format!("{head}{{{items}}}"),
            };
        }
        // A path such as `message::quote` loses its module, and `std::error::Error` does not.
        let own_module = Regex::new(&format!(r"([^:\w])({})::(\w)", self.modules.join("|")))?;
        Ok(format!("use std::{{{}}};{}", from_std.join(","), own_module.replace_all(&body, "$1$3")))
    }
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

#[test]
fn only_what_is_named_stays() {
    let reader = "mod a { use std::fmt::{self, Debug}; struct A; struct B; fn c() {} fn d() {}
        impl A { fn e() { a::c() } fn f() { d() } } impl B { fn e() {} }
        impl Debug for A {} impl Debug for B {} } mod z { use crate::a::B; }";
    let mut mentions = Mentions::of_program("fn main() { m!(A::e()); let f = 1; }").unwrap();
    let kept = needed_part(reader, &mut mentions).unwrap();
    assert_eq!(
        one_line(&kept).unwrap(),
        "use std::{fmt,fmt::Debug};struct A;fn c(){}impl A{fn e(){c()}}impl Debug for A{}"
    );
}
