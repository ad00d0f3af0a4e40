//! `cargo xtask check-samples`.

use std::path::Path;

use anyhow::Result;

use crate::judge::{Limits, Program, Verdict};
use crate::problem::{Problem, Test};
use crate::terminal::{self, BAD, GOOD, block, printable};
use crate::{Status, build, problems, samples};

#[derive(clap::Args)]
pub struct Args {
    /// Check only this problem
    #[arg(value_parser = problems::find)]
    problem: Option<&'static Problem>,
}

pub fn run(args: &Args) -> Result<Status> {
    let problems = args.problem.map_or(problems::ALL.to_vec(), |problem| vec![problem]);
    let mut results = Vec::new();
    for (problem, binary) in problems.iter().zip(build::binaries(&problems)?) {
        let solver = Program::from_command(&[binary.into()])?;
        results.extend(check_folder(problem.name, &solver, &problem.samples_folder())?);
    }
    let failed = results.iter().filter(|result| result.is_err()).count();
    let lines: String = results.iter().map(|(Ok(line) | Err(line))| line.as_str()).collect();
    terminal::print(&format!("{lines}{} passed, {failed} failed\n", results.len() - failed))?;
    Ok(if failed == 0 { Status::Passed } else { Status::Failed })
}

/// What to print for one sample: `Err` if it failed.
type Line = Result<String, String>;

fn check_folder(problem: &str, solver: &Program, folder: &Path) -> Result<Vec<Line>> {
    let unreadable = |error: anyhow::Error| {
        Err(format!("{BAD}FAIL{BAD:#} {problem}: {}\n", printable(&format!("{error:#}"))))
    };
    match samples::read(folder) {
        Err(error) => Ok(vec![unreadable(error)]),
        Ok(samples) => samples
            .into_iter()
            .map(|sample| match sample {
                Ok(sample) => check(problem, solver, &sample),
                Err(error) => Ok(unreadable(error)),
            })
            .collect(),
    }
}

fn check(problem: &str, solver: &Program, sample: &Test) -> Result<Line> {
    let outcome = solver.try_on(sample, Limits::GENEROUS)?;
    let name = format!("{problem} sample {}", printable(&sample.name));
    if outcome.verdict == Verdict::Accepted {
        return Ok(Ok(format!(
            "{GOOD}ok{GOOD:#}   {name}: {}\n",
            printable(outcome.output.trim())
        )));
    }
    Ok(Err(format!(
        "{BAD}FAIL{BAD:#} {name}: {}\n{}{}{}",
        outcome.verdict.in_words(),
        block("Input", &sample.input, 10),
        block("Expected", &sample.answer, 10),
        block("Actual", &(outcome.output + &outcome.stderr), 10),
    )))
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn wrong_missing_and_absent_samples_all_fail() {
        let folder = tempfile::tempdir().unwrap();
        let echo = Program::from_command(&["cat".into()]).unwrap();
        let check = || check_folder("echo", &echo, folder.path()).unwrap();
        assert!(matches!(&check()[..], [Err(line)] if line.contains("no samples")));

        for (name, text) in [("1.in", "7"), ("1.ans", "7\n"), ("2.in", "8"), ("2.ans", "9")] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        fs::write(folder.path().join("3.in"), "").unwrap();
        fs::write(folder.path().join("4.ans"), "").unwrap();
        let [Ok(_), Err(wrong), Err(no_answer), Err(no_input)] = &check()[..] else { panic!() };
        let wrong = anstream::adapter::strip_str(wrong).to_string();
        assert!(wrong.ends_with("Input\n    8\nExpected\n    9\nActual\n    8\n"), "{wrong}");
        assert!(no_answer.contains("3.ans") && no_input.contains("4.in"));
    }
}
