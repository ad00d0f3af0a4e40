//! The files of a package in the Kattis `legacy` format.

use std::collections::BTreeMap;

use anyhow::Result;

use super::statement::Statement;
use crate::bundle;
use crate::judge::Verdict;
use crate::problem::{Problem, Test, by_group};

/// Text by path within the package.
pub type Entries = BTreeMap<String, String>;

/// With `points` for each test, the package is scored; without, it is pass-fail.
pub fn entries(problem: &Problem, points: Option<u32>) -> Result<Entries> {
    let (samples, mut tests) = (problem.samples()?, problem.confirmed_tests()?);
    let statement = Statement::new(problem, &samples, &tests, points);
    let mut entries = Entries::new();
    let mut add = |path: &str, text: String| entries.insert(path.to_string(), text);

    add("problem.yaml", metadata(problem, points.is_some()));
    add("problem_statement/problem.en.tex", statement.latex()?);
    // These two are for DOMjudge. The legacy format has no place for a time limit.
    add("problem.html", statement.html()?);
    add(".timelimit", format!("{}\n", problem.seconds));

    add("input_validators/validator.rs", bundle::validator(problem)?);
    add("submissions/accepted/bundle.rs", bundle::solution(problem)?);
    add("submissions/accepted/independent.rs", problem.independent.source.to_string());
    for mistake in problem.mistakes {
        let folder = match mistake.verdict()? {
            // Where each test scores alone, any test passed makes the verdict "accepted".
            _ if points.is_some() => "partially_accepted",
            Verdict::TimeLimit => "time_limit_exceeded",
            Verdict::RuntimeError => "run_time_error",
            _ => "wrong_answer",
        };
        let solution = &mistake.solution;
        add(&format!("submissions/{folder}/{}", solution.file_name()), solution.source.to_string());
    }

    add_tests(&mut entries, "data/sample", &samples);
    match points {
        Some(points) => add_scored_tests(&mut entries, &tests, points),
        None => {
            // With no points at stake, a test that repeats a sample adds nothing.
            tests.retain(|test| samples.iter().all(|sample| sample.input != test.input));
            add_tests(&mut entries, "data/secret", &tests);
        }
    }
    Ok(entries)
}

fn add_tests(entries: &mut Entries, folder: &str, tests: &[Test]) {
    for test in tests {
        entries.insert(format!("{folder}/{}.in", test.name), test.input.clone());
        entries.insert(format!("{folder}/{}.ans", test.name), test.answer.clone());
    }
}

fn add_scored_tests(entries: &mut Entries, tests: &[Test], points: u32) {
    let grading = |folder: &str, tests: usize, points: u32, flag: &str| {
        let most = tests as u32 * points;
        let text = format!("accept_score: {points}\nrange: 0 {most}\ngrader_flags: sum {flag}\n");
        (format!("{folder}/testdata.yaml"), text + "on_reject: continue\n")
    };
    let any = "accept_if_any_accepted";
    entries.extend([
        grading("data", tests.len(), points, "ignore_sample"),
        grading("data/sample", 0, 0, any),
        grading("data/secret", tests.len(), points, any),
    ]);
    for (group, number) in by_group(tests).zip(1..) {
        let folder = format!("data/secret/{number}-{}", group[0].group);
        add_tests(entries, &folder, group);
        entries.extend([grading(&folder, group.len(), points, any)]);
    }
}

fn metadata(problem: &Problem, is_scored: bool) -> String {
    let scoring =
        if is_scored { "type: scoring\ngrading:\n  show_test_data_groups: true\n" } else { "" };
    format!(
        "name: {:?}
uuid: {}
# The statement, tests and programs are under MIT OR Apache-2.0, which this format cannot name.
license: permission
rights_owner: The three-problems authors
limits:
  memory: {}
{scoring}",
        problem.title, problem.uuid, problem.megabytes
    )
}
