//! What each judge is given by `package`, and what is refused for it.

use std::process::Command;

use crate::harness::*;

/// A checker in testlib's style, in two files. It accepts any two numbers whose sum is the input.
const PAIR_CHECKER: [(&str, &str); 2] = [
    (
        "p/check.cpp",
        "#include \"lib.h\"\nint main(int, char** v) { long s, a, b; std::ifstream(v[1]) >> s; \
         std::ifstream out(v[2]); puts(\"chatter\"); if (!(out >> a >> b) || a + b != s) return 1; }",
    ),
    ("p/lib.h", "#pragma once\n#include <cstdio>\n#include <fstream>\n"),
];
const PAIRS: [(&str, &str); 2] = [("p/1.in", "5\n"), ("p/1.ans", "1 4\n")];

/// Builds the checker of the package in `out` as CMS does, and gives what it prints for each output.
fn shares_in_cms(dir: &TestDir, outputs: &[&str]) -> Vec<String> {
    dir.put("alone/check.cpp", dir.read("out/files/check.cpp"));
    let (status, _, errors) = dir.finish(Command::new("g++").args([
        "-static",
        "-DCMS",
        "-o",
        "check",
        "alone/check.cpp",
    ]));
    assert_eq!(status, 0, "{errors}");
    let mut shares = Vec::new();
    for output in outputs {
        dir.put("output", output);
        let mut checker = Command::new(dir.path("check"));
        let (status, share, _) =
            dir.finish(checker.args(["out/tests/01", "out/tests/01.a", "output"]));
        assert_eq!(status, 0, "{output}");
        shares.push(share.trim().to_string());
    }
    shares
}

#[test]
fn a_round_is_written_whole_or_not_at_all() {
    let dir = TestDir::echoes(
        ["r/A/#.in", "r/A/#.ans"],
        [1],
        &[("r/B/g/1.in", "1"), ("r/B/g/1.ans", "1")],
    );
    dir.put("r/B/problem.toml", "[[group]]\nname = 'g'\npoints = 12.5");
    dir.refuses("package r --format ejudge --out out", "B. ejudge would not mark B as we do");
    assert!(!dir.path("out").exists());
    dir.run("package r --format cms --out out", 0);
    assert!(
        ["A/problem.xml", "A.zip", "B/problem.xml", "B.zip"]
            .iter()
            .all(|path| dir.path("out").join(path).exists())
    );
    dir.refuses("package r --out r/out", "outside");
}

#[test]
fn a_polygon_package_names_the_judge_that_could_not_take_it() {
    let dir = TestDir::echoes(
        ["p/g/#.in", "p/g/#.ans"],
        [1],
        &[("p/problem.toml", "[[group]]\nname = 'g'\npoints = 12.5")],
    );
    let said = dir.says(
        "package ./p --format polygon --out out",
        0,
        &["not for ejudge: group g awards 12.5"],
    );
    assert!(!said.contains("not for CMS"), "{said}");
}

#[test]
fn ejudge_is_given_a_kazakh_statement_in_the_place_of_a_russian_one() {
    let dir = TestDir::echoes(PLAIN, [1], &[("p/statement/kk.md", "# Қосынды")]);
    dir.run("package ./p --format ejudge --out out", 0);
    let xml =
        has(dir.read("out/problem.xml"), &["language=\"russian\" path=\"statements/.html/kazakh/"]);
    assert!(!xml.contains("\"kazakh\""), "{xml}");
}

#[test]
fn dmoj_gets_our_checker_if_an_answer_has_two_words() {
    let dir = TestDir::echoes(["q/#.in", "q/#.ans"], [1], &PAIRS);
    dir.run("package ./p --format dmoj --out two", 0);
    dir.run("package ./q --format dmoj --out one", 0);
    assert!(
        dir.read("two/init.yml").contains("check.cpp")
            && !dir.read("one/init.yml").contains("checker")
    );
}

#[test]
fn a_booklet_has_its_title_and_numbers_its_pages() {
    let dir = TestDir::echoes(PLAIN, [1], &[("p/statement.md", "# T")]);
    dir.run("statement ./p --title 'Тур <1>' --out p.html", 0);
    has(dir.read("p.html"), &["<header>Тур &lt;1&gt;</header>", "counter(page)"]);
}

#[test]
fn a_picture_that_links_out_of_the_folder_is_refused() {
    let dir =
        TestDir::echoes(PLAIN, [1], &[("p/statement.md", "# T\n\n![](a.png)"), ("secret", "mine")]);
    std::os::unix::fs::symlink("../secret", dir.path("p/a.png")).unwrap();
    dir.refuses("statement ./p", "a.png is not a picture in the problem's folder");
}

#[test]
#[ignore = "needs C++"]
fn cms_can_build_and_call_a_checker_in_testlibs_style() {
    let dir = TestDir::new(&[PAIRS, PAIR_CHECKER].concat());
    dir.run("package ./p --format cms --out out", 0);
    assert_eq!(shares_in_cms(&dir, &["2 3", "2 2", ""]), ["1.0", "0.0", "0.0"]);
}

#[test]
#[ignore = "needs C++"]
fn our_checker_keeps_spacing_case_and_tolerance() {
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
    assert_eq!(shares_in_cms(&dir, &outputs), ["1.0", "0.0", "0.0", "0.0", "0.0"]);
}

#[test]
#[ignore = "needs C++"]
fn ejudge_is_refused_a_second_header() {
    let dir = TestDir::new(&[PAIRS, PAIR_CHECKER].concat());
    dir.run("package ./p --format ejudge --out out", 0);
    has(dir.read("out/problem.xml"), &["<file path=\"files/lib.h\"/>"]);
    dir.write(&[("p/lib.h", "#include \"more.h\"\n"), ("p/more.h", PAIR_CHECKER[1].1)]);
    dir.refuses("package ./p --format ejudge --out two", "lib.h, more.h");
}

#[test]
#[ignore = "needs Python"]
fn partial_points_go_only_where_they_are_kept() {
    let checker = format!(
        "{TWO}if a == b: sys.exit(0)\nprint('note', file=sys.stderr)\nprint('partially correct (0)', file=sys.stderr)"
    );
    let dir = TestDir::echoes(["p/g/#.in", "p/g/#.ans"], [1], &[("p/check.py", &checker)]);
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
    let dir =
        TestDir::echoes(["r/A/#.in", "r/A/#.ans"], [1], &[("r/B/1.in", "1"), ("r/B/1.ans", "2")]);
    dir.says("package r --format dmoj --out out", 0, &["out/A.zip", "out/B.zip"]);
}

#[test]
fn a_problem_that_links_out_of_its_round_is_refused() {
    let dir = TestDir::echoes(
        ["r/A/#.in", "r/A/#.ans"],
        [1],
        &[("r/B/1.in", "1"), ("r/B/1.ans", "2"), ("far/1.in", "")],
    );
    std::os::unix::fs::symlink("../far", dir.path("r/C")).unwrap();
    dir.refuses("package r --out out", "C is");
}

#[test]
fn a_comment_about_a_group_is_left_out() {
    let dir = TestDir::echoes(["p/g/#.in", "p/g/#.ans"], [1], &[("p/statement.md", "# T")]);
    dir.put("p/problem.toml", "[[group]]\nname = 'g'\npoints = 7\nabout = 'Small <!-- secret -->'");
    assert!(!dir.says("statement ./p", 0, &["Small"]).contains("secret"));
}
