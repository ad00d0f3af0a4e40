//! A coach's own problem, as the docs set one.

use contest_problem::Count;
use contest_problem::Shape;

use crate::harness::*;

/// The shapes in the last column of the page's tables, and those in its later blocks of text.
fn shapes_in_the_docs() -> Vec<String> {
    let page = own_file("docs/stress.md");
    let rows = page.lines().filter_map(|line| line.strip_suffix("` |")?.split_once("| `"));
    let mut shapes: Vec<String> = rows.map(|(_, shape)| shape.replace("\\|", "|")).collect();
    // The first piece comes before any block, and the first block holds no shape.
    for block in page.split("```text\n").skip(2) {
        shapes.push(block.split("```").next().unwrap().into());
    }
    assert!(shapes.len() > 15);
    shapes
}

#[test]
fn each_shape_in_the_docs_gives_tests_that_fit_it() {
    for text in shapes_in_the_docs() {
        let shape = Shape::parse(&text).unwrap();
        let tests = shape.test_set(1, Count::Exactly(4), Vec::new(), |_| Ok(true)).unwrap().tests;
        let valid = tests.iter().filter(|(_, input)| shape.validate(input).is_ok());
        assert_eq!(valid.count(), 4, "{text}");
    }
}

#[test]
#[ignore = "needs Python"]
fn an_exported_validator_agrees_with_its_shape() {
    let dir = TestDir::new(&[]);
    for text in shapes_in_the_docs() {
        let shape = Shape::parse(&text).unwrap();
        dir.write(&[("shape.py", &shape.validator())]);
        let is_short = |input: &str| Ok(input.len() < 60);
        let mut tests = shape.test_set(1, Count::AtMost(80), Vec::new(), is_short).unwrap().tests;
        let (_, valid) = tests.pop().unwrap();
        let with_last_line_twice = format!("{valid}{}\n", valid.lines().last().unwrap());
        let variants = [
            valid.replacen('2', "1", 1),
            valid.replace(['1', 'a'], "0"),
            with_last_line_twice,
            valid,
        ];
        for input in variants {
            let python = snapbox::cmd::Command::new("python3").arg(dir.path("shape.py"));
            let is_valid = python.stdin(&*input).output().unwrap().status.success();
            assert_eq!(is_valid, shape.validate(&input).is_ok(), "{text}: {input}");
        }
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn the_worked_example_runs_from_an_empty_folder_to_a_package() {
    let dir = TestDir::new(&[]);
    let page = own_file("docs/new-problem.md");
    for block in page.split("`\n\n```").collect::<Vec<_>>().windows(2) {
        let name = block[0].rsplit('`').next().unwrap();
        let (_, body) = block[1].split_once('\n').unwrap();
        if name.contains('/') {
            dir.write(&[(name, body.split("```").next().unwrap().trim_end_matches('`'))]);
        }
    }
    for command in page.lines().filter_map(|line| line.strip_prefix("$ contest ")) {
        dir.run(command, 0);
    }
    has(dir.read("gap.html"), &["9 2 7 1", "<mn>9</mn>", "n ≤ 100", "<td>30</td>"]);
    has(dir.read("results/index.html"), &["A. The Best Trade"]);
    // The test on which it fails was made, and is gone by the time that the page is written.
    assert!(!dir.read("results/pupils/Kim.html").contains("cannot read"));
    let list = dir.read("besttrade/contest-files.txt");
    has(&list, &["problem.en.tex", "validator1/shape.py"]);
    has(list, &["partially_accepted/slow.py", "wrong_answer/unordered.py"]);
}

const GENERATED_SETTINGS: &str = "solution = 's.sh'\ngenerator = 'g.sh'\nvalidator = 'v.sh'\n[[group]]\nname = 'a'\npoints = 100\n";

/// A problem about even numbers, with one test of the coach's, a generator and a validator.
fn problem_with_generator() -> TestDir {
    TestDir::new(&[
        ("p/problem.toml", GENERATED_SETTINGS),
        ("p/a/1.in", "2\n"),
        ("p/s.sh", "echo 1"),
        ("p/g.sh", "echo ${1}0"),
        ("p/v.sh", "read n; exit $((n % 2))"),
        ("p/statement.md", "# Жұп сан\n\nБерілген сан жұп болса, бірді шығарыңыз.\n"),
    ])
}

#[test]
fn a_generator_adds_to_a_groups_own_tests_only_when_asked() {
    let dir = problem_with_generator();
    dir.says("gen ./p --out one", 0, &["random = 20"]);
    dir.put("p/problem.toml", format!("{GENERATED_SETTINGS}random = 3"));
    dir.says("gen ./p --out four", 0, &["4 tests"]);
}

#[test]
fn a_statements_headings_follow_the_language_of_its_text() {
    problem_with_generator().says("statement ./p", 0, &["Уақыт шектеуі"]);
}

#[test]
fn a_test_that_the_validator_rejects_is_refused() {
    let dir = problem_with_generator();
    dir.put("p/a/1.in", "3\n");
    dir.refuses("check ./p", "validator rejects");
}
