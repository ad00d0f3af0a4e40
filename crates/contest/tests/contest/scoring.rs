//! Each judge's own rules of scoring are kept.

use serde_json::Value;

use crate::harness::*;

const KATTIS_2025: &str = "problem_format_version: 2025-09\ntype: scoring";

/// Two Kattis tests, and a validator that awards 60 points for each.
fn problem_that_awards_120(problem_yaml: &str) -> TestDir {
    let validator = "#!/bin/sh\ncmp -s - \"$2\" || exit 43\necho 60 > \"$3/score.txt\"; exit 42";
    let files = [("p/problem.yaml", problem_yaml), ("p/output_validator/run", validator)];
    TestDir::with_echo_tests(KATTIS_PATHS, 1..=2, &files)
}

#[test]
fn no_test_may_earn_more_than_its_maximum_score() {
    problem_that_awards_120(KATTIS_2025).refuses(JUDGE_CAT, "60 points where the most is 50");
}

#[test]
fn an_unstated_maximum_score_is_what_the_answers_earn() {
    let dir = problem_that_awards_120("type: scoring\nvalidation: custom score");
    assert_eq!(dir.judge("./p -- cat", "AC")["groups"][0]["most_points"], 120);
}

#[test]
fn no_total_may_exceed_the_stated_range() {
    let dir = problem_that_awards_120("type: scoring\nvalidation: custom score");
    dir.put("p/data/testdata.yaml", "range: 0 100");
    dir.refuses(JUDGE_CAT, "120, though the most is 100");
}

/// Two Kattis groups of 30 and 70 points, whose scores are combined by `aggregation`.
fn groups_aggregated_by(aggregation: &str) -> TestDir {
    let files = [
        ("p/problem.yaml", KATTIS_2025),
        ("p/data/secret/g1/test_group.yaml", "max_score: 30"),
        ("p/data/secret/g2/test_group.yaml", "max_score: 70"),
        ("p/data/secret/test_group.yaml", &format!("score_aggregation: {aggregation}")),
    ];
    TestDir::with_echo_tests(KATTIS_GROUP_PATHS, 1..=2, &files)
}

#[test]
fn a_maximum_score_that_cannot_be_reached_is_refused() {
    groups_aggregated_by("min").refuses(JUDGE_CAT, "earns 30 points");
}

#[test]
fn pass_fail_aggregation_gives_no_partial_points() {
    let dir = groups_aggregated_by("pass-fail");
    assert_eq!([dir.score_if_right_up_to(2), dir.score_if_right_up_to(1)], [100, 0]);
}

#[test]
fn points_that_a_kattis_package_does_not_allow_give_no_mark() {
    // The validator takes the score, and then its multiplier, from the output after the answer.
    let validator = "#!/bin/sh\nread n all part; [ \"$n\" = 1 ] || exit 43\necho ${all:-100} > \"$3/score.txt\"\n\
        [ -z \"$part\" ] || echo $part > \"$3/score_multiplier.txt\"; exit 42";
    let dir =
        TestDir::with_echo_tests(KATTIS_PATHS, [1], &[("p/output_validators/v/run", validator)]);
    dir.write(&[("p/data/sample/1.in", "0\n"), ("p/data/sample/1.ans", "1 200\n")]);
    dir.put("p/problem.yaml", "type: scoring\nvalidation: custom");
    dir.refuses(JUDGE_CAT, "score.txt, which is not read");
    dir.put("p/problem.yaml", KATTIS_2025);
    dir.judge("./p -- echo 1", "AC");
    dir.refuses("judge ./p -- echo 1 100 0.5", "score.txt, which is not read");
    dir.put("p/data/secret/test_group.yaml", "score_aggregation: pass-fail");
    dir.refuses("judge ./p -- echo 1 50", "pass-fail");
}

