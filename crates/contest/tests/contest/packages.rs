//! Checkers and subtasks, as each judge has them.

use serde_json::{Value, json};

use crate::harness::*;

const GROUPS: [&str; 2] = ["p/data/secret/g#/t.in", "p/data/secret/g#/t.ans"];
/// A checker for "print any number from 1 to 5", in which the number is also the score.
const TESTLIB: &str = r#"case $(cat "$2") in 5) ;; [1-4]) echo points $(cat "$2") >&2; exit 7;;
    *) printf 'too large \033[2J' >&2; exit 1;; esac"#;

/// Of a right program, and of those that are right only on the first or the second test.
fn scores(dir: &TestDir) -> Value {
    ["cat", "echo 1", "echo 2"].iter().map(|script| dir.script(script)["score"].take()).collect()
}

#[track_caller]
fn earns(names: [&str; 2], files: Files, expected: Value) {
    assert_eq!(scores(&TestDir::echoes(names, 1..=2, files)), expected, "{files:?}");
}

#[test]
fn subtasks_earn_what_their_own_judge_gives() {
    let groups = "<tests><test group='a' points='30'/><test group='b' points='70'/></tests><groups>
        <group name='a' points-policy='each-test'/><group name='b' points='70' points-policy='complete-group'>
        <dependencies><dependency group='a'/></dependencies></group></groups>";
    earns(POLYGON, &[("p/problem.xml", &polygon(2, "", groups, ""))], json!([100, 30, 0]));
    let conf = r#"datasets = {"tests": json.loads('{"score_type": "GroupMul", "score_type_parameters": [[30, 1], [70, "001"]]}')}"#;
    let files = [("p/problem.xml", &*polygon(2, "", "", "")), ("p/files/cms_conf.py", conf)];
    earns(POLYGON, &files, json!([100, 30, 70]));

    for (secret, expected) in [
        ("on_reject: continue\ngrader_flags: accept_if_any_accepted", [100, 30, 70]),
        ("grader_flags: always_accept", [100, 30, 0]),
        ("on_reject: continue", [100, 0, 0]),
    ] {
        let files = [
            ("p/problem.yaml", "type: scoring"),
            ("p/data/secret/testdata.yaml", secret),
            ("p/data/secret/g1/testdata.yaml", "accept_score: 30\ngrader_flags: min"),
            ("p/data/secret/g2/testdata.yaml", "accept_score: 70\ngrader_flags: min"),
        ];
        earns(GROUPS, &files, json!(expected));
    }
    let newer = ("p/problem.yaml", "type: scoring\nproblem_format_version: 2025-09");
    earns(GROUPS, &[newer], json!([100, 50, 50]));
    let first = ("p/data/secret/g1/test_group.yaml", "max_score: 30");
    let second = ("p/data/secret/g2/test_group.yaml", "require_pass: secret/g1");
    earns(GROUPS, &[newer, first, second], json!([100, 30, 0]));

    let batches = "test_cases:\n- {points: 2.5, batched: [{in: 1.in, out: 1.ans}]}\n\
        - {points: 5, dependencies: [1], batched: [{in: 2.in, out: 2.ans}]}";
    earns(PLAIN, &[("p/init.yml", batches)], json!([7.5, 2.5, 0]));
    let cases =
        "points: 50\ntest_cases: [{in: 1.in, out: 1.ans, points: 0}, {in: 2.in, out: 2.ans}]";
    earns(PLAIN, &[("p/init.yml", cases)], json!([50, 0, 0]));
    let list = ("p/gen/GEN", "#ST: 30\n1 2\n# ST: 70\n#COPY: x");
    earns(CMS, &[("p/task.yaml", ""), list], json!([100, 30, 70]));
    let toml =
        "[[group]]\nname = 'g1'\npoints = 30\n[[group]]\nname = 'g2'\npoints = 70\nneeds = ['g1']";
    earns(["p/g#/t.in", "p/g#/t.ans"], &[("p/problem.toml", toml)], json!([100, 30, 0]));
}

#[test]
fn a_limit_in_one_group_costs_no_other_group_its_points() {
    let toml = "seconds = 0.1\n[[group]]\nname = 'a'\npoints = 30\ntests = '1-6'\n\
        [[group]]\nname = 'b'\npoints = 70\ntests = '7-8'";
    let dir = TestDir::echoes(PLAIN, 1..=8, &[("p/problem.toml", toml)]);
    let report = dir.script("read n; [ $n -le 6 ] && sleep 600; echo $n");
    assert_eq!([&report["score"], &report["groups"][0]["run"]], [70, 3]);
}

