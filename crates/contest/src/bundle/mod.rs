//! `contest bundle`: makes one Rust file that a judge can compile, either from a user's program or
//! from our solution to a built-in problem.
//!
//! `assemble` builds the text. For a user's program it calls `inline` to join the program's
//! modules, and `reader` to extract the parts of the input library `contest-io` that the program
//! uses. `short_names` and `compact` minify those parts.

mod assemble;
mod compact;
mod inline;
mod patch;
mod reader;
mod short_names;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use contest_problem::Limits;
use contest_run::{BuildMode, Program, interrupt};
use contest_texts::excerpt;

use crate::options::Options;
use crate::writing::OutputFiles;
use crate::{problems, terminal};

/// The limit that Codeforces puts on the size of a source.
const MAX_BYTES: usize = 64_000;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "PROBLEM|FILE.rs")]
    problem: PathBuf,
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[arg(long, num_args = 2, value_names = ["INPUT", "OUTPUT"], action = clap::ArgAction::Set)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    files: Option<Vec<String>>,
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let is_source =
        args.problem.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs"));
    let bundle = if is_source { bundle_users_program(args)? } else { bundle_solution(args)? };
    match &args.out {
        Some(path) => {
            OutputFiles::default().file(path, bundle.into(), assemble::SIGNATURE).write(args.force)
        }
        None => terminal::print(&bundle),
    }
}

/// Bundles the source file that `args.problem` names, and checks that a judge would accept the
/// result.
fn bundle_users_program(args: &Args) -> Result<String> {
    let path = &args.problem;
    ensure!(
        args.files.is_none(),
        tr!("usage-conflict", argument = "--files", other = path.display())
    );
    let overwrites_source = args.out.as_ref().is_some_and(|out| is_same_file(out, path));
    ensure!(!overwrites_source, tr!("file-in-the-way", path = path.display()));
    let bundle = assemble::users_program(path)?;
    let size = bundle.len();
    ensure!(size < MAX_BYTES, tr!("bundle-too-large", size, most = MAX_BYTES));
    ensure_compiles(path, &bundle)?;
    Ok(bundle)
}

/// Bundles our solution to a built-in problem.
fn bundle_solution(args: &Args) -> Result<String> {
    if let Some([input, output]) = args.files.as_deref() {
        ensure!(input != output, tr!("file-names-equal"));
    }
    let setter = problems::find(&args.problem.to_string_lossy()).map_err(anyhow::Error::msg)?;
    assemble::solution(setter, args.files.as_deref())
}

fn is_same_file(left: &Path, right: &Path) -> bool {
    match (left.canonicalize(), right.canonicalize()) {
        (Ok(left), Ok(right)) => left == right,
        _ => false,
    }
}

/// Fails if `bundle`, made from the source at `path`, has a compile error. The check is skipped if
/// the compiler cannot be run, as on a machine with no `rustc`.
fn ensure_compiles(path: &Path, bundle: &str) -> Result<()> {
    let source =
        Options::default().source(path, Limits::default())?.standalone_with_text(bundle)?;
    if let Ok(Err(messages)) = Program::build(&source, BuildMode::Draft) {
        // The bundle keeps the line numbers of the user's file, so the messages can name that file.
        let messages = messages.replace(&*source.path.to_string_lossy(), &path.to_string_lossy());
        bail!("{}\n{}", tr!("bundle-does-not-build", file = path.display()), excerpt(&messages));
    }
    // A failure to run the compiler was ignored above, but Ctrl-C must still stop the command.
    interrupt::check()
}
