use std::collections::{BTreeSet, HashSet};

use oscar_votes::Tally;
use sha2::{Digest, Sha256};

use super::{ALL, find};

fn answers(name: &str) -> BTreeSet<i64> {
    let tests = find(name).unwrap().tests().unwrap();
    tests.iter().map(|test| test.answer.trim().parse().unwrap()).collect()
}

#[test]
fn a_part_of_a_name_must_fit_only_one() {
    assert_eq!(find("pens").unwrap().name, "stepan-pens");
    assert!(find("e").is_err() && find("").is_err() && find("chess").is_err());
}

#[test]
fn test_sets_are_valid_confirmed_and_pinned() {
    let hashes = ALL.map(|problem| {
        let tests = problem.confirmed_tests().unwrap();
        assert!((30..=60).contains(&tests.len()));
        assert_eq!(tests.iter().map(|test| &test.input).collect::<HashSet<_>>().len(), tests.len());
        let mut hash = Sha256::new();
        tests
            .iter()
            .flat_map(|t| [&t.name, &t.input, &t.answer])
            .for_each(|text| hash.update(text));
        let hash: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{hash}  {}\n", problem.name)
    });
    snapbox::assert_data_eq!(hashes.concat(), snapbox::file!["pinned.txt"]);
}

#[test]
fn random_tests_are_valid_and_confirmed() {
    for problem in ALL {
        for test in problem.random_tests(500, 7).unwrap() {
            assert_eq!((problem.independent.run)(&test.input).unwrap(), test.answer.trim());
        }
    }
}

#[test]
fn the_test_set_alone_catches_every_mistake() {
    for problem in ALL {
        let tests = problem.tests().unwrap();
        for mistake in problem.mistakes {
            let caught = tests.iter().any(|test| match mistake.steps {
                Some(steps) => steps(&test.input) > 10u128.pow(12),
                None => (mistake.solution.run)(&test.input).as_deref() != Some(test.answer.trim()),
            });
            assert!(caught, "{}", mistake.name());
        }
    }
}

#[test]
fn answers_reach_every_position() {
    assert!(answers("pens").is_superset(&BTreeSet::from([1, 2, 50_000])));
    assert_eq!(answers("runner"), (1..=32).collect());
    assert_eq!(answers("oscar"), BTreeSet::from([-1, 1, 2, 3, 4, 5]));
}

#[test]
fn oscar_groups_hold_what_their_names_say() {
    let problem = find("oscar").unwrap();
    let tests = problem.tests().unwrap();
    let points = |count: usize| count as u32 * problem.points_per_test.unwrap();
    assert_eq!(points(tests.len()), 100);
    assert_eq!(points(tests.iter().filter(|test| test.input.starts_with("6\n")).count()), 10);
    for test in tests {
        let (total, digits) = test.input.trim().split_once('\n').unwrap();
        let tally = Tally::new(total, digits).unwrap();
        let (splits, has_winner) = (tally.splits(), test.answer != "-1\n");
        let has_tie = splits.iter().any(|split| split.leader().is_none());
        assert_eq!(has_tie, test.group == "ties", "{}", test.name);
        let fits = match test.group {
            "one-split" => splits.len() == 1,
            "agree" => splits.len() > 1 && has_winner,
            "disagree" | "ties" => !has_winner,
            _ => has_winner,
        };
        assert!(fits, "{}", test.name);
    }
}
