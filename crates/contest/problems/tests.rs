//! Checks that apply to every built-in problem in [`ALL`]. A problem's "solver" is the separate
//! crate with its reference solution.

use std::collections::HashSet;
use std::path::Path;

use contest_problem::{Mistake, Setter, Sign, Test, TestSource, Trait};
use contest_texts::Lang;
use sha2::{Digest, Sha256};

use crate::ALL;

/// Users rely on the tests of these problems staying as they are.
const RELEASED: [&str; 3] = ["stepan-pens", "runner-up", "oscar-votes"];

fn find(name: &str) -> &'static Setter {
    ALL.iter().find(|problem| problem.name == name).unwrap()
}

/// The test set, with its answers.
pub fn tests(problem: &Setter) -> Vec<Test> {
    let planned = problem.test_groups().unwrap().into_iter().flat_map(|group| group.tests);
    planned.map(|test| problem.answered(&test).unwrap()).collect()
}

#[test]
fn released_test_sets_are_pinned() {
    let hashes = RELEASED.map(|name| {
        let mut hash = Sha256::new();
        for test in tests(find(name)) {
            hash.update(&test.name);
            hash.update(test.input.bytes().unwrap());
            hash.update(test.answer.bytes().unwrap());
        }
        let hash: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{hash}  {name}\n")
    });
    snapbox::assert_data_eq!(hashes.concat(), snapbox::file!["pinned.txt"]);
}

#[test]
fn tests_are_valid_and_different() {
    for problem in ALL {
        let tests = tests(problem);
        let mut seen = HashSet::new();
        for test in &tests {
            let is_new = seen.insert(test.input.text().unwrap());
            assert!(is_new, "{} of {} repeats a test", test.name, problem.name);
        }
    }
}

#[test]
fn the_independent_solution_agrees() {
    for problem in ALL {
        problem.confirm(&tests(problem)).unwrap();
        problem.confirm(&problem.random_tests(500, 7).unwrap()).unwrap();
    }
}

#[test]
fn the_solver_gives_the_answers_of_the_samples() {
    for problem in ALL {
        for sample in problem.samples().unwrap() {
            let sample = problem.answered(&sample).unwrap();
            let solved = problem.answer(&sample.input.text().unwrap()).unwrap();
            assert_eq!(solved, sample.answer.text().unwrap(), "{}", problem.name);
        }
    }
}

#[test]
fn every_trait_and_mistake_has_a_text() {
    for problem in ALL {
        let texts = problem.texts(Lang::En).unwrap();
        let trait_keys = problem.traits.iter().map(Trait::key);
        for key in trait_keys.chain(problem.mistakes.iter().map(Mistake::reason_key)) {
            assert!(texts.has(&key), "{}/statement has no text `{key}`", problem.name);
        }
    }
}

#[test]
fn the_test_set_alone_catches_every_mistake() {
    const TOO_MANY_STEPS: u128 = 10u128.pow(10);
    for problem in ALL {
        let tests = tests(problem);
        for mistake in problem.mistakes {
            let caught = tests.iter().any(|test| match mistake.sign {
                Sign::Slow { steps } => steps(&test.input.text().unwrap()) > TOO_MANY_STEPS,
                _ => !mistake.solution.solves(test).unwrap(),
            });
            assert!(caught, "no test of {} catches {}", problem.name, mistake.name);
        }
    }
}

#[test]
fn the_copied_samples_equal_those_in_the_solver_crate() {
    for problem in ALL {
        let folder = Path::new("../..").join(problem.name).join("samples");
        let count = problem.samples.files().count();
        assert_eq!(folder.read_dir().unwrap().count(), count, "{}", problem.name);
        for file in folder.read_dir().unwrap() {
            let path = file.unwrap().path();
            let copy = problem.samples.get_file(path.file_name().unwrap()).unwrap();
            assert!(copy.contents() == std::fs::read(&path).unwrap(), "{}", path.display());
        }
    }
}

#[test]
fn the_solver_and_the_command_give_the_same_english_explanation() {
    for setter in RELEASED.map(find) {
        let texts = setter.texts(Lang::En).unwrap();
        for test in tests(setter) {
            let input = test.input.text().unwrap();
            let reader = &mut stepan_pens::Reader::new(input.as_bytes());
            let english = setter.explain.unwrap()(reader, &|phrase| phrase.to_string());
            assert_eq!(english.ok(), setter.explanation(&input, &texts).unwrap());
        }
    }
}
