//! Interactive problems. The jury says a number, and the program has to say it back.

use serde_json::json;

use crate::harness::*;

/// An interactor in Kattis's style, which exits with 42 to accept and with 43 to reject.
const ECHO_INTERACTOR: &str =
    "echo $n; read m; [ \"$m\" = $n ] && exit 42; echo \"not $n\" >&2; exit 43";

/// A Kattis package, whose interactor runs `script` with the secret in `$n`.
fn interactive_problem(test_count: u32, script: &str) -> TestDir {
    let settings = ("p/problem.yaml", "validation: custom interactive");
    let dir = TestDir::with_echo_tests(KATTIS_PATHS, 1..=test_count, &[settings]);
    dir.put("p/output_validators/v/run", format!("#!/bin/sh\nn=$(cat \"$1\")\n{script}"));
    dir
}

#[test]
fn the_verdict_follows_from_what_caused_what() {
    let dir = interactive_problem(2, ECHO_INTERACTOR);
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
        dir.judge(&format!("./p --time-limit 0.3 -- sh -c '{script}'"), verdict);
    }
}

#[test]
fn a_deadlock_is_not_blamed_on_a_flush() {
    let dir = interactive_problem(2, ECHO_INTERACTOR);
    let report = dir.judge("./p --time-limit 0.1 -- sh -c 'read n; read n'", "TLE");
    lacks(has(failure_note(&report), &["each waited"]), &["flush"]);
}

#[test]
fn a_stall_on_the_first_run_alone_is_not_blamed_on_a_flush() {
    let dir = interactive_problem(2, ECHO_INTERACTOR);
    dir.put("stalls.sh", format!("read n; mkdir {:?} && read n; echo 0", dir.path("once")));
    lacks(failure_note(&dir.judge("./p stalls.sh --time-limit 0.1 --jobs 1", "TLE")), &["flush"]);
}

#[test]
fn the_time_that_the_jury_takes_is_not_the_programs() {
    let slow = format!("i=0; while [ $i -lt 400000 ]; do i=$((i + 1)); done; {ECHO_INTERACTOR}");
    interactive_problem(1, &slow).judge("./p --time-limit 0.1 -- sh -c 'read n; echo $n'", "AC");
}

#[test]
fn an_interactor_that_fails_gives_no_verdict() {
    for script in ["exit 3", "kill -SEGV $$", "sleep 600"] {
        let dir = interactive_problem(1, script);
        dir.refuses("judge ./p --time-limit 0.1 -- sh -c 'read n'", "interactor failed");
    }
}

#[test]
fn an_interactive_kattis_package_is_not_exported() {
    interactive_problem(1, ECHO_INTERACTOR).refuses("package ./p --out o", "interactive");
}

#[test]
fn the_report_holds_the_dialogue() {
    let report = interactive_problem(2, ECHO_INTERACTOR).judge_script("read n; echo 7");
    let turns = json!([{ "from": "jury", "text": "1\n" }, { "from": "program", "text": "7\n" }]);
    assert_eq!(report["counterexample"]["dialogue"], turns);
    assert_eq!(report["counterexample"]["checker_message"], "not 1");
}

#[test]
fn a_long_dialogue_is_shown_without_its_middle() {
    let dir = interactive_problem(2, "for i in $(seq 50); do echo $i; read m; done; exit 43");
    let middle = "program: 6\n    ... turns left out: 76 ...\n    jury:    45";
    dir.says("judge ./p -- sh -c 'while read n; do echo $n; done'", 1, &[middle]);
}

#[test]
#[ignore = "needs their compilers"]
fn a_missing_flush_gets_advice_for_its_language() {
    let waits_for_a_question = "read m; echo $n; read m; [ \"$m\" = $n ] && exit 42; exit 43";
    let dir = interactive_problem(2, waits_for_a_question);
    let c = "#include <stdio.h>\nint main() { int n; puts(\"?\"); scanf(\"%d\", &n); printf(\"%d\\n\", n); }";
    let cpp = "#include <iostream>\nint main() { std::ios::sync_with_stdio(false); std::cin.tie(0);
        int n; std::cout << \"?\\n\"; std::cin >> n; std::cout << n; }";
    for (file, source, advice) in [
        ("a.c", c, "fflush(stdout);"),
        ("a.cpp", cpp, "cout.flush()"),
        ("a.py", "import sys\nprint('?')\nprint(sys.stdin.readline())", "sys.stdout.flush()"),
        ("a.pas", "var n: integer; begin writeln('?'); read(n); writeln(n) end.", "flush(output);"),
    ] {
        dir.put(file, source);
        has(failure_note(&dir.judge(&format!("./p {file} --time-limit 0.5"), "TLE")), &[advice]);
    }
}

