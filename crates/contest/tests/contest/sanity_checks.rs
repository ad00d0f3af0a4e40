//! Broken problems, which give no marks or raise a doubt.

use crate::harness::*;

const SOLVED: (&str, &str) = ("p/problem.toml", "solution = 'right.sh'\nseconds = 0.3");
const CHECKED: (&str, &str) = ("p/problem.toml", "checker = 'check.sh'");

#[test]
fn a_solution_that_fails_too_takes_back_every_mark() {
    let dir = TestDir::echoes(PLAIN, 1..=2, &[SOLVED, ("p/right.sh", "cat"), ("p/2.ans", "3")]);
    dir.put("work/An/A.sh", "read n; echo $((2 * n - 1))");
    dir.gives("--no-sandbox", "An 100", &[]);
    dir.put("work/Li/A.sh", "cat");
    dir.gives("--no-sandbox", "An -, Li -", &["right.sh gets WA on test 2"]);
    dir.refuses("package ./p --out x", "right.sh");
}

#[test]
fn doing_nothing_must_fail_and_what_is_ambiguous_is_refused() {
    for (files, reason) in [
        (&[CHECKED, ("p/check.sh", "! grep -qvxFf \"$3\" \"$2\"")][..], "too short"),
        (&[("p/problem.toml", "interactor = 'i.sh'"), ("p/i.sh", "echo 1")], "interactor has to"),
        (&[("p/1.ans", "\n")], "every answer is empty"),
        (&[("p/Problem.toml", "")], "Rename it to problem.toml"),
        (&[("p/problem.toml.txt", "")], "Rename it to problem.toml"),
        (&[("p/limits.txt", "seconds = 1")], "Rename it to problem.toml"),
        (&[("p/a/problem.toml", "")], "--problems"),
        (&[("p/grader/grader.c", ""), ("p/public/grader.c", "")], "public/grader.c"),
        (&[("p/old/2019/grader.c", "")], "grader = []"),
    ] {
        TestDir::echoes(PLAIN, [1], files).refuses(JUDGE, reason);
    }
}

#[track_caller]
fn raises(files: Files, doubt: &str) {
    let dir = TestDir::echoes(PLAIN, 1..=2, &[&[("work/An/A.sh", "cat")], files].concat());
    for _ in 0..2 {
        dir.marks("--no-sandbox");
        has(&dir.results()["doubts"], &[doubt]);
    }
}

#[test]
fn doubts_are_the_same_on_every_run_and_a_sound_problem_has_none() {
    let (one, first_word) =
        (("work/Li/A.sh", "echo 1"), "read a _ < \"$2\"; read b _ < \"$3\"; [ \"$a\" = \"$b\" ]");
    raises(&[one], "[]");
    raises(
        &[("p/2.ans", "8"), ("work/Li/A.sh", "head")],
        r#"Printed: \"2\". The problem has: \"8\""#,
    );
    raises(&[("p/2.ans", "2.00001")], "set tolerance");
    raises(&[("work/An/A.sh", "echo 2.33333333"), ("work/Li/A.sh", "echo 2.33333")], "agree there");
    raises(&[("p/2.ans", "2 5"), CHECKED, ("p/check.sh", first_word)], "first word");
    raises(&[("p/2.ans", "1")], "the same answer");
    raises(&[("p/verify.py", ""), one], "verify.py");
    raises(&[SOLVED, ("p/right.sh", "while :; do :; done"), one], "out of time");
    let dir =
        TestDir::echoes(["p/samples/#.in", "p/samples/#.ans"], [1], &[("p/problem.toml", "")]);
    dir.says("check ./p --json", 0, &["no tests but the samples"]);
}

#[test]
#[ignore = "needs C"]
fn a_fault_in_the_solution_that_made_the_answers_is_a_doubt() {
    let c = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n * n); }";
    let settings = ("p/problem.toml", "solution = 'r.c'");
    raises(&[settings, ("p/r.c", c), ("p/2.ans", "4"), ("p/3.in", "100000")], "on line 2");
}
