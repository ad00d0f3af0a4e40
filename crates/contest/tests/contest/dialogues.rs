//! Interactive problems. The jury says a number, and the program has to say it back.

use serde_json::json;

use crate::echoes::polygon;
use crate::{Desk, text};

/// A Kattis package, whose interactor runs `script` with the secret in `$n`.
fn kattis(script: &str) -> Desk {
    let desk = Desk::new();
    desk.write_echoes(["p/data/secret/#.in", "p/data/secret/#.ans"], &[1, 2]);
    let run = format!("#!/bin/sh\nn=$(cat \"$1\")\n{script}");
    desk.write(&[
        ("p/problem.yaml", "validation: custom interactive"),
        ("p/output_validators/v/run", &run),
    ]);
    desk
}

const ECHO: &str = "echo $n; read m; [ \"$m\" = $n ] && exit 42; echo \"not $n\" >&2; exit 43";

#[test]
fn the_verdict_follows_from_what_caused_what() {
    let desk = kattis(ECHO);
    for (script, verdict) in [
        ("read n; echo $n", "AC"),
        ("true", "WA"),
        ("exit 3", "RE"),
        ("read n; echo $n; exit 3", "RE"),
        ("echo 0; exit 3", "WA"),
        ("read n; echo 0; read n || exit 3", "WA"),
        ("yes 0", "WA"),
        ("echo 0; sleep 600", "WA"),
        ("while :; do :; done", "TLE"),
    ] {
        desk.judge(&["./p", "--time-limit", "0.3", "--", "sh", "-c", script], verdict);
    }
    let report =
        desk.judge(&["./p", "--time-limit", "0.1", "--", "sh", "-c", "read n; read n"], "TLE");
    let note = report["counterexample"]["note"].as_str().unwrap();
    assert!(note.contains("each waited") && !note.contains("flush"), "{note}");
    let stalls_once = format!("read n; mkdir {:?} && read n; echo 0", desk.path("seen"));
    let flags = ["./p", "--time-limit", "0.1", "--jobs", "1", "--", "sh", "-c", &stalls_once];
    assert!(!desk.judge(&flags, "TLE")["counterexample"].to_string().contains("flush"));
    // The time that the jury takes is not the program's.
    kattis(&format!("i=0; while [ $i -lt 400000 ]; do i=$((i + 1)); done; {ECHO}"))
        .judge(&["./p", "--time-limit", "0.1", "--", "sh", "-c", "read n; echo $n"], "AC");
}

#[test]
fn an_interactor_that_crashes_or_hangs_gives_no_verdict() {
    for script in ["exit 3", "kill -SEGV $$", "sleep 600"] {
        let output = kattis(script)
            .run(&["judge", "./p", "--time-limit", "0.1", "--", "sh", "-c", "read n"], 2);
        assert!(
            output.stdout.is_empty() && text(&output.stderr).contains("interactor failed"),
            "{script}"
        );
    }
    assert!(
        text(&kattis(ECHO).run(&["package", "./p", "--out", "o"], 2).stderr)
            .contains("interactive")
    );
}

#[test]
fn the_report_shows_the_dialogue_without_its_middle() {
    let report = kattis(ECHO).judge(&["./p", "--", "sh", "-c", "read n; echo 7"], "WA");
    let turns = json!([{ "from": "jury", "text": "1\n" }, { "from": "program", "text": "7\n" }]);
    assert_eq!(report["counterexample"]["dialogue"], turns);
    assert_eq!(report["counterexample"]["checker_message"], "not 1");

    let desk = kattis("for i in $(seq 50); do echo $i; read m; done; exit 43");
    let output = desk.run(&["judge", "./p", "--", "sh", "-c", "while read n; do echo $n; done"], 1);
    let said = text(&output.stdout);
    assert!(said.contains("program: 6\n    ... turns left out: 76 ...\n    jury:    45"), "{said}");
}

#[test]
#[ignore = "needs their compilers"]
fn a_missing_flush_is_named_once_it_was_tried() {
    let desk = kattis("read m; echo $n; read m; [ \"$m\" = $n ] && exit 42; exit 43");
    for (file, source, advice) in [
        (
            "a.c",
            "#include <stdio.h>\nint main() { int n; puts(\"?\"); scanf(\"%d\", &n); printf(\"%d\\n\", n); }",
            "fflush(stdout);",
        ),
        (
            "a.cpp",
            "#include <iostream>\nint main() { std::ios::sync_with_stdio(false); std::cin.tie(0); int n; std::cout << \"?\\n\"; std::cin >> n; std::cout << n; }",
            "cout.flush()",
        ),
        ("a.py", "import sys\nprint('?')\nprint(sys.stdin.readline())", "sys.stdout.flush()"),
        ("a.pas", "var n: integer; begin writeln('?'); read(n); writeln(n) end.", "flush(output);"),
    ] {
        desk.write(&[(file, source)]);
        let report = desk.judge(&["./p", file, "--time-limit", "0.5"], "TLE");
        assert!(report["counterexample"]["note"].as_str().unwrap().contains(advice), "{report}");
    }
}

