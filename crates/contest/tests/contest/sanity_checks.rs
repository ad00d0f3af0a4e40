//! Broken problems, which give no marks or raise a doubt.

use serde_json::Value;

use crate::harness::*;

const NAMES_SOLUTION: (&str, &str) = ("p/problem.toml", "solution = 'right.sh'\nseconds = 0.3");
const NAMES_CHECKER: (&str, &str) = ("p/problem.toml", "checker = 'check.sh'");
/// A pupil who passes only the first test.
const PRINTS_ONE: (&str, &str) = ("work/Li/A.sh", "echo 1");

/// The answer to test 2 is wrong, so the reference solution fails it.
fn problem_with_a_wrong_answer() -> TestDir {
    let files = [NAMES_SOLUTION, ("p/right.sh", "cat"), ("p/2.ans", "3")];
    TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &files)
}

#[test]
fn a_reference_solution_that_fails_too_takes_back_every_mark() {
    let dir = problem_with_a_wrong_answer();
    dir.put("work/An/A.sh", "read n; echo $((2 * n - 1))");
    dir.assert_marks("--no-sandbox", "An 100", &[]);
    dir.put("work/Li/A.sh", "cat");
    dir.assert_marks("--no-sandbox", "An -, Li -", &["right.sh gets WA on test 2"]);
}

#[test]
fn a_problem_whose_reference_solution_fails_is_not_exported() {
    problem_with_a_wrong_answer().refuses("package ./p --out x", "right.sh");
}

#[track_caller]
fn assert_refused(files: TextFiles, reason: &str) {
    TestDir::with_echo_tests(PLAIN_PATHS, [1], files).refuses(JUDGE_CAT, reason);
}

#[test]
fn a_problem_that_accepts_doing_nothing_is_refused() {
    assert_refused(&[NAMES_CHECKER, ("p/check.sh", "! grep -qvxFf \"$3\" \"$2\"")], "too short");
    let interactor = [("p/problem.toml", "interactor = 'i.sh'"), ("p/i.sh", "echo 1")];
    assert_refused(&interactor, "interactor has to");
    assert_refused(&[("p/1.ans", "\n")], "every answer is empty");
}

#[test]
fn settings_under_a_wrong_name_are_refused() {
    for file in
        [("p/Problem.toml", ""), ("p/problem.toml.txt", ""), ("p/limits.txt", "seconds = 1")]
    {
        assert_refused(&[file], "Rename it to problem.toml");
    }
}

#[test]
fn a_problem_inside_a_problem_is_refused() {
    assert_refused(&[("p/a/problem.toml", "")], "--problems");
}

#[test]
fn an_ambiguous_grader_is_refused() {
    assert_refused(&[("p/grader/grader.c", ""), ("p/public/grader.c", "")], "public/grader.c");
    assert_refused(&[("p/old/2019/grader.c", "")], "grader = []");
}

/// The doubts about a problem with `files`, for a class in which An is right. The first list is of
/// a fresh run, and the second of a run that takes the marks from the store.
fn doubts_of_two_runs(files: TextFiles) -> Vec<Value> {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[("work/An/A.sh", "cat")]);
    dir.write(files);
    let mut doubts = Vec::new();
    for _ in 0..2 {
        dir.grade("--no-sandbox");
        doubts.push(dir.results()["doubts"].take());
    }
    doubts
}

#[track_caller]
fn assert_doubt(files: TextFiles, text: &str) {
    for doubts in doubts_of_two_runs(files) {
        has(doubts, &[text]);
    }
}

#[test]
fn a_sound_problem_raises_no_doubt() {
    for doubts in doubts_of_two_runs(&[PRINTS_ONE]) {
        assert_empty(&doubts);
    }
}

#[test]
fn an_answer_that_two_programs_dispute_is_a_doubt() {
    let files = [("p/2.ans", "8"), ("work/Li/A.sh", "head")];
    assert_doubt(&files, r#"Printed: \"2\". The problem has: \"8\""#);
}

#[test]
fn a_near_miss_without_a_tolerance_is_a_doubt() {
    assert_doubt(&[("p/2.ans", "2.00001")], "set tolerance");
}

#[test]
fn outputs_that_agree_up_to_rounding_are_a_doubt() {
    let work = [("work/An/A.sh", "echo 2.33333333"), ("work/Li/A.sh", "echo 2.33333")];
    assert_doubt(&work, "agree there");
}

#[test]
fn a_checker_that_reads_only_the_first_word_is_a_doubt() {
    let checker = "read a _ < \"$2\"; read b _ < \"$3\"; [ \"$a\" = \"$b\" ]";
    assert_doubt(&[("p/2.ans", "2 5"), NAMES_CHECKER, ("p/check.sh", checker)], "first word");
}

#[test]
fn one_answer_for_every_test_is_a_doubt() {
    assert_doubt(&[("p/2.ans", "1")], "the same answer");
}

#[test]
fn an_unused_source_is_a_doubt() {
    assert_doubt(&[("p/verify.py", ""), PRINTS_ONE], "verify.py");
}

#[test]
fn a_reference_solution_that_runs_out_of_time_is_a_doubt() {
    assert_doubt(
        &[NAMES_SOLUTION, ("p/right.sh", "while :; do :; done"), PRINTS_ONE],
        "out of time",
    );
}

#[test]
fn a_problem_with_only_samples_is_a_doubt() {
    let paths = TestPaths { input: "p/samples/#.in", answer: "p/samples/#.ans" };
    let dir = TestDir::with_echo_tests(paths, [1], &[("p/problem.toml", "")]);
    dir.says("check ./p --json", 0, &["no tests but the samples"]);
}

#[test]
#[ignore = "needs C"]
fn a_fault_in_the_solution_that_generated_the_answers_is_a_doubt() {
    let c = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n * n); }";
    let settings = ("p/problem.toml", "solution = 'r.c'");
    assert_doubt(&[settings, ("p/r.c", c), ("p/2.ans", "4"), ("p/3.in", "100000")], "on line 2");
}
