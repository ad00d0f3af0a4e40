//! A problem is tried before it gives a mark, and each judge's own rules are kept.
//!
//! Every answer equals its input.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::{Desk, text};

const PLAIN: [&str; 2] = ["p/#.in", "p/#.ans"];
const KATTIS: [&str; 2] = ["p/data/secret/#.in", "p/data/secret/#.ans"];
const POLYGON: [&str; 2] = ["p/#", "p/#.a"];
/// The start of a checker: the words of its second and third files.
const TWO: &str = "import sys\na, b = (open(path).read().split() for path in sys.argv[2:4])\n";

fn desk(names: [&str; 2], numbers: &[u32], files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write_echoes(names, numbers);
    desk.write(files);
    desk
}

/// The score of a command that is right on the inputs up to `last`, and otherwise negates them.
#[track_caller]
fn score(desk: &Desk, last: u32) -> Value {
    let script = format!("read n; [ $n -le {last} ] && echo $n || echo -$n");
    let output =
        desk.command(&["judge", "./p", "--json", "--", "sh", "-c", &script]).output().unwrap();
    let report: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    report["score"].clone()
}

#[track_caller]
fn refusal(desk: &Desk, command: &[&str]) -> String {
    text(&desk.run(command, 2).stderr).into()
}

const JUDGE: &[&str] = &["judge", "./p", "--", "cat"];

pub fn polygon(count: u32, judging: &str, set: &str, assets: &str) -> String {
    format!(
        "<problem><judging {judging}><testset name='tests'><time-limit>9000</time-limit>\
         <memory-limit>268435456</memory-limit><test-count>{count}</test-count>\
         <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>\
         {set}</testset></judging><assets>{assets}</assets></problem>"
    )
}

#[test]
#[ignore = "needs Python"]
fn a_checker_in_another_style_is_stopped_and_the_style_is_named() {
    let desk = desk(PLAIN, &[1, 2], &[("p/checker.py", &format!("{TWO}print(float(a == b))"))]);
    desk.write(&[("a.py", "print(input())")]);
    for command in [
        JUDGE,
        &["check", "./p"],
        &["package", "./p", "--format", "polygon", "--out", "o"],
        &["stress", "a.py", "--against", "a.py", "--shape", "n=1..9", "--checker", "p/checker.py"],
    ] {
        assert!(refusal(&desk, command).contains("checker_style = \"cms\""), "{command:?}");
    }
    desk.write(&[("p/problem.toml", "checker_style = 'cms'")]);
    desk.judge(&JUDGE[1..], "AC");
    desk.judge(&["./p", "--", "echo", "7"], "WA");
}

#[test]
#[ignore = "needs Python and Landlock"]
fn answers_that_are_hints_need_a_solution_or_an_accepted_output() {
    let doubles = format!("{TWO}sys.exit(a != [str(2 * int(b[0]))])");
    let desk = desk(PLAIN, &[1, 2], &[("p/check.py", &doubles), ("work/Kim/A.py", "print(0)")]);
    let (marks, said) = desk.marks(&[]);
    assert!(marks == "Kim -" && said.contains("may hold only hints"), "{said}");
    desk.write(&[("work/Li/A.py", "print(2 * int(input()))")]);
    assert_eq!(desk.marks(&[]).0, "Kim 0, Li 100");
    desk.write(&[("p/s.py", "print(2 * int(input()))"), ("p/problem.toml", "solution = 's.py'")]);
    desk.judge(&JUDGE[1..], "WA");
    desk.write(&[("p/s.py", "print(input())")]);
    assert!(refusal(&desk, JUDGE).contains("does not accept the jury's own answer"));
}

#[test]
#[ignore = "needs their compilers"]
fn a_checkers_crash_is_told_by_how_it_ended() {
    let quotes = format!("{TWO}print(*a, file=sys.stderr)\nsys.exit(a != b)");
    desk(PLAIN, &[1], &[("p/check.py", &quotes)])
        .judge(&["./p", "--", "echo", "Traceback (most recent call last):"], "WA");
    // Each accepts 1, crashes on 5, and rejects anything else.
    for (file, source) in [
        (
            "check.py",
            "import sys\ns = open(sys.argv[2]).read().strip()\nassert s != '5'\nsys.exit(s != '1')",
        ),
        (
            "check.js",
            "const s = require('fs').readFileSync(process.argv[3], 'utf8').trim();\nif (s == '5') null.x;\nprocess.exit(+(s != '1'));",
        ),
        (
            "check.java",
            "class C { public static void main(String[] a) throws Exception { String s = java.nio.file.Files.readString(java.nio.file.Path.of(a[1])).trim(); if (s.equals(\"5\")) throw new Error(); System.exit(s.equals(\"1\") ? 0 : 1); } }",
        ),
        (
            "check.cs",
            "class C { static int Main(string[] a) { var s = System.IO.File.ReadAllText(a[1]).Trim(); if (s == \"5\") throw new System.Exception(); return s == \"1\" ? 0 : 1; } }",
        ),
        (
            "check.go",
            "package main\nimport \"os\"\nfunc main() { s, _ := os.ReadFile(os.Args[2]); if string(s) == \"5\\n\" { panic(5) }; if string(s) != \"1\\n\" { os.Exit(1) } }",
        ),
    ] {
        let desk = desk(PLAIN, &[1], &[(&format!("p/{file}"), source)]);
        assert!(
            refusal(&desk, &["judge", "./p", "--", "echo", "5"]).contains("checker failed"),
            "{file}"
        );
    }
}

