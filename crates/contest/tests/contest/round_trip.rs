//! A random problem is exported in each format and read back, and has to give the same points.

use std::collections::BTreeSet;

use contest_files::Folder;
use contest_formats::{Format, Package};
use contest_problem::rand::seq::IndexedRandom;
use contest_problem::rand::{RngExt, SeedableRng};
use contest_problem::{Checker, Input, Problem, Rng, Test};

use crate::harness::*;

/// Each test's input is its number, so it can be known in any package. The sample is test 0.
const SAMPLE: u32 = 0;

struct RandomGroup {
    name: String,
    points: f64,
    awards_each_test: bool,
    tests: Vec<u32>,
    /// The indexes of the earlier groups that this group needs.
    needs: Vec<usize>,
    needs_samples: bool,
}

struct RandomProblem {
    groups: Vec<RandomGroup>,
    has_tolerance: bool,
    checker: Option<&'static str>,
    has_named_files: bool,
}

impl RandomProblem {
    fn generate(rng: &mut Rng) -> RandomProblem {
        let points: &[f64] =
            if rng.random_bool(0.3) { &[0.0, 0.1, 12.5, 7.0] } else { &[0.0, 1.0, 7.0, 20.0] };
        let mut groups = Vec::new();
        let mut next_test = SAMPLE + 1;
        for index in 0..rng.random_range(1..=5) {
            let count = rng.random_range(1..=3);
            groups.push(RandomGroup {
                name: format!("g{index}"),
                points: *points.choose(rng).unwrap(),
                awards_each_test: rng.random_bool(0.4),
                tests: (next_test..next_test + count).collect(),
                needs: (0..index).filter(|_| rng.random_bool(0.35)).collect(),
                needs_samples: rng.random_bool(0.2),
            });
            next_test += count;
        }
        if groups.iter().all(|group| group.points == 0.0) {
            groups[0].points = 5.0;
        }
        let checker = *[None, None, Some("check.cpp"), Some("check.py")].choose(rng).unwrap();
        let has_tolerance = checker.is_none() && rng.random_bool(0.5);
        RandomProblem { groups, has_tolerance, checker, has_named_files: rng.random_bool(0.2) }
    }

    fn write(&self, dir: &TestDir) {
        let mut settings = String::new();
        if self.has_tolerance {
            settings += "tolerance = 1e-3\n";
        }
        if self.has_named_files {
            settings += "files = ['in.txt', 'out.txt']\n";
        }
        if let Some(file) = self.checker {
            dir.put(&format!("p/{file}"), "the coach's checker");
        }
        dir.write(&[("p/samples/0.in", "0"), ("p/samples/0.ans", "0")]);
        for group in &self.groups {
            let mut needs: Vec<&str> =
                group.needs.iter().map(|&index| &*self.groups[index].name).collect();
            if group.needs_samples {
                needs.push("samples");
            }
            let key = if group.awards_each_test { "points_each" } else { "points" };
            settings += &format!(
                "[[group]]\nname = '{}'\n{key} = {}\nneeds = {needs:?}\n",
                group.name, group.points
            );
            for test in &group.tests {
                dir.put(&format!("p/{}/{test}.in", group.name), test.to_string());
                dir.put(&format!("p/{}/{test}.ans", group.name), test.to_string());
            }
        }
        dir.put("p/problem.toml", settings);
    }

    /// Whether `format` can hold this problem, by the table in the docs.
    fn is_held_by(&self, format: Format) -> bool {
        match format {
            Format::Polygon => true,
            Format::Kattis | Format::Dmoj => !self.has_named_files,
            Format::Cms => self.checker != Some("check.py"),
            Format::Ejudge => self.groups.iter().all(|group| group.points.fract() == 0.0),
        }
    }

