//! Joins a program's files into one text, without its tests and optional items. Each line of the
//! main file keeps its number, so that a judge's messages point at the user's own lines.

use std::cell::{Cell, RefCell};

use anyhow::{Result, anyhow};
use proc_macro2::{Span, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemExternCrate, ItemFn, ItemMod, ItemUse, Meta, UseTree};

use super::compact::{one_line, tokens};
use super::cuts::Cuts;
use super::reader::MACROS;

/// Gives the text of a file by its path from the main file.
pub type Files<'a> = &'a dyn Fn(&str) -> Result<String>;

/// These need files or variables that a judge does not have.
const REFUSED: [&str; 4] = ["include", "include_str", "include_bytes", "env"];

pub fn program(files: Files, main: &str) -> Result<String> {
    let program = Program {
        files,
        has_macro_use: Cell::new(false),
        reader_names: RefCell::new(vec!["contest_io".into()]),
    };
    let mut text = program.module(main, "")?;
    if program.has_macro_use.get() {
        let macros = MACROS.join(", ");
        text +=
            &format!("\nmod contest_io_macros {{ pub use crate::contest_io::{{{macros}}}; }}\n");
    }
    Ok(text)
}

struct Program<'a> {
    files: Files<'a>,
    /// Whether `#[macro_use] extern crate contest_io` has given every module the reader's macros.
    has_macro_use: Cell<bool>,
    /// What paths call the reader. `extern crate contest_io as name` adds a name for every module.
    reader_names: RefCell<Vec<String>>,
}

impl Program<'_> {
    /// `folder` is where the modules that `file` declares are.
    fn module(&self, file: &str, folder: &str) -> Result<String> {
        let at = |span: Span, message: String| anyhow!("{file}:{}: {message}", span.start().line);
        let source = &(self.files)(file)?;
        let tree = syn::parse_file(source).map_err(|error| at(error.span(), error.to_string()))?;
        for item in &tree.items {
            if let Item::ExternCrate(library) = item
                && is_reader(library)
            {
                self.has_macro_use.update(|has| has || has_macro_use(&library.attrs));
                let other_name = library.rename.as_ref().map(|(_, name)| name.to_string());
                self.reader_names.borrow_mut().extend(other_name);
            }
        }
        let mut inliner = Inliner {
            program: self,
            source,
            folder: folder.into(),
            depth: 0,
            cuts: Cuts::new(source),
            below: String::new(),
            fault: None,
        };
        inliner.visit_file(&tree);
        inliner.rewrite_paths(tokens(source)?);
        match inliner.fault {
            Some((span, message)) => Err(at(span, message)),
            None => Ok(inliner.cuts.apply() + &inliner.below + self.macro_import()),
        }
    }

    /// What ends each module. A glob gives way to any macro of the user's with the same name.
    fn macro_import(&self) -> &'static str {
        match self.has_macro_use.get() {
            true => "\n#[allow(unused_imports)] use crate::contest_io_macros::*;",
            false => "",
        }
    }
}

struct Inliner<'a> {
    program: &'a Program<'a>,
    source: &'a str,
    folder: String,
    /// How many modules and blocks of this file are open.
    depth: usize,
    cuts: Cuts<'a>,
    /// The modules from other files, which go below this one.
    below: String,
    fault: Option<(Span, String)>,
}

fn is_reader(library: &ItemExternCrate) -> bool {
    library.ident == "contest_io"
}

fn has_macro_use(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident("macro_use"))
}

/// A judge builds no tests, and turns on no feature. Other conditions are left to its compiler.
fn is_optional(attribute: &Attribute) -> bool {
    let is_cfg = attribute.path().is_ident("cfg");
    let condition = if is_cfg { attribute.parse_args::<Meta>().ok() } else { None };
    let path = condition.as_ref().map_or(attribute.path(), Meta::path);
    path.is_ident("test") || path.is_ident("feature")
}

