//! What each judge is given by `package`, and what is refused for it.

use std::process::Command;

use crate::harness::*;

/// A checker in testlib's style, which accepts any two numbers whose sum is the input.
const PAIR_CHECKER: &str = "#include \"lib.h\"\nint main(int, char** v) { long s, a, b; std::ifstream(v[1]) >> s; \
         std::ifstream out(v[2]); puts(\"chatter\"); if (!(out >> a >> b) || a + b != s) return 1; }";
const CHECKER_HEADER: &str = "#pragma once\n#include <cstdio>\n#include <fstream>\n";
const PAIR_TEST: TextFiles = &[("p/1.in", "5\n"), ("p/1.ans", "1 4\n")];

fn problem_with_pair_checker() -> TestDir {
    let dir = TestDir::new(PAIR_TEST);
    dir.write(&[("p/check.cpp", PAIR_CHECKER), ("p/lib.h", CHECKER_HEADER)]);
    dir
}

/// Builds the checker of the package in `out` as CMS does, and returns its score for each output.
fn scores_in_cms(dir: &TestDir, outputs: &[&str]) -> Vec<String> {
    dir.put("alone/check.cpp", dir.read("out/files/check.cpp"));
    let arguments = ["-static", "-DCMS", "-o", "check", "alone/check.cpp"];
    dir.execute(Command::new("g++").args(arguments)).with_status(0);
    let mut scores = Vec::new();
    for output in outputs {
        dir.put("output", output);
        let mut checker = Command::new(dir.path("check"));
        checker.args(["out/tests/01", "out/tests/01.a", "output"]);
        scores.push(dir.execute(&mut checker).with_status(0).stdout.trim().to_string());
    }
    scores
}

/// A round whose problem B awards 12.5 points, which ejudge cannot do.
fn round_with_fractional_points() -> TestDir {
    let dir =
        TestDir::with_echo_tests(ROUND_PATHS, [1], &[("r/B/g/1.in", "1"), ("r/B/g/1.ans", "1")]);
    dir.put("r/B/problem.toml", "[[group]]\nname = 'g'\npoints = 12.5");
    dir
}

#[test]
fn one_refused_problem_keeps_a_whole_round_from_being_written() {
    let dir = round_with_fractional_points();
    dir.refuses("package r --format ejudge --out out", "B. ejudge would not mark B as we do");
    assert!(!dir.path("out").exists());
}

#[test]
fn a_round_gives_a_package_for_each_problem() {
    let dir = round_with_fractional_points();
    dir.run("package r --format cms --out out", 0);
    for path in ["out/A/problem.xml", "out/A.zip", "out/B/problem.xml", "out/B.zip"] {
        assert!(dir.path(path).exists(), "{path}");
    }
}

#[test]
fn a_round_is_not_written_into_itself() {
    round_with_fractional_points().refuses("package r --out r/out", "outside");
}

#[test]
fn a_polygon_package_names_the_judge_that_could_not_take_it() {
    let dir = TestDir::with_echo_tests(
        GROUP_G_PATHS,
        [1],
        &[("p/problem.toml", "[[group]]\nname = 'g'\npoints = 12.5")],
    );
    let screen = dir.says(
        "package ./p --format polygon --out out",
        0,
        &["not for ejudge: group g awards 12.5"],
    );
    lacks(screen, &["not for CMS"]);
}

#[test]
fn ejudge_is_given_a_kazakh_statement_in_the_place_of_a_russian_one() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [1], &[("p/statement/kk.md", "# Қосынды")]);
    dir.run("package ./p --format ejudge --out out", 0);
    let xml =
        has(dir.read("out/problem.xml"), &["language=\"russian\" path=\"statements/.html/kazakh/"]);
    lacks(xml, &["\"kazakh\""]);
}

#[test]
fn dmoj_gets_our_checker_only_if_an_answer_has_two_words() {
    let two_words = TestDir::new(PAIR_TEST);
    two_words.run("package ./p --format dmoj --out out", 0);
    has(two_words.read("out/init.yml"), &["check.cpp"]);

    let one_word = TestDir::with_echo_tests(PLAIN_PATHS, [1], &[]);
    one_word.run("package ./p --format dmoj --out out", 0);
    lacks(one_word.read("out/init.yml"), &["checker"]);
}

fn booklet_titled(title: &str) -> String {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [1], &[("p/statement.md", "# T")]);
    dir.run(&format!("statement ./p --title '{title}' --out p.html"), 0);
    dir.read("p.html")
}

