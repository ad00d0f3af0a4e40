//! `cargo xtask check-samples`: runs each solver (a crate that solves one problem) on the `.in`
//! files in its `samples` folder, and compares the output with the `.ans` files.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::terminal::print;
use crate::{build, workspace};

// These limits are so generous that only a solver stuck in a loop reaches them.
const TIME_LIMIT: Duration = Duration::from_secs(60);
const MAX_OUTPUT_BYTES: u64 = 8 << 20;

// A failure shows only the start of each text.
const MAX_SHOWN_LINES: usize = 10;
const MAX_SHOWN_CHARS: usize = 200;

struct SolverRun {
    exited_successfully: bool,
    output: String,
}

/// Checks the problem whose name contains `fragment`, or all problems if there is no fragment.
pub fn run(fragment: Option<&str>) -> Result<ExitCode> {
    let mut problems = workspace::problems()?;
    if let Some(fragment) = fragment {
        problems = vec![find_problem(&problems, fragment)?];
    }
    let mut passed = 0;
    let mut failed = 0;
    for (problem, solver) in problems.iter().zip(build::binaries(&problems)?) {
        for result in check_folder(&solver, &workspace::crate_folder(problem).join("samples")) {
            match result {
                Ok(line) => {
                    passed += 1;
                    print(&format!("ok   {problem} {line}\n"))?;
                }
                Err(error) => {
                    failed += 1;
                    print(&format!("FAIL {problem} {error:#}\n"))?;
                }
            }
        }
    }
    print(&format!("{passed} passed, {failed} failed\n"))?;
    Ok(ExitCode::from(if failed == 0 { 0 } else { 1 }))
}

/// The problem with exactly this name, or else the only one whose name contains it.
fn find_problem(problems: &[String], fragment: &str) -> Result<String> {
    if problems.iter().any(|name| name == fragment) {
        return Ok(fragment.to_string());
    }
    let mut matching = problems.to_vec();
    matching.retain(|name| name.contains(fragment));
    match &matching[..] {
        [] => bail!("the problems are {}", problems.join(", ")),
        [name] => Ok(name.clone()),
        _ => bail!("{fragment:?} could be any of {}", matching.join(", ")),
    }
}

/// Runs `solver` on each sample in `folder`. Each result is a line that shows the output, or the
/// reason why the sample failed.
fn check_folder(solver: &Path, folder: &Path) -> Vec<Result<String>> {
    let names = sample_names(folder);
    if names.is_empty() {
        return vec![Err(anyhow!("has no samples in {}", folder.display()))];
    }
    let mut results = Vec::new();
    for name in names {
        let output = check_sample(solver, &folder.join(&name));
        let line = output.map(|output| format!("sample {name}: {}", output.trim()));
        results.push(line.with_context(|| format!("sample {name}")));
    }
    results
}

/// Returns the stems of the `.in` and `.ans` files. A stem with only one of the two is included, so
/// that the missing file is reported.
fn sample_names(folder: &Path) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let Ok(entries) = fs::read_dir(folder) else { return names };
    for entry in entries.flatten() {
        let path = entry.path();
        if path.extension().is_some_and(|extension| extension == "in" || extension == "ans")
            && let Some(stem) = path.file_stem()
        {
            names.insert(stem.to_string_lossy().into());
        }
    }
    names
}

/// Runs the solver on `STEM.in`. Returns the output if it equals `STEM.ans`, ignoring whitespace.
fn check_sample(solver: &Path, stem: &Path) -> Result<String> {
    let input_path = stem.with_added_extension("in");
    let input = read(&input_path)?;
    let answer = read(&stem.with_added_extension("ans"))?;
    let SolverRun { exited_successfully, output } = run_solver(solver, File::open(input_path)?)?;
    ensure!(
        exited_successfully && output.split_ascii_whitespace().eq(answer.split_ascii_whitespace()),
        "{}\nInput{}\nExpected{}\nActual{}",
        if exited_successfully { "wrong answer" } else { "the solver failed" },
        indented_excerpt(&input),
        indented_excerpt(&answer),
        indented_excerpt(&output)
    );
    Ok(output)
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn indented_excerpt(text: &str) -> String {
    let lines = text.lines().take(MAX_SHOWN_LINES);
    lines.map(|line| format!("\n    {line:.MAX_SHOWN_CHARS$}")).collect()
}

/// Runs the solver on one input. What it writes to standard error goes straight to the terminal.
fn run_solver(solver: &Path, input: File) -> Result<SolverRun> {
    let (reader, writer) = io::pipe()?;
    let mut child = Command::new(solver).stdin(input).stdout(writer).spawn()?;
    // A pipe cannot be read with a timeout, so a thread reads it and we wait on a channel.
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut output = Vec::new();
        let _ = reader.take(MAX_OUTPUT_BYTES).read_to_end(&mut output);
        sender.send(output)
    });
    let output = receiver.recv_timeout(TIME_LIMIT);
    if output.is_err() {
        let _ = child.kill();
    }
    let exited_successfully = child.wait()?.success();
    let output = output.context("time limit exceeded")?;
    Ok(SolverRun { exited_successfully, output: String::from_utf8_lossy(&output).into() })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Checks a folder of these files, with `cat` as the solver.
    fn check(files: &[(&str, &str)]) -> Vec<Result<String, String>> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let results = check_folder(Path::new("cat"), folder.path()).into_iter();
        results.map(|result| result.map_err(|error| format!("{error:#}"))).collect()
    }

    #[test]
    fn a_folder_with_no_samples_fails() {
        assert!(matches!(&check(&[])[..], [Err(error)] if error.contains("no samples")));
    }

    #[test]
    fn only_the_wrong_answer_fails_and_is_shown() {
        let results = check(&[("1.in", "7"), ("1.ans", "7\n"), ("2.in", "8"), ("2.ans", "9")]);
        let [Ok(_), Err(error)] = &results[..] else { panic!("{results:?}") };
        assert!(error.ends_with("Input\n    8\nExpected\n    9\nActual\n    8"), "{error}");
    }

    #[test]
    fn a_missing_input_or_answer_is_named() {
        let results = check(&[("3.in", ""), ("4.ans", "")]);
        let [Err(no_answer), Err(no_input)] = &results[..] else { panic!("{results:?}") };
        assert!(no_answer.contains("3.ans"), "{no_answer}");
        assert!(no_input.contains("4.in"), "{no_input}");
    }
}
