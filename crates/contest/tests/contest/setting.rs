//! A coach's own problem, as the docs set one.

use contest_problem::Count;
use contest_problem::Shape;

use crate::harness::*;

fn shapes_in_the_docs() -> Vec<String> {
    let page = own_file("docs/stress.md");
    let rows = page.lines().filter_map(|line| line.strip_suffix("` |")?.split_once("| `"));
    let mut shapes: Vec<String> = rows.map(|(_, shape)| shape.replace("\\|", "|")).collect();
    let blocks = page.split("```text\n").skip(2);
    shapes.extend(blocks.map(|block| block.split("```").next().unwrap().into()));
    assert!(shapes.len() > 15);
    shapes
}

#[test]
fn each_shape_in_the_docs_gives_tests_that_fit_it() {
    for text in shapes_in_the_docs() {
        let shape = Shape::parse(&text).unwrap();
        let tests = shape.test_set(1, Count::Exactly(4), Vec::new(), |_| Ok(true)).unwrap().tests;
        assert_eq!(tests.iter().filter(|one| shape.validate(&one.1).is_ok()).count(), 4, "{text}");
    }
}

#[test]
#[ignore = "needs Python"]
fn an_exported_validator_agrees_with_its_shape() {
    let dir = TestDir::new(&[]);
    for text in shapes_in_the_docs() {
        let shape = Shape::parse(&text).unwrap();
        dir.write(&[("shape.py", &shape.validator())]);
        let (_, input) = shape
            .test_set(1, Count::AtMost(80), Vec::new(), |input| Ok(input.len() < 60))
            .unwrap()
            .tests
            .pop()
            .unwrap();
        let twice = input.lines().last().unwrap().to_string() + "\n";
        let edits =
            [input.replacen('2', "1", 1), input.replace(['1', 'a'], "0"), input.clone() + &twice];
        for input in edits.into_iter().chain([input]) {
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

#[test]
fn a_generator_and_a_validator_give_a_group_more_tests() {
    let settings = "solution = 's.sh'\ngenerator = 'g.sh'\nvalidator = 'v.sh'\n[[group]]\nname = 'a'\npoints = 100\n";
    let dir =
        TestDir::new(&[("p/problem.toml", settings), ("p/a/1.in", "2\n"), ("p/s.sh", "echo 1")]);
    dir.write(&[("p/g.sh", "echo ${1}0"), ("p/v.sh", "read n; exit $((n % 2))")]);
    dir.put("p/statement.md", "# Жұп сан\n\nБерілген сан жұп болса, бірді шығарыңыз.\n");
    dir.says("gen ./p --out one", 0, &["random = 20"]);
    dir.put("p/problem.toml", format!("{settings}random = 3"));
    dir.says("gen ./p --out four", 0, &["4 tests"]);
    dir.says("statement ./p", 0, &["Уақыт шектеуі"]);
    dir.put("p/a/1.in", "3\n");
    dir.refuses("check ./p", "validator rejects");
}