#[test]
fn cms_conf_may_give_a_subtask_as_ranges_of_tests() {
    let conf = r#"d = {"score_type": "GroupMin", "score_type_parameters": """[{"points": 35, "testcases": [[1, 2]]},
        {"points": 65, "testcases": [[3, 3]]}]"""}"#;
    let xml = PolygonXml::with_tests(3).text();
    let files = [("p/problem.xml", &*xml), ("p/files/cms_conf.py", conf)];
    assert_eq!(TestDir::with_echo_tests(POLYGON_PATHS, 1..=3, &files).score_if_right_up_to(2), 35);
}

#[test]
fn a_failed_kattis_group_stops_the_tests_after_it() {
    // By the order of names, the group 2 runs between the tests 1 and 3.
    let files = [
        ("p/problem.yaml", "problem_format_version: 2023-07-draft\ntype: scoring"),
        ("p/data/testdata.yaml", "accept_score: 20\ngrader_flags: always_accept"),
        ("p/data/secret/2/testdata.yaml", "grader_flags: min"),
        ("p/data/secret/2/a.in", "2\n"),
        ("p/data/secret/2/a.ans", "2\n"),
        ("p/data/secret/3.in", "1\n"),
        ("p/data/secret/3.ans", "1\n"),
    ];
    let dir = TestDir::with_echo_tests(KATTIS_PATHS, [1], &files);
    assert_eq!([dir.score_if_right_up_to(1), dir.score_if_right_up_to(2)], [20, 60]);
}

/// A CMS task with four tests, of which it declares three.
fn cms_task() -> TestDir {
    TestDir::with_echo_tests(CMS_PATHS, 0..=3, &[("p/task.yaml", "n_input: 3")])
}

#[test]
fn cms_shares_the_points_among_the_declared_tests() {
    let dir = cms_task();
    assert_eq!([dir.score_if_right_up_to(2), dir.score_if_right_up_to(0)], [100, 33]);
}

#[test]
fn a_cms_task_allows_its_default_file_names() {
    let dir = cms_task();
    dir.put("a.sh", "cp 'input.txt' 'output.txt'");
    dir.judge("./p -- sh a.sh", "AC");
}

/// The score on a DMOJ problem, in whose `init` the words `PASSED` and `FAILED` stand for tests.
fn dmoj_score(init: &str) -> Value {
    let init = init
        .replace("PASSED", "{in: 1.in, out: 1.ans}")
        .replace("FAILED", "{in: 2.in, out: 2.ans}");
    TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[("p/init.yml", &init)]).score_if_right_up_to(1)
}

#[test]
fn a_failed_dmoj_pretest_costs_nothing() {
    let init = "pretest_test_cases: [{points: 10, batched: [FAILED]}]\n\
        test_cases: [{points: 90, batched: [PASSED]}]";
    assert_eq!(dmoj_score(init), 90);
}

#[test]
fn a_dmoj_batch_of_no_points_stops_the_rest_only_if_it_was_run() {
    let skipped = "test_cases: [{points: 30, batched: [FAILED]}, \
        {points: 0, dependencies: [1], batched: [PASSED]}, {points: 70, batched: [PASSED]}]";
    assert_eq!(dmoj_score(skipped), 70);
    let failed = "test_cases: [{points: 30, batched: [PASSED]}, \
        {points: 0, dependencies: [1], batched: [FAILED]}, {points: 70, batched: [PASSED]}]";
    assert_eq!(dmoj_score(failed), 30);
}

#[test]
fn dmojs_output_limit_is_kept() {
    assert_eq!(dmoj_score("output_limit_length: 1\ntest_cases: [PASSED]"), 0);
}

#[test]
fn an_argument_of_a_kattis_validator_may_hold_a_space() {
    let validator = "#!/bin/sh\n[ \"$4\" = 'a b' ] && cmp -s - \"$2\" && exit 42; exit 43";
    let files = [
        ("p/problem.yaml", "problem_format_version: 2025-09"),
        ("p/data/secret/test_group.yaml", "output_validator_args: ['a b']"),
        ("p/output_validator/run", validator),
    ];
    TestDir::with_echo_tests(KATTIS_PATHS, [1], &files).judge("./p -- cat", "AC");
}

#[test]
fn standard_checkers_read_as_testlibs_do() {
    for (checker, answer, output, verdict) in
        [("yesno", "YES because", "yes", "AC"), ("fcmp", "1", "1 ", "WA"), ("fcmp", "1", "1", "AC")]
    {
        let assets = &format!("<checker name='std::{checker}.cpp'/>");
        let xml = PolygonXml { assets, ..PolygonXml::with_tests(1) }.text();
        let dir = TestDir::new(&[("p/problem.xml", &xml), ("p/1", ""), ("p/1.a", answer)]);
        dir.judge(&format!("./p -- echo '{output}'"), verdict);
    }
}

/// A Polygon package whose tests are the numbers 1 and 0, with a Python checker that ends in `rule`.
fn polygon_package_with_checker(xml: PolygonXml, rule: &str) -> TestDir {
    let xml =
        PolygonXml { test_count: 2, assets: "<checker><source path='c.py'/></checker>", ..xml };
    let dir = TestDir::with_echo_tests(POLYGON_PATHS, [1], &[("p/2", "0\n"), ("p/2.a", "0\n")]);
    dir.put("p/problem.xml", xml.text());
    dir.put("p/c.py", [READ_OUTPUT_AND_ANSWER, rule].concat());
    dir
}

#[test]
#[ignore = "needs Python"]
fn a_polygon_checkers_points_may_be_a_percentage() {
    let half_for_a_wrong_sign = "if output == answer: sys.exit(0)\n\
        if output != ['-' + answer[0]]: sys.exit(1)\n\
        print('hello\\npoints 50', file=sys.stderr)\nsys.exit(7)";
    let xml = PolygonXml {
        judging_attributes: "treat-points-from-checker-as-percent='true'",
        testset: "<tests><test group='a'/><test group='b'/></tests><groups>\
            <group name='a' points='40' points-policy='complete-group'/>\
            <group name='b' points='60' points-policy='complete-group'>\
            <dependencies><dependency group='a'/></dependencies></group></groups>",
        ..PolygonXml::default()
    };
    let dir = polygon_package_with_checker(xml, half_for_a_wrong_sign);
    assert_eq!(dir.score_if_right_up_to(0), 50);
}

#[test]
#[ignore = "needs Python"]
fn a_polygon_checkers_points_are_otherwise_added_up() {
    let seven_for_each = "print('points', 7 * (output == answer), file=sys.stderr)\nsys.exit(7)";
    let dir = polygon_package_with_checker(PolygonXml::default(), seven_for_each);
    assert_eq!([dir.score_if_right_up_to(0), dir.score_if_right_up_to(1)], [7, 14]);
}

#[test]
#[ignore = "needs Python"]
fn a_dmoj_checker_may_award_a_part_of_a_batch() {
    let checker = "from dmoj.result import CheckerResult\n\
        def check(a, b, point_value, batch, case_position, submission_source, **_):\n \
        return CheckerResult(a == b, point_value * bool(a) / (1 + (a != b)))";
    let init = "checker: c.py\n\
        test_cases: [{points: 10, batched: [{in: 1.in, out: 1.ans}, {in: 2.in, out: 2.ans}]}]";
    let dir =
        TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[("p/init.yml", init), ("p/c.py", checker)]);
    assert_eq!([0, 1, 2].map(|last| dir.score_if_right_up_to(last)), [0, 5, 10]);
}