impl Visit<'_> for Inliner<'_> {
    fn visit_item(&mut self, item: &Item) {
        let range = item.span().byte_range();
        match item {
            Item::ExternCrate(library) if is_reader(library) => {
                self.cuts.replace_in_place(range, "")
            }
            // Each path to the reader is spelled out, so its own name needs no import.
            Item::Use(ItemUse { tree: UseTree::Name(leaf), .. }) if leaf.ident == "contest_io" => {
                self.cuts.replace_in_place(range, "");
            }
            Item::Mod(ItemMod { attrs, .. }) | Item::Fn(ItemFn { attrs, .. })
                if attrs.iter().any(is_optional) =>
            {
                self.cuts.replace_in_place(range, "");
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_use_path(&mut self, path: &syn::UsePath) {
        if let (true, UseTree::Group(group)) = (path.ident == "contest_io", &*path.tree) {
            for entry in group.items.pairs() {
                if matches!(entry.value(), UseTree::Name(leaf) if leaf.ident == "self") {
                    self.cuts.replace_in_place(entry.span().byte_range(), "");
                }
            }
        }
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.depth += 1;
        visit::visit_block(self, block);
        self.depth -= 1;
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        let path = format!("{}{}", self.folder, item.ident);
        let outer = std::mem::replace(&mut self.folder, format!("{path}/"));
        if let Some(moved) = item.attrs.iter().find(|one| one.path().is_ident("path")) {
            self.fault.get_or_insert((moved.span(), "a bundle cannot follow `#[path]`".into()));
        } else if let Some((braces, _)) = &item.content {
            self.depth += 1;
            visit::visit_item_mod(self, item);
            self.depth -= 1;
            let end = braces.span.close().byte_range().start;
            self.cuts.replace(end..end, self.program.macro_import().trim_start());
        } else if let Err(error) = self.take_in(item, &path) {
            self.fault = Some((item.ident.span(), format!("{error:#}")));
        }
        self.folder = outer;
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let name = call.path.segments.last().map(|part| part.ident.to_string()).unwrap_or_default();
        if REFUSED.contains(&&*name) {
            self.fault.get_or_insert((call.span(), format!("a judge cannot expand `{name}!`")));
        }
    }
}

impl Inliner<'_> {
    /// Takes in the file of `mod name;`. It goes below this one, unless its place matters: then
    /// it stays there, on one line.
    fn take_in(&mut self, item: &ItemMod, path: &str) -> Result<()> {
        let flat = format!("{path}.rs");
        let is_flat = (self.program.files)(&flat).is_ok();
        let file = if is_flat { flat } else { format!("{path}/mod.rs") };
        let body = self.program.module(&file, &self.folder)?;
        let range = item.span().byte_range();
        let head = self.source[range.clone()].trim_end_matches(';');
        let module = format!("{head} {{\n{}\n}}\n", body.trim_end());
        if self.depth > 0 || has_macro_use(&item.attrs) || body.contains("#![macro_use]") {
            self.cuts.replace_in_place(range, &one_line(&module)?);
        } else {
            self.cuts.replace_in_place(range, "");
            self.below += &format!("\n{module}");
        }
        Ok(())
    }

    /// It works on tokens, so that it sees inside macros too.
    fn rewrite_paths(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let is_colon = |token: &TokenTree| token.to_string() == ":";
        for (at, token) in tokens.iter().enumerate() {
            if let TokenTree::Group(group) = token {
                self.rewrite_paths(group.stream());
            } else if self.program.reader_names.borrow().contains(&token.to_string()) {
                let mut range = token.span().byte_range();
                if at >= 2 && tokens[at - 2..at].iter().all(is_colon) {
                    // In `use ::contest_io`, the colons follow a keyword and not a part of the path.
                    if at > 2 && syn::parse_str::<syn::Path>(&tokens[at - 3].to_string()).is_ok() {
                        continue;
                    }
                    range.start = tokens[at - 2].span().byte_range().start;
                    self.cuts.replace(range, " crate::contest_io");
                } else if at > 0 && tokens[at - 1].to_string() == "use"
                    || tokens.get(at + 1..at + 3).is_some_and(|next| next.iter().all(is_colon))
                {
                    self.cuts.replace(range, "crate::contest_io");
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inline_text(library: &'static str) -> Result<String> {
        let file = |path: &str| match path {
            "lib.rs" => Ok(library.into()),
            "part/mod.rs" => Ok("use crate::A;\n".into()),
            _ => Err(anyhow!("no {path}")),
        };
        program(&file, "lib.rs")
    }

    #[test]
    fn paths_move_and_optional_code_goes_but_text_and_comments_stay() {
        let library = r##"/// Необязательный.
#[cfg(feature = "cli")]
pub mod cli;
mod part;
/// Kept.
#[cfg(not(test))]
fn f() { /* mod x; */ g!(crate::B, r#"two
    crate::lines"#, my_crate::D, contest_io::E); } // naïve crate::F
#[cfg(test)]
mod tests { const A: &str = env!("A"); }
"##;
        let expected = r##"



/// Kept.
#[cfg(not(test))]
fn f() { /* mod x; */ g!(crate::B, r#"two
    crate::lines"#, my_crate::D, crate::contest_io::E); } // naïve crate::F



mod part {
use crate::A;
}
"##;
        assert_eq!(inline_text(library).unwrap(), expected);
    }

    #[test]
    fn a_module_whose_macros_are_used_below_it_stays_on_its_line() {
        let text = inline_text("#[macro_use]\nmod part;\nfn main() {}").unwrap();
        assert_eq!(text, "#[macro_use]mod part{use crate::A;}\n\nfn main() {}");
    }

    #[test]
    fn what_a_judge_could_not_build_is_named_by_line() {
        for (library, reason) in [
            ("\nmod missing;", "no missing/mod.rs"),
            ("\nconst A: &str = include_str!(\"a\");", "`include_str!`"),
            ("\n#[path = \"part/mod.rs\"] mod part;", "`#[path]`"),
            ("\nfn f() -> {}", "expected"),
        ] {
            let error = inline_text(library).unwrap_err().to_string();
            assert!(error.starts_with("lib.rs:2: ") && error.contains(reason), "{error}");
        }
    }
}
