//! A problem is tried before it gives a mark.

use serde_json::{Value, json};

use crate::echoes::{JUDGE, KATTIS, PLAIN, TWO, desk, polygon, refusal, score};
use crate::text;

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
