//! Other people's tests as the problem. The program is `cat`, so an answer equals its input.

use serde_json::Value;

use crate::{Desk, in_crate, text};

fn judge(files: &[(&str, &str)], verdict: &str) -> Value {
    let desk = Desk::new();
    desk.write(files);
    desk.judge(&["./p", "--", "cat"], verdict)
}

#[track_caller]
fn assert_refused(files: &[(&str, &str)], reason: &str) {
    let desk = Desk::new();
    desk.write(files);
    let error = desk.run(&["judge", "./p", "--", "cat"], 2).stderr;
    assert!(text(&error).contains(reason), "{}", text(&error));
}

#[test]
fn each_naming_of_pairs_loads_in_natural_order() {
    for [input, answer] in [
        ["p/N.in", "p/N.ans"],
        ["p/t.N.in", "p/t.N.out"],
        ["p/00N.dat", "p/00N.ans"],
        ["p/tests/N", "p/tests/N.a"],
        ["p/input/inputN.txt", "p/output/outputN.txt"],
    ] {
        let tests =
            [("1", "a b\n", "\u{feff}a\r\nb\r\n"), ("9", "long", "other"), ("10", "c", "C")];
        let names = tests.map(|(number, ..)| [input, answer].map(|name| name.replace('N', number)));
        let files = names
            .iter()
            .zip(tests)
            .flat_map(|([a, b], (_, input, answer))| [(&**a, input), (&**b, answer)]);
        let report = judge(&files.chain([("p/readme.txt", "")]).collect::<Vec<_>>(), "WA");
        assert!(report["failed_test"].as_str().unwrap().ends_with('9'), "{report}");
        assert_eq!(
            (&report["groups"][0]["passed"], &report["counterexample"]["input"]),
            (&1.into(), &"c".into())
        );
    }
}

#[test]
fn what_cannot_be_judged_rightly_is_refused_by_name() {
    assert_refused(&[("p/1.in", ""), ("p/1.ans", ""), ("p/2.in", "")], "2.in has no answer");
    assert_refused(&[("p/1.in", ""), ("p/1.ans", ""), ("p/check.cpp", "")], "custom checker");
    assert_refused(&[("p/notes.txt", "")], "no tests");
    let test = [("p/data/secret/1.in", "a"), ("p/data/secret/1.ans", "a")];
    for (yaml, reason) in [
        ("validation: custom", "custom checker"),
        ("validation: custom interactive", "interaction"),
        ("type: [pass-fail, interactive]", "interaction"),
        ("validator_flags: float_tolerance 1e-6", "tolerance"),
        ("limits: {memory: -1}", "memory limit"),
    ] {
        assert_refused(&[test[0], test[1], ("p/problem.yaml", yaml)], reason);
    }
    assert_refused(&[("p/init.yml", "checker: {name: floats}")], "tolerance");
    let flags = ("p/data/test_group.yaml", "output_validator_args: [float_tolerance, '1e-6']");
    assert_refused(&[test[0], test[1], ("p/problem.yaml", ""), flags], "tolerance");
    for (assets, reason) in [
        ("<checker name='std::rcmp6.cpp'/>", "tolerance"),
        ("<checker/>", "custom checker"),
        ("<interactor/>", "interaction"),
    ] {
        assert_refused(
            &[("p/problem.xml", &format!("<problem><testset name='tests'/>{assets}</problem>"))],
            reason,
        );
    }
}

#[test]
fn kattis_ignores_letter_case_unless_told() {
    let package = |yaml| {
        [("p/data/secret/1.in", "Yes"), ("p/data/secret/1.ans", "YES"), ("p/problem.yaml", yaml)]
    };
    judge(&package("name: x"), "AC");
    judge(&package("validator_flags: case_sensitive"), "WA");
}

#[test]
fn a_scored_package_of_the_first_release_keeps_its_points_and_limits() {
    let grading = |flag| {
        format!("accept_score: 2\nrange: 0 4\ngrader_flags: sum {flag}\non_reject: continue\n")
    };
    let desk = Desk::new();
    desk.write(&[
        ("p/problem.yaml", "name: \"Oscar Votes\"\nlimits:\n  memory: 256\ntype: scoring\n"),
        ("p/.timelimit", "7\n"),
        ("p/data/testdata.yaml", &grading("ignore_sample")),
        ("p/data/secret/testdata.yaml", &grading("accept_if_any_accepted")),
        ("p/data/secret/1-a/testdata.yaml", &grading("accept_if_any_accepted")),
        ("p/data/secret/1-a/01.in", "1"),
        ("p/data/secret/1-a/01.ans", "1"),
        ("p/data/secret/1-a/02.in", "1"),
        ("p/data/secret/1-a/02.ans", "2"),
    ]);
    let report = desk.run(&["judge", "./p", "--", "cat"], 1).stdout;
    assert!(text(&report).contains("7 s and 256 MB") && text(&report).contains("Score: 2 of 4"));
}

#[test]
fn our_own_exports_load() {
    let (desk, source) = (Desk::new(), in_crate("../oscar-votes/solutions/short.rs"));
    let ties = std::fs::read_to_string(source).unwrap().replace("if top.len() == 1", "if true");
    desk.write(&[("ties.rs", &ties)]);
    let judge = |problem: &str| desk.judge(&[problem, "ties.rs", "--time-limit", "30"], "WA");
    let own = judge("oscar");
    desk.run(&["gen", "oscar", "--out", "loose"], 0);
    assert_eq!(judge("loose")["failed_test"], own["failed_test"]);
    for format in ["kattis", "polygon", "dmoj"] {
        desk.run(&["package", "oscar", "--scored", "--format", format, "--out", format], 0);
        assert_eq!(judge(&format!("{format}.zip"))["score"], own["score"], "{format}");
    }
}