#[test]
#[ignore = "needs their compilers"]
fn every_language_can_talk() {
    let java = "class A { public static void main(String[] a) {
        System.out.println(new java.util.Scanner(System.in).nextInt()); } }";
    let cs =
        "using C = System.Console; class A { static void Main() { C.WriteLine(C.ReadLine()); } }";
    let go =
        "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n) }";
    let js =
        "require('readline').createInterface({ input: process.stdin }).on('line', console.log)";
    let rs = "fn main() { println!(\"{}\", std::io::stdin().lines().next().unwrap().unwrap()) }";
    let dir = interactive_problem(2, ECHO_INTERACTOR);
    for (file, source) in [("a.java", java), ("a.cs", cs), ("a.go", go), ("a.js", js), ("a.rs", rs)]
    {
        dir.put(file, source);
        dir.judge(&format!("./p {file} --time-limit 30"), "AC");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_crash_in_a_dialogue_gets_its_line() {
    let dir = interactive_problem(10, ECHO_INTERACTOR);
    dir.put("a.py", "n = int(input())\nprint(n // (n - 1) * 0 + n)");
    assert_eq!(dir.judge("./p a.py", "RE")["findings"][0]["line"], 2);
}

#[test]
#[ignore = "needs Python"]
fn a_slip_in_a_dialogue_gets_its_fix() {
    let dir = interactive_problem(10, ECHO_INTERACTOR);
    dir.put("a.py", "n = int(input())\nprint(n + 1)");
    assert_eq!(dir.judge("./p a.py --search 600", "WA")["fix"]["line"], 2);
}

#[test]
#[ignore = "needs Python"]
fn the_jury_may_sleep_before_it_ends_the_input() {
    let sleeps = "import os, sys, time\ntime.sleep(2.5)\nos.write(1, b'1 2')\nos.close(1)\n\
        sys.exit(sys.stdin.read() != '1 2')";
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [1], &[("p/interactor.py", sleeps)]);
    dir.judge("./p --time-limit 1 -- cat", "AC");
}

#[test]
#[ignore = "needs Python"]
fn the_jury_has_to_flush() {
    let buffers = "import sys\nprint(1)\nsys.exit(sys.stdin.readline() != '1\\n')";
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [1], &[("p/interactor.py", buffers)]);
    dir.refuses("judge ./p --time-limit 0.2 -- cat", "interactor does not flush");
}

#[track_caller]
fn assert_grades_confined_dialogues(problem: TextFiles) {
    // Pak looks for the interactor's copy of the test, and never reads the jury's line.
    let peeks = "import glob\nprint(open(glob.glob('../../*/*/input.txt')[0]).read())";
    let dir = TestDir::new(problem);
    dir.write(&[
        ("work/Kim/A.py", "print(input())"),
        ("work/Li/A.py", "input()\nprint(7)"),
        ("work/Pak/A.py", peeks),
    ]);
    dir.assert_marks("", "Kim 100, Li 0, Pak 0", &["program: 7"]);
}

#[test]
#[ignore = "needs Python and Landlock"]
fn each_format_holds_a_confined_dialogue() {
    let testlib = "import sys\nn = open(sys.argv[1]).read().strip()\nprint(n, flush=True)\n\
        won = sys.stdin.readline().strip() == n\nprint(n, file=open(sys.argv[2], 'w'))\nsys.exit(not won)";
    assert_grades_confined_dialogues(&[("p/1.in", "1"), ("p/interactor.py", testlib)]);

    let assets = "<interactor><source path='i.py'/></interactor>\
        <solution tag='main'><source path='s.py'/></solution>";
    assert_grades_confined_dialogues(&[
        ("p/1", "1"),
        ("p/i.py", testlib),
        ("p/s.py", "print(input())"),
        ("p/problem.xml", &PolygonXml { assets, ..PolygonXml::with_tests(1) }.text()),
    ]);

    let dmoj = "interactive: {files: i.py, type: testlib}\ntest_cases: [{in: 1.in, points: 100}]";
    assert_grades_confined_dialogues(&[("p/1.in", "1"), ("p/i.py", testlib), ("p/init.yml", dmoj)]);

    let manager = "import sys\ntell, ask, n = open(sys.argv[2], 'w'), open(sys.argv[1]), input()\n\
        print(n, file=tell, flush=True)\nprint(float(ask.readline().strip() == n))";
    let stub = "import sys\nsys.stdin, sys.stdout = open(sys.argv[1]), open(sys.argv[2], 'w')\nimport echo";
    let mut cms = vec![
        ("p/input/input0.txt", "1"),
        ("p/check/manager.py", manager),
        ("p/task.yaml", "name: echo"),
    ];
    assert_grades_confined_dialogues(&cms);
    cms.push(("p/sol/stub.py", stub));
    assert_grades_confined_dialogues(&cms);
}
