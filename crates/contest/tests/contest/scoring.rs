//! Each judge's own rules of scoring are kept.

use crate::harness::*;

#[test]
fn no_score_exceeds_the_most_and_an_unstated_most_is_what_the_answers_earn() {
    let newer = ("p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring");
    let pays = "#!/bin/sh\ncmp -s - \"$2\" || exit 43\necho 60 > \"$3/score.txt\"; exit 42";
    let dir = TestDir::echoes(KATTIS, 1..=2, &[newer, ("p/output_validator/run", pays)]);
    dir.refuses(JUDGE, "60 points where the most is 50");
    dir.put("p/problem.yaml", "type: scoring\nvalidation: custom score");
    assert_eq!(dir.judge("./p -- cat", "AC")["groups"][0]["most_points"], 120);
    dir.put("p/data/testdata.yaml", "range: 0 100");
    dir.refuses(JUDGE, "120, though the most is 100");

    let dir = TestDir::echoes(["p/data/secret/g#/1.in", "p/data/secret/g#/1.ans"], 1..=2, &[newer]);
    dir.put("p/data/secret/g1/test_group.yaml", "max_score: 30");
    dir.put("p/data/secret/g2/test_group.yaml", "max_score: 70");
    dir.put("p/data/secret/test_group.yaml", "score_aggregation: min");
    dir.refuses(JUDGE, "earns 30 points");
    dir.put("p/data/secret/test_group.yaml", "score_aggregation: pass-fail");
    assert_eq!([dir.score(2), dir.score(1)], [100, 0]);
}

#[test]
fn points_that_a_kattis_package_does_not_allow_give_no_mark() {
    let pays = "#!/bin/sh\nread n all part; [ \"$n\" = 1 ] || exit 43\necho ${all:-100} > \"$3/score.txt\"\n\
        [ -z \"$part\" ] || echo $part > \"$3/score_multiplier.txt\"; exit 42";
    let dir = TestDir::echoes(KATTIS, [1], &[("p/output_validators/v/run", pays)]);
    dir.write(&[("p/data/sample/1.in", "0\n"), ("p/data/sample/1.ans", "1 200\n")]);
    dir.put("p/problem.yaml", "type: scoring\nvalidation: custom");
    dir.refuses(JUDGE, "score.txt, which is not read");
    dir.put("p/problem.yaml", "problem_format_version: 2025-09\ntype: scoring");
    dir.judge("./p -- echo 1", "AC");
    dir.refuses("judge ./p -- echo 1 100 0.5", "score.txt, which is not read");
    dir.put("p/data/secret/test_group.yaml", "score_aggregation: pass-fail");
    dir.refuses("judge ./p -- echo 1 50", "pass-fail");
}

