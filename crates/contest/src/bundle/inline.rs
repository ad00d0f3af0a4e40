//! Joins a Rust program's files into one text to submit to a judge, and drops its tests and
//! feature-gated items. Each line of the main file keeps its number, so that the judge's compile
//! errors point at the user's own lines.
//!
//! "The reader" is the input library `contest-io`. The caller appends it as `mod contest_io`, so
//! paths into that crate are rewritten here to start with `crate::contest_io`.

use std::cell::{Cell, RefCell};

use anyhow::{Result, anyhow};
use proc_macro2::{Span, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemExternCrate, ItemFn, ItemMod, ItemUse, Meta, UseTree};

use super::compact::{one_line, tokenize};
use super::patch::SourcePatch;
use super::reader::MACROS;

/// Returns the text of a file, given its path relative to the main file's folder.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<String>;

/// The macros that need files or environment variables, which a judge does not have.
const REFUSED_MACROS: [&str; 4] = ["include", "include_str", "include_bytes", "env"];
const READER_CRATE: &str = "contest_io";

/// Returns the text of `main_file` with its modules inlined and its paths into the reader
/// rewritten.
pub fn program(read_file: ReadFile, main_file: &str) -> Result<String> {
    let program = ProgramInliner {
        read_file,
        has_macro_use: Cell::new(false),
        reader_names: RefCell::new(vec![READER_CRATE.into()]),
    };
    let mut text = program.inline_file(main_file, "")?;
    if program.has_macro_use.get() {
        let macros = MACROS.join(", ");
        text +=
            &format!("\nmod contest_io_macros {{ pub use crate::contest_io::{{{macros}}}; }}\n");
    }
    Ok(text)
}

/// What all the files of a program share while they are inlined.
struct ProgramInliner<'a> {
    read_file: ReadFile<'a>,
    /// Whether `#[macro_use] extern crate contest_io` has given every module the reader's macros.
    has_macro_use: Cell<bool>,
    /// The names by which paths refer to the reader. `extern crate contest_io as name` adds one.
    reader_names: RefCell<Vec<String>>,
}

impl ProgramInliner<'_> {
    /// Returns the text of `file` with its child modules inlined. Their files are in `folder`.
    fn inline_file(&self, file: &str, folder: &str) -> Result<String> {
        let error_at =
            |span: Span, message: String| anyhow!("{file}:{}: {message}", span.start().line);
        let source = &(self.read_file)(file)?;
        let tree =
            syn::parse_file(source).map_err(|error| error_at(error.span(), error.to_string()))?;
        self.record_extern_crates(&tree.items);
        let mut inliner = FileInliner {
            program: self,
            source,
            folder: folder.into(),
            depth: 0,
            patch: SourcePatch::new(source),
            appended_modules: String::new(),
            error: None,
        };
        inliner.visit_file(&tree);
        inliner.rewrite_reader_paths(tokenize(source)?);
        match inliner.error {
            Some((span, message)) => Err(error_at(span, message)),
            None => Ok(inliner.patch.apply() + &inliner.appended_modules + self.macro_import()),
        }
    }

    /// Records what `extern crate contest_io` makes visible in every module.
    fn record_extern_crates(&self, items: &[Item]) {
        for item in items {
            let Item::ExternCrate(library) = item else { continue };
            if !is_reader(library) {
                continue;
            }
            if has_macro_use(&library.attrs) {
                self.has_macro_use.set(true);
            }
            if let Some((_, alias)) = &library.rename {
                self.reader_names.borrow_mut().push(alias.to_string());
            }
        }
    }

    /// Returns the import that is appended to each module to replace `#[macro_use]`, or `""` if
    /// none is needed. It is a glob import, so that a user's macro of the same name takes
    /// precedence.
    fn macro_import(&self) -> &'static str {
        if self.has_macro_use.get() {
            "\n#[allow(unused_imports)] use crate::contest_io_macros::*;"
        } else {
            ""
        }
    }
}

