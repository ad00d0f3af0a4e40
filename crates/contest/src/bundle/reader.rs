//! Extracts the parts of the reader (the input library `contest-io`) that a user's program needs,
//! and minifies them into one module for a single-file submission.
//!
//! An item is kept if its name appears in the program or in another kept item. Names are not
//! resolved, so this may keep too much, but it never drops a needed item. The reader's modules are
//! flattened into one, with a single list of imports.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use proc_macro2::{TokenStream, TokenTree};
use regex_lite::Regex;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, ItemImpl, ItemTrait, TraitItem, Type, UseTree};

use super::compact::{one_line, tokenize};
use super::short_names;

/// The macros that a user calls.
pub const MACROS: [&str; 3] = ["input", "read", "read_value"];

/// The reader's internal trait for its parsing rules, and the only trait whose unused methods are
/// dropped. Code that we cannot see, such as `std`, may call the methods of other traits.
const PRUNABLE_TRAIT: &str = "Layout";

/// Returns the body of `mod contest_io` for the source text `program`.
pub fn for_program(program: &str) -> Result<String> {
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    let code: Vec<&str> = contest_io::SOURCE.lines().filter(is_code).collect();
    let mut mentions = MentionedNames::of_program(program)?;
    // `needed_code` adds the reader's names to `mentions`, so the user's names are copied first.
    let users_names = mentions.names.clone();
    let reader = needed_code(&code.join("\n"), &mut mentions)?;
    let reader = adapt_to_module(&reader);
    let reader = qualify_std_macros(reader, program)?;
    let mut reader = export_macros_under_prefix(reader);
    // Flattening removed the module `marker`, but programs import from it.
    reader += "pub mod marker { pub use super::{Bytes, Chars, Isize1, Usize1}; }";
    let reader = one_line(&short_names::rename(&reader, &users_names)?)?;
    // Start a new line at each `impl`, and remove trailing commas to save space.
    Ok(reader.replace("}impl", "}\nimpl").replace(",}", "}"))
}

/// Rewrites the reader's code to work as a module of the user's crate. Paths to the helper macro
/// `__grammar` stay as they are, because `#[macro_export]` puts it in the crate's root.
fn adapt_to_module(reader: &str) -> String {
    reader
        .replace("pub(crate) ", "")
        .replace("$crate::", "$crate::contest_io::")
        .replace("$crate::contest_io::__grammar", "$crate::__grammar")
}

/// Prefixes `::std::` to the reader's calls of each standard macro that `program` redefines. The
/// reader is placed below the program, so it would otherwise call the user's versions.
fn qualify_std_macros(mut reader: String, program: &str) -> Result<String> {
    for definition in Regex::new(r"macro_rules\s*!\s*(\w+)")?.captures_iter(program) {
        let name = &definition[1];
        if !reader.contains(&format!("macro_rules! {name} ")) {
            let call = Regex::new(&format!(r"\b{name}!"))?;
            reader = call.replace_all(&reader, "::std::$0").into();
        }
    }
    Ok(reader)
}

/// Renames each public macro `name` to `contest_io_name`, and re-exports it as `name`.
/// `#[macro_export]` puts a macro in the crate's root, where the plain name would clash with the
/// user's `use contest_io::name`.
fn export_macros_under_prefix(mut reader: String) -> String {
    for name in MACROS {
        let definition = format!("macro_rules! {name} ");
        if reader.contains(&definition) {
            reader = reader.replace(&definition, &format!("macro_rules! contest_io_{name} "));
            reader += &format!("pub use crate::contest_io_{name} as {name};");
        }
    }
    reader
}

/// The names that some code mentions.
#[derive(Default)]
struct MentionedNames {
    names: BTreeSet<String>,
    /// The subset of `names` that follows a `.` or a `:`, and so may be methods.
    members: BTreeSet<String>,
}