#[test]
fn a_booklet_has_its_title() {
    has(booklet_titled("Тур <1>"), &["<header>Тур &lt;1&gt;</header>"]);
}

#[test]
fn a_booklet_numbers_its_pages() {
    has(booklet_titled("Тур"), &["counter(page)"]);
}

#[test]
fn a_picture_that_links_out_of_the_folder_is_refused() {
    let dir = TestDir::with_echo_tests(
        PLAIN_PATHS,
        [1],
        &[("p/statement.md", "# T\n\n![](a.png)"), ("secret", "mine")],
    );
    std::os::unix::fs::symlink("../secret", dir.path("p/a.png")).unwrap();
    dir.refuses("statement ./p", "a.png is not a picture in the problem's folder");
}

#[test]
#[ignore = "needs C++"]
fn cms_can_use_a_checker_in_testlibs_style() {
    let dir = problem_with_pair_checker();
    dir.run("package ./p --format cms --out out", 0);
    assert_eq!(scores_in_cms(&dir, &["2 3", "2 2", ""]), ["1.0", "0.0", "0.0"]);
}

#[test]
#[ignore = "needs C++"]
fn our_checker_compares_as_the_settings_say() {
    let settings = "exact_spacing = true\nignore_case = true\ntolerance = 1e-3";
    let dir = TestDir::new(&[
        ("p/1.in", ""),
        ("p/1.ans", " ИӘ Yes\n0.5\n"),
        ("p/problem.toml", settings),
    ]);
    dir.run("package ./p --format cms --out out", 0);
    let outputs = [
        "\u{feff} иә yes \r\n0.5001",
        "ИӘ Yes\n0.5",
        " ИӘ Yes 0.5",
        " ИӘ Yes\n0.51",
        " ИӘ Yes\n0.5 1",
    ];
    assert_eq!(scores_in_cms(&dir, &outputs), ["1.0", "0.0", "0.0", "0.0", "0.0"]);
}

#[test]
#[ignore = "needs C++"]
fn ejudge_is_refused_a_second_header() {
    let dir = problem_with_pair_checker();
    dir.run("package ./p --format ejudge --out out", 0);
    has(dir.read("out/problem.xml"), &["<file path=\"files/lib.h\"/>"]);
    dir.write(&[("p/lib.h", "#include \"more.h\"\n"), ("p/more.h", CHECKER_HEADER)]);
    dir.refuses("package ./p --format ejudge --out refused", "lib.h, more.h");
}

#[test]
#[ignore = "needs Python"]
fn partial_points_go_only_where_they_are_kept() {
    let checker = format!(
        "{READ_OUTPUT_AND_ANSWER}if output == answer: sys.exit(0)\nprint('note', file=sys.stderr)\nprint('partially correct (0)', file=sys.stderr)"
    );
    let dir = TestDir::with_echo_tests(GROUP_G_PATHS, [1], &[("p/check.py", &checker)]);
    dir.put("p/problem.toml", "[[group]]\nname = 'g'\npoints = 10");
    for judge in ["ejudge", "cms", "dmoj"] {
        dir.refuses(
            &format!("package ./p --format {judge} --out out"),
            "a part of a test's points",
        );
    }
    dir.run("package ./p --out out", 0);
    assert_eq!(dir.judge("./out -- echo 2", "WA")["score"], 0);
}

#[test]
fn folders_with_labels_for_names_are_a_round() {
    let dir = TestDir::with_echo_tests(ROUND_PATHS, [1], &[("r/B/1.in", "1"), ("r/B/1.ans", "2")]);
    dir.says("package r --format dmoj --out out", 0, &["out/A.zip", "out/B.zip"]);
}

#[test]
fn a_problem_that_links_out_of_its_round_is_refused() {
    let dir = TestDir::with_echo_tests(
        ROUND_PATHS,
        [1],
        &[("r/B/1.in", "1"), ("r/B/1.ans", "2"), ("far/1.in", "")],
    );
    std::os::unix::fs::symlink("../far", dir.path("r/C")).unwrap();
    dir.refuses("package r --out out", "C is");
}

#[test]
fn a_comment_about_a_group_is_left_out() {
    let dir = TestDir::with_echo_tests(GROUP_G_PATHS, [1], &[("p/statement.md", "# T")]);
    dir.put("p/problem.toml", "[[group]]\nname = 'g'\npoints = 7\nabout = 'Small <!-- secret -->'");
    lacks(dir.says("statement ./p", 0, &["Small"]), &["secret"]);
}
