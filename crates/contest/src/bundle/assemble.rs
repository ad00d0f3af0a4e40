//! Builds the text of a bundle, which is a single Rust file to submit to a judge. A bundle holds
//! either our solution to a built-in problem, or a user's program plus the parts of the input
//! library `contest-io` that it uses.

use std::path::Path;

use anyhow::{Context, Result};
use contest_files::Entry;
use contest_problem::Setter;

use super::{inline, reader};

/// A comment that goes into every bundle. A later run finds it there, and so knows that we wrote
/// the file and that `--force` may replace it.
pub const SIGNATURE: &str = "// One program uses only part of the libraries.\n";

/// Returns the `short.rs` solution of the built-in problem `setter`. If `files` names an input and
/// an output file, `main` is replaced by one that uses them instead of the standard streams.
pub fn solution(setter: &Setter, files: Option<&[String]>) -> Result<String> {
    let first_line = format!("#![allow(dead_code, unused_imports)] {SIGNATURE}");
    let source = setter.file("solutions/short.rs")?;
    let Some([input, output]) = files else { return Ok(format!("{first_line}{source}")) };
    let (before_main, _) = source
        .split_once("\nfn main()")
        .filter(|(before_main, _)| before_main.contains("fn answer("))
        .with_context(|| format!("{}: short.rs needs `answer` above `main`", setter.name))?;
    // An escaped name is ASCII, and cannot close the string literal that it goes into.
    let input = input.escape_default();
    let output = output.escape_default();
    Ok(format!(
        r#"{first_line}{before_main}
fn main() {{
    let input = std::fs::read_to_string("{input}").unwrap();
    std::fs::write("{output}", format!("{{}}\n", answer(&input))).unwrap();
}}
"#
    ))
}

/// Returns the program at `path` with its modules inlined, followed by the parts of `contest-io`
/// that it uses.
pub fn users_program(path: &Path) -> Result<String> {
    let read_file = |name: &str| Entry::on_disk(&path.with_file_name(name))?.text();
    let main_file = Entry::on_disk(path)?.path;
    let program = inline::program(&read_file, &main_file)
        .with_context(|| tr!("cannot-bundle", file = path.display()))?;
    let program = program.trim_end();
    if !program.contains("contest_io") {
        return Ok(format!("{program}\n\n{SIGNATURE}"));
    }
    let reader = reader::for_program(program)?;
    Ok(format!(
        "{program}\n\n#[allow(unused, nonstandard_style)] {SIGNATURE}mod contest_io {{\n{reader}\n}}\n"
    ))
}