impl MentionedNames {
    fn of_program(program: &str) -> Result<MentionedNames> {
        let mut mentions = MentionedNames::default();
        mentions.add(tokenize(program)?);
        // A user's macro may receive a method's name with no dot before it, so in a program that
        // defines macros, every name may be a method.
        if mentions.names.contains("macro_rules") {
            mentions.members.extend(mentions.names.clone());
        }
        Ok(mentions)
    }

    fn add(&mut self, tokens: TokenStream) {
        let mut follows_dot_or_colon = false;
        for token in tokens {
            match &token {
                TokenTree::Group(group) => self.add(group.stream()),
                TokenTree::Ident(name) => {
                    self.names.insert(name.to_string());
                    if follows_dot_or_colon {
                        self.members.insert(name.to_string());
                    }
                }
                _ => {}
            }
            follows_dot_or_colon =
                matches!(&token, TokenTree::Punct(punct) if ".:".contains(punct.as_char()));
        }
    }
}

/// An item or a method of the reader, which is kept or dropped as a whole.
#[derive(Default)]
struct Snippet<'a> {
    /// For a method, the text of its `impl` or trait up to the opening brace. For a whole item,
    /// this is empty.
    header: &'a str,
    code: String,
    /// The snippet is needed once all of these names are mentioned. Names that the reader does not
    /// define, such as `Debug`, count as mentioned.
    required_names: Vec<String>,
    /// The name, if the snippet is a method. A method also needs its own name to be mentioned.
    method: Option<String>,
    is_needed: bool,
}

/// The reader, split into snippets.
#[derive(Default)]
struct SplitReader<'a> {
    source: &'a str,
    snippets: Vec<Snippet<'a>>,
    item_names: BTreeSet<String>,
    module_names: Vec<String>,
    /// The paths of all that the reader imports from `std`, without the `std::`.
    std_imports: BTreeSet<String>,
}

/// Returns the parts of `source` that the names in `mentions` need, directly or indirectly. Adds
/// the names in those parts to `mentions`.
fn needed_code(source: &str, mentions: &mut MentionedNames) -> Result<String> {
    let file = syn::parse_file(source).context("the reader is not valid Rust")?;
    let mut reader = SplitReader { source, ..SplitReader::default() };
    reader.add_items(&file.items);
    while let Some(snippet) = reader.next_needed(mentions) {
        snippet.is_needed = true;
        mentions.add(tokenize(&format!("{} {}", snippet.header, snippet.code))?);
    }
    reader.snippets.retain(|snippet| snippet.is_needed);
    reader.join()
}

