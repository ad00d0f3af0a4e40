//! A problem's folder for DMOJ's judge.

use contest_problem::Test;

use crate::package::{Entries, Package};
use crate::statement::html;

pub fn entries(package: &Package) -> Entries {
    let Package { problem, setter, .. } = package;
    // A test's name has only letters, digits and hyphens, so it needs no quotes.
    let files = |test: &Test| format!("in: tests/{0}.in, out: tests/{0}.ans", test.full_name());
    let cases: String = if package.is_scored {
        // DMOJ stops at a failed test that has no points, so the samples come last.
        let tests = problem.tests.iter().chain(&problem.samples);
        tests
            .map(|test| format!("- {{{}, points: {}}}\n", files(test), package.points(test)))
            .collect()
    } else {
        let tests = problem
            .samples
            .iter()
            .chain(&problem.tests)
            .map(|test| format!("  - {{{}}}\n", files(test)));
        format!("- points: 100\n  batched:\n{}", tests.collect::<String>())
    };
    let init = format!(
        "# The judge takes its limits from the site, so enter these two there: seconds and KB.\n\
         time_limit: {}\nmemory_limit: {}\ntest_cases:\n{cases}",
        setter.seconds,
        setter.megabytes << 10
    );
    let tests = problem.samples.iter().chain(&problem.tests);
    let mut entries: Entries =
        tests.flat_map(|test| test.files(&format!("tests/{}", test.full_name()))).collect();
    entries.insert("init.yml".into(), init.into());
    entries.insert("statement.html".into(), html::page(&package.statements).into());
    entries.extend(package.programs.iter().map(|program| {
        (
            format!("solutions/{}/{}", program.verdict(), program.file_name),
            program.source.clone().into(),
        )
    }));
    entries
}
