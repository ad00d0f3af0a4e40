//! The files of a package in the Kattis `legacy` format.

use std::collections::BTreeMap;

use anyhow::Result;

use contest_problem::{Lang, Problem, Setter, Test, Verdict, by_group, say};

use crate::bundle;
use crate::statement::{Statement, html, latex};

/// Contents by path within the package.
pub type Entries = BTreeMap<String, Vec<u8>>;

pub fn entries(problem: &Setter, whole: &Problem, scored: bool) -> Result<Entries> {
    let (samples, mut tests) = (whole.samples.clone(), whole.tests.clone());
    problem.confirm(&tests)?;
    let points = tests[0].points.filter(|_| scored);
    let statements = Statement::all(whole, scored)?;
    let texts = problem.texts(Lang::En)?;
    let mut entries = Entries::new();
    let mut add = |path: &str, text: String| entries.insert(path.to_string(), text.into());

    add(
        "problem.yaml",
        metadata(
            problem,
            statements.first().map_or(problem.name, |first| &first.title),
            points.is_some(),
        ),
    );
    for statement in &statements {
        add(
            &format!("problem_statement/problem.{}.tex", statement.lang().code()),
            latex::kattis(statement),
        );
    }
    // These two are for DOMjudge. The legacy format has no place for a time limit.
    add("problem.html", html::page(&statements));
    add(".timelimit", format!("{}\n", problem.seconds));

    add("input_validators/validator.rs", bundle::validator(problem)?);
    add("submissions/accepted/bundle.rs", bundle::solution(problem)?);
    if let Some(independent) = &problem.independent {
        add("submissions/accepted/independent.rs", (independent.source)());
    }
    for (extension, source) in problem.short_solutions() {
        let stem = if extension == "java" { "Main".into() } else { format!("short_{extension}") };
        add(&format!("submissions/accepted/{stem}.{extension}"), source.into());
    }
    for mistake in problem.mistakes {
        let folder = match mistake.verdict {
            // Where each test scores alone, any test passed makes the verdict "accepted".
            _ if points.is_some() => "partially_accepted",
            Verdict::TimeLimit => "time_limit_exceeded",
            Verdict::RuntimeError => "run_time_error",
            _ => "wrong_answer",
        };
        let source = format!(
            "// {}: {}\n\n{}",
            mistake.verdict,
            say!(texts, mistake.reason_key()),
            (mistake.solution.source)()
        );
        add(&format!("submissions/{folder}/{}.rs", mistake.name.replace('-', "_")), source);
    }

    add_tests(&mut entries, "data/sample", &samples);
    match points {
        Some(_) => add_scored_tests(&mut entries, &tests),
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

fn add_scored_tests(entries: &mut Entries, tests: &[Test]) {
    let grading = |folder: &str, tests: &[Test], flag: &str| {
        let most: u32 = tests.iter().filter_map(|test| test.points).sum();
        let points = tests.first().and_then(|test| test.points).unwrap_or(0);
        let text = format!("accept_score: {points}\nrange: 0 {most}\ngrader_flags: sum {flag}\n");
        (format!("{folder}/testdata.yaml"), (text + "on_reject: continue\n").into())
    };
    let any = "accept_if_any_accepted";
    entries.extend([
        grading("data", tests, "ignore_sample"),
        grading("data/sample", &[], any),
        grading("data/secret", tests, any),
    ]);
    for (group, number) in by_group(tests).zip(1..) {
        let folder = format!("data/secret/{number}-{}", group[0].group);
        add_tests(entries, &folder, group);
        entries.extend([grading(&folder, group, any)]);
    }
}

fn metadata(problem: &Setter, title: &str, is_scored: bool) -> String {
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
        title, problem.uuid, problem.megabytes
    )
}
