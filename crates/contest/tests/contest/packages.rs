//! Checkers and subtasks, as each judge has them.

use crate::harness::*;

/// A checker for "print any number from 1 to 5", in which the number is also the score.
const TESTLIB_CHECKER: &str = r#"case $(cat "$2") in 5) ;; [1-4]) echo points $(cat "$2") >&2; exit 7;;
    *) printf 'too large \033[2J' >&2; exit 1;; esac"#;

/// The scores of three programs on a problem with the echo tests 1 and 2.
#[derive(Debug, PartialEq)]
struct TwoTestScores {
    both: f64,
    only_first: f64,
    only_second: f64,
}

impl TwoTestScores {
    fn of(dir: &TestDir) -> TwoTestScores {
        let score = |script| dir.score_of(script).as_f64().unwrap();
        TwoTestScores {
            both: score("cat"),
            only_first: score("echo 1"),
            only_second: score("echo 2"),
        }
    }
}

const INDEPENDENT_SUBTASKS: TwoTestScores =
    TwoTestScores { both: 100.0, only_first: 30.0, only_second: 70.0 };
const SECOND_NEEDS_FIRST: TwoTestScores =
    TwoTestScores { only_second: 0.0, ..INDEPENDENT_SUBTASKS };

#[track_caller]
fn assert_scores(paths: TestPaths, files: TextFiles, expected: TwoTestScores) {
    let dir = TestDir::with_echo_tests(paths, 1..=2, files);
    assert_eq!(TwoTestScores::of(&dir), expected, "{files:?}");
}

#[test]
fn a_polygon_group_may_depend_on_another() {
    let testset = "<tests><test group='a' points='30'/><test group='b' points='70'/></tests><groups>
        <group name='a' points-policy='each-test'/><group name='b' points='70' points-policy='complete-group'>
        <dependencies><dependency group='a'/></dependencies></group></groups>";
    let xml = PolygonXml { testset, ..PolygonXml::with_tests(2) }.text();
    assert_scores(POLYGON_PATHS, &[("p/problem.xml", &xml)], SECOND_NEEDS_FIRST);
}

#[test]
fn a_polygon_package_may_take_its_subtasks_from_cms_conf() {
    let conf = r#"datasets = {"tests": json.loads('{"score_type": "GroupMul", "score_type_parameters": [[30, 1], [70, "001"]]}')}"#;
    let xml = PolygonXml::with_tests(2).text();
    let files = [("p/problem.xml", &*xml), ("p/files/cms_conf.py", conf)];
    assert_scores(POLYGON_PATHS, &files, INDEPENDENT_SUBTASKS);
}

#[test]
fn legacy_kattis_groups_follow_their_grader_flags() {
    let all_or_nothing = TwoTestScores { both: 100.0, only_first: 0.0, only_second: 0.0 };
    for (secret_settings, expected) in [
        ("on_reject: continue\ngrader_flags: accept_if_any_accepted", INDEPENDENT_SUBTASKS),
        ("grader_flags: always_accept", SECOND_NEEDS_FIRST),
        ("on_reject: continue", all_or_nothing),
    ] {
        let files = [
            ("p/problem.yaml", "type: scoring"),
            ("p/data/secret/testdata.yaml", secret_settings),
            ("p/data/secret/g1/testdata.yaml", "accept_score: 30\ngrader_flags: min"),
            ("p/data/secret/g2/testdata.yaml", "accept_score: 70\ngrader_flags: min"),
        ];
        assert_scores(KATTIS_GROUP_PATHS, &files, expected);
    }
}

const KATTIS_2025: (&str, &str) =
    ("p/problem.yaml", "type: scoring\nproblem_format_version: 2025-09");

#[test]
fn kattis_2025_groups_share_the_points_equally_by_default() {
    let halves = TwoTestScores { both: 100.0, only_first: 50.0, only_second: 50.0 };
    assert_scores(KATTIS_GROUP_PATHS, &[KATTIS_2025], halves);
}

#[test]
fn a_kattis_2025_group_may_require_another() {
    let first = ("p/data/secret/g1/test_group.yaml", "max_score: 30");
    let second = ("p/data/secret/g2/test_group.yaml", "require_pass: secret/g1");
    assert_scores(KATTIS_GROUP_PATHS, &[KATTIS_2025, first, second], SECOND_NEEDS_FIRST);
}

#[test]
fn a_dmoj_batch_may_depend_on_another() {
    let init = "test_cases:\n- {points: 2.5, batched: [{in: 1.in, out: 1.ans}]}\n\
        - {points: 5, dependencies: [1], batched: [{in: 2.in, out: 2.ans}]}";
    let expected = TwoTestScores { both: 7.5, only_first: 2.5, only_second: 0.0 };
    assert_scores(PLAIN_PATHS, &[("p/init.yml", init)], expected);
}

