//! A drawn problem is exported in each format and read back, and has to give the same points.

use std::collections::BTreeSet;

use contest_files::Folder;
use contest_formats::{Format, Package};
use contest_problem::rand::seq::IndexedRandom;
use contest_problem::rand::{RngExt, SeedableRng};
use contest_problem::{Checker, Input, Problem, Rng, Test};

use crate::harness::*;

/// Each test's input is its number, so it can be known in any package. The sample is test 0.
const SAMPLE: u32 = 0;

struct DrawnGroup {
    name: String,
    points: f64,
    awards_each_test: bool,
    tests: Vec<u32>,
    /// The places of earlier groups.
    needs: Vec<usize>,
    needs_samples: bool,
}

struct DrawnProblem {
    groups: Vec<DrawnGroup>,
    has_tolerance: bool,
    checker: Option<&'static str>,
    has_named_files: bool,
}

impl DrawnProblem {
    fn draw(rng: &mut Rng) -> DrawnProblem {
        let points: &[f64] =
            if rng.random_bool(0.3) { &[0.0, 0.1, 12.5, 7.0] } else { &[0.0, 1.0, 7.0, 20.0] };
        let mut groups = Vec::new();
        let mut next_test = SAMPLE + 1;
        for place in 0..rng.random_range(1..=5) {
            let count = rng.random_range(1..=3);
            groups.push(DrawnGroup {
                name: format!("g{place}"),
                points: *points.choose(rng).unwrap(),
                awards_each_test: rng.random_bool(0.4),
                tests: (next_test..next_test + count).collect(),
                needs: (0..place).filter(|_| rng.random_bool(0.35)).collect(),
                needs_samples: rng.random_bool(0.2),
            });
            next_test += count;
        }
        if groups.iter().all(|group| group.points == 0.0) {
            groups[0].points = 5.0;
        }
        let checker = *[None, None, Some("check.cpp"), Some("check.py")].choose(rng).unwrap();
        let has_tolerance = checker.is_none() && rng.random_bool(0.5);
        DrawnProblem { groups, has_tolerance, checker, has_named_files: rng.random_bool(0.2) }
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
                group.needs.iter().map(|&place| &*self.groups[place].name).collect();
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

    /// The table in the docs.
    fn is_held_by(&self, format: Format) -> bool {
        match format {
            Format::Polygon => true,
            Format::Kattis | Format::Dmoj => !self.has_named_files,
            Format::Cms => self.checker != Some("check.py"),
            Format::Ejudge => self.groups.iter().all(|group| group.points.fract() == 0.0),
        }
    }

    /// The rules as the docs word them, with none of the product's code.
    fn points(&self, failed: &BTreeSet<u32>) -> f64 {
        let mut total = 0.0;
        for group in &self.groups {
            let passed = group.tests.iter().filter(|test| !failed.contains(test)).count();
            if !self.has_its_needs(group, failed) {
                continue;
            } else if group.awards_each_test {
                total += group.points * passed as f64;
            } else if passed == group.tests.len() {
                total += group.points;
            }
        }
        total
    }

    fn has_its_needs(&self, group: &DrawnGroup, failed: &BTreeSet<u32>) -> bool {
        let is_passed = |needed: &DrawnGroup| {
            needed.tests.iter().all(|test| !failed.contains(test))
                && self.has_its_needs(needed, failed)
        };
        !(group.needs_samples && failed.contains(&SAMPLE))
            && group.needs.iter().all(|&place| is_passed(&self.groups[place]))
    }

    fn assert_is_kept_by(&self, copy: &Problem, rng: &mut Rng, context: &str) {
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
        assert_eq!(
            copy.files.input.as_deref(),
            self.has_named_files.then_some("in.txt"),
            "{context}"
        );
        let checker = match &copy.checker {
            Checker::Words(how) => {
                format!("RELATIVE_ERROR = {:e};", how.relative_error.unwrap_or(0.0))
            }
            Checker::Program(program, _) => {
                program.files.iter().map(|(_, data)| data.text().unwrap()).collect()
            }
        };
        assert_eq!(checker.contains("RELATIVE_ERROR = 1e-3;"), self.has_tolerance, "{context}");
        assert_eq!(checker.contains("the coach's checker"), self.checker.is_some(), "{context}");
    }
}

fn read(dir: &TestDir, name: &str) -> Problem {
    let folder = Folder::open(&dir.path(name), true).unwrap();
    let problem = contest_formats::read(folder, name, false).unwrap().problem;
    problem.map(|test| match &test.input {
        Input::Given(input) => Some(test.with(input.clone(), test.answer.clone()?)),
        _ => None,
    })
}

#[test]
fn every_export_of_a_drawn_problem_gives_its_points_or_is_refused() {
    for seed in 0..60 {
        let rng = &mut Rng::seed_from_u64(seed);
        let drawn = DrawnProblem::draw(rng);
        let dir = TestDir::new(&[]);
        drawn.write(&dir);
        let problem = read(&dir, "p");
        drawn.assert_is_kept_by(&problem, rng, &format!("the folder of seed {seed}"));
        let package = Package::new(&problem, true).unwrap();
        for (name, format) in Format::NAMED {
            let context = format!("{name} of seed {seed}:\n{}", dir.read("p/problem.toml"));
            let written = contest_formats::write(&package, format);
            assert_eq!(written.is_ok(), drawn.is_held_by(format), "{context}");
            let Ok(export) = written else { continue };
            for (path, bytes) in export.entries {
                dir.put(&format!("{name}/{path}"), bytes);
            }
            drawn.assert_is_kept_by(&read(&dir, name), rng, &context);
        }
    }
}