/// Walks the syntax tree of one file, and collects the changes to its text.
struct FileInliner<'a> {
    program: &'a ProgramInliner<'a>,
    source: &'a str,
    /// The folder that holds the files of the current module's children.
    folder: String,
    /// How many inline modules and blocks enclose the item being visited.
    depth: usize,
    patch: SourcePatch<'a>,
    /// The modules from other files, which go below the text of this file.
    appended_modules: String,
    /// Why the file cannot be bundled. It is kept here because a visitor cannot return an error.
    error: Option<(Span, String)>,
}

fn is_reader(library: &ItemExternCrate) -> bool {
    library.ident == READER_CRATE
}

fn has_macro_use(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident("macro_use"))
}

/// Whether the attribute marks a test, or code that needs a feature. A judge builds no tests and
/// turns on no feature. Other conditions are left to its compiler.
fn is_test_or_feature_gate(attribute: &Attribute) -> bool {
    let is_test_or_feature = |path: &syn::Path| path.is_ident("test") || path.is_ident("feature");
    if attribute.path().is_ident("cfg") {
        attribute.parse_args::<Meta>().is_ok_and(|condition| is_test_or_feature(condition.path()))
    } else {
        is_test_or_feature(attribute.path())
    }
}

/// Whether the item is omitted from the joined text.
fn is_dropped(item: &Item) -> bool {
    match item {
        Item::ExternCrate(library) => is_reader(library),
        // `use contest_io;` is redundant, since every path gets the prefix `crate::contest_io`.
        Item::Use(ItemUse { tree: UseTree::Name(leaf), .. }) => leaf.ident == READER_CRATE,
        Item::Mod(ItemMod { attrs, .. }) | Item::Fn(ItemFn { attrs, .. }) => {
            attrs.iter().any(is_test_or_feature_gate)
        }
        _ => false,
    }
}

impl Visit<'_> for FileInliner<'_> {
    fn visit_item(&mut self, item: &Item) {
        if is_dropped(item) {
            self.patch.replace_keeping_lines(item.span().byte_range(), "");
        } else {
            visit::visit_item(self, item);
        }
    }

    /// Drops the `self` from `use contest_io::{self, ...}`.
    fn visit_use_path(&mut self, path: &syn::UsePath) {
        if path.ident != READER_CRATE {
            return;
        }
        let UseTree::Group(group) = &*path.tree else { return };
        for entry in group.items.pairs() {
            if matches!(entry.value(), UseTree::Name(leaf) if leaf.ident == "self") {
                self.patch.replace_keeping_lines(entry.span().byte_range(), "");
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
        let outer_folder = std::mem::replace(&mut self.folder, format!("{path}/"));
        let path_attribute = item.attrs.iter().find(|attribute| attribute.path().is_ident("path"));
        if let Some(attribute) = path_attribute {
            self.error.get_or_insert((attribute.span(), "a bundle cannot follow `#[path]`".into()));
        } else if let Some((braces, _)) = &item.content {
            self.depth += 1;
            visit::visit_item_mod(self, item);
            self.depth -= 1;
            let end = braces.span.close().byte_range().start;
            self.patch.replace(end..end, self.program.macro_import().trim_start());
        } else if let Err(error) = self.inline_module(item, &path) {
            self.error = Some((item.ident.span(), format!("{error:#}")));
        }
        self.folder = outer_folder;
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let Some(last_segment) = call.path.segments.last() else { return };
        let name = last_segment.ident.to_string();
        if REFUSED_MACROS.contains(&name.as_str()) {
            self.error.get_or_insert((call.span(), format!("a judge cannot expand `{name}!`")));
        }
    }
}

impl FileInliner<'_> {
    /// Inlines the file of `mod name;`, which is `PATH.rs` or `PATH/mod.rs`.
    ///
    /// The module normally goes below this file's text, so that no line number changes. A nested or
    /// `#[macro_use]` module cannot move, so it is compressed onto the line that declares it.
    fn inline_module(&mut self, item: &ItemMod, path: &str) -> Result<()> {
        let mut file = format!("{path}.rs");
        if (self.program.read_file)(&file).is_err() {
            file = format!("{path}/mod.rs");
        }
        let body = self.program.inline_file(&file, &self.folder)?;
        let range = item.span().byte_range();
        let declaration = self.source[range.clone()].trim_end_matches(';');
        let module = format!("{declaration} {{\n{}\n}}\n", body.trim_end());
        if self.depth > 0 || has_macro_use(&item.attrs) || body.contains("#![macro_use]") {
            self.patch.replace_keeping_lines(range, &one_line(&module)?);
        } else {
            self.patch.replace_keeping_lines(range, "");
            self.appended_modules += &format!("\n{module}");
        }
        Ok(())
    }

    /// Makes each path into the reader start with `crate::contest_io`. This works on tokens,
    /// because the syntax tree does not show what is inside macros.
    fn rewrite_reader_paths(&mut self, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            if let TokenTree::Group(group) = token {
                self.rewrite_reader_paths(group.stream());
            } else if self.program.reader_names.borrow().contains(&token.to_string()) {
                self.rewrite_reader_name(&tokens[..index], token, &tokens[index + 1..]);
            }
        }
    }