#[test]
#[ignore = "needs their compilers"]
fn every_language_can_talk() {
    let desk = kattis(ECHO);
    for (file, source) in [
        (
            "a.java",
            "class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt()); } }",
        ),
        (
            "a.cs",
            "class A { static void Main() { System.Console.WriteLine(System.Console.ReadLine()); } }",
        ),
        (
            "a.go",
            "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n) }",
        ),
        (
            "a.js",
            "require('readline').createInterface({ input: process.stdin }).on('line', console.log);",
        ),
        (
            "a.rs",
            "fn main() { println!(\"{}\", std::io::stdin().lines().next().unwrap().unwrap()) }",
        ),
    ] {
        desk.write(&[(file, source)]);
        desk.judge(&["./p", file, "--time-limit", "30"], "AC");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_crash_gets_its_line_and_a_slip_its_change() {
    let desk = kattis(ECHO);
    desk.write_echoes(["p/data/secret/#.in", "p/data/secret/#.ans"], &[3, 4, 5, 6, 7, 8, 9, 10]);
    desk.write(&[
        ("a.py", "n = int(input())\nprint(n // (n - 1) * 0 + n)"),
        ("b.py", "n = int(input())\nprint(n + 1)"),
    ]);
    assert_eq!(desk.judge(&["./p", "a.py"], "RE")["findings"][0]["line"], 2);
    assert_eq!(desk.judge(&["./p", "b.py", "--search", "600"], "WA")["fix"]["line"], 2);
}

#[test]
#[ignore = "needs Python and Landlock"]
fn each_format_holds_a_confined_dialogue() {
    let play = "import sys\nn = open(sys.argv[1]).read().strip()\nprint(n, flush=True)\nwon = sys.stdin.readline().strip() == n\n";
    let testlib = format!("{play}print(n, file=open(sys.argv[2], 'w'))\nsys.exit(not won)");
    let manager = "import sys\ntell, ask, n = open(sys.argv[2], 'w'), open(sys.argv[1]), input()\n\
        print(n, file=tell, flush=True)\nprint(float(ask.readline().strip() == n))";
    let stub = "import sys\nsys.stdin, sys.stdout = open(sys.argv[1]), open(sys.argv[2], 'w')\nimport echo";
    let xml = polygon(
        1,
        "",
        "",
        "<interactor><source path='i.py'/></interactor><solution tag='main'><source path='s.py'/></solution>",
    );
    let init = "interactive: {files: i.py, type: testlib}\ntest_cases: [{in: 1.in, points: 100}]";
    let packages: [&[(&str, &str)]; 5] = [
        &[("p/1.in", "1"), ("p/interactor.py", &testlib)],
        &[
            ("p/1", "1"),
            ("p/i.py", &testlib),
            ("p/s.py", "print(input())"),
            ("p/problem.xml", &xml),
        ],
        &[("p/1.in", "1"), ("p/i.py", &testlib), ("p/init.yml", init)],
        &[
            ("p/input/input0.txt", "1"),
            ("p/check/manager.py", manager),
            ("p/task.yaml", "name: echo"),
        ],
        &[
            ("p/input/input0.txt", "1"),
            ("p/check/manager.py", manager),
            ("p/task.yaml", "name: echo"),
            ("p/sol/stub.py", stub),
        ],
    ];
    // It looks for the interactor's copy of the test, and never reads the jury's line.
    let peeks = "import glob\nprint(open(glob.glob('../../*/*/input.txt')[0]).read())";
    for files in packages {
        let desk = Desk::new();
        desk.write(files);
        desk.write(&[
            ("work/Kim/A.py", "print(input())"),
            ("work/Li/A.py", "input()\nprint(7)"),
            ("work/Pak/A.py", peeks),
        ]);
        let (marks, said) = desk.marks(&[]);
        assert!(
            marks == "Kim 100, Li 0, Pak 0" && said.contains("program: 7"),
            "{files:?}: {marks} {said}"
        );
    }
}
