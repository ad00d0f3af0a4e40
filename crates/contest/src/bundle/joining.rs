//! One Rust file for a judge: a problem's solution, or a user's own program with the reader.

use std::path::Path;

use anyhow::{Context, Result};
use contest_files::Entry;
use contest_problem::Setter;

use super::{inline, reader};

/// It stands in every bundle, and so tells one from other files.
pub const MARK: &str = "// One program uses only part of the libraries.\n";

/// The problem's short solution in Rust, on the standard streams or on two named files.
pub fn solution(setter: &Setter, files: Option<&[String]>) -> Result<String> {
    let first_line = format!("#![allow(dead_code, unused_imports)] {MARK}");
    let short = setter.file("solutions/short.rs")?;
    let Some([input, output]) = files else { return Ok(format!("{first_line}{short}")) };
    let (work, _) = short
        .split_once("\nfn main()")
        .filter(|(work, _)| work.contains("fn answer("))
        .with_context(|| format!("{}: short.rs needs `answer` above `main`", setter.name))?;
    // Escaped, a name is ASCII and cannot end its string.
    let [input, output] = [input, output].map(|name| name.escape_default());
    Ok(format!(
        r#"{first_line}{work}
fn main() {{
    let input = std::fs::read_to_string("{input}").unwrap();
    std::fs::write("{output}", format!("{{}}\n", answer(&input))).unwrap();
}}
"#
    ))
}

/// A user's program with its modules, and with as much of the real reader as it uses.
pub fn own_program(path: &Path) -> Result<String> {
    let file = |name: &str| Entry::on_disk(&path.with_file_name(name))?.text();
    let name = Entry::on_disk(path)?.path;
    let program = inline::program(&file, &name)
        .with_context(|| tr!("cannot-bundle", file = path.display()))?;
    let program = program.trim_end();
    if !program.contains("contest_io") {
        return Ok(format!("{program}\n\n{MARK}"));
    }
    let reader = reader::for_program(program)?;
    Ok(format!(
        "{program}\n\n#[allow(unused, nonstandard_style)] {MARK}mod contest_io {{\n{reader}\n}}\n"
    ))
}
