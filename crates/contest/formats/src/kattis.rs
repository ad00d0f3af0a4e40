//! The Kattis `legacy` format, with what DOMjudge needs besides.

use anyhow::Result;
use contest_problem::{Sign, Test, Verdict, by_group};

use crate::bundle;
use crate::package::{Entries, Package, Program};
use crate::statement::{html, latex};

pub fn entries(package: &Package) -> Result<Entries> {
    let Package { problem, setter, statements, .. } = package;
    let mut entries = Entries::new();
    let mut add = |path: &str, text: String| entries.insert(path.to_string(), text.into());
    add("problem.yaml", metadata(package));
    for statement in statements {
        add(
            &format!("problem_statement/problem.{}.tex", statement.lang().code()),
            latex::kattis(statement),
        );
    }
    // These two are for DOMjudge. The legacy format has no place for a time limit.
    add("problem.html", html::page(statements));
    add(".timelimit", format!("{}\n", setter.seconds));
    add("input_validators/validator.rs", bundle::validator(setter)?);
    for program in &package.programs {
        let (folder, heading) = expectation(package, program);
        add(&format!("submissions/{folder}/{}", program.file_name), heading + &program.source);
    }

    entries.extend(
        problem.samples.iter().flat_map(|test| test.files(&format!("data/sample/{}", test.name))),
    );
    if package.is_scored {
        add_scored_tests(&mut entries, package);
    } else {
        // With no points at stake, a test that repeats a sample adds nothing.
        let is_new = |test: &&Test| problem.samples.iter().all(|sample| sample.input != test.input);
        entries.extend(
            problem
                .tests
                .iter()
                .filter(is_new)
                .flat_map(|test| test.files(&format!("data/secret/{}", test.name))),
        );
    }
    Ok(entries)
}

/// The program's folder, and a line to put above its source.
fn expectation(package: &Package, program: &Program) -> (&'static str, String) {
    if let Some(mistake) = program.mistake.filter(|_| package.is_scored) {
        // Kattis calls whatever earns a point accepted. DOMjudge does not know this folder, and
        // goes by the comment instead. The score of a slow program depends on the machine.
        let heading = match mistake.sign {
            Sign::Slow { .. } => String::new(),
            _ => match package.points_of(
                package.problem.tests.iter().filter(|test| mistake.solution.solves(test)),
            ) {
                0 => return (folder_of(program.verdict()), String::new()),
                points => format!("// @EXPECTED_SCORE@: {points}\n"),
            },
        };
        return ("partially_accepted", heading);
    }
    (folder_of(program.verdict()), String::new())
}

fn folder_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "accepted",
        Verdict::TimeLimit => "time_limit_exceeded",
        Verdict::RuntimeError | Verdict::MemoryLimit => "run_time_error",
        _ => "wrong_answer",
    }
}

/// Kattis pays `accept_score` for each test of a group, and DOMjudge once for the whole group.
/// They agree if every test is a group of its own. DOMjudge inherits no setting, so each is whole.
fn add_scored_tests(entries: &mut Entries, package: &Package) {
    let settings = |folder: &str, tests: &[Test], own: u32, flag: &str| {
        let most = package.points_of(tests);
        let text = format!(
            "accept_score: {own}\nrange: 0 {most}\ngrader_flags: sum{flag}\non_reject: continue\n"
        );
        (format!("{folder}/testdata.yaml"), text.into_bytes())
    };
    let (tests, any) = (&package.problem.tests, " accept_if_any_accepted");
    entries.extend([
        settings("data", tests, 0, " ignore_sample"),
        settings("data/sample", &[], 0, ""),
        settings("data/secret", tests, 0, any),
    ]);
    let width = by_group(tests).count().to_string().len();
    for (group, number) in by_group(tests).zip(1..) {
        let folder = format!("data/secret/{number:0width$}-{}", group[0].group);
        entries.extend([settings(&folder, group, 0, any)]);
        for test in group {
            let own = format!("{folder}/{}", test.name);
            entries.extend([settings(&own, std::slice::from_ref(test), package.points(test), "")]);
            entries.extend(test.files(&format!("{own}/{}", test.name)));
        }
    }
}

fn metadata(package: &Package) -> String {
    let scoring = if package.is_scored {
        "type: scoring\ngrading:\n  show_test_data_groups: true\n"
    } else {
        ""
    };
    format!(
        "name: '{}'
uuid: {}
# This format cannot name MIT OR Apache-2.0. Either licence is the permission, so there is nobody to ask.
license: permission
rights_owner: The three-problems authors
limits:
  memory: {}
{scoring}",
        package.title().replace('\'', "''"),
        package.setter.uuid,
        package.setter.megabytes
    )
}