#[test]
fn a_failed_dmoj_test_of_no_points_stops_the_rest() {
    let init =
        "points: 50\ntest_cases: [{in: 1.in, out: 1.ans, points: 0}, {in: 2.in, out: 2.ans}]";
    let expected = TwoTestScores { both: 50.0, only_first: 0.0, only_second: 0.0 };
    assert_scores(PLAIN_PATHS, &[("p/init.yml", init)], expected);
}

#[test]
fn cms_subtasks_come_from_the_gen_file() {
    let subtasks = ("p/gen/GEN", "#ST: 30\n1 2\n# ST: 70\n#COPY: x");
    assert_scores(CMS_PATHS, &[("p/task.yaml", ""), subtasks], INDEPENDENT_SUBTASKS);
}

#[test]
fn a_group_in_problem_toml_may_need_another() {
    let toml =
        "[[group]]\nname = 'g1'\npoints = 30\n[[group]]\nname = 'g2'\npoints = 70\nneeds = ['g1']";
    let paths = TestPaths { input: "p/g#/t.in", answer: "p/g#/t.ans" };
    assert_scores(paths, &[("p/problem.toml", toml)], SECOND_NEEDS_FIRST);
}

#[test]
fn a_limit_in_one_group_costs_no_other_group_its_points() {
    let toml = "seconds = 0.1\n[[group]]\nname = 'a'\npoints = 30\ntests = '1-6'\n\
        [[group]]\nname = 'b'\npoints = 70\ntests = '7-8'";
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=8, &[("p/problem.toml", toml)]);
    let report = dir.judge_script("read n; [ $n -le 6 ] && sleep 600; echo $n");
    assert_eq!(report["score"], 70);
    assert_eq!(report["groups"][0]["run"], 3);
}

/// Checks a problem whose checker awards a printed number from 1 to 5 as the score.
#[track_caller]
fn assert_checker_awards_the_output(paths: TestPaths, files: TextFiles) {
    let dir = TestDir::with_echo_tests(paths, [5], files);
    for (output, verdict, score) in [(2, "WA", 2), (5, "AC", 5), (6, "WA", 0)] {
        let report = dir.judge_script(&format!("echo {output}"));
        assert_eq!(report["verdict"], verdict, "{report}");
        assert_eq!(report["score"], score, "{report}");
    }
}

#[test]
fn a_polygon_checker_may_award_partial_points() {
    let xml = PolygonXml {
        testset: "<tests><test points='5'/></tests>",
        assets: "<checker><source path='c.sh'/></checker>",
        ..PolygonXml::with_tests(1)
    };
    let files = [("p/problem.xml", &*xml.text()), ("p/c.sh", TESTLIB_CHECKER)];
    assert_checker_awards_the_output(TestPaths { input: "p/1", answer: "p/1.a" }, &files);
}

#[test]
fn a_bridged_dmoj_checker_may_award_partial_points() {
    let init = "checker: {name: bridged, args: {files: c.sh, type: testlib}}\n\
        test_cases: [{in: 5.in, out: 5.ans, points: 5}]";
    assert_checker_awards_the_output(
        PLAIN_PATHS,
        &[("p/init.yml", init), ("p/c.sh", TESTLIB_CHECKER)],
    );
}

#[test]
fn a_kattis_validator_may_award_partial_points() {
    let settings = ("p/problem.yaml", "type: scoring\nvalidation: custom score");
    let validator =
        "#!/bin/sh\ngrep -x '[1-5]' > \"$3/score.txt\" && exit 42; rm \"$3/score.txt\"; exit 43";
    assert_checker_awards_the_output(
        KATTIS_PATHS,
        &[settings, ("p/output_validators/v/run", validator)],
    );
}

#[test]
fn a_cms_checker_may_award_partial_points() {
    let checker = r#"fn main() { let text = std::fs::read_to_string(std::env::args().nth(3).unwrap());
        println!("{}", text.unwrap().trim().parse().ok().filter(|x| *x <= 5.0).unwrap_or(0.0) / 5.0) }"#;
    let files = [("p/task.yaml", "total_value: 5"), ("p/check/checker.rs", checker)];
    assert_checker_awards_the_output(CMS_PATHS, &files);
}

#[test]
fn control_codes_in_a_checkers_message_are_escaped() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [5], &[("c.sh", TESTLIB_CHECKER)]);
    dir.says("judge ./p --checker c.sh -- echo 6", 1, &[r"too large \u{1b}[2J"]);
}

#[test]
fn a_checker_that_fails_gives_no_verdict() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [5], &[("dies.sh", "exit 3")]);
    dir.refuses("judge ./p --checker dies.sh -- cat", "exit code 3");
}

#[test]
fn a_checker_that_does_not_build_gives_no_verdict() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [5], &[("p/check.rs", "fn main() {")]);
    dir.says(JUDGE_CAT, 2, &["checker", "does not build"]);
}

