//! What must hold of every problem in the list, however many there are.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use contest_problem::{Lang, Setter, Sign, TestSource};
use sha2::{Digest, Sha256};

use super::{ALL, find, find_among};

/// Others rely on these three staying as they are.
const RELEASED: [&str; 3] = ["stepan-pens", "runner-up", "oscar-votes"];

#[test]
fn a_part_of_a_name_must_fit_only_one() {
    let named = ["sum", "sum-two", "pens"].map(|name| Setter { name, ..Setter::DEFAULT });
    let find = |part| find_among(&named.each_ref(), part).map(|problem| problem.name);
    assert_eq!((find("sum"), find("two")), (Ok("sum"), Ok("sum-two")));
    assert_eq!(find("su").unwrap_err(), "it could be any of sum, sum-two");
    assert_eq!(find("chess").unwrap_err(), "the problems are sum, sum-two, pens");
}

#[test]
fn released_test_sets_are_pinned() {
    let hashes = RELEASED.map(|name| {
        let mut hash = Sha256::new();
        for test in find(name).unwrap().tests().unwrap() {
            [test.name.as_bytes(), &test.input.bytes().unwrap(), &test.answer.bytes().unwrap()]
                .iter()
                .for_each(|part| hash.update(part));
        }
        let hash: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{hash}  {name}\n")
    });
    snapbox::assert_data_eq!(hashes.concat(), snapbox::file!["pinned.txt"]);
}

#[test]
fn tests_are_valid_different_and_confirmed() {
    for problem in ALL {
        let tests = problem.tests().unwrap();
        let mut seen = HashSet::new();
        for test in &tests {
            assert!(
                seen.insert(test.input.text().unwrap()),
                "{} of {} repeats a test",
                test.name,
                problem.name
            );
        }
        problem.confirm(&tests).unwrap();
        problem.confirm(&problem.random_tests(500, 7).unwrap()).unwrap();
        for sample in problem.samples().unwrap() {
            let solved =
                problem.test(sample.kind, &sample.name, sample.input.text().unwrap().into());
            assert_eq!(
                solved.unwrap().answer.text().unwrap(),
                sample.answer.text().unwrap(),
                "{}",
                problem.name
            );
        }
    }
}

#[test]
fn every_mistake_has_a_reason_and_the_test_set_alone_catches_it() {
    for problem in ALL {
        let tests = problem.tests().unwrap();
        let texts = problem.texts(Lang::En).unwrap();
        for key in problem.traits.iter().map(|one| one.key()) {
            assert!(texts.has(&key), "{}/statement has no text `{key}`", problem.name);
        }
        for mistake in problem.mistakes {
            let key = mistake.reason_key();
            assert!(texts.has(&key), "{}/statement has no text `{key}`", problem.name);
            let caught = tests.iter().any(|test| match mistake.sign {
                Sign::Slow { steps } => steps(&test.input.text().unwrap()) > 10u128.pow(10),
                _ => !mistake.solution.solves(test).unwrap(),
            });
            assert!(caught, "no test of {} catches {}", problem.name, mistake.name);
        }
    }
}

#[test]
fn the_command_carries_the_files_that_are_on_disk() {
    for problem in ALL {
        for (folder, _) in problem.folders {
            let path =
                Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(problem.name).join(folder);
            let files = path.read_dir().unwrap().flatten().filter(|entry| entry.path().is_file());
            let names: BTreeSet<_> =
                files.map(|file| file.file_name().into_string().unwrap()).collect();
            let carried = problem.files_in(folder).into_iter().map(String::from).collect();
            assert_eq!(
                names, carried,
                "cargo does not see new files: run any `cargo xtask` command"
            );
        }
    }
}

#[test]
fn every_statement_can_be_set() {
    for setter in ALL {
        let problem = contest_problem::Problem::of_crate(setter).unwrap();
        let languages = contest_formats::statement::Statement::all(&problem, true).unwrap().len();
        assert!(
            languages == Lang::ALL.len() || !RELEASED.contains(&setter.name),
            "{}",
            setter.name
        );
    }
}

#[test]
fn each_language_has_every_text_with_the_same_variables() {
    // Each key, and the variables in its text.
    let outline = |source: &str| {
        let mut outline: Vec<(String, BTreeSet<String>)> = Vec::new();
        for line in source.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
            if line.starts_with(char::is_alphabetic) {
                outline.push((line.split(' ').next().unwrap().into(), BTreeSet::new()));
            }
            let variables =
                line.split('$').skip(1).map(|rest| rest.split(' ').next().unwrap().into());
            outline.last_mut().unwrap().1.extend(variables);
        }
        outline.into_iter().collect::<BTreeSet<_>>()
    };
    let own = |name, lang: Lang| {
        find(name).unwrap().file(&format!("statement/{}.ftl", lang.code())).unwrap()
    };
    let own = RELEASED.map(|name| Lang::ALL.map(|lang| own(name, lang)));
    for [english, others @ ..] in own
        .into_iter()
        .chain([Lang::shared_texts, crate::help::texts].map(|texts| Lang::ALL.map(texts)))
    {
        for other in others {
            let difference: Vec<_> =
                outline(english).symmetric_difference(&outline(other)).cloned().collect();
            assert_eq!(difference, []);
        }
    }
}

#[test]
fn the_solvers_own_english_is_that_of_the_command() {
    for setter in RELEASED.map(|name| find(name).unwrap()) {
        let texts = setter.texts(Lang::En).unwrap();
        let plain = contest_io::texts::plain(setter.file("statement/en.ftl").unwrap());
        for test in setter.tests().unwrap() {
            let own = setter.explain.unwrap()(
                &mut contest_io::Reader::new(test.input.text().unwrap().as_bytes()),
                &plain,
            );
            assert_eq!(own.ok(), setter.explanation(&test.input.text().unwrap(), &texts).unwrap());
        }
    }
}
