//! `cargo xtask bundle`.

mod inline;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::problem::Problem;
use crate::{files, problems, terminal, workspace};

/// Well within the 64 KB that Codeforces takes.
const MOST_BYTES: usize = 48_000;

#[derive(clap::Args)]
pub struct Args {
    /// The problem, by name or by a part of it
    #[arg(value_parser = problems::find)]
    problem: &'static Problem,
    /// Write to this file, which must be new, instead of printing
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Make the program read and write these files, not the standard streams
    #[arg(long, num_args = 2, value_names = ["INPUT", "OUTPUT"], action = clap::ArgAction::Set)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    files: Option<Vec<String>>,
}

pub fn run(args: &Args) -> Result<()> {
    let source = match &args.files {
        None => solution(args.problem)?,
        Some(names) => {
            ensure!(names[0] != names[1], "--files needs two different names");
            bundle(args.problem, &files_main(&names[0], &names[1]))?
        }
    };
    match &args.out {
        Some(path) => files::write(&[(path.clone(), source.into_bytes())].into()),
        None => terminal::print(&source),
    }
}

/// A program that answers from standard input.
pub fn solution(problem: &Problem) -> Result<String> {
    let main = r#"fn main() {
    match solve(&mut Reader::new(std::io::stdin())) {
        Ok(answer) => println!("{}", answer),
        Err(error) => fail(error.report("<stdin>"), 1),
    }
}
"#;
    bundle(problem, main)
}

/// A Kattis input validator: it exits with 42 if `--strict` would accept its input, else 43.
pub fn validator(problem: &Problem) -> Result<String> {
    let main = r#"fn main() {
    match solve(&mut Reader::strict(std::io::stdin())) {
        Ok(_) => std::process::exit(42),
        Err(error) => fail(error.report("<stdin>"), 43),
    }
}
"#;
    bundle(problem, main)
}

fn files_main(input: &str, output: &str) -> String {
    // Escaped, a name is ASCII and cannot end its string.
    let (input, output) = (input.escape_default(), output.escape_default());
    let names = format!("const INPUT: &str = \"{input}\";\nconst OUTPUT: &str = \"{output}\";\n");
    names
        + r#"
fn main() {
    let file = std::fs::File::open(INPUT).unwrap_or_else(|e| fail(format!("{INPUT}: {e}"), 1));
    let answer = solve(&mut Reader::new(file)).unwrap_or_else(|e| fail(e.report(INPUT), 1));
    std::fs::write(OUTPUT, format!("{answer}\n")).unwrap_or_else(|e| fail(format!("{OUTPUT}: {e}"), 1))
}
"#
}

/// The solver's crate is the root, so that its editorial opens the file.
fn bundle(problem: &Problem, main: &str) -> Result<String> {
    let library = |name: &str| workspace::crate_folder(name).join("src/lib.rs");
    let solver = inline::inline(&library(problem.name), "crate::", &[])?;
    // The fast path is a seventh of a bundle, and holds nothing but `Reader::numbers`.
    let left_out: &[&str] = if solver.contains(".numbers(") { &[] } else { &["fast"] };
    let reader = inline::inline(&library("contest-io"), "crate::contest_io::", left_out)?;
    let source = format!(
        "#![allow(dead_code, unused_imports)] // One program uses only part of the libraries.
{solver}
{main}
fn fail(message: String, code: i32) -> ! {{
    eprintln!(\"error: {{}}\", message);
    std::process::exit(code)
}}

mod contest_io {{
{reader}}}
"
    );
    let size = source.len();
    ensure!(size < MOST_BYTES, "the bundle has {size} bytes, and must stay under {MOST_BYTES}");
    Ok(source)
}