#[test]
fn the_checker_flag_replaces_the_problems_checker() {
    let files = [("p/check.rs", "fn main() {"), ("c.sh", TESTLIB_CHECKER)];
    TestDir::with_echo_tests(PLAIN_PATHS, [5], &files).judge("./p --checker c.sh -- cat", "AC");
}

#[test]
fn domjudge_uses_a_validator_that_is_not_announced() {
    let dir = TestDir::with_echo_tests(
        KATTIS_PATHS,
        1..=2,
        &[("p/domjudge-problem.ini", "timelimit=30")],
    );
    dir.put("p/output_validators/v/run", "#!/bin/sh\ngrep -q 1 && exit 42; exit 43");
    assert_eq!(dir.judge_script("cat")["verdict"], "WA");
    assert_eq!(dir.judge_script("echo 1")["verdict"], "AC");
}

#[test]
fn a_custom_kattis_grader_adds_up_the_score() {
    let files = [
        ("p/problem.yaml", "type: scoring"),
        ("p/graders/g/run", "#!/bin/sh\necho AC $((7 * $(grep -c AC)))"),
        ("p/data/testdata.yaml", "grader_flags: ignore_sample"),
        ("p/data/secret/testdata.yaml", "grading: custom\non_reject: continue\nrange: 0 14"),
    ];
    let expected = TwoTestScores { both: 14.0, only_first: 7.0, only_second: 7.0 };
    assert_scores(KATTIS_PATHS, &files, expected);
}

#[test]
fn the_settings_in_problem_xml_are_obeyed() {
    let xml = PolygonXml {
        judging_attributes: "input-file='a.in' output-file='a.out'",
        assets: "<checker name='std::rcmp4.cpp'/>",
        extra: "<names><name value='Лес'/></names>",
        ..PolygonXml::with_tests(2)
    };
    let dir = TestDir::with_echo_tests(POLYGON_PATHS, 1..=2, &[("p/problem.xml", &xml.text())]);
    dir.says("judge ./p -- sh -c 'read a < a.in; echo $a.00001 > a.out'", 0, &["Лес, 9 s"]);
}

#[test]
fn kattis_tests_behind_a_link_are_judged() {
    let linked_test = [("p/more/max_output.in", "2"), ("p/more/max_output.ans", "2")];
    let dir = TestDir::with_echo_tests(KATTIS_PATHS, [1], &linked_test);
    std::os::unix::fs::symlink("../../more", dir.path("p/data/secret/b")).unwrap();
    // The tolerance lets the program pass the first test, so that the linked one is reached.
    dir.put("p/problem.yaml", "validator_flags: float_tolerance 1e-4");
    assert_eq!(dir.judge_script("echo 1.00001")["failed_test"], "max_output");
}

#[test]
fn dmoj_tests_are_found_by_name_in_their_archive() {
    let dir =
        TestDir::new(&[("p/init.yml", "archive: t.zip\ntest_cases: {case_points: [30, 70]}")]);
    let tests =
        zip_of(&[("t.1.1.in", b"1"), ("t.1.1.out", b"1"), ("t.2.in", b"2"), ("t.2.out", b"\n2")]);
    dir.put("p/t.zip", tests);
    assert_eq!(TwoTestScores::of(&dir), INDEPENDENT_SUBTASKS);
}

#[test]
#[ignore = "needs C++ and Python"]
fn a_dmoj_checker_in_python_gets_its_arguments() {
    let checker = "from dmoj.result import CheckerResult\ndef check(out, answer, point_value, half, **rest):\n \
        return out == answer or out and CheckerResult(True, point_value * half)";
    let init = "points: 10\nchecker: {name: c.py, args: {half: 0.5}}\n\
        test_cases: [{in: 1.in, out: 1.ans}, {in: 2.in, out: 2.ans}]";
    let expected = TwoTestScores { both: 20.0, only_first: 15.0, only_second: 15.0 };
    assert_scores(PLAIN_PATHS, &[("p/init.yml", init), ("p/c.py", checker)], expected);
}

#[test]
#[ignore = "needs C++ and Python"]
fn a_broken_checker_is_refused_with_its_reason() {
    for (file, source, reason) in [
        ("p/check.cpp", "#include \"testlib.h\"", "Put that file beside"),
        ("p/check.py", "1 / 0", "ZeroDivisionError"),
    ] {
        TestDir::with_echo_tests(PLAIN_PATHS, [1], &[(file, source)]).refuses(JUDGE_CAT, reason);
    }
}

#[test]
#[ignore = "needs C++ and Python"]
fn a_checker_that_hangs_gives_no_verdict() {
    let hangs = "import sys\nout = open(sys.argv[2]).read().strip()\nwhile out == '7': pass\nexit(out != '1')";
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [1], &[("p/check.py", hangs)]);
    dir.refuses("judge ./p -- echo 7", "time limit");
}