    /// The score of a program that fails these tests, by the rules as the docs word them and with
    /// none of the product's code.
    fn points(&self, failed: &BTreeSet<u32>) -> f64 {
        let mut total = 0.0;
        for group in &self.groups {
            if !self.are_needs_met(group, failed) {
                continue;
            }
            let passed = group.tests.iter().filter(|test| !failed.contains(test)).count();
            if group.awards_each_test {
                total += group.points * passed as f64;
            } else if passed == group.tests.len() {
                total += group.points;
            }
        }
        total
    }

    fn are_needs_met(&self, group: &RandomGroup, failed: &BTreeSet<u32>) -> bool {
        if group.needs_samples && failed.contains(&SAMPLE) {
            return false;
        }
        group.needs.iter().all(|&index| self.is_passed(&self.groups[index], failed))
    }

    fn is_passed(&self, group: &RandomGroup, failed: &BTreeSet<u32>) -> bool {
        group.tests.iter().all(|test| !failed.contains(test)) && self.are_needs_met(group, failed)
    }

    fn assert_is_kept_by(&self, copy: &Problem, rng: &mut Rng, context: &str) {
        self.assert_same_points(copy, rng, context);
        self.assert_same_settings(copy, context);
    }

    fn assert_same_points(&self, copy: &Problem, rng: &mut Rng, context: &str) {
        let last_test = *self.groups.last().unwrap().tests.last().unwrap();
        for _ in 0..30 {
            let failed: BTreeSet<u32> =
                (SAMPLE..=last_test).filter(|_| rng.random_bool(0.2)).collect();
            let passes =
                |test: &Test| !failed.contains(&test.input.text().unwrap().trim().parse().unwrap());
            let points = contest_judge::total_points(&copy.tests, passes).unwrap();
            assert!(
                (points - self.points(&failed)).abs() < 1e-6,
                "{points} for {failed:?} in {context}"
            );
        }
    }

    fn assert_same_settings(&self, copy: &Problem, context: &str) {
        let input_file = if self.has_named_files { Some("in.txt") } else { None };
        assert_eq!(copy.files.input.as_deref(), input_file, "{context}");
        // Some formats hold a tolerance as a constant in the source of our own checker, so a
        // comparison by words is written here as that constant.
        let checker = match &copy.checker {
            Checker::Words(comparison) => {
                format!("RELATIVE_ERROR = {:e};", comparison.relative_error.unwrap_or(0.0))
            }
            Checker::Program(program, _) => {
                program.files.iter().map(|(_, data)| data.text().unwrap()).collect()
            }
        };
        assert_eq!(checker.contains("RELATIVE_ERROR = 1e-3;"), self.has_tolerance, "{context}");
        assert_eq!(checker.contains("the coach's checker"), self.checker.is_some(), "{context}");
    }
}

/// Reads the problem in the folder `name`, with only the tests that it gives as files.
fn read_problem(dir: &TestDir, name: &str) -> Problem {
    let folder = Folder::open(&dir.path(name), true).unwrap();
    let problem = contest_formats::read(folder, name, false).unwrap().problem;
    problem.map(|test| match &test.input {
        Input::Given(input) => Some(test.with(input.clone(), test.answer.clone()?)),
        _ => None,
    })
}

#[test]
fn every_format_that_can_hold_a_random_problem_keeps_it() {
    for seed in 0..60 {
        let rng = &mut Rng::seed_from_u64(seed);
        let original = RandomProblem::generate(rng);
        let dir = TestDir::new(&[]);
        original.write(&dir);
        let problem = read_problem(&dir, "p");
        original.assert_is_kept_by(&problem, rng, &format!("the folder of seed {seed}"));
        let package = Package::new(&problem, true).unwrap();
        for (name, format) in Format::NAMED {
            let context = format!("{name} of seed {seed}:\n{}", dir.read("p/problem.toml"));
            let written = contest_formats::write(&package, format);
            assert_eq!(written.is_ok(), original.is_held_by(format), "{context}");
            let Ok(export) = written else { continue };
            for (path, bytes) in export.entries {
                dir.put(&format!("{name}/{path}"), bytes);
            }
            original.assert_is_kept_by(&read_problem(&dir, name), rng, &context);
        }
    }
}
