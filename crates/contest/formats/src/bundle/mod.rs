//! A solver's crate, or a user's own program, and a reader as one Rust file.

mod cuts;
mod indent;
mod inline;
mod unused;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use contest_problem::folder::Entry;
use contest_problem::{Setter, tr};
use regex_lite::Regex;

/// It opens every bundle, and so also tells one from other files.
pub const FIRST_LINE: &str =
    "#![allow(dead_code, unused_imports)] // One program uses only part of the libraries.\n";
/// What Codeforces takes.
const MOST_BYTES: usize = 64_000;
const PLAIN_READER: &str = include_str!("plain_reader.rs");

/// A program that answers from standard input.
pub fn solution(setter: &Setter) -> Result<String> {
    let main = r#"fn main() {
    match solve(&mut Reader::new(std::io::stdin())) {
        Ok(answer) => println!("{}", answer),
        Err(error) => fail(error, 1),
    }
}
"#;
    submission(setter, main)
}

/// A program that answers from one file into another.
pub fn solution_with_files(setter: &Setter, input: &str, output: &str) -> Result<String> {
    // Escaped, a name is ASCII and cannot end its string.
    let input = input.escape_default();
    let output = output.escape_default();
    let names = format!("const INPUT: &str = \"{input}\";\nconst OUTPUT: &str = \"{output}\";\n");
    let main = r#"
fn main() {
    let file = std::fs::File::open(INPUT).unwrap_or_else(|e| fail(format!("{INPUT}: {e}"), 1));
    let answer = solve(&mut Reader::new(file)).unwrap_or_else(|e| fail(e, 1));
    std::fs::write(OUTPUT, format!("{answer}\n")).unwrap_or_else(|e| fail(format!("{OUTPUT}: {e}"), 1))
}
"#;
    submission(setter, &(names + main))
}

/// A Kattis input validator: it exits with 42 if `--strict` would accept its input, else 43.
pub fn validator(setter: &Setter) -> Result<String> {
    let main = r#"fn main() {
    match solve(&mut Reader::strict(std::io::stdin())) {
        Ok(_) => std::process::exit(42),
        Err(error) => fail(error, 43),
    }
}
"#;
    bundle(setter, main, &whole_reader()?)
}

fn whole_reader() -> Result<String> {
    let file = |path: &str| {
        let found = contest_io::internal::SOURCES.iter().find(|(name, _)| *name == path);
        found.map(|(_, text)| text.to_string()).with_context(|| format!("contest-io has no {path}"))
    };
    inline::inline(&file, "crate::contest_io")
}

/// A user's program with its modules, and with as much of the real reader as it uses.
pub fn own_program(path: &Path) -> Result<String> {
    let file = |name: &str| Entry::on_disk(&path.with_file_name(name))?.text();
    let name = Entry::on_disk(path)?.path;
    let program = inline::module(&file, "crate", &name, "")
        .with_context(|| tr!("cannot-bundle", file = path.display()))?;
    if let Some(library) = other_library(&program)? {
        bail!(tr!("bundle-needs-library", file = path.display(), library = library));
    }
    let program = format!("{FIRST_LINE}{}\n", program.trim_end());
    if !program.contains("contest_io") {
        return within_limit(program);
    }
    // The reader's comments and indents would take up much of what a judge allows.
    let reader = whole_reader()?;
    let code =
        reader.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with("//"));
    let reader: String = code.flat_map(|line| [line.trim_start(), "\n"]).collect();
    within_limit(unused::remove(
        format!("{program}\nmod contest_io {{\n{reader}}}\n"),
        program.len(),
    )?)
}

/// A name that a `use` starts from, and that the program itself brings in nowhere.
fn other_library(program: &str) -> Result<Option<String>> {
    let uses = Regex::new(r"(?m)^\s*(?:pub\s+)?(?:use\s+(?:::)?|extern\s+crate\s+)([a-z_]\w*)")?;
    for found in uses.captures_iter(program) {
        let name = &found[1];
        let brings_in = Regex::new(&format!(r"(\b(mod|enum|as)\s+|\w::|[{{,]\s*){name}\b"))?;
        if !["std", "core", "alloc", "crate", "self", "super", "contest_io"].contains(&name)
            && !brings_in.is_match(program)
        {
            return Ok(Some(name.into()));
        }
    }
    Ok(None)
}

fn submission(setter: &Setter, main: &str) -> Result<String> {
    within_limit(bundle(setter, main, PLAIN_READER)?)
}

fn within_limit(source: String) -> Result<String> {
    ensure!(
        source.len() < MOST_BYTES,
        tr!("bundle-too-large", size = source.len(), most = MOST_BYTES)
    );
    Ok(source)
}

/// The solver's crate is the root, so that its editorial opens the file.
fn bundle(setter: &Setter, main: &str, reader: &str) -> Result<String> {
    let solver =
        inline::inline(&|path| setter.file(&format!("src/{path}")).map(String::from), "crate")
            .with_context(|| format!("cannot bundle {}", setter.name))?;
    let solver = solver.trim_end();
    let reader = indent::indent(reader)?;
    let source = format!(
        "{FIRST_LINE}{solver}

{main}
fn fail(error: impl std::fmt::Display, code: i32) -> ! {{
    eprintln!(\"error: {{}}\", error);
    std::process::exit(code)
}}

mod contest_io {{
{reader}}}
"
    );
    unused::remove(source, 0)
}
