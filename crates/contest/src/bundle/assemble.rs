//! Puts a bundle together: a problem's solution, or a user's own program with the reader.

use std::path::Path;

use anyhow::{Context, Result};
use contest_files::Entry;
use contest_problem::Setter;

use super::{inline, reader};

/// A comment that every bundle holds, by which a later run knows that it may replace the file.
pub const SIGNATURE: &str = "// One program uses only part of the libraries.\n";

/// The problem's short solution in Rust, on the standard streams or on two named files.
pub fn solution(setter: &Setter, files: Option<&[String]>) -> Result<String> {
    let first_line = format!("#![allow(dead_code, unused_imports)] {SIGNATURE}");
    let short = setter.file("solutions/short.rs")?;
    let Some([input, output]) = files else { return Ok(format!("{first_line}{short}")) };
    let (before_main, _) = short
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

/// A user's program with its modules, and with as much of `contest-io` as it uses.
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