#[test]
fn no_score_exceeds_the_most_and_an_unstated_most_is_what_the_answers_earn() {
    let newer = "problem_format_version: 2025-09\ntype: scoring";
    let pays = "#!/bin/sh\ncmp -s - \"$2\" || exit 43\necho 60 > \"$3/score.txt\"; exit 42";
    let desk =
        desk(KATTIS, &[1, 2], &[("p/problem.yaml", newer), ("p/output_validator/run", pays)]);
    assert!(refusal(&desk, JUDGE).contains("120, though the most is 100"));
    desk.write(&[("p/problem.yaml", "type: scoring\nvalidation: custom score")]);
    assert_eq!(desk.judge(&JUDGE[1..], "AC")["groups"][0]["most_points"], 120);

    let desk = Desk::new();
    desk.write_echoes(["p/data/secret/g#/1.in", "p/data/secret/g#/1.ans"], &[1, 2]);
    desk.write(&[
        ("p/problem.yaml", newer),
        ("p/data/secret/g1/test_group.yaml", "max_score: 30"),
        ("p/data/secret/g2/test_group.yaml", "max_score: 70"),
    ]);
    desk.write(&[("p/data/secret/test_group.yaml", "score_aggregation: min")]);
    assert!(refusal(&desk, JUDGE).contains("earns 30 points"));
    desk.write(&[("p/data/secret/test_group.yaml", "score_aggregation: pass-fail")]);
    assert_eq!([score(&desk, 2), score(&desk, 1)], [100, 0]);
}

#[test]
fn another_judges_settings_are_named_until_a_problem_toml_describes_them() {
    let harmless = [
        ("p/statement.xml", "<score/>"),
        ("p/fp.ini", "[Breakpoints]"),
        ("p/.vscode/a.json", "score"),
    ];
    let desk = desk(PLAIN, &[1, 2, 3], &harmless);
    desk.write(&[("work/Kim/A.rs", "fn main() {}")]);
    assert!(!text(&desk.run(JUDGE, 0).stderr).contains("settings"));
    desk.write(&[("p/valuer.cfg", "group 0 { tests 1; score 40; }")]);
    assert!(text(&desk.run(JUDGE, 0).stderr).contains("valuer.cfg"));
    let (marks, said) = desk.marks(&["--no-sandbox"]);
    assert!(
        marks.is_empty() && said.contains("valuer.cfg") && said.contains("[[group]]"),
        "{said}"
    );
    let groups = "[[group]]\nname = 'a'\npoints = 40\ntests = '1-2'\n[[group]]\nname = 'b'\npoints = 60\ntests = '1, 3'";
    desk.write(&[("p/problem.toml", groups)]);
    assert_eq!([score(&desk, 2), score(&desk, 3)], [40, 100]);
}

#[test]
fn what_is_wrong_in_settings_is_named() {
    let deep = "[".repeat(100_000);
    let aliases: String =
        (0..40).map(|at| format!("k{}: &a{} [\t*a{at},\t*a{at}]\n", at + 1, at + 1)).collect();
    for (file, contents, reason) in [
        ("problem.toml", "tolerance = 1e6", "from 0 to 1"),
        ("problem.toml", "second = 1", "no key second"),
        ("problem.toml", "seconds = '1'", "wrong kind"),
        ("problem.toml", "[[group]]\nname = 'a'\nseconds = 1", "above the first"),
        ("problem.toml", "[[group]]\nname = 'a'\ntests = '1-2'", "test 2"),
        ("problem.xml", &polygon(0, "", "", "<scorer/>"), "<scorer>"),
        ("problem.yaml", "timelimit: 3", "timelimit"),
        ("problem.yaml", &deep, "problem.yaml"),
        ("problem.yaml", &"- ".repeat(100_000), "too deeply"),
        ("problem.yaml", &format!("k0: &a0 x\n{aliases}"), "aliases"),
        ("task.yaml", "output_only_testcases: 1", "output_only_testcases"),
    ] {
        let said = refusal(&desk(KATTIS, &[1], &[(&format!("p/{file}"), contents)]), JUDGE);
        assert!(said.contains(reason), "{reason}: {said}");
    }
    let unused = [("p/problem.yaml", "validation: default"), ("p/output_validators/v/run", "")];
    assert!(refusal(&desk(KATTIS, &[1], &unused), JUDGE).contains("validator"));
    let mixed =
        [("p/problem.yaml", "type: scoring"), ("p/data/secret/testdata.yaml", "max_score: 5")];
    assert!(refusal(&desk(KATTIS, &[1], &mixed), JUDGE).contains("max_score"));
}