#[test]
fn each_judge_scores_by_its_own_rules() {
    let ranges = r#"d = {"score_type": "GroupMin", "score_type_parameters": """[{"points": 35, "testcases": [[1, 2]]},
        {"points": 65, "testcases": [[3, 3]]}]"""}"#;
    let files = [("p/problem.xml", &*polygon(3, "", "", "")), ("p/files/cms_conf.py", ranges)];
    assert_eq!(TestDir::echoes(POLYGON, 1..=3, &files).score(2), 35);

    // The group 2 runs between the tests 1 and 3, and stops the last.
    let kattis = TestDir::echoes(
        KATTIS,
        [1],
        &[("p/data/secret/3.in", "1\n"), ("p/data/secret/3.ans", "1\n")],
    );
    kattis.put("p/problem.yaml", "problem_format_version: 2023-07-draft\ntype: scoring");
    kattis.put("p/data/testdata.yaml", "accept_score: 20\ngrader_flags: always_accept");
    kattis.put("p/data/secret/2/testdata.yaml", "grader_flags: min");
    kattis.write(&[("p/data/secret/2/a.in", "2\n"), ("p/data/secret/2/a.ans", "2\n")]);
    assert_eq!([kattis.score(1), kattis.score(2)], [20, 60]);

    let cms = TestDir::echoes(CMS, 0..=3, &[("p/task.yaml", "n_input: 3")]);
    assert_eq!([cms.score(2), cms.score(0)], [100, 33]);
    cms.put("a.sh", "cp 'input.txt' 'output.txt'");
    cms.judge("./p -- sh a.sh", "AC");

    let chain = "test_cases: [{points: 30, batched: [X]}, {points: 0, dependencies: [1], batched: [Y]}, {points: 70, batched: [#1]}]";
    let pretest = "pretest_test_cases: [{points: 10, batched: [#2]}]\ntest_cases: [{points: 90, batched: [#1]}]";
    for (init, points) in [
        (pretest, 90),
        (&chain.replace('X', "#2").replace('Y', "#1"), 70),
        (&chain.replace('X', "#1").replace('Y', "#2"), 30),
        ("output_limit_length: 1\ntest_cases: [#1]", 0),
    ] {
        let init =
            init.replace("#1", "{in: 1.in, out: 1.ans}").replace("#2", "{in: 2.in, out: 2.ans}");
        assert_eq!(
            TestDir::echoes(PLAIN, 1..=2, &[("p/init.yml", &init)]).score(1),
            points,
            "{init}"
        );
    }

    let spaced =
        TestDir::echoes(KATTIS, [1], &[("p/problem.yaml", "problem_format_version: 2025-09")]);
    spaced.put("p/data/secret/test_group.yaml", "output_validator_args: ['a b']");
    let run = "#!/bin/sh\n[ \"$4\" = 'a b' ] && cmp -s - \"$2\" && exit 42; exit 43";
    spaced.put("p/output_validator/run", run);
    spaced.judge("./p -- cat", "AC");
}

#[test]
fn standard_checkers_read_as_testlibs_do() {
    for (checker, answer, output, verdict) in
        [("yesno", "YES because", "yes", "AC"), ("fcmp", "1", "1 ", "WA"), ("fcmp", "1", "1", "AC")]
    {
        let xml = polygon(1, "", "", &format!("<checker name='std::{checker}.cpp'/>"));
        let dir = TestDir::new(&[("p/problem.xml", &xml), ("p/1", ""), ("p/1.a", answer)]);
        dir.judge(&format!("./p -- echo '{output}'"), verdict);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_part_of_a_test_pays_as_its_judge_says() {
    let half = "if a == b: sys.exit(0)\nif a != ['-' + b[0]]: sys.exit(1)\nprint('hello\\npoints 50', file=sys.stderr)\nsys.exit(7)";
    let set = "<tests><test group='a'/><test group='b'/></tests><groups><group name='a' points='40' points-policy='complete-group'/>\
        <group name='b' points='60' points-policy='complete-group'><dependencies><dependency group='a'/></dependencies></group></groups>";
    let checker = "<checker><source path='c.py'/></checker>";
    let dir = TestDir::echoes(POLYGON, [1], &[("p/2", "0\n"), ("p/2.a", "0\n")]);
    dir.put(
        "p/problem.xml",
        polygon(2, "treat-points-from-checker-as-percent='true'", set, checker),
    );
    dir.put("p/c.py", [TWO, half].concat());
    assert_eq!(dir.score(0), 50);
    dir.put("p/problem.xml", polygon(2, "", "", checker));
    dir.put(
        "p/c.py",
        [TWO, "print('points', 7 * (a == b), file=sys.stderr)\nsys.exit(7)"].concat(),
    );
    assert_eq!([dir.score(0), dir.score(1)], [7, 14]);

    let check = "from dmoj.result import CheckerResult\n\
        def check(a, b, point_value, batch, case_position, submission_source, **_):\n \
        return CheckerResult(a == b, point_value * bool(a) / (1 + (a != b)))";
    let init = "checker: c.py\ntest_cases: [{points: 10, batched: [{in: 1.in, out: 1.ans}, {in: 2.in, out: 2.ans}]}]";
    let dmoj = TestDir::echoes(PLAIN, 1..=2, &[("p/init.yml", init), ("p/c.py", check)]);
    assert_eq!([0, 1, 2].map(|last| dmoj.score(last)), [0, 5, 10]);
}