    /// Replaces `name`, which is `contest_io` or an alias of it, with `crate::contest_io`, if the
    /// tokens `before` and `after` it show that it starts a path.
    fn rewrite_reader_name(&mut self, before: &[TokenTree], name: &TokenTree, after: &[TokenTree]) {
        let name_range = name.span().byte_range();
        if let [before_colons @ .., first, second] = before
            && is_path_separator(first, second)
        {
            // In `other::contest_io` the name is not the reader's. In `use ::contest_io` it is.
            if !before_colons.last().is_some_and(is_path_segment) {
                let range = first.span().byte_range().start..name_range.end;
                self.patch.replace(range, " crate::contest_io");
            }
            return;
        }
        let follows_use = before.last().is_some_and(|token| token.to_string() == "use");
        let precedes_colons =
            matches!(after, [first, second, ..] if is_path_separator(first, second));
        if follows_use || precedes_colons {
            self.patch.replace(name_range, "crate::contest_io");
        }
    }
}

/// Whether the two tokens make `::`.
fn is_path_separator(first: &TokenTree, second: &TokenTree) -> bool {
    first.to_string() == ":" && second.to_string() == ":"
}

fn is_path_segment(token: &TokenTree) -> bool {
    syn::parse_str::<syn::Path>(&token.to_string()).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inline_text(library: &'static str) -> Result<String> {
        let read_file = |path: &str| match path {
            "lib.rs" => Ok(library.into()),
            "part/mod.rs" => Ok("use crate::A;\n".into()),
            _ => Err(anyhow!("no {path}")),
        };
        program(&read_file, "lib.rs")
    }

    #[test]
    fn optional_items_leave_only_their_line_ends() {
        let library = r#"/// Необязательный.
#[cfg(feature = "cli")]
pub mod cli;
/// Kept.
#[cfg(not(test))]
fn f() {}
#[cfg(test)]
mod tests { const A: &str = env!("A"); }
"#;
        let expected = "\n\n\n/// Kept.\n#[cfg(not(test))]\nfn f() {}\n\n\n";
        assert_eq!(inline_text(library).unwrap(), expected);
    }

    #[test]
    fn only_paths_into_the_reader_are_rewritten() {
        let library = r##"/// Необязательный.
fn f() { /* mod x; */ g!(crate::B, r#"two
    crate::lines"#, my_crate::D, contest_io::E); } // naïve crate::F
"##;
        let expected = r##"/// Необязательный.
fn f() { /* mod x; */ g!(crate::B, r#"two
    crate::lines"#, my_crate::D, crate::contest_io::E); } // naïve crate::F
"##;
        assert_eq!(inline_text(library).unwrap(), expected);
    }

    #[test]
    fn a_module_goes_below_the_file_that_declares_it() {
        let text = inline_text("mod part;\nfn f() {}\n").unwrap();
        assert_eq!(text, "\nfn f() {}\n\nmod part {\nuse crate::A;\n}\n");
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