#[test]
fn each_judge_scores_by_its_own_rules() {
    let ranges = r#"d = {"score_type": "GroupMin", "score_type_parameters": """[{"points": 35, "testcases": [[1, 2]]},
        {"points": 65, "testcases": [[3, 3]]}]"""}"#;
    let files = [("p/problem.xml", &*polygon(3, "", "", "")), ("p/files/cms_conf.py", ranges)];
    assert_eq!(score(&desk(POLYGON, &[1, 2, 3], &files), 2), 35);

    let draft = [
        ("p/problem.yaml", "problem_format_version: 2023-07-draft\ntype: scoring"),
        ("p/data/testdata.yaml", "accept_score: 20\ngrader_flags: always_accept"),
        ("p/data/secret/2/a.in", "2\n"),
        ("p/data/secret/2/a.ans", "2\n"),
    ];
    // The group 2 runs between the tests 1 and 3, and stops the last.
    let kattis = desk(KATTIS, &[1, 3], &draft);
    kattis.write(&[
        ("p/data/secret/2/testdata.yaml", "grader_flags: min"),
        ("p/data/secret/3.in", "1\n"),
        ("p/data/secret/3.ans", "1\n"),
    ]);
    assert_eq!([score(&kattis, 1), score(&kattis, 2)], [20, 60]);

    let cms = desk(
        ["p/input/input#.txt", "p/output/output#.txt"],
        &[0, 1, 2, 3],
        &[("p/task.yaml", "n_input: 3")],
    );
    assert_eq!([score(&cms, 2), score(&cms, 0)], [100, 33]);
    cms.write(&[("a.sh", "cp 'input.txt' 'output.txt'")]);
    cms.judge(&["./p", "--", "sh", "a.sh"], "AC");

    for (init, points) in [
        (
            "pretest_test_cases: [{points: 10, batched: [#2]}]\ntest_cases: [{points: 90, batched: [#1]}]",
            90,
        ),
        (
            "test_cases: [{points: 30, batched: [#2]}, {points: 0, dependencies: [1], batched: [#1]}, {points: 70, batched: [#1]}]",
            70,
        ),
        (
            "test_cases: [{points: 30, batched: [#1]}, {points: 0, dependencies: [1], batched: [#2]}, {points: 70, batched: [#1]}]",
            30,
        ),
        ("output_limit_length: 1\ntest_cases: [#1]", 0),
    ] {
        let init =
            init.replace("#1", "{in: 1.in, out: 1.ans}").replace("#2", "{in: 2.in, out: 2.ans}");
        assert_eq!(score(&desk(PLAIN, &[1, 2], &[("p/init.yml", &init)]), 1), points, "{init}");
    }

    let spaced = [
        ("p/problem.yaml", "problem_format_version: 2025-09"),
        ("p/data/secret/test_group.yaml", "output_validator_args: ['a b']"),
        (
            "p/output_validator/run",
            "#!/bin/sh\n[ \"$4\" = 'a b' ] && cmp -s - \"$2\" && exit 42; exit 43",
        ),
    ];
    desk(KATTIS, &[1], &spaced).judge(&JUDGE[1..], "AC");
}

#[test]
fn standard_checkers_read_as_testlibs_do() {
    for (checker, answer, output, verdict) in
        [("yesno", "YES because", "yes", "AC"), ("fcmp", "1", "1 ", "WA"), ("fcmp", "1", "1", "AC")]
    {
        let xml = polygon(1, "", "", &format!("<checker name='std::{checker}.cpp'/>"));
        desk(POLYGON, &[1], &[("p/problem.xml", &xml), ("p/1.a", answer)])
            .judge(&["./p", "--", "echo", output], verdict);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_part_of_a_test_pays_as_its_judge_says() {
    let half = format!(
        "{TWO}if a == b: sys.exit(0)\nif a != ['-' + b[0]]: sys.exit(1)\nprint('hello\\npoints 50', file=sys.stderr)\nsys.exit(7)"
    );
    let set = "<tests><test group='a'/><test group='b'/></tests><groups><group name='a' points='40' points-policy='complete-group'/>\
        <group name='b' points='60' points-policy='complete-group'><dependencies><dependency group='a'/></dependencies></group></groups>";
    let checker = "<checker><source path='c.py'/></checker>";
    let xml = polygon(2, "treat-points-from-checker-as-percent='true'", set, checker);
    let polygons = desk(
        POLYGON,
        &[1, 2],
        &[("p/problem.xml", &xml), ("p/c.py", &half), ("p/2", "0\n"), ("p/2.a", "0\n")],
    );
    assert_eq!(score(&polygons, 0), 50);

    let own = format!("{TWO}print('points', 7 * (a == b), file=sys.stderr)\nsys.exit(7)");
    polygons.write(&[("p/problem.xml", &polygon(2, "", "", checker)), ("p/c.py", &own)]);
    assert_eq!([score(&polygons, 0), score(&polygons, 1)], [7, 14]);

    let check = "from dmoj.result import CheckerResult\n\
        def check(a, b, point_value, batch, case_position, submission_source, **_):\n \
        return CheckerResult(a == b, point_value / (1 + (a != b)))";
    let init = "checker: c.py\ntest_cases: [{points: 10, batched: [{in: 1.in, out: 1.ans}, {in: 2.in, out: 2.ans}]}]";
    let dmoj = desk(PLAIN, &[1, 2], &[("p/init.yml", init), ("p/c.py", check)]);
    assert_eq!([0, 1, 2].map(|last| score(&dmoj, last)), [0, 5, 10]);
}

#[test]
fn check_shows_each_solution_beside_what_is_expected() {
    let prints = |value: &str| {
        format!(
            "fn main() {{ let n = std::io::stdin().lines().next().unwrap().unwrap(); println!(\"{{}}\", {value}) }}"
        )
    };
    let settings = "[[group]]\nname = 'a'\npoints = 30\ntests = '1, 3'\n[[group]]\nname = 'b'\npoints = 70\ntests = '2'\n[expect]\n'echo.rs' = 'AC'\n'one.rs' = ";
    let desk = desk(
        PLAIN,
        &[1, 2],
        &[
            ("p/echo.rs", &prints("n")),
            ("p/one.rs", &prints("1")),
            ("p/3.in", "1"),
            ("p/3.ans", "1"),
        ],
    );
    desk.write(&[("p/problem.toml", &format!("{settings}30"))]);
    let table = text(&desk.run(&["check", "./p"], 0).stdout).to_string();
    assert!(
        table.contains("one.rs    30  0 WA  30 WA")
            && table.contains("group a have the same answer"),
        "{table}"
    );
    desk.write(&[("p/problem.toml", &format!("{settings}'TLE'"))]);
    let report: Value =
        serde_json::from_slice(&desk.run(&["check", "./p", "--json"], 1).stdout).unwrap();
    assert_eq!(
        [0, 1].map(|at| report["solutions"][at]["as_expected"].clone()),
        [json!(true), json!(false)]
    );

    let kattis = [
        ("p/problem.yaml", "limits: {time_multiplier: 1}"),
        ("p/submissions/accepted/a.rs", &prints("n")),
    ];
    assert!(
        text(&self::desk(KATTIS, &[1], &kattis).run(&["check", "./p"], 0).stdout)
            .contains("would choose 1 s")
    );
}

#[test]
fn a_shells_own_limit_is_no_verdict() {
    let desk = desk(PLAIN, &[1], &[]);
    for flag in ["-s 8192", "-v 900000"] {
        let script = format!("ulimit {flag}; exec \"$0\" judge ./p -- sh -c 'kill -SEGV $$'");
        let output = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_contest")])
            .current_dir(&desk.folder)
            .output()
            .unwrap();
        assert!(
            output.status.code() == Some(2) && text(&output.stderr).contains("ulimit"),
            "{output:?}"
        );
    }
}

#[test]
fn a_stored_mark_is_never_damaged_stale_or_shared() {
    let desk = desk(PLAIN, &[1], &[("work/Kim/A.rs", "fn main() { println!(\"1\") }")]);
    assert_eq!(desk.marks(&["--no-sandbox"]).0, "Kim 100");
    let store = desk.path("out/.contest-reports");
    for file in store.read_dir().unwrap().map(|file| file.unwrap().path()) {
        fs::write(&file, fs::read_to_string(&file).unwrap().replace("100.0", "900.0")).unwrap();
    }
    assert_eq!(desk.marks(&["--no-sandbox"]).0, "Kim 100");

    let edits = format!(
        "fn main() {{ std::fs::write({:?}, \"2\\n\").unwrap(); println!(\"2\") }}",
        desk.path("p/1.ans")
    );
    desk.write(&[("work/Kim/A.rs", &edits)]);
    let (marks, said) = desk.marks(&["--no-sandbox"]);
    assert!(marks == "Kim -" && said.contains("1.ans changed"), "{said}");

    let lock = fs::File::create(store.join("lock")).unwrap();
    lock.lock().unwrap();
    assert!(desk.marks(&["--no-sandbox"]).1.contains("another run"));
}