#[test]
fn each_judges_checker_is_called_in_its_own_way_and_may_give_a_part() {
    let kattis =
        "#!/bin/sh\ngrep -x '[1-5]' > \"$3/score.txt\" && exit 42; rm \"$3/score.txt\"; exit 43";
    let cms = r#"fn main() { let text = std::fs::read_to_string(std::env::args().nth(3).unwrap());
        println!("{}", text.unwrap().trim().parse().ok().filter(|x| *x <= 5.0).unwrap_or(0.0) / 5.0) }"#;
    let xml = polygon(
        1,
        "",
        "<tests><test points='5'/></tests>",
        "<checker><source path='c.sh'/></checker>",
    );
    let dmoj = "checker: {name: bridged, args: {files: c.sh, type: testlib}}\ntest_cases: [{in: 5.in, out: 5.ans, points: 5}]";
    let yaml = ("p/problem.yaml", "type: scoring\nvalidation: custom score");
    for (names, files) in [
        (["p/1", "p/1.a"], [("p/problem.xml", &*xml), ("p/c.sh", TESTLIB)]),
        (PLAIN, [("p/init.yml", dmoj), ("p/c.sh", TESTLIB)]),
        (KATTIS, [yaml, ("p/output_validators/v/run", kattis)]),
        (CMS, [("p/task.yaml", "total_value: 5"), ("p/check/checker.rs", cms)]),
    ] {
        let dir = TestDir::echoes(names, [5], &files);
        assert_eq!(
            ["echo 2", "echo 5", "echo 6"].map(|one| {
                let report = dir.script(one);
                format!("{} {}", report["verdict"].as_str().unwrap(), report["score"])
            }),
            ["WA 2", "AC 5", "WA 0"],
            "{files:?}"
        );
    }
}

#[test]
fn a_checkers_words_stay_text_and_its_failure_is_no_verdict() {
    let dir = TestDir::echoes(PLAIN, [5], &[("own.sh", TESTLIB), ("dies.sh", "exit 3")]);
    dir.says("judge ./p --checker own.sh -- echo 6", 1, &[r"too large \u{1b}[2J"]);
    dir.refuses("judge ./p --checker dies.sh -- cat", "exit code 3");
    dir.put("p/check.rs", "fn main() {");
    dir.says(JUDGE, 2, &["checker", "does not build"]);
    dir.judge("./p --checker own.sh -- cat", "AC");
}

#[test]
fn domjudge_uses_a_validator_that_is_not_announced_and_a_grader_may_add_up() {
    let dir = TestDir::echoes(KATTIS, 1..=2, &[("p/domjudge-problem.ini", "timelimit=30")]);
    dir.put("p/output_validators/v/run", "#!/bin/sh\ngrep -q 1 && exit 42; exit 43");
    assert_eq!(["cat", "echo 1"].map(|script| dir.script(script)["verdict"].take()), ["WA", "AC"]);
    let files = [
        ("p/problem.yaml", "type: scoring"),
        ("p/graders/g/run", "#!/bin/sh\necho AC $((7 * $(grep -c AC)))"),
        ("p/data/testdata.yaml", "grader_flags: ignore_sample"),
        ("p/data/secret/testdata.yaml", "grading: custom\non_reject: continue\nrange: 0 14"),
    ];
    earns(KATTIS, &files, json!([14, 7, 7]));
}

#[test]
fn the_rest_of_a_package_is_obeyed() {
    let xml =
        polygon(2, "input-file='a.in' output-file='a.out'", "", "<checker name='std::rcmp4.cpp'/>");
    let xml = xml.replace("<problem>", "<problem><names><name value='Лес'/></names>");
    let dir = TestDir::echoes(POLYGON, 1..=2, &[("p/problem.xml", &xml)]);
    dir.says("judge ./p -- sh -c 'read a < a.in; echo $a.00001 > a.out'", 0, &["Лес, 9 s"]);

    let dir = TestDir::echoes(
        KATTIS,
        [1],
        &[("p/more/max_output.in", "2"), ("p/more/max_output.ans", "2")],
    );
    dir.put("p/problem.yaml", "validator_flags: float_tolerance 1e-4");
    std::os::unix::fs::symlink("../../more", dir.path("p/data/secret/b")).unwrap();
    assert_eq!(dir.script("echo 1.00001")["failed_test"], "max_output");

    let dir =
        TestDir::new(&[("p/init.yml", "archive: t.zip\ntest_cases: {case_points: [30, 70]}")]);
    dir.put(
        "p/t.zip",
        zip(&[("t.1.1.in", b"1"), ("t.1.1.out", b"1"), ("t.2.in", b"2"), ("t.2.out", b"\n2")]),
    );
    assert_eq!(scores(&dir), json!([100, 30, 70]));
}

#[test]
#[ignore = "needs C++ and Python"]
fn checkers_in_other_languages_work_or_say_what_they_lack() {
    let python = "from dmoj.result import CheckerResult\ndef check(out, answer, point_value, half, **rest):\n \
        return out == answer or out and CheckerResult(True, point_value * half)";
    let init = "points: 10\nchecker: {name: c.py, args: {half: 0.5}}\ntest_cases: [{in: 1.in, out: 1.ans}, {in: 2.in, out: 2.ans}]";
    earns(PLAIN, &[("p/init.yml", init), ("p/c.py", python)], json!([20, 15, 15]));
    for (name, source, reason) in [
        ("p/check.cpp", "#include \"testlib.h\"", "Put that file beside"),
        ("p/check.py", "1 / 0", "ZeroDivisionError"),
    ] {
        TestDir::echoes(PLAIN, [1], &[(name, source)]).refuses(JUDGE, reason);
    }
    let hangs = "import sys\nout = open(sys.argv[2]).read().strip()\nwhile out == '7': pass\nexit(out != '1')";
    TestDir::echoes(PLAIN, [1], &[("p/check.py", hangs)])
        .refuses("judge ./p -- echo 7", "time limit");
}