impl<'a> SplitReader<'a> {
    fn add_items(&mut self, items: &[Item]) {
        for item in items {
            self.item_names.extend(name_of(item));
            match item {
                Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. }) => {
                    self.module_names.push(ident.to_string());
                    self.add_items(items);
                }
                Item::Use(import) => self.add_imports("", &import.tree),
                Item::Impl(block) => self.add_impl(block),
                Item::Trait(block) => self.add_trait(block),
                _ => self.add_whole(item, name_of(item).into_iter().collect()),
            }
        }
    }

    /// Records the imports from `std` and the `as` aliases in `tree`. The other imports are between
    /// the reader's modules, and flattening makes them unnecessary.
    fn add_imports(&mut self, prefix: &str, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => {
                self.add_imports(&format!("{prefix}{}::", path.ident), &path.tree)
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_imports(prefix, tree);
                }
            }
            UseTree::Name(leaf) => {
                let path = format!("{prefix}{}", leaf.ident).replace("::self", "");
                if let Some(path_in_std) = path.strip_prefix("std::") {
                    self.std_imports.insert(path_in_std.into());
                }
            }
            UseTree::Rename(leaf) => {
                let code = format!("pub use self::{} as {};", leaf.ident, leaf.rename);
                self.snippets.push(Snippet { code, ..Snippet::default() });
            }
            UseTree::Glob(_) => {}
        }
    }

    /// Adds a snippet for each method of `block`, or one for the whole block if it implements a
    /// trait that cannot be pruned.
    fn add_impl(&mut self, block: &ItemImpl) {
        let trait_name = block.trait_.as_ref().and_then(|(path, _)| last_segment(path));
        let mut required_names: Vec<String> = trait_name.iter().cloned().collect();
        if let Type::Path(self_type) = &*block.self_ty {
            required_names.extend(last_segment(&self_type.path));
        }
        if trait_name.is_some_and(|name| name != PRUNABLE_TRAIT) {
            self.add_whole(block, required_names);
            return;
        }
        let header = self.header(block, &block.brace_token);
        for item in &block.items {
            let method = match item {
                ImplItem::Fn(method) => Some(method.sig.ident.to_string()),
                _ => None,
            };
            let snippet = self.snippet(item, required_names.clone());
            self.snippets.push(Snippet { header, method, ..snippet });
        }
    }

    fn add_trait(&mut self, block: &ItemTrait) {
        let required_names = vec![block.ident.to_string()];
        if block.ident != PRUNABLE_TRAIT {
            self.add_whole(block, required_names);
            return;
        }
        let header = self.header(block, &block.brace_token);
        for item in &block.items {
            if let TraitItem::Fn(method) = item {
                let method = Some(method.sig.ident.to_string());
                let snippet = self.snippet(item, required_names.clone());
                self.snippets.push(Snippet { header, method, ..snippet });
            }
        }
    }

    fn add_whole(&mut self, item: &impl Spanned, required_names: Vec<String>) {
        self.snippets.push(self.snippet(item, required_names));
    }

    fn header(&self, block: &impl Spanned, braces: &syn::token::Brace) -> &'a str {
        &self.source[block.span().byte_range().start..braces.span.open().byte_range().start]
    }

    fn snippet(&self, item: &impl Spanned, required_names: Vec<String>) -> Snippet<'a> {
        let code = self.source[item.span().byte_range()].into();
        Snippet { code, required_names, ..Snippet::default() }
    }

    /// The first snippet that `mentions` needs and that is not yet marked as needed.
    fn next_needed(&mut self, mentions: &MentionedNames) -> Option<&mut Snippet<'a>> {
        let is_mentioned_or_external =
            |name: &String| mentions.names.contains(name) || !self.item_names.contains(name);
        self.snippets.iter_mut().find(|snippet| {
            !snippet.is_needed
                && snippet.required_names.iter().all(is_mentioned_or_external)
                && snippet.method.as_ref().is_none_or(|method| mentions.members.contains(method))
        })
    }

    /// Joins the snippets into one module, with the methods back inside their blocks.
    fn join(&self) -> Result<String> {
        let mut body = String::new();
        for block in self.snippets.chunk_by(|left, right| left.header == right.header) {
            let header = block[0].header;
            let code: String = block.iter().map(|snippet| snippet.code.as_str()).collect();
            if header.is_empty() {
                body += &code;
            } else {
                body += &format!("{header}{{{code}}}");
            }
        }
        // Strip the flattened modules from paths: `message::quote` becomes `quote`. A module name
        // in the middle of a path, as in `std::error::Error`, is not ours and stays.
        let modules = self.module_names.join("|");
        let module_prefix = Regex::new(&format!(r"([^:\w])({modules})::(\w)"))?;
        let body = module_prefix.replace_all(&body, "$1$3");
        let std_imports: Vec<&str> = self.std_imports.iter().map(String::as_str).collect();
        Ok(format!("use std::{{{}}};{body}", std_imports.join(",")))
    }
}

fn last_segment(path: &syn::Path) -> Option<String> {
    path.segments.last().map(|segment| segment.ident.to_string())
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
    let mut mentions = MentionedNames::of_program("fn main() { m!(A::e()); let f = 1; }").unwrap();
    let kept = needed_code(reader, &mut mentions).unwrap();
    assert_eq!(
        one_line(&kept).unwrap(),
        "use std::{fmt,fmt::Debug};struct A;fn c(){}impl A{fn e(){c()}}impl Debug for A{}"
    );
}
